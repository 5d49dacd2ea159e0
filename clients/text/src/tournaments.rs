//! Tournaments, their entries and standings, and the director's view of one.

use gps_proto::v1::tournament::{Format, State};
use gps_proto::v1::{
    ListEntriesResponse, Scoring, TeamScoring, Tournament, TournamentEntry, TournamentProgress,
    TournamentStandings,
};
use gps_views::tournament::{clock, stage, terms};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::teams::Teams;
use crate::{columns, ranking, wrapped};

/// By this machine's clock.
fn time(seconds: i64) -> String {
    let time =
        Timestamp::from_second(seconds).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    time.strftime("%a %-d %b %H:%M").to_string()
}

pub fn list(tournaments: &[Tournament]) -> Vec<String> {
    if tournaments.is_empty() {
        return vec!["There are no tournaments to list.".to_owned()];
    }
    let row = |one: &Tournament| {
        let own = [(one.entered, "entered"), (one.invited, "invited")]
            .into_iter()
            .find(|(holds, _)| *holds);
        [
            one.id.clone(),
            one.starts_at.map(|start| time(start.seconds)).unwrap_or_default(),
            one.title.clone(),
            gps_views::tournament::format(one.format()).to_owned(),
            stage(one),
            own.map_or("", |(_, word)| word).to_owned(),
        ]
    };
    columns([">Id", "Starts", "Title", "Format", "Now", "You"], tournaments.iter().map(row))
}

pub fn heading(one: &Tournament) -> Vec<String> {
    let now = Timestamp::now().as_second();
    let when = match (one.state(), one.starts_at, one.ends_at) {
        (State::Open, Some(start), _) => format!(", until {}", time(start.seconds)),
        (State::Running, _, Some(end)) if one.format() == Format::Solo => {
            format!(", until {}", time(end.seconds))
        }
        (State::Running, _, Some(end)) => format!(": {}", clock(end.seconds, one.paused, now)),
        (State::Finished, ..) => format!(", as event {}", one.event_id()),
        _ => String::new(),
    };
    let lines = [format!("Tournament {}: {}", one.id, one.title), terms(one), stage(one) + &when];
    let further = [one.note.clone(), one.announcement.clone()];
    lines.into_iter().chain(further.into_iter().filter(|line| !line.is_empty())).collect()
}

fn state(entry: &TournamentEntry) -> String {
    match &entry.waiting[..] {
        _ if entry.withdrawn => "withdrawn".to_owned(),
        [] => String::new(),
        waiting => format!("waits for {}", waiting.join(", ")),
    }
}

pub fn entry(entry: &TournamentEntry) -> String {
    let state = Some(state(entry)).filter(|state| !state.is_empty());
    format!(
        "Entry {} ({}): {}.",
        entry.id,
        entry.players.join(" & "),
        state.as_deref().unwrap_or("it stands")
    )
}

pub fn entries(all: &ListEntriesResponse) -> Vec<String> {
    let row = |entry: &TournamentEntry| {
        let number = entry.number.map(|number| number.to_string()).unwrap_or_default();
        [entry.id.clone(), number, entry.name.clone(), entry.players.join(" & "), state(entry)]
    };
    let mut lines = match &all.entries[..] {
        [] => vec!["Nobody has entered.".to_owned()],
        entries => {
            columns([">Entry", ">Number", "Team", "Players", "State"], entries.iter().map(row))
        }
    };
    if !all.partners_wanted.is_empty() {
        lines.extend(wrapped("Partner wanted:", all.partners_wanted.iter().map(String::as_str)));
    }
    lines
}

pub fn standings(scoring: Scoring, standings: &TournamentStandings) -> Vec<String> {
    let by =
        if scoring == Scoring::Mp { TeamScoring::PointABoard } else { TeamScoring::VictoryPoints };
    match (&standings.teams[..], &standings.ranking[..]) {
        ([], []) => vec!["There are no standings until a round has ended.".to_owned()],
        ([], pairs) => ranking::ranking(pairs, scoring, false),
        (teams, _) => Teams::new(teams.to_vec(), by).ranking(),
    }
}

pub fn progress(progress: &TournamentProgress) -> Vec<String> {
    let rows = progress.tables.iter().map(|table| {
        let board = table.board.map(|board| board.to_string()).unwrap_or_default();
        let awaited =
            table.awaited.as_ref().map(|seat| format!("{seat}, {} s", table.waited_seconds));
        let players = table.players.iter().map(|name| if name.is_empty() { "robot" } else { name });
        [
            table.number.to_string(),
            Vec::from_iter(players).join(" "),
            if table.finished { "done".to_owned() } else { board },
            awaited.unwrap_or_default(),
            table.slow().to_owned(),
            table.away.join(" "),
        ]
    });
    let mut lines = columns([">Table", "N E S W", ">Board", "Waiting for", "Slow", "Away"], rows);
    if progress.tables.is_empty() {
        lines = vec!["No round is being played.".to_owned()];
    }
    let calls = progress.calls.iter();
    lines.extend(
        calls.map(|call| format!("{} calls from table {}. {}", call.player, call.table, call.text)),
    );
    let unsettled = progress.unsettled.iter();
    lines.extend(
        unsettled
            .map(|one| format!("Board {} was not finished at table {}.", one.board, one.table)),
    );
    lines.extend(
        progress.rulings.iter().map(|one| {
            format!("Board {} at table {} is ruled {}.", one.board, one.table, one.ruling)
        }),
    );
    lines
}
