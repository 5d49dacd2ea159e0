//! The travellers and hands of a USEBIO file.

use gps_bridge::{Figure, Method, Outcome, Seat, Side, SideScore, Suit, Vulnerability};

use super::Numbered;
use super::xml::Xml;
use crate::writing::hundredths;
use crate::writing::scored::has_moves;
use crate::{Kind, Line};

impl Numbered<'_> {
    /// The lines of these boards that are part of no match.
    pub(super) fn travellers(&self, xml: &mut Xml, boards: &[usize]) {
        let event = self.scored.event;
        for &place in boards {
            let board = &event.boards[place];
            let is_apart = |&line: &usize| self.scored.match_of(&board.lines[line]).is_none();
            let lines = Vec::from_iter((0..board.lines.len()).filter(is_apart));
            if !lines.is_empty() || board.lines.is_empty() && board.deal.is_none() {
                xml.group("BOARD", self.type_attribute().as_slice(), |xml| {
                    self.board_number(xml, place);
                    lines.into_iter().for_each(|line| self.line(xml, place, line, None));
                });
            }
        }
    }

    /// With the dealer and vulnerability, where they do not follow from it.
    pub(super) fn board_number(&self, xml: &mut Xml, place: usize) {
        let (board, number) = (&self.scored.event.boards[place], self.board_numbers[place]);
        xml.text("BOARD_NUMBER", number);
        xml.own("DEALER", Some(board.dealer).filter(|&seat| seat != Seat::dealer_of(number)));
        let usual = Vulnerability::of_board(number);
        xml.own("VULNERABILITY", Some(board.vulnerability).filter(|&sides| sides != usual));
    }

    /// `home` is where the first team of a match sits.
    pub(super) fn line(&self, xml: &mut Xml, board: usize, place: usize, home: Option<Side>) {
        let line = &self.scored.event.boards[board].lines[place];
        let id = |pair: Option<usize>| self.pair_ids.get(pair?);
        xml.group("TRAVELLER_LINE", &[], |xml| {
            xml.optional("DIRECTION", home);
            for side in Side::ALL {
                if self.scored.event.kind != Kind::Individual {
                    xml.optional(&format!("{side}_PAIR_NUMBER"), id(line.pairs[side]));
                    continue;
                }
                for seat in side.seats() {
                    let entry = self.scored.entry_of(line.players[seat]);
                    xml.optional(&format!("{seat}_PLAYER_NUMBER"), id(entry));
                }
            }
            xml.optional(
                "CONTRACT",
                line.outcome.map(|outcome| outcome.contract_text().to_uppercase()),
            );
            xml.optional("PLAYED_BY", line.outcome.and_then(Outcome::declarer));
            xml.optional("LEAD", line.lead.map(|card| card.to_string().replace('T', "10")));
            xml.optional("TRICKS", line.outcome.and_then(Outcome::tricks));
            xml.text("SCORE", score(line));
            let (unit, scale) = match self.scored.method {
                Method::Matchpoints => ("MATCH", self.tops[board] / 100.0),
                Method::Butler | Method::UntrimmedButler => ("BUTLER", 1.0),
                _ => ("CROSS_IMP", 1.0),
            };
            for side in Side::ALL {
                let points = self.scored.points(board, place).map(|points| points[side].to_f64());
                xml.optional(
                    &format!("{side}_{unit}_POINTS"),
                    points.map(|p| hundredths(p * scale)),
                );
            }
            xml.optional("LIN_DATA", self.lin(board, line));
            xml.own("RULING", line.ruling.as_ref());
            xml.own("MULTIPLICITY", Some(line.tables).filter(|&tables| tables != 1));
        });
    }

    /// The auction and play. Each field is encoded as in a link, which is how RealBridge writes them.
    fn lin(&self, place: usize, line: &Line) -> Option<String> {
        let (board, number) = (&self.scored.event.boards[place], self.board_numbers[place]);
        let lin = has_moves(line).then(|| self.scored.game(board, number, line))?.to_lin()?;
        let encoded =
            |field: &str| String::from_iter(form_urlencoded::byte_serialize(field.as_bytes()));
        Some(Vec::from_iter(lin.split('|').map(encoded)).join("|").replace('+', "%20"))
    }

    pub(super) fn hands(&self, xml: &mut Xml, boards: &[usize]) {
        let deals =
            boards.iter().filter_map(|&place| Some((place, self.scored.event.boards[place].deal?)));
        let deals = Vec::from_iter(deals);
        if deals.is_empty() {
            return;
        }
        let hand = |xml: &mut Xml, seat: Seat, hand: gps_bridge::Hand| {
            xml.text("DIRECTION", seat.name());
            for (name, suit) in ["SPADES", "HEARTS", "DIAMONDS", "CLUBS"].into_iter().zip(Suit::ALL)
            {
                let ranks = hand.holding(suit).cards().map(|card| card.rank.to_string());
                xml.text(name, String::from_iter(ranks));
            }
        };
        xml.group("HANDSET", &[], |xml| {
            for (place, deal) in deals {
                xml.group("BOARD", &[], |xml| {
                    self.board_number(xml, place);
                    for seat in Seat::ALL {
                        xml.group("HAND", &[], |xml| hand(xml, seat, deal.hand(seat)));
                    }
                });
            }
        });
    }
}

/// North-South's score, or each side's percentage as in `A6040`.
fn score(line: &Line) -> String {
    let Some(awards) = line.score.awards() else {
        return line.score.real().unwrap_or_default().to_string();
    };
    let [ns, ew] = Side::ALL.map(|side| {
        let percent = match line.ruling.as_ref().map(|ruling| &ruling.scores[side]) {
            Some(&SideScore::Figure(Figure::Percent(percent))) => percent,
            _ => awards[side].points(Method::Matchpoints),
        };
        percent.to_f64().clamp(0.0, 99.0)
    });
    format!("A{ns:02.0}{ew:02.0}")
}
