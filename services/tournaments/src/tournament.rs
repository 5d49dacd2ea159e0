//! A tournament's terms and state.

use std::ops::RangeInclusive;

use gps_bridge::Method;
use gps_ids::{ClubId, EventId, PlayerId, TournamentId};
use gps_platform::{Action, Change, Error, Result, Subject, Undo, timestamp};
use gps_proto::limits;
use gps_proto::v1::tournament::{Format, Movement, Repeat, State};
use gps_proto::v1::{self, Scoring};
use sqlx::PgConnection;
use time::{Date, Duration, OffsetDateTime};

use crate::store::tournaments::Standpoint;

/// How far a round has got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Playing,
    /// No further board is dealt.
    LastBoards,
    /// The boards in play have been stopped.
    TimeUp,
    /// Players are looking at their last board.
    Scored,
}

#[derive(Clone)]
pub(crate) struct Tournament {
    pub(crate) id: TournamentId,
    pub(crate) title: String,
    pub(crate) club: Option<ClubId>,
    pub(crate) director: Option<PlayerId>,
    pub(crate) challenger: Option<PlayerId>,
    pub(crate) daily_on: Option<Date>,
    pub(crate) format: Format,
    pub(crate) scoring: Scoring,
    pub(crate) rounds: i32,
    pub(crate) boards_per_round: i32,
    pub(crate) minutes_per_board: i32,
    pub(crate) movement: Movement,
    pub(crate) two_winners: bool,
    pub(crate) is_seeded: bool,
    pub(crate) robots_fill: bool,
    pub(crate) hide_standings: bool,
    pub(crate) members_only: bool,
    pub(crate) has_own_hands: bool,
    pub(crate) repeat: Repeat,
    pub(crate) time_zone: String,
    pub(crate) local_time: String,
    pub(crate) robot_seed: i64,
    pub(crate) starts_at: Option<OffsetDateTime>,
    /// A solo game's.
    pub(crate) deadline: Option<OffsetDateTime>,
    /// It lasts until its deadline, though all who entered have played.
    pub(crate) waits: bool,
    pub(crate) event: Option<EventId>,
    pub(crate) state: State,
    pub(crate) round: i32,
    pub(crate) stage: Stage,
    pub(crate) clock: Clock,
    pub(crate) note: String,
    pub(crate) announcement: String,
    pub(crate) ended_at: Option<OffsetDateTime>,
    /// When it was read, by the real clock.
    pub(crate) now: OffsetDateTime,
}

/// The round's clock. Its times are those of a clock that stands still during an outage.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) now: OffsetDateTime,
    pub(crate) ends_at: Option<OffsetDateTime>,
    pub(crate) paused_at: Option<OffsetDateTime>,
    /// The end as the tables show it, by the real clock.
    pub(crate) told: Option<OffsetDateTime>,
}

impl Clock {
    pub(crate) fn left(&self) -> Duration {
        self.ends_at.map_or(Duration::ZERO, |end| end - self.paused_at.unwrap_or(self.now))
    }

    pub(crate) fn set_left(&mut self, left: Duration) {
        self.ends_at = Some(self.paused_at.unwrap_or(self.now) + left);
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }
}

impl Tournament {
    /// One round that is yet to be stored, with no director, club or time.
    pub(crate) fn new(title: &str, format: Format, scoring: Scoring, boards: i32) -> Self {
        let now = OffsetDateTime::now_utc();
        Self {
            id: TournamentId(0),
            title: title.to_owned(),
            club: None,
            director: None,
            challenger: None,
            daily_on: None,
            format,
            scoring,
            rounds: 1,
            boards_per_round: boards,
            minutes_per_board: 7,
            movement: Movement::Unspecified,
            two_winners: false,
            is_seeded: false,
            robots_fill: false,
            hide_standings: false,
            members_only: false,
            has_own_hands: false,
            repeat: Repeat::Unspecified,
            time_zone: "UTC".to_owned(),
            local_time: String::new(),
            robot_seed: rand::random(),
            starts_at: None,
            deadline: None,
            waits: false,
            event: None,
            state: State::Open,
            round: 0,
            stage: Stage::Playing,
            clock: Clock { now, ends_at: None, paused_at: None, told: None },
            note: String::new(),
            announcement: String::new(),
            ended_at: None,
            now,
        }
    }

    pub(crate) fn method(&self) -> Method {
        self.scoring.method().unwrap_or(Method::CrossImps)
    }

    pub(crate) fn is_solo(&self) -> bool {
        self.format == Format::Solo
    }

    pub(crate) fn is_for_teams(&self) -> bool {
        self.format.players() == 4
    }

    pub(crate) fn is_swiss(&self) -> bool {
        matches!(self.format, Format::SwissPairs | Format::SwissTeams)
    }

    pub(crate) fn boards(&self) -> i32 {
        self.rounds * self.boards_per_round
    }

    pub(crate) fn boards_of(&self, round: i32) -> RangeInclusive<i32> {
        (round - 1) * self.boards_per_round + 1..=round * self.boards_per_round
    }

    pub(crate) fn round_of(&self, board: i32) -> i32 {
        (board - 1) / self.boards_per_round + 1
    }

    /// How many rounds have all their results.
    pub(crate) fn rounds_scored(&self) -> i32 {
        if self.stage == Stage::Scored { self.round } else { (self.round - 1).max(0) }
    }

    pub(crate) fn round_length(&self) -> Duration {
        Duration::minutes((self.boards_per_round * self.minutes_per_board).into())
    }

    /// No board starts with less time left: four minutes, or as large a share of a quicker board.
    pub(crate) fn least_for_a_board(&self) -> Duration {
        Duration::minutes(4) * self.minutes_per_board.min(7) / 7
    }

    /// The end of the round or of a solo game, by the real clock.
    pub(crate) fn ends_at(&self) -> Option<OffsetDateTime> {
        let is_timed = self.state == State::Running && self.clock.ends_at.is_some();
        self.deadline.or(is_timed.then(|| self.now + self.clock.left()))
    }

    pub(crate) fn provisional_until(&self) -> Option<OffsetDateTime> {
        let has_corrections = self.state == State::Finished && self.director.is_some();
        self.ended_at.filter(|_| has_corrections).map(|end| end + limits::CORRECTION_PERIOD)
    }

    /// The entries that a field may have, so that its event can be shown whole.
    pub(crate) fn most_entries(&self) -> i64 {
        limits::TOURNAMENT_ENTRIES.min((limits::EVENT_LINES / self.boards()).into())
    }

    pub(crate) fn require_not_ended(&self) -> Result<()> {
        match self.state {
            State::Finished => Err(Error::NotNow("the tournament has finished".to_owned())),
            State::Cancelled => Err(Error::NotNow("the tournament was cancelled".to_owned())),
            _ => Ok(()),
        }
    }

    /// Fails unless pairs or teams are playing.
    pub(crate) fn require_rounds(&self) -> Result<()> {
        self.require_not_ended()?;
        match self.state {
            _ if self.is_solo() => {
                Err(Error::Invalid("a solo game has no rounds to direct".to_owned()))
            }
            State::Open => Err(Error::NotNow("the tournament has not started".to_owned())),
            _ => Ok(()),
        }
    }

    /// Notes what a director did in the club's log, or with no club in the service's.
    pub(crate) async fn log(
        &self,
        tx: &mut PgConnection,
        by: PlayerId,
        what: &'static str,
        people: &[PlayerId],
        detail: &str,
    ) -> Result<()> {
        let (club, detail) = (self.club.as_ref(), &format!("tournament {}: {detail}", self.id));
        if club.is_none() {
            return Action { by: Some(by), what, to: people.first().copied(), detail }
                .record(tx)
                .await;
        }
        Change { club, by, what, subject: Subject::Other(people), detail, undo: Undo::Never }
            .record(tx)
            .await
    }

    pub(crate) fn message(self, standpoint: Standpoint) -> v1::Tournament {
        v1::Tournament {
            id: self.id.to_string(),
            format: self.format.into(),
            scoring: self.scoring.into(),
            rounds: self.rounds,
            boards_per_round: self.boards_per_round,
            starts_at: self.starts_at.map(timestamp),
            state: self.state.into(),
            round: self.round,
            event_id: self.event.map(|id| id.to_string()),
            director: standpoint.director,
            ends_at: self
                .ends_at()
                .map(|end| timestamp(end - Duration::nanoseconds(end.nanosecond().into()))),
            paused: self.clock.is_paused(),
            minutes_per_board: self.minutes_per_board,
            movement: self.movement.into(),
            two_winners: self.two_winners,
            seeded: self.is_seeded,
            robots_fill: self.robots_fill,
            hide_standings: self.hide_standings,
            members_only: self.members_only,
            repeat: self.repeat.into(),
            entries: standpoint.entries as i32,
            provisional_until: self.provisional_until().map(timestamp),
            may_direct: standpoint.may_direct,
            entered: standpoint.is_entered,
            invited: standpoint.is_invited,
            title: self.title,
            club: self.club.map(|club| club.0),
            time_zone: self.time_zone,
            note: self.note,
            announcement: self.announcement,
        }
    }
}
