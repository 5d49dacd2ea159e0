//! Writing a game as one line of LIN.

use gps_bridge::{Call, Doubling, Hand, Suit};

use super::SEATS;
use crate::text::tidy;
use crate::{Bidding, Record};

impl Record {
    /// The game as one line of LIN with no line feed, unless it has no deal.
    ///
    /// LIN has no place for the event, the scoring, a traveller or an adjusted score. It cannot
    /// escape its own signs either, so `|` becomes `/`, and a comma in a name becomes `;`.
    pub fn to_lin(&self) -> Option<String> {
        let deal = self.deal?;
        let mut line = String::new();
        let mut field = |key: &str, value: &str| {
            // Some programs split a file wherever they find `pn|`.
            let guard = if value.ends_with("pn") { " " } else { "" };
            line.extend([key, "|", &value.replace('|', "/"), guard, "|"]);
        };
        field("qx", &self.number.map_or("o".to_owned(), |number| format!("o{number}")));
        let name = |seat| tidy(self.players[seat].as_deref().unwrap_or("")).replace(',', ";");
        field("pn", &SEATS.map(name).join(","));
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
