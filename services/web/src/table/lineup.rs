//! Who is ready for the next game of Set or Yahtzee.

use gps_views::table::{Lineup, LineupWait};
use maud::{Markup, html};

use super::frame::{button, invitation, main_button};

pub(super) fn players(lineup: &Lineup, table: &str) -> Markup {
    html! {
        h2 { "Players" }
        ul { @for player in &lineup.players {
            li { bdi { (player.name) } @if player.is_ready { " is ready" } }
        } }
        (invitation(table, "ANY", "Ask a friend to join."))
    }
}

pub(super) fn status(lineup: &Lineup) -> Markup {
    html! {
        @match &lineup.wait {
            LineupWait::Viewer => { p { "The game starts when everyone is ready." } (main_button("ready", true, "I am ready")) }
            LineupWait::Players { names, may_start } => {
                p { "Waiting for " (names.join(", ")) }
                @if *may_start { (button("start", true, "Start now")) }
            }
            LineupWait::RoundToEnd => { p { "Waiting for the others to finish" } }
        }
    }
}
