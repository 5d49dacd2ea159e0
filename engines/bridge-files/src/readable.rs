//! Records as text for people to read.

use std::collections::HashMap;

use gps_bridge::{BySeat, Card, Hand, Irregularity, Outcome, Score, Seat, Side, Suit};

use crate::row::Row;
use crate::text::tidy;
use crate::{Bidding, Record, RecordFile};

/// The order in which auctions and tricks are printed.
const COLUMNS: [Seat; 4] = [Seat::West, Seat::North, Seat::East, Seat::South];

/// A card with its suit's symbol, such as `♠A`.
pub fn card(card: Card) -> String {
    format!("{}{}", card.suit.symbol(), card.rank)
}

/// A hand's four suits, spades first, such as `♠ KJ6`.
pub fn suits(hand: Hand) -> [String; 4] {
    Suit::ALL.map(|suit| {
        let ranks: String = hand.holding(suit).cards().map(|card| card.rank.to_string()).collect();
        format!("{} {}", suit.symbol(), if ranks.is_empty() { "-" } else { &ranks })
    })
}

/// Four hands on twelve lines, with North at the top.
pub fn diagram(hands: BySeat<Hand>) -> Vec<String> {
    let [north, east, south, west] = hands.0.map(suits);
    let centred = |suit: String| format!("{:14}{suit}", "");
    let sides = west.into_iter().zip(east).map(|(west, east)| format!("  {west:24}{east}"));
    north.into_iter().map(centred).chain(sides).chain(south.into_iter().map(centred)).collect()
}

/// The first so many calls of a record in columns, and then their explanations.
pub fn auction(record: &Record, calls: usize) -> Vec<String> {
    let mut cells = vec![String::new(); (record.terms().0 as usize + 1) % 4];
    let mut notes = Vec::new();
    for (place, call) in record.calls.iter().enumerate().take(calls) {
        let said: Vec<&str> = record.explanations(place).collect();
        cells.push(match said[..] {
            [] => call.to_string(),
            [""] => format!("{call}!"),
            _ => {
                notes.push(format!("  ({}) {call}: {}", notes.len() + 1, tidy(&said.join("; "))));
                format!("{call}({})", notes.len())
            }
        });
    }
    let seats = COLUMNS.map(|seat| seat.name().to_owned());
    std::iter::once(&seats[..]).chain(cells.chunks(4)).map(columns).chain(notes).collect()
}

fn columns(cells: &[String]) -> String {
    let line: String = cells.iter().map(|cell| format!("  {cell:7}")).collect();
    line.trim_end().to_owned()
}

/// The tricks, one a line, with `>` before the card led and the winner after.
fn tricks(record: &Record) -> Vec<String> {
    let played = record.marked_play(record.cards.len()).filter(|(_, marks)| !marks.is_empty());
    let Some((play, marks)) = played else { return Vec::new() };
    let moves = Vec::from_iter(play.players().iter().zip(play.cards()).zip(marks));
    let mut lines =
        vec![format!("  Trick{}   Won by", columns(&COLUMNS.map(|s| format!(" {}", s.name()))))];
    for (number, moves) in (1..).zip(moves.chunks(4)) {
        let mut trick = BySeat::<String>::default();
        for (turn, &((&seat, &own), _)) in moves.iter().enumerate() {
            trick[seat] = format!("{}{}", if turn == 0 { '>' } else { ' ' }, card(own));
        }
        let remarks = moves.iter().filter_map(|&((seat, _), mark)| match mark? {
            Irregularity::Revoke => Some(format!("({} revoked)", seat.name())),
            _ => Some("(led out of turn)".to_owned()),
        });
        let winner = play.winners().get(number - 1).map(|seat| seat.name().to_owned());
        let notes = winner.into_iter().chain(remarks);
        let winner = Vec::from_iter(notes).join(" ");
        let cells = columns(&COLUMNS.map(|seat| trick[seat].clone()));
        lines.push(format!("  {number:5}{cells:37}{winner}").trim_end().to_owned());
    }
    lines
}

/// How a game ended, such as `4S by North, 11 tricks (+1): NS +450`.
pub fn result(record: &Record) -> Option<String> {
    let ending = record.bidding.map(|bidding| match (bidding, record.tricks) {
        (Bidding::PassedOut, _) => "Passed out".to_owned(),
        (Bidding::Contract(contract, declarer), None) => {
            format!("{contract} by {}", declarer.name())
        }
        (Bidding::Contract(contract, declarer), Some(tricks)) => {
            let over = i32::from(tricks.count()) - i32::from(contract.tricks_needed());
            let over = if over == 0 { "=".to_owned() } else { format!("{over:+}") };
            let plural = if tricks.count() == 1 { "" } else { "s" };
            let claimed = if (1..52).contains(&record.cards.len()) { " claimed" } else { "" };
            format!("{contract} by {}, {tricks} trick{plural}{claimed} ({over})", declarer.name())
        }
    });
    let ruling = record.ruling.as_ref().map(|ruling| format!("ruled {ruling}"));
    let score = ruling.or_else(|| record.score.map(|own| format!("NS {}", score(own))));
    [ending, score].into_iter().flatten().reduce(|ending, score| format!("{ending}: {score}"))
}

fn score(score: Score) -> String {
    match (score.real(), score.awards()) {
        (_, Some(awards)) => format!("{}/{}", awards.0[0], awards.0[1]),
        (None | Some(0), _) => "0".to_owned(),
        (Some(score), _) => format!("{score:+}"),
    }
}

/// The board's number, dealer and vulnerability.
pub fn heading(record: &Record) -> String {
    let number = record.number.map(|number| format!(" {number}")).unwrap_or_default();
    let dealer = record.dealer.map_or("unknown", Seat::name);
    let vulnerable = record.vulnerability.map_or("unknown".to_owned(), |sides| sides.to_string());
    format!("Board{number}: dealer {dealer}, vulnerable {vulnerable}")
}

/// The title, date and session, as far as they are known.
pub fn event(record: &Record) -> String {
    let date = record.date.map(|date| date.to_string()).unwrap_or_default();
    let parts = [&record.title, &date, &record.session].map(|part| tidy(part));
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// The room and the teams, such as `Closed room, Oslo v Bergen`. It is empty outside a match.
pub fn table(record: &Record) -> String {
    let room = record.tag("Room").map(|room| format!("{room} room"));
    let teams = ["HomeTeam", "VisitTeam"].map(|name| record.tag(name));
    let teams = (teams != [None; 2]).then(|| teams.map(|team| team.unwrap_or("?")).join(" v "));
    Vec::from_iter(room.into_iter().chain(teams)).join(", ")
}

/// The names of the pairs, by their ids.
type Names<'a> = HashMap<&'a str, Option<String>>;

fn traveller(rows: &[Row], names: &Names) -> Vec<String> {
    let lines = rows.iter().map(|row| {
        let [ns, ew] = Side::ALL.map(|side| {
            let id = row.who.id(side);
            let players = row.extra.as_ref().and_then(|extra| {
                let [one, other] = side.seats().map(|seat| {
                    let id = extra.player_ids[seat].as_deref()?;
                    Some(names.get(id).and_then(Option::as_deref).unwrap_or(id))
                });
                Some(format!("{} & {}", one?, other?))
            });
            let own = row.who.names(side).map(|names| names.trim_matches(';').replace(';', " & "));
            own.or(players).or_else(|| names.get(id?)?.clone()).or(id.map(str::to_owned))
        });
        let mut who = match (ns, ew) {
            (None, None) => String::new(),
            (ns, ew) => tidy(&[ns, ew].map(|pair| pair.unwrap_or("?".to_owned())).join(" v ")),
        };
        if row.result.tables > 1 {
            who = format!("{} tables {who}", row.result.tables);
        }
        let outcome = row.result.outcome;
        let [contract, by, tricks] = [
            outcome.map(Outcome::contract_text),
            outcome.and_then(Outcome::declarer).map(|seat| seat.to_string()),
            outcome.and_then(Outcome::tricks).map(|tricks| tricks.to_string()),
        ]
        .map(|cell| cell.unwrap_or("-".to_owned()));
        let mark = if row.ruling().is_some() { '*' } else { ' ' };
        let line = format!(
            "  {contract:8}  {by:2}  {tricks:>6}  {:>8}{mark} {who}",
            score(row.result.score)
        );
        line.trim_end().to_owned()
    });
    let heading = (!rows.is_empty()).then(|| "  Contract  By  Tricks  Score NS".to_owned());
    let rulings = rows.iter().filter_map(|row| Some(format!("  * Ruling: {}", row.ruling()?)));
    heading.into_iter().chain(lines).chain(rulings).collect()
}

impl RecordFile {
    /// The results of a board, under a heading, given the places of [its games](Self::games_by_board).
    pub fn traveller_text(&self, games: &[usize]) -> Vec<String> {
        let games = || games.iter().filter_map(|&game| self.records.get(game));
        let listed = games().find(|game| game.has_traveller()).map(|game| game.traveller.clone());
        let mut rows = listed.unwrap_or_default();
        rows.extend(games().filter(|game| !game.has_traveller()).filter_map(|game| game.row(1)));
        traveller(&rows, &self.roster.names_by_id())
    }
}

impl Record {
    /// The hands, auction, play, result and traveller, on lines that each end with a line feed.
    pub fn to_text(&self) -> String {
        self.text_with(&Names::new())
    }

    pub(crate) fn text_with(&self, names: &Names) -> String {
        let mut head = vec![heading(self)];
        head.extend([event(self), table(self)].into_iter().filter(|line| !line.is_empty()));
        head.extend(Seat::ALL.into_iter().filter_map(|seat| {
            Some(format!("  {:6} {}", seat.name(), tidy(self.players[seat].as_ref()?)))
        }));
        let hands = self.deal.map(|deal| BySeat(Seat::ALL.map(|seat| deal.hand(seat))));
        let parts = [
            head,
            hands.map(diagram).unwrap_or_default(),
            if self.calls.is_empty() { Vec::new() } else { auction(self, self.calls.len()) },
            tricks(self),
            Vec::from_iter(result(self)),
            traveller(&self.traveller, names),
        ];
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.map(|part| part.join("\n") + "\n").collect::<Vec<_>>().join("\n")
    }
}
