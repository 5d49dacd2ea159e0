//! A simulated night as a file.

use std::fmt::Write;

use gps_bridge::{Method, Side};
use gps_rating::{Line, Night};

/// The night as PBN, in which the player with the id 7 is called `p7`.
pub fn pbn(night: &Night) -> String {
    let names = |line: &Line, side: Side| {
        side.seats().map(|seat| format!("p{}", line.players[seat].map_or(0, |id| id.0))).join(";")
    };
    let (mut text, date) = (String::new(), night.day.to_string().replace('-', "."));
    for (number, board) in (1..).zip(&night.boards) {
        let scoring = if board.method == Method::Matchpoints { "MatchPoints" } else { "IMP" };
        let _ = writeln!(
            text,
            "\n[Event \"Pairs\"]\n[Date \"{date}\"]\n[Board \"{number}\"]\n[Scoring \"{scoring}\"]\n\
             [ScoreTable \"Names_NS;Names_EW;Score_NS\"]"
        );
        for line in &board.lines {
            let [ns, ew] = Side::ALL.map(|side| names(line, side));
            let _ = writeln!(text, "\"{ns}\" \"{ew}\" {}", line.score.real().unwrap_or(0));
        }
    }
    text
}
