//! Who is ready for a game of Set or Yahtzee.

use gps_views::table::{Lineup, LineupWait};
use ratatui::style::Stylize;
use ratatui::text::Line;

pub(super) fn lines(lineup: &Lineup) -> Vec<Line<'static>> {
    let players = lineup.players.iter().map(|player| {
        let mark = if player.is_ready { "ready" } else { "" };
        Line::from(vec![format!("{:<13.12}", player.name).into(), mark.green()])
    });
    ["Players".dim().into()].into_iter().chain(players).collect()
}

pub(super) fn awaited(lineup: &Lineup) -> String {
    match &lineup.wait {
        LineupWait::Viewer => "Press Return twice when you are ready to play.".to_owned(),
        LineupWait::RoundToEnd => "Waiting for this round to end.".to_owned(),
        LineupWait::Players { names, may_start: true } => {
            format!("/START begins now, or wait for {}.", names.join(", "))
        }
        LineupWait::Players { names, .. } => {
            format!("Waiting for {} to be ready.", names.join(", "))
        }
    }
}
