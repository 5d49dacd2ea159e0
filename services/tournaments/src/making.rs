//! Setting up a tournament, a challenge, or the daily game.

use std::ops::RangeInclusive;

use gps_bridge::{Deal, Seat, Vulnerability};
use gps_bridge_files::Event;
use gps_ids::{PlayerId, TournamentId};
use gps_platform::{Error, Result, clubs, input};
use gps_proto::limits;
use gps_proto::v1::tournament::{Format, Movement, Repeat};
use gps_proto::v1::{ChallengeRequest, CreateTournamentRequest, Scoring};
use sqlx::{PgConnection, PgPool};
use time::{Duration, OffsetDateTime, Time};

use crate::store::{entries, results, tournaments};
use crate::tournament::Tournament;
use crate::{recurring, solo};

/// The boards of the daily game, and of a challenge that does not say.
const USUAL_BOARDS: i32 = 8;
const CHALLENGE_LASTS: Duration = Duration::days(3);
const LONGEST_SOLO: Duration = Duration::days(31);
const FURTHEST_START: Duration = Duration::days(366);

fn invalid<T>(cause: &str) -> Result<T> {
    Err(Error::Invalid(cause.to_owned()))
}

pub(crate) fn within(what: &str, number: i32, range: RangeInclusive<i32>) -> Result<i32> {
    match range.contains(&number) {
        true => Ok(number),
        false => invalid(&format!(
            "{what} must be from {} to {}, and not {number}",
            range.start(),
            range.end()
        )),
    }
}

pub(crate) async fn create(
    db: &PgPool,
    request: CreateTournamentRequest,
    by: PlayerId,
) -> Result<TournamentId> {
    let club = clubs::named(db, &request.club).await?;
    if !tournaments::may_make(db, club.as_ref(), by).await? {
        return Err(Error::Forbidden(match club {
            Some(club) => format!("only a director of {club} makes its tournaments"),
            None => "only an organiser makes a tournament that is no club's; anyone may challenge"
                .to_owned(),
        }));
    }
    let time_zone = match (request.time_zone.trim(), &club) {
        ("", Some(club)) => tournaments::time_zone(db, club).await?,
        ("", None) => "UTC".to_owned(),
        (name, _) => recurring::zone(name)?.iana_name().unwrap_or("UTC").to_owned(),
    };
    let mut new = Tournament { club, director: Some(by), time_zone, ..terms(&request)? };
    if new.members_only && new.club.is_none() {
        return invalid("only a club's tournament can be for members only");
    }
    set_times(&mut new, &request)?;
    let (boards, has_own_hands) = (new.boards() as usize, new.has_own_hands);
    let hands = move || has_own_hands.then(|| hands(&request.hands, boards)).transpose();
    let hands = tokio::task::spawn_blocking(hands).await.map_err(Error::internal)??;

    let mut tx = db.begin().await?;
    if tournaments::made_by(&mut tx, by).await?[0] >= limits::OPEN_TOURNAMENTS {
        let most = limits::OPEN_TOURNAMENTS;
        return Err(Error::PastLimit(format!(
            "you have the limit of {most} tournaments that have not ended"
        )));
    }
    new.id = insert(&mut tx, &new).await?;
    if let Some(hands) = hands {
        results::put_boards(&mut tx, new.id, &hands).await?;
    }
    new.log(&mut tx, by, "make tournament", &[], &new.title).await?;
    tx.commit().await?;
    Ok(new.id)
}

async fn insert(tx: &mut PgConnection, new: &Tournament) -> Result<TournamentId> {
    tournaments::insert(tx, new)
        .await?
        .ok_or_else(|| Error::internal("a tournament was not stored"))
}

fn terms(request: &CreateTournamentRequest) -> Result<Tournament> {
    let (format, scoring) = (request.format(), request.scoring());
    let title = input::line("the title", &request.title, limits::TITLE_CHARS)?;
    if title.is_empty() {
        return invalid("a tournament needs a title");
    } else if format == Format::Unspecified {
        let formats = Format::ALL.map(|format| format.as_str_name()).join(", ");
        return invalid(&format!("the format must be one of {formats}"));
    } else if scoring == Scoring::Unspecified {
        return invalid("the scoring must be SCORING_MP, SCORING_IMP or SCORING_BUTLER");
    }
    let rounds = if format == Format::Solo && request.rounds == 0 { 1 } else { request.rounds };
    let rounds = within("the rounds", rounds, 1..=limits::TOURNAMENT_ROUNDS)?;
    let each =
        within("the boards of a round", request.boards_per_round, 1..=limits::BOARDS_A_ROUND)?;
    let most =
        if format == Format::Solo { limits::BOARDS_A_ROUND } else { limits::TOURNAMENT_BOARDS };
    let boards = within("the boards in all", rounds * each, 1..=most)?;
    let minutes = if request.minutes_per_board == 0 { 7 } else { request.minutes_per_board };
    let movement = match (request.movement(), request.two_winners) {
        (Movement::Unspecified, false) => Movement::Unspecified,
        _ if format != Format::Pairs => {
            return invalid("only FORMAT_PAIRS has a choice of movement or of winners");
        }
        (Movement::Howell, true) => return invalid("only a Mitchell can have two winners"),
        (_, true) => Movement::Mitchell,
        (movement, false) => movement,
    };
    if request.seeded && !matches!(format, Format::SwissPairs | Format::SwissTeams) {
        return invalid("only a Swiss can be seeded");
    }
    if request.robots_fill && format.players() != 2 {
        return invalid("robots fill in only for an odd pair");
    }
    let (rounds, each) = if format == Format::Solo { (1, boards) } else { (rounds, each) };
    Ok(Tournament {
        rounds,
        minutes_per_board: within("the minutes for a board", minutes, 1..=30)?,
        movement,
        two_winners: request.two_winners,
        is_seeded: request.seeded,
        robots_fill: request.robots_fill,
        hide_standings: request.hide_standings,
        members_only: request.members_only,
        has_own_hands: !request.hands.is_empty(),
        repeat: request.repeat(),
        ..Tournament::new(title, format, scoring, each)
    })
}

fn set_times(new: &mut Tournament, request: &CreateTournamentRequest) -> Result<()> {
    let time = |time: prost_types::Timestamp| {
        OffsetDateTime::from_unix_timestamp(time.seconds)
            .or_else(|_| invalid("a time is out of range"))
    };
    new.starts_at = request.starts_at.map(time).transpose()?;
    new.deadline = request.ends_at.map(time).transpose()?;
    new.waits = new.deadline.is_some();
    if let Some(start) = new.starts_at {
        // A time is taken to the second, so the present one may seem to have passed.
        if start < new.now - Duration::SECOND {
            return invalid("the start is in the past");
        } else if start > new.now + FURTHEST_START {
            return invalid("the start is more than a year away");
        }
        new.local_time = recurring::local(start, &new.time_zone)?.time().to_string();
    }
    let length = new.deadline.map(|deadline| deadline - new.starts_at.unwrap_or(new.now));
    let repeats = new.repeat != Repeat::Unspecified;
    match length {
        Some(_) if !new.is_solo() => invalid("only a solo game has a deadline"),
        Some(length) if !length.is_positive() => invalid("the deadline must be after the start"),
        Some(length) if length > LONGEST_SOLO => invalid("a solo game lasts 31 days at most"),
        _ if repeats && new.starts_at.is_none() => {
            invalid("a game that recurs needs a time to start")
        }
        _ if repeats && new.has_own_hands => {
            invalid("a game that recurs cannot take its hands from a file")
        }
        _ => Ok(()),
    }
}

/// The first so many different deals of a file.
fn hands(text: &str, wanted: usize) -> Result<Vec<(Seat, Vulnerability, Deal)>> {
    let file = Event::read("the file of hands", text.as_bytes());
    let file = file.map_err(|cause| Error::Invalid(cause.to_string()))?;
    let mut hands: Vec<(Seat, Vulnerability, Deal)> = Vec::new();
    for board in &file.boards {
        let deal = board.deal.filter(|deal| hands.iter().all(|(.., known)| known != deal));
        hands.extend(deal.map(|deal| (board.dealer, board.vulnerability, deal)));
        if hands.len() == wanted {
            return Ok(hands);
        }
    }
    invalid(&format!("the tournament has {wanted} boards, and the file only {} deals", hands.len()))
}

pub(crate) async fn challenge(
    db: &PgPool,
    request: &ChallengeRequest,
    by: PlayerId,
) -> Result<TournamentId> {
    let boards = if request.boards == 0 { USUAL_BOARDS } else { request.boards };
    let boards = within("the boards", boards, 1..=limits::BOARDS_A_ROUND)?;
    let scoring =
        if request.scoring() == Scoring::Unspecified { Scoring::Imp } else { request.scoring() };
    let friend = entries::account(db, &request.player).await?;
    if friend.id == by {
        return invalid("you cannot challenge yourself");
    }
    let mut new = Tournament::new("Challenge", Format::Solo, scoring, boards);
    (new.challenger, new.deadline) = (Some(by), Some(new.now + CHALLENGE_LASTS));

    let mut tx = db.begin().await?;
    if tournaments::made_by(&mut tx, by).await?[1] >= limits::OPEN_CHALLENGES {
        let most = limits::OPEN_CHALLENGES;
        return Err(Error::PastLimit(format!(
            "you have the limit of {most} challenges that have not ended"
        )));
    } else if entries::standing(&mut tx, &new, friend.id, by).await?.blocks_caller {
        return Err(Error::Forbidden(format!("{} takes no challenge from you", friend.name)));
    }
    let id = insert(&mut tx, &new).await?;
    let own = entries::insert(&mut tx, id, "", &[by]).await?;
    entries::accept(&mut tx, own, &[by]).await?;
    entries::insert(&mut tx, id, "", &[friend.id]).await?;
    begin(&mut tx, id).await?;
    tx.commit().await?;
    Ok(id)
}

async fn begin(tx: &mut PgConnection, id: TournamentId) -> Result<()> {
    let mut tournament = tournaments::hold(tx, id).await?;
    solo::begin(&mut tournament);
    tournaments::save(tx, &tournament).await
}

/// Makes today's game, unless there is one. It runs from one midnight to the next, in UTC.
pub(crate) async fn daily_game(db: PgPool) -> Result<()> {
    let mut new = Tournament::new("Daily game", Format::Solo, Scoring::Mp, USUAL_BOARDS);
    let midnight = new.now.replace_time(Time::MIDNIGHT);
    if tournaments::has_daily_game(&db, midnight.date()).await? {
        return Ok(());
    }
    (new.daily_on, new.starts_at) = (Some(midnight.date()), Some(midnight));
    (new.deadline, new.waits) = (Some(midnight + Duration::DAY), true);
    let mut tx = db.begin().await?;
    if let Some(id) = tournaments::insert(&mut tx, &new).await? {
        begin(&mut tx, id).await?;
    }
    Ok(tx.commit().await?)
}
