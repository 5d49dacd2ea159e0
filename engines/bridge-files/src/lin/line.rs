//! Writing games as LIN, one to a line.

use gps_bridge::{Call, Doubling, Hand, Method, Suit};

use super::SEATS;
use crate::text::tidy;
use crate::{Bidding, Record, limits};

const TEAM_TAGS: [&str; 4] = ["HomeTeam", "HomeCarryOver", "VisitTeam", "VisitCarryOver"];

/// A line for each game that has a deal. A match's heading stands before its first game.
pub(crate) fn write(records: &[Record]) -> String {
    let (mut text, mut is_in_match) = (String::new(), false);
    for games in records.chunk_by(|one, next| one.match_heading() == next.match_heading()) {
        let heading = vugraph(games);
        let needs_list = games.iter().any(|game| game.deal.is_none() && game.bidding.is_some());
        let results = (needs_list && heading.is_some()).then(|| results(games)).flatten();
        if results.is_none() && games.iter().all(|game| game.deal.is_none()) {
            continue;
        }
        // An empty heading ends the match before.
        text.push_str(heading.as_deref().unwrap_or(if is_in_match { "vg||" } else { "" }));
        text.extend(results);
        is_in_match = heading.is_some();
        for line in games.iter().filter_map(Record::hand_line) {
            text.extend([&line, "\n"]);
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
    }
    text
}

/// Text for a field whose parts are parted by commas.
fn part(text: &str) -> String {
    tidy(text).replace(',', ";").replace('|', "/")
}

/// The `vg` field of one match's games, unless they name no team.
fn vugraph(games: &[Record]) -> Option<String> {
    let (title, session, scoring, teams) = games.first()?.match_heading()?;
    let numbers = || games.iter().filter_map(|game| game.number);
    let [first, last] = [numbers().min(), numbers().max()].map(|number| number.unwrap_or(1));
    let scoring = if scoring == Some(Method::Matchpoints) { "B" } else { "I" };
    let [home, visitors] = [0, 2].map(|place| {
        let carry_over = teams[place + 1].unwrap_or("0").replace(',', ".");
        format!("{},{}", part(teams[place].unwrap_or("")), part(&carry_over))
    });
    let (title, session) = (part(title), part(session));
    Some(format!("vg|{title},{session},{scoring},{first},{last},{home},{visitors}|"))
}

/// The `rs` field and both rooms' names, which are all that is left of a game with no deal. There
/// is none unless the games are a run of boards, each played once in a room.
fn results(games: &[Record]) -> Option<String> {
    let numbers: Vec<u32> = games.iter().map(|game| game.number).collect::<Option<_>>()?;
    let first = *numbers.iter().min().filter(|&&first| first > 0)?;
    let places = 2 * (*numbers.iter().max()? - first) as usize + 2;
    let mut listed =
        vec![None; Some(places).filter(|&n| n <= limits::GAMES.min(16 * games.len()))?];
    let mut names = [None, None];
    for (game, number) in games.iter().zip(numbers) {
        let room = usize::from(game.is_in_closed_room());
        let result = game.bidding.map(|bidding| game.listed(bidding)).unwrap_or_default();
        if listed[2 * (number - first) as usize + room].replace(result).is_some() {
            return None;
        }
        names[room].get_or_insert_with(|| game.names());
    }
    let listed: Vec<String> = listed.into_iter().map(Option::unwrap_or_default).collect();
    let names = names.map(|names| names.unwrap_or(",,,".to_owned()));
    Some(format!("rs|{}|pn|{}|pg||", listed.join(","), names.join(",")))
}

/// The title, the session, the method, and the teams' tags.
type MatchHeading<'a> = (&'a str, &'a str, Option<Method>, [Option<&'a str>; 4]);

impl Record {
    /// The game as one line of LIN with no line feed, unless it has no deal.
    ///
    /// LIN has no place for a traveller or an adjusted score, and one for the event only in a match
    /// between teams. It cannot escape its own signs either, so `|` becomes `/`, and a comma in a
    /// name becomes `;`.
    pub fn to_lin(&self) -> Option<String> {
        let line = self.hand_line()?;
        Some(vugraph(std::slice::from_ref(self)).unwrap_or_default() + &line)
    }

    /// What the games of one match share, if this names a team.
    fn match_heading(&self) -> Option<MatchHeading<'_>> {
        let teams @ [home, _, visitors, _] = TEAM_TAGS.map(|name| self.tag(name));
        home.or(visitors).map(|_| (&*self.title, &*self.session, self.scoring, teams))
    }

    fn is_in_closed_room(&self) -> bool {
        self.tag("Room").is_some_and(|room| room.starts_with(['C', 'c']))
    }

    fn names(&self) -> String {
        SEATS.map(|seat| part(self.players[seat].as_deref().unwrap_or(""))).join(",")
    }

    fn hand_line(&self) -> Option<String> {
        let deal = self.deal?;
        let mut line = String::new();
        let mut field = |key: &str, value: &str| {
            // Some programs split a file wherever they find `pn|`.
            let guard = if value.ends_with("pn") { " " } else { "" };
            line.extend([key, "|", &value.replace('|', "/"), guard, "|"]);
        };
        let room = if self.is_in_closed_room() { "c" } else { "o" };
        field("qx", &self.number.map_or(room.to_owned(), |number| format!("{room}{number}")));
        field("pn", &self.names());
        field("st", "");
        let dealer = SEATS.iter().position(|&seat| Some(seat) == self.dealer).map_or(0, |n| n + 1);
        field("md", &format!("{dealer}{}", SEATS.map(|seat| hand(deal.hand(seat))).join(",")));
        field("rh", "");
        self.number.into_iter().for_each(|number| field("ah", &format!("Board {number}")));
        self.vulnerability
            .into_iter()
            .for_each(|sides| field("sv", ["o", "n", "e", "b"][sides as usize]));

        for (place, &made) in self.calls.iter().enumerate() {
            let alert = if self.explanations(place).next().is_some() { "!" } else { "" };
            field("mb", &format!("{}{alert}", call(made)));
            for explanation in self.explanations(place).filter(|text| !text.is_empty()) {
                field("an", &tidy(explanation));
            }
        }
        let is_bid = self.auction().is_over();
        if let Some(bidding) = self.bidding.filter(|_| !is_bid) {
            field("rs", &self.listed(bidding));
        }
        field("pg", "");
        for trick in self.cards.chunks(4) {
            trick.iter().for_each(|card| field("pc", &card.to_string()));
            if trick.len() == 4 {
                field("pg", "");
            }
        }
        // Also after the last card, as some programs miscount the tricks of a whole play.
        if let Some(tricks) = self.tricks.filter(|_| is_bid) {
            field("mc", &tricks.to_string());
        }
        Some(line)
    }

    /// The result as a vugraph lists it, which needs no auction.
    fn listed(&self, bidding: Bidding) -> String {
        let Bidding::Contract(contract, declarer) = bidding else { return "PASS".to_owned() };
        let doubling = match contract.doubling {
            Doubling::Undoubled => "",
            Doubling::Doubled => "x",
            Doubling::Redoubled => "xx",
        };
        let needed = i32::from(contract.tricks_needed());
        let over = match self.tricks.map(|tricks| i32::from(tricks.count()) - needed) {
            None => String::new(),
            Some(0) => "=".to_owned(),
            Some(over) => format!("{over:+}"),
        };
        format!("{}{declarer}{doubling}{over}", call(Call::Bid(contract.bid)))
    }
}

fn hand(hand: Hand) -> String {
    let ranks =
        |suit| hand.holding(suit).cards().map(|card| card.rank.to_string()).collect::<String>();
    Suit::ALL.map(|suit| format!("{suit}{}", ranks(suit))).concat()
}

fn call(call: Call) -> String {
    match call {
        Call::Pass => "p".to_owned(),
        Call::Double => "d".to_owned(),
        Call::Redouble => "r".to_owned(),
        Call::Bid(bid) => bid.to_string().replace("NT", "N"),
    }
}
