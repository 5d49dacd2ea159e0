//! What `gps rate` prints, as JSON or as text.

use std::collections::BTreeMap;

use gps_rating::{Figures, Provisional, RatedNight, Ratings, Season};
use gps_text::{columns, count};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    date: String,
    players: Vec<Player<'a>>,
    events: Vec<Event<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    rating: f64,
    uncertainty: f64,
    boards: u32,
    provisional: bool,
    /// Why it is provisional.
    reason: Option<&'static str>,
    group: u32,
}

#[derive(Serialize)]
struct Event<'a> {
    title: &'a str,
    date: String,
    session: &'a str,
    strength: f64,
    pairs: Vec<Pair<'a>>,
}

#[derive(Serialize)]
struct Pair<'a> {
    names: Vec<&'a str>,
    boards: u32,
    expected: f64,
    low: f64,
    high: f64,
    actual: f64,
}

impl<'a> Report<'a> {
    pub(super) fn new(season: &'a Season, ratings: &Ratings, nights: &[RatedNight]) -> Self {
        let people = ratings.players.iter().filter(|own| !own.player.is_robot());
        let players = people.map(|own| Player {
            name: season.name(own.player),
            rating: own.rating,
            uncertainty: own.uncertainty,
            boards: own.boards,
            provisional: own.provisional.is_some(),
            reason: own.provisional.map(Provisional::words),
            group: own.group,
        });
        Self {
            date: ratings.day.map(|day| day.to_string()).unwrap_or_default(),
            players: players.collect(),
            events: nights.iter().map(|night| Event::new(season, night)).collect(),
        }
    }

    pub(super) fn lines(&self, with_events: bool) -> Vec<String> {
        let (players, nights) =
            (count(self.players.len(), "player"), count(self.events.len(), "night"));
        let mut lines = vec![format!("Ratings on {}: {players}, from {nights}", self.date)];
        let has_groups = self.players.iter().any(|own| own.group > 1);
        let mut rank = 0;
        let rows = self.players.iter().enumerate().map(|(place, own)| {
            let above = place.checked_sub(1).map(|above| &self.players[above]);
            if above.is_none_or(|above| {
                (above.rating, above.provisional) != (own.rating, own.provisional)
            }) {
                rank = place + 1;
            }
            [
                rank.to_string(),
                own.name.to_owned(),
                format!("{:.2}%", own.rating),
                format!("{:.2}", own.uncertainty),
                own.boards.to_string(),
                if has_groups { own.group.to_string() } else { String::new() },
                own.reason.map(|reason| format!("provisional: {reason}")).unwrap_or_default(),
            ]
        });
        lines.extend(columns(
            [">Rank", "Player", ">Rating", ">Uncertainty", ">Boards", ">Group", ""],
            rows,
        ));
        if has_groups {
            lines.push(
                "The groups share no players, so their ratings cannot be compared.".to_owned(),
            );
        }
        lines.extend(self.events.iter().filter(|_| with_events).flat_map(Event::lines));
        lines
    }
}

impl<'a> Event<'a> {
    fn new(season: &'a Season, night: &RatedNight) -> Self {
        let heading = &season.headings[night.id as usize];
        let mut entrants = Vec::new();
        let mut alone = BTreeMap::<_, Vec<Figures>>::new();
        for pair in &night.pairs {
            let players = pair.members.iter().map(|member| member.player);
            match heading.is_individual {
                true => players.for_each(|own| alone.entry(own).or_default().push(pair.figures)),
                false => entrants.push((Vec::from_iter(players), pair.figures)),
            }
        }
        entrants.extend(alone.into_iter().map(|(own, parts)| (vec![own], Figures::total(parts))));
        let pairs = entrants.into_iter().map(|(players, figures)| {
            let (Figures { boards, expected, actual, .. }, [low, high]) =
                (figures, figures.interval());
            let names = players.into_iter().map(|player| season.name(player)).collect();
            Pair { names, boards, expected, low, high, actual }
        });
        Self {
            title: &heading.title,
            date: night.day.to_string(),
            session: &heading.session,
            strength: night.strength,
            pairs: pairs.collect(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let named =
            [self.title, &self.date, self.session].into_iter().filter(|part| !part.is_empty());
        let heading =
            format!("{}: a field of {:.2}%", Vec::from_iter(named).join(", "), self.strength);
        let mut pairs = Vec::from_iter(&self.pairs);
        pairs.sort_by(|a, b| b.actual.total_cmp(&a.actual));
        let rows = pairs.into_iter().map(|pair| {
            [
                pair.names.join(" & "),
                format!("{:.2}%", pair.actual),
                format!("{:.2}%", pair.expected),
                format!("{:.0} to {:.0}", pair.low, pair.high),
            ]
        });
        let table = columns(["Names", ">Scored", ">Expected", ">9 times in 10"], rows);
        [String::new(), heading].into_iter().chain(table).collect()
    }
}
