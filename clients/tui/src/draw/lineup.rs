//! Who is ready for a game of Set or Yahtzee.

use gps_table::{Place, Room};
use gps_table_host::Table;
use ratatui::style::Stylize;
use ratatui::text::Line;

pub(super) fn lines(room: &Room<Place>) -> Vec<Line<'static>> {
    let players = room.people.iter().filter(|person| person.seat.is_some()).map(|person| {
        let mark = if person.ready || person.is_robot() { "ready" } else { "" };
        Line::from(vec![format!("{:<13.12}", person.name).into(), mark.green()])
    });
    ["Players".dim().into()].into_iter().chain(players).collect()
}

/// What stands between us and the next game.
pub(super) fn awaited(table: &Table) -> String {
    let late = table.room.people.iter().filter(|person| {
        person.seat.is_some() && !person.ready && !person.away && !person.is_robot()
    });
    let late: Vec<&str> = late.map(|person| person.name.as_str()).collect();
    match late[..] {
        _ if table.me().is_none_or(|me| !me.ready) => {
            "Press Return twice when you are ready to play.".to_owned()
        }
        [] => "Waiting for this round to end.".to_owned(),
        _ if table.room.terms.host == table.you => {
            format!("/START begins now, or wait for {}.", late.join(", "))
        }
        _ => format!("Waiting for {} to be ready.", late.join(", ")),
    }
}
