//! A player's place on a ladder, in words.

use gps_bridge_files::spreadsheet;
use gps_proto::v1::{Ladder, Player, Standing};

use crate::player::known_as;
use crate::rating::is_rating;
use crate::words::count;

/// The ladders that a player is on, in the order given and then their clubs', each with the player's standing.
pub fn of_player<'a>(player: &'a Player, ladders: &'a [Ladder]) -> Vec<(&'a Ladder, &'a Standing)> {
    let standing = |ladder: &Ladder| player.standings.iter().find(|own| own.ladder == ladder.id);
    ladders
        .iter()
        .chain(&player.club_ladders)
        .filter_map(|ladder| Some((ladder, standing(ladder)?)))
        .collect()
}

/// Whoever has a standing: one player or a pair, each as a name and an id.
pub fn players(standing: &Standing) -> impl Iterator<Item = (&str, &str)> {
    let partner = standing
        .partner
        .as_deref()
        .map(|name| (known_as(name, standing.partner_full_name()), standing.partner_id()));
    [(known_as(&standing.player, &standing.full_name), &*standing.player_id)]
        .into_iter()
        .chain(partner)
}

/// Such as `Ann Lee`, or `Ann Lee & Bob Day`.
pub fn names(standing: &Standing) -> String {
    Vec::from_iter(players(standing).map(|(name, _)| name)).join(" & ")
}

/// Such as `rank 2 of 9, 12.40 points given away over 6 games, mean 231.5, best 302`.
pub fn summary(ladder: &Ladder, standing: &Standing) -> String {
    let figure = match (ladder.figure(standing.average), ladder.unit.as_str()) {
        (figure, _) if ladder.figure_shows_unit() => figure,
        (figure, "rating") => format!("rating {figure}"),
        (figure, unit) => format!("{figure} {unit}"),
    };
    let played = count(standing.played, ladder.counts());
    let mut parts =
        vec![format!("rank {} of {}, {figure} over {played}", standing.rank, ladder.players)];
    for (name, value) in further_figures(ladder).zip(&standing.beside) {
        parts.push(format!("{name} {value:.*}", decimals([value])));
    }
    parts.extend(standing.provisional.then(|| "provisional".to_owned()));
    parts.join(", ")
}

/// The names of the figures that a ladder shows beside the one that it ranks by.
pub fn further_figures(ladder: &Ladder) -> impl Iterator<Item = String> {
    ladder.beside.iter().map(|name| name.replace('_', " "))
}

/// The decimal places for some further figures: none if all are whole, and otherwise one.
pub fn decimals<'a>(values: impl IntoIterator<Item = &'a f64>) -> usize {
    values.into_iter().any(|value| value.fract() != 0.0).into()
}

/// What "provisional" means, if any of these standings is.
pub fn provisional_note(ladder: &Ladder, shown: &[Standing]) -> Option<String> {
    let least = count(ladder.min_played, ladder.counts());
    let note = || match is_rating(ladder) {
        true => format!(
            "A rating is provisional with fewer than {least}, too few of them recent, or too few links to other players."
        ),
        false => format!("A rank is provisional with fewer than {least}."),
    };
    shown.iter().any(|standing| standing.provisional).then(note)
}

/// A ladder for a spreadsheet, with each average to the four places that decide its rank.
pub fn csv(ladder: &Ladder, entries: &[Standing]) -> String {
    let headings = ["rank", "player", "id", "average", "played", "provisional"].map(str::to_owned);
    let rows = entries.iter().map(|entry| {
        let cells = [
            entry.rank.to_string(),
            names(entry),
            entry.player_id.clone(),
            format!("{:.4}", entry.average),
            entry.played.to_string(),
            if entry.provisional { "yes" } else { "no" }.to_owned(),
        ];
        Vec::from_iter(cells.into_iter().chain(entry.beside.iter().map(f64::to_string)))
    });
    spreadsheet::csv([[&headings[..], &ladder.beside].concat()].into_iter().chain(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_spreadsheet_a_name_stays_text_and_a_figure_a_number() {
        let (player, player_id) = ("=1+1".to_owned(), "7".to_owned());
        let entry =
            Standing { rank: 1, player, player_id, average: -0.5, played: 3, ..Default::default() };
        assert_eq!(
            csv(&Ladder::default(), &[entry]),
            "rank,player,id,average,played,provisional\r\n1,'=1+1,7,-0.5000,3,no\r\n"
        );
    }

    #[test]
    fn a_provisional_rank_is_marked_and_explained() {
        let (id, unit, beside) = ("set".into(), "rating".into(), vec!["best_time".into()]);
        let ladder = Ladder { id, unit, beside, players: 9, min_played: 5, ..Ladder::default() };
        let mut standing = Standing {
            rank: 2,
            average: 1515.6,
            played: 1,
            beside: vec![7.25],
            ..Default::default()
        };
        assert_eq!(provisional_note(&ladder, &[standing.clone()]), None);
        standing.provisional = true;
        assert_eq!(
            summary(&ladder, &standing),
            "rank 2 of 9, rating 1516 over 1 game, best time 7.2, provisional"
        );
        let note = provisional_note(&ladder, &[standing]).unwrap();
        assert_eq!(note, "A rank is provisional with fewer than 5 games.");
    }

    #[test]
    fn standings_follow_the_order_of_the_ladders() {
        let ladders = ["imp", "mp", "set"].map(|id| Ladder { id: id.into(), ..Ladder::default() });
        let standings =
            ["set", "imp"].map(|id| Standing { ladder: id.into(), ..Default::default() });
        let player = Player { standings: standings.into(), ..Player::default() };
        let ids = Vec::from_iter(of_player(&player, &ladders).iter().map(|(_, own)| &own.ladder));
        assert_eq!(ids, ["imp", "set"]);
    }
}
