//! What a BOARD has of its cards: its hands, and each table's calls and cards in LIN_DATA.

use gps_bridge::{BySeat, Deal, Outcome, Seat, Side, Vulnerability};

use super::tree::Element;
use crate::problem::{At, Problems};
use crate::row::Row;
use crate::{Record, lin, score};

/// What is stated of a board before it is played.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Dealt {
    pub(super) deal: Option<Deal>,
    pub(super) dealer: Option<Seat>,
    pub(super) vulnerability: Option<Vulnerability>,
}

impl Dealt {
    pub(super) fn read(board: &Element, problems: &mut Problems) -> Self {
        let stated = board.find("VULNERABILITY").or_else(|| board.find("VULNERABLE"));
        let by_number = |cause| format!("{cause}; it is taken from the board's number");
        let dealer = board
            .find("DEALER")
            .and_then(|(text, line)| problems.or_warn(line, score::seat(text).map_err(by_number)));
        let vulnerability = stated.and_then(|(text, line)| {
            problems.or_warn(line, score::vulnerability(text).map_err(by_number))
        });
        Self { deal: deal(board, problems), dealer, vulnerability }
    }

    pub(super) fn of(&Record { deal, dealer, vulnerability, .. }: &Record) -> Self {
        Self { deal, dealer, vulnerability }
    }

    /// With what it lacks taken from the other.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            deal: self.deal.or(other.deal),
            dealer: self.dealer.or(other.dealer),
            vulnerability: self.vulnerability.or(other.vulnerability),
        }
    }
}

fn deal(board: &Element, problems: &mut Problems) -> Option<Deal> {
    let mut hands = BySeat::<Option<String>>::default();
    for hand in board.all("HAND") {
        let seat = score::seat(hand.get("DIRECTION").unwrap_or(""));
        let seat = problems
            .or_warn(hand.line, seat.map_err(|cause| format!("{cause}; the deal is left out")))?;
        let holding = |suit| hand.get(suit).unwrap_or("").split_whitespace().collect::<String>();
        hands[seat] = Some(["SPADES", "HEARTS", "DIAMONDS", "CLUBS"].map(holding).join("."))
            .filter(|hand| hand != "...");
    }
    if hands == BySeat::default() {
        return None;
    }
    let text = format!("N:{}", hands.0.map(|hand| hand.unwrap_or("-".to_owned())).join(" "));
    problems
        .or_warn(board.line, text.parse().map_err(|cause| format!("{cause}; the deal is left out")))
}

/// The game in a line's or a board's LIN_DATA.
pub(super) fn game(of: &Element, number: u32, problems: &mut Problems) -> Option<Record> {
    let (text, line) = of.find("LIN_DATA")?;
    let mut game = lin::read_embedded(text, line, number, problems)?;
    // RealBridge puts the member's number after the name.
    for name in game.players.0.iter_mut().flatten() {
        if let Some((bare, number)) = name.rsplit_once('#')
            && !bare.is_empty()
            && number.bytes().all(|byte| byte.is_ascii_digit())
        {
            *name = bare.trim_end().to_owned();
        }
    }
    Some(game)
}

/// The game as the play of a line of this board, if it has any moves and they fit the line.
pub(super) fn play(
    mut game: Record,
    row: &Row,
    board: &Record,
    problems: &mut Problems,
) -> Option<Record> {
    if game.calls.is_empty() && game.cards.is_empty() {
        return None;
    }
    let has_other_cards = game.deal.is_some_and(|deal| Some(deal) != board.deal);
    if has_other_cards || game.dealer != board.dealer {
        let other = if has_other_cards { "other cards" } else { "another dealer" };
        let cause = format!("the LIN_DATA has {other} than the board");
        problems.warn(game.at.0, format_args!("{cause}; its calls and cards are left out"));
        return None;
    }
    (game.number, game.deal, game.vulnerability) = (board.number, board.deal, board.vulnerability);
    (game.title, game.session) = (board.title.clone(), board.session.clone());
    (game.date, game.scoring, game.at) = (board.date, board.scoring, At(row.at.0));
    // The line has the result, which a director may have changed. A record that stops early has none.
    let is_same_contract = |outcome: &Outcome| match *outcome {
        Outcome::Played { contract, declarer, .. } => game.contract() == Some((contract, declarer)),
        Outcome::PassedOut => false,
    };
    let outcome = game.outcome().or(row.result.outcome.filter(is_same_contract));
    outcome.into_iter().for_each(|outcome| game.set_outcome(outcome));
    let [ns, ew] = Side::ALL.map(|side| row.who.id(side));
    let tags = [("PairEW", ew), ("PairNS", ns), ("Section", row.who.section())];
    let given = |(name, value): (&'static str, Option<&str>)| Some((name, value?.to_owned()));
    game.carried = tags.into_iter().filter_map(given).collect();
    if ns.or(ew).is_none() {
        game.carried.insert(0, ("ScoreTableRow", (board.traveller.len() + 1).to_string()));
    }
    Some(game)
}
