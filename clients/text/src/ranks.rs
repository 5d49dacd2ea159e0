//! Whois and scoreboards.

use gps_proto::v1::{Ladder, Player, Scoreboard, Standing};

use crate::columns::line_up;
use crate::count;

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
        if let Some(standing) = standing {
            fact(&ladder.title, &place(ladder, standing));
        }
    }
    if player.unfinished_boards > 0 {
        fact("Unfinished", &count(player.unfinished_boards, "board"));
    }
    lines
}

/// Such as `rank 2 of 9, 12.40 points given away over 6 games, mean 231.5, best 302`.
fn place(ladder: &Ladder, standing: &Standing) -> String {
    let figure = match (ladder.figure(standing.average), ladder.unit.as_str()) {
        (figure, _) if ladder.figure_shows_unit() => figure,
        (figure, "rating") => format!("rating {figure}"),
        (figure, unit) => format!("{figure} {unit}"),
    };
    let played = count(standing.played, ladder.counts());
    let mut parts =
        vec![format!("rank {} of {}, {figure} over {played}", standing.rank, ladder.players)];
    for (name, value) in ladder.beside.iter().zip(&standing.beside) {
        parts.push(format!("{} {value:.*}", name.replace('_', " "), decimals([value])));
    }
    parts.extend(standing.provisional.then(|| "provisional".to_owned()));
    parts.join(", ")
}

pub fn scoreboard(board: &Scoreboard) -> Vec<String> {
    let ladder = board.ladder.clone().unwrap_or_default();
    let mut lines = vec![format!("{}: {}", ladder.title, count(ladder.players, "player"))];
    if ladder.players == 0 {
        return lines;
    } else if board.entries.is_empty() {
        lines.push("The ladder ends before that page.".to_owned());
    } else {
        lines.extend(table(&ladder, &board.entries));
    }
    if board.entries.iter().any(|entry| entry.provisional) {
        let least = count(ladder.min_played, ladder.counts());
        lines.push(format!("A rank is provisional with fewer than {least}."));
    }
    lines
}

fn table(ladder: &Ladder, entries: &[Standing]) -> Vec<String> {
    let figure = if ladder.figure_shows_unit() { "average" } else { &ladder.unit };
    let played = format!("{}s", ladder.counts());
    let numbers = [figure, &played].into_iter().chain(ladder.beside.iter().map(String::as_str));
    let numbers: Vec<String> = numbers.map(heading).collect();
    let mut headings = vec![">Rank", "Player"];
    headings.extend(numbers.iter().map(String::as_str).chain([""]));

    let column = |index| entries.iter().filter_map(move |entry| entry.beside.get(index));
    let decimals = Vec::from_iter((0..ladder.beside.len()).map(|index| decimals(column(index))));
    let row = |entry: &Standing| {
        let (figure, played) = (ladder.figure(entry.average), entry.played.to_string());
        let mut row = vec![entry.rank.to_string(), entry.player.clone(), figure, played];
        row.extend(decimals.iter().enumerate().map(|(index, &decimals)| {
            entry.beside.get(index).map(|value| format!("{value:.decimals$}")).unwrap_or_default()
        }));
        row.push(if entry.provisional { "provisional" } else { "" }.to_owned());
        row
    };
    line_up(&headings, entries.iter().map(row).collect())
}

/// The heading of a column of numbers.
fn heading(name: &str) -> String {
    let mut letters = name.chars();
    let first = String::from_iter(letters.next()).to_uppercase();
    format!(">{first}{}", letters.as_str().replace('_', " "))
}

/// Whole numbers are shown as such, and others to one place.
fn decimals<'a>(values: impl IntoIterator<Item = &'a f64>) -> usize {
    values.into_iter().any(|value| value.fract() != 0.0).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scoreboard and the line of whois, for a ladder that has one player.
    fn worded(id: &str, unit: &str, average: f64, beside: &[(&str, f64)]) -> Vec<String> {
        let (names, beside) = beside.iter().map(|&(name, value)| (name.to_owned(), value)).unzip();
        let (id, unit) = (id.to_owned(), unit.to_owned());
        let ladder = Ladder { id, unit, players: 1, beside: names, ..Default::default() };
        let player = "ann".to_owned();
        let entry = Standing { rank: 1, player, average, played: 6, beside, ..Default::default() };
        let whois = place(&ladder, &entry);
        table(&ladder, &[entry]).into_iter().chain([whois]).collect()
    }

    #[test]
    fn each_game_has_its_own_words() {
        let yahtzee = [
            "Rank  Player  Points given away  Games   Mean  Best",
            "   1  ann                 12.40      6  231.5   302",
            "rank 1 of 1, 12.40 points given away over 6 games, mean 231.5, best 302",
        ];
        let beside = [("mean", 231.5), ("best", 302.0)];
        assert_eq!(worded("yahtzee", "points given away", 12.4, &beside), yahtzee);
        for (id, unit, average, heading, whois) in [
            ("imp", "IMPs", 1.5, "Average  Boards", "+1.50 over 6 boards"),
            ("set", "rating", 1515.6, "Rating  Games", "rating 1516 over 6 games"),
            ("skirmish", "%", 75.0, "Average  Battles", "75.00% over 6 battles"),
        ] {
            let lines = worded(id, unit, average, &[]);
            assert!(lines[0].ends_with(heading) && lines[2].ends_with(whois), "{lines:?}");
        }
    }
}
