//! What is said of a tournament.

use gps_proto::v1::tournament::{Format, Movement, Repeat, State};
use gps_proto::v1::{Scoring, Tournament};
use gps_table::bridge;

use crate::words::{count, method};

pub fn format(format: Format) -> &'static str {
    match format {
        Format::Unspecified | Format::Pairs => "Pairs",
        Format::SwissPairs => "Swiss pairs",
        Format::Teams => "Teams",
        Format::SwissTeams => "Swiss teams",
        Format::Solo => "Solo with robots",
    }
}

/// How it is played, as in `Pairs, matchpoints, 8 rounds of 3 boards`.
pub fn terms(tournament: &Tournament) -> String {
    let scoring = match (tournament.format().players(), tournament.scoring()) {
        (4, Scoring::Mp) => "point-a-board",
        (4, _) => "victory points",
        (_, Scoring::Mp) => "matchpoints",
        (_, scoring) => method(scoring),
    };
    let boards = count(tournament.boards_per_round, "board");
    let length = match tournament.rounds {
        1 => boards,
        rounds => format!("{rounds} rounds of {boards}"),
    };
    let further = [
        (tournament.movement() == Movement::Howell, "Howell"),
        (tournament.movement() == Movement::Mitchell, "Mitchell"),
        (tournament.two_winners, "two winners"),
        (tournament.seeded, "seeded by rating"),
        (tournament.members_only, "members only"),
        (tournament.repeat() == Repeat::Daily, "every day"),
        (tournament.repeat() == Repeat::Weekly, "every week"),
    ];
    let further = further.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words);
    Vec::from_iter([format(tournament.format()), scoring, &length].into_iter().chain(further))
        .join(", ")
}

/// How far it has got.
pub fn stage(tournament: &Tournament) -> String {
    match tournament.state() {
        State::Running if tournament.format() == Format::Solo => "Open for play".to_owned(),
        State::Running => format!("Round {} of {}", tournament.round, tournament.rounds),
        State::Finished => "Finished".to_owned(),
        State::Cancelled => "Cancelled".to_owned(),
        State::Open | State::Unspecified => "Taking entries".to_owned(),
    }
}

/// What a clock shows. Both times are in seconds since 1970, and a part of a minute counts whole.
pub fn clock(ends_at: i64, is_paused: bool, now: i64) -> String {
    match (ends_at.saturating_sub(now).max(0) as u64).div_ceil(60) {
        _ if is_paused => "Paused".to_owned(),
        0 => "Time is up".to_owned(),
        minutes @ ..120 => format!("{minutes} min left"),
        minutes => format!("{} hours left", minutes / 60),
    }
}

/// The same, at a table and by this machine's time.
pub fn clock_at_table(tournament: &bridge::Tournament) -> String {
    clock(tournament.ends_at, tournament.is_paused, jiff::Timestamp::now().as_second())
}

/// What a table with no board in play is waiting for, once its players are ready. `last` is the number
/// of the board that it had.
pub fn awaited(tournament: &bridge::Tournament, last: Option<u32>) -> &'static str {
    match last == Some(tournament.last_board) {
        true if tournament.is_solo => "You have played every board",
        _ if tournament.is_paused => "The director has paused play",
        true => "Waiting for the other tables",
        false => "Waiting for the next board or round",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_a_minute_until_it_has_wholly_gone() {
        let shown = [61, 60, 1, 0, -5, 7200].map(|left| clock(1000 + left, false, 1000));
        let up = "Time is up";
        assert_eq!(shown, ["2 min left", "1 min left", "1 min left", up, up, "2 hours left"]);
        assert_eq!(clock(0, true, 1000), "Paused");
    }
}
