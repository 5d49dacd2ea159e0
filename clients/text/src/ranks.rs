//! Whois and scoreboards.

use gps_proto::v1::{Ladder, Player, Scoreboard, Standing};
use gps_views::player::known_as;
use gps_views::rating::is_rating;
use gps_views::words::capitalised;
use gps_views::{dates, standing};

use crate::columns::line_up;
use crate::count;

pub fn whois(player: &Player, ladders: &[Ladder]) -> Vec<String> {
    let kind = if player.guest {
        "guest, a player with no account"
    } else if player.bot {
        "bot"
    } else {
        player.role().name()
    };
    let banned = if player.banned { ", banned" } else { "" };
    let mut lines = vec![format!("{} (~{}), {kind}{banned}", player.name, player.id)];
    let standings = standing::of_player(player, ladders);
    let width = standings.iter().map(|(ladder, _)| ladder.title.len()).fold(12, usize::max);
    let mut fact = |label: &str, value: &str| {
        lines.extend((!value.is_empty()).then(|| format!("  {label:<width$} {value}")));
    };
    fact("Full name", known_as(&player.full_name, &player.known_as));
    fact("E-mail", player.email());
    fact("Since", &dates::joined(player).map(|day| day.to_string()).unwrap_or_default());
    for (ladder, own) in standings {
        fact(&ladder.title, &standing::summary(ladder, own));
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
        lines.extend(table(&ladder, &board.entries));
    }
    lines.extend(standing::provisional_note(&ladder, &board.entries));
    lines
}

fn table(ladder: &Ladder, entries: &[Standing]) -> Vec<String> {
    let figure = match ladder.figure_shows_unit() {
        true if is_rating(ladder) => "rating",
        true => "average",
        false => &ladder.unit,
    };
    let played = format!("{}s", ladder.counts());
    let numbers =
        [figure.replace('_', " "), played].into_iter().chain(standing::further_figures(ladder));
    let numbers = Vec::from_iter(numbers.map(|name| format!(">{}", capitalised(&name))));
    let mut headings = vec![">Rank", "Player"];
    headings.extend(numbers.iter().map(String::as_str).chain([""]));

    let column = |index| entries.iter().filter_map(move |entry| entry.beside.get(index));
    let decimals =
        Vec::from_iter((0..ladder.beside.len()).map(|index| standing::decimals(column(index))));
    let row = |entry: &Standing| {
        let (figure, played) = (ladder.figure(entry.average), entry.played.to_string());
        let mut row = vec![entry.rank.to_string(), standing::names(entry), figure, played];
        row.extend(decimals.iter().enumerate().map(|(index, &decimals)| {
            entry.beside.get(index).map(|value| format!("{value:.decimals$}")).unwrap_or_default()
        }));
        row.push(if entry.provisional { "provisional" } else { "" }.to_owned());
        row
    };
    line_up(&headings, entries.iter().map(row).collect())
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
        let whois = standing::summary(&ladder, &entry);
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
