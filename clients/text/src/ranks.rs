//! Whois and scoreboards.

use gps_proto::v1::{Ladder, Player, Scoreboard, Standing};

use crate::{columns, count};

pub fn whois(player: &Player, ladders: &[Ladder]) -> Vec<String> {
    let kind = if player.guest {
        "guest from an imported event"
    } else if player.bot {
        "bot"
    } else {
        player.role().name()
    };
    let banned = if player.banned { ", banned" } else { "" };
    let mut lines = vec![format!("{} (~{}), {kind}{banned}", player.name, player.id)];
    let is_on =
        |ladder: &&Ladder| player.standings.iter().any(|standing| standing.ladder == ladder.id);
    let width = ladders.iter().filter(is_on).map(|ladder| ladder.title.len()).fold(12, usize::max);
    let mut fact = |label: &str, value: &str| {
        lines.extend((!value.is_empty()).then(|| format!("  {label:<width$} {value}")));
    };
    fact("Full name", &player.full_name);
    fact("E-mail", player.email());
    let since = player.created_at.map(|time| time.to_string()).unwrap_or_default();
    fact("Since", since.split('T').next().unwrap_or(""));
    for ladder in ladders {
        let standing = player.standings.iter().find(|standing| standing.ladder == ladder.id);
        let Some(Standing { rank, average, played, provisional, .. }) = standing else { continue };
        let (figure, boards) = (ladder.figure(*average), count(played, "board"));
        let mark = if *provisional { ", provisional" } else { "" };
        fact(
            &ladder.title,
            &format!("rank {rank} of {}, {figure} over {boards}{mark}", ladder.players),
        );
    }
    if player.unfinished_boards > 0 {
        fact("Unfinished", &count(player.unfinished_boards, "board"));
    }
    lines
}

pub fn scoreboard(board: &Scoreboard) -> Vec<String> {
    let ladder = board.ladder.clone().unwrap_or_default();
    let mut lines = vec![format!("{}: {}", ladder.title, count(ladder.players, "player"))];
    if ladder.players == 0 {
        return lines;
    } else if board.entries.is_empty() {
        lines.push("The ladder ends before that page.".to_owned());
    } else {
        let rows = board.entries.iter().map(|entry| {
            let mark = if entry.provisional { "provisional" } else { "" }.to_owned();
            let figure = ladder.figure(entry.average);
            [entry.rank.to_string(), entry.player.clone(), figure, entry.played.to_string(), mark]
        });
        lines.extend(columns([">Rank", "Player", ">Average", ">Boards", ""], rows));
    }
    if board.entries.iter().any(|entry| entry.provisional) {
        lines.push(format!(
            "A rank is provisional with fewer than {}.",
            count(ladder.min_played, "board")
        ));
    }
    lines
}
