//! Wording that is the same on a page as in a terminal.

use std::fmt::Display;

use gps_proto::v1::{ClubChange, Doubt, Event, EventKind, MemberRow, Scoring, TeamScoring};

/// `1 board`, or `2 boards`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An event's title, which is never empty.
pub fn title(event: &Event) -> &str {
    if event.title.is_empty() { "An untitled event" } else { &event.title }
}

/// An event's title with its date and session, such as `Tuesday Pairs (2026-01-06, Evening)`.
pub fn full_title(event: &Event) -> String {
    let parts = [event.date(), &event.session].into_iter().filter(|part| !part.is_empty());
    match parts.collect::<Vec<_>>().join(", ").as_str() {
        "" => title(event).to_owned(),
        when => format!("{} ({when})", title(event)),
    }
}

/// A method of comparing results, as a heading.
pub fn method(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Mp => "Matchpoints",
        Scoring::Butler => "Butler IMPs",
        Scoring::Imp | Scoring::Unspecified => "Cross-IMPs",
    }
}

/// How an event is scored, such as `Matchpoints` or `Teams, victory points`.
pub fn scoring(event: &Event) -> String {
    let method = if event.untrimmed { "Butler IMPs, untrimmed" } else { method(event.scoring()) };
    match (event.kind(), event.team_scoring()) {
        (EventKind::Teams, TeamScoring::PointABoard) => "Teams, point-a-board".to_owned(),
        (EventKind::Teams, TeamScoring::Imps) => "Teams, IMPs".to_owned(),
        (EventKind::Teams, TeamScoring::Knockout) => "Teams, knockout".to_owned(),
        (EventKind::Teams, _) => "Teams, victory points".to_owned(),
        (EventKind::Individual, _) => {
            format!("Individual, {}", method.replace("Match", "match").replace("Cross", "cross"))
        }
        _ => method.to_owned(),
    }
}

/// A sentence that says who may be whom, and what was done about it.
pub fn doubt(doubt: &Doubt) -> String {
    let numbered = |name: &str, number: &Option<String>| match number {
        Some(number) => format!("{name} (number {number})"),
        None => name.to_owned(),
    };
    let own = numbered(&doubt.name, &doubt.member_number);
    let guest = format!(
        "guest ~{}, {}",
        doubt.guest_id,
        numbered(&doubt.guest, &doubt.guest_member_number)
    );
    match doubt.matched {
        true => format!("{own} is taken to be {guest}."),
        false => format!("{own} is kept apart from {guest}."),
    }
}

/// What a row of a spreadsheet of members does, or what is wrong with it.
pub fn member_row(row: &MemberRow) -> &str {
    match &row.fault {
        Some(fault) => fault,
        None if row.listed && row.has_results => "a member already, with results to approve",
        None if row.listed => "a member already",
        None if row.has_results => "new, with results",
        None => "new",
    }
}

/// What a change in a club's log was made to, and how.
pub fn change(change: &ClubChange) -> String {
    let between = if change.action.contains("guest") || change.action.contains("claim") {
        " and "
    } else {
        ", "
    };
    let parts = [&change.players.join(between), &change.event_title, &change.detail];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()).map(String::as_str)).join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        assert_eq!([0, 1, 21].map(|n| count(n, "board")), ["0 boards", "1 board", "21 boards"]);
    }

    #[test]
    fn a_doubt_says_what_was_done() {
        let (name, guest, guest_id) = ("Ann Day".into(), "Ann Lee".into(), "7".into());
        let mut one =
            Doubt { name, guest, guest_id, member_number: Some("12".into()), ..Doubt::default() };
        assert_eq!(doubt(&one), "Ann Day (number 12) is kept apart from guest ~7, Ann Lee.");
        one.matched = true;
        assert_eq!(doubt(&one), "Ann Day (number 12) is taken to be guest ~7, Ann Lee.");
    }

    #[test]
    fn a_full_title_has_as_much_as_is_known() {
        let mut event = Event::default();
        assert_eq!(full_title(&event), "An untitled event");
        (event.title, event.session) = ("Pairs".to_owned(), "Evening".to_owned());
        assert_eq!(full_title(&event), "Pairs (Evening)");
        event.date = Some("2026-01-06".to_owned());
        assert_eq!(full_title(&event), "Pairs (2026-01-06, Evening)");
    }
}
