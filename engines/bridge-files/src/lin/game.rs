//! The fields of one game.

use gps_bridge::{Auction, Call, Deal, InvalidDeal, Play, Score, Suit, Tricks, Vulnerability};

use super::SEATS;
use super::fields::Field;
use crate::problem::{At, Problems, quoted};
use crate::{Bidding, Record, score};

/// Far more than the longest auction and its limit of alerts, either of which gets its own warning.
const AUCTION_FIELDS: usize = 4_000;

#[derive(Default)]
pub(super) struct Game<'a> {
    label: Option<Field<'a>>,
    pub(super) names: Option<Field<'a>>,
    deal: Option<Field<'a>>,
    heading: Option<Field<'a>>,
    vulnerability: Option<Field<'a>>,
    /// The calls, each followed by its explanations.
    auction: Vec<Field<'a>>,
    cards: Vec<Field<'a>>,
    claim: Option<Field<'a>>,
    /// Such as `4HE=`.
    pub(super) result: Option<Field<'a>>,
}

impl<'a> Game<'a> {
    pub(super) fn has_begun(&self) -> bool {
        self.deal.is_some() || !self.auction.is_empty()
    }

    /// Whether this field is the next game's. Not every file labels its games.
    pub(super) fn ends_at(&self, field: Field) -> bool {
        let has_moves = !self.auction.is_empty();
        match &field.key {
            b"qx" | b"vg" => true,
            b"md" => self.deal.is_some() || has_moves,
            b"pn" => self.names.is_some() || has_moves,
            b"ah" => self.heading.is_some() && board_in(field.value).is_some(),
            b"sv" => self.vulnerability.is_some(),
            _ => false,
        }
    }

    /// Chat and the fields that lay out a screen are passed over.
    pub(super) fn add(&mut self, field: Field<'a>) {
        match &field.key {
            b"qx" => self.label = Some(field),
            b"pn" => self.names = Some(field),
            b"md" => self.deal = Some(field),
            b"ah" if board_in(field.value).is_some() => self.heading = Some(field),
            b"sv" => self.vulnerability = Some(field),
            b"mb" | b"an" if !field.value.is_empty() && self.auction.len() < AUCTION_FIELDS => {
                self.auction.push(field)
            }
            b"pc" if !field.value.is_empty() && self.cards.len() <= 52 => self.cards.push(field),
            b"mc" if !field.value.is_empty() => self.claim = Some(field),
            b"rs" => self.result = Some(field),
            _ => {}
        }
    }

    pub(super) fn number(&self) -> Option<u32> {
        let labelled = || {
            let label = self.label?.value.split(',').next()?;
            score::board_number(label.trim_start_matches(['o', 'c', 'O', 'C']).trim())
        };
        self.heading.and_then(|heading| board_in(heading.value)).or_else(labelled)
    }

    /// 0 for the open room and 1 for the closed one, if the label says.
    pub(super) fn room(&self) -> Option<usize> {
        ["o", "c"].iter().position(|room| {
            let letter = self.label.and_then(|label| label.value.get(..1));
            letter.is_some_and(|letter| letter.eq_ignore_ascii_case(room))
        })
    }

    /// Adds all that the game says to a record of its heading, number and players.
    pub(super) fn read(self, mut record: Record, problems: &mut Problems) -> Record {
        let first = self.deal.or(self.auction.first().copied()).or(self.result);
        record.at = At(first.map_or(1, |field| field.line));
        if let Some(field) = self.deal {
            let text = field.packed().to_ascii_uppercase();
            let hands = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let digit = text[..text.len() - hands.len()].parse::<usize>().ok();
            record.dealer = digit.and_then(|digit| SEATS.get(digit.checked_sub(1)?).copied());
            let deal = deal(hands).map_err(|cause| format!("{cause}; the deal is left out"));
            record.deal = problems.or_warn(field.line, deal).flatten();
        }
        let stated = self.vulnerability.and_then(|field| vulnerability(field, problems));
        record.vulnerability = stated.or(record.vulnerability);
        record.complete_terms(self.claim.is_some() || !self.cards.is_empty(), problems);
        self.read_auction(&mut record, problems);
        record.require_dealer(problems);
        let recorded = self.read_result(&mut record, problems);
        let play = self.play(&record, problems);
        record.read_play(play, recorded, problems);
        record.score = record.outcome().map(|end| Score::Real(end.score_ns(record.terms().1)));
        record
    }

    fn read_auction(&self, record: &mut Record, problems: &mut Problems) {
        let mut auction = Auction::new(record.terms().0);
        let mut alerts = Vec::new();
        'fields: for field in &self.auction {
            if &field.key == b"an" {
                alerts.push((auction.calls().len(), field.value, field.line));
                continue;
            }
            // Older files run several calls together.
            let text = field.packed().to_ascii_uppercase();
            let mut rest = text.trim_start_matches('-');
            while !rest.is_empty() {
                let made = match split_call(rest) {
                    Some((Call::Pass, after)) if auction.is_over() => Ok(after),
                    Some((call, after)) => auction
                        .call(call)
                        .map(|()| after)
                        .map_err(|why| format!("{call} is illegal: {why}")),
                    None => Err(format!("{} is not a call", quoted(field.value))),
                };
                let made =
                    made.map_err(|cause| format!("{cause}; the auction is left out from here"));
                let Some(after) = problems.or_warn(field.line, made) else { break 'fields };
                rest = after.trim_start_matches('!');
                alerts.extend((rest != after).then(|| (auction.calls().len(), "", field.line)));
            }
        }
        record.calls = auction.calls().to_vec();
        record.bidding = auction.is_over().then(|| auction.contract().into());
        for (made, explanation, line) in alerts.into_iter().filter(|&(made, ..)| made > 0) {
            if !record.read_alert(made - 1, explanation, line, problems) {
                break;
            }
        }
    }

    /// The tricks that are claimed or listed, and their line. A list may also give the contract.
    fn read_result(&self, record: &mut Record, problems: &mut Problems) -> Option<(Tricks, usize)> {
        let claimed = self.claim.and_then(|field| {
            Some((problems.or_warn(field.line, field.packed().parse::<Tricks>())?, field.line))
        });
        let listed = self.result.filter(|field| !field.value.trim().is_empty()).and_then(|field| {
            let result = listed_result(&field.packed().to_ascii_uppercase());
            let cause = || format!("{} is not a result such as 4HE+1", quoted(field.value));
            let (bidding, tricks) = problems.or_warn(field.line, result.ok_or_else(cause))?;
            let is_other = *record.bidding.get_or_insert(bidding) != bidding;
            if is_other
                || claimed.zip(tricks).is_some_and(|((claimed, _), tricks)| claimed != tricks)
            {
                let cause = format!("the result is listed as {}", quoted(field.value.trim()));
                problems.warn(field.line, format_args!("{cause}; the game's own stands"));
            }
            tricks.filter(|_| !is_other).zip(Some(field.line))
        });
        claimed.or(listed).filter(|_| record.contract().is_some())
    }

    /// The play, up to the first card that is not legal.
    fn play(&self, record: &Record, problems: &mut Problems) -> Option<Play> {
        let Some(mut play) = record.play() else {
            let line = self
                .cards
                .first()
                .or(self.claim.as_ref().filter(|_| record.bidding.is_none()))?
                .line;
            problems.warn(line, "the play has no deal or no contract; it is left out");
            return None;
        };
        for field in &self.cards {
            let played = match score::card(&field.packed()) {
                Ok(card) => play.play(card).map_err(|why| format!("{card} is illegal: {why}")),
                Err(error) => Err(error.to_string()),
            };
            if let Err(cause) = played {
                problems.warn(field.line, format_args!("{cause}; the play is left out from here"));
                break;
            }
        }
        Some(play)
    }
}

/// The number in `Board 7`, in any language.
fn board_in(heading: &str) -> Option<u32> {
    score::board_number(
        heading.trim_start_matches(|c: char| c.is_alphabetic() || c.is_whitespace()),
    )
}

fn deal(hands: &str) -> Result<Option<Deal>, String> {
    let mut written: Vec<String> = Vec::new();
    for hand in hands.trim_end_matches(',').splitn(5, ',') {
        let mut holdings: [String; 4] = Default::default();
        let mut suit = None;
        for letter in hand.chars() {
            match Suit::ALL.iter().position(|suit| letter == suit.symbol()).or("SHDC".find(letter))
            {
                Some(next) => suit = Some(next),
                None => holdings[suit.ok_or_else(|| format!("{} is not a hand", quoted(hand)))?]
                    .push(letter),
            }
        }
        let is_given = holdings.iter().any(|holding| !holding.is_empty());
        written.push(if is_given { holdings.join(".") } else { "-".to_owned() });
    }
    written.resize(written.len().max(4), "-".to_owned());
    match format!("S:{}", written.join(" ")).parse() {
        Err(InvalidDeal::HandsUnknown) if written.iter().all(|hand| hand == "-") => Ok(None),
        deal => deal.map(Some).map_err(|cause| cause.to_string()),
    }
}

fn vulnerability(field: Field, problems: &mut Problems) -> Option<Vulnerability> {
    match field.packed().to_ascii_lowercase().as_str() {
        "" => None,
        "s" => Some(Vulnerability::NorthSouth),
        "w" => Some(Vulnerability::EastWest),
        other => problems.or_warn(field.line, score::vulnerability(other)),
    }
}

/// Splits a call, in upper case, off the front of `text`.
fn split_call(text: &str) -> Option<(Call, &str)> {
    // A longer spelling, such as `DBL`, stands alone in its field.
    let alone = (3..=12).contains(&text.len()).then(|| text.trim_end_matches('!'));
    if let Some(word) = alone
        && let Ok(call) = score::call(word)
    {
        return Some((call, &text[word.len()..]));
    }
    let words = [
        ("PASS", Call::Pass),
        ("P", Call::Pass),
        ("XX", Call::Redouble),
        ("R", Call::Redouble),
        ("X", Call::Double),
        ("D", Call::Double),
    ];
    let word = words.into_iter().find_map(|(word, call)| Some((call, text.strip_prefix(word)?)));
    word.or_else(|| {
        let (bid, rest) =
            text.split_at_checked(if text.get(1..3) == Some("NT") { 3 } else { 2 })?;
        Some((bid.parse().ok()?, rest))
    })
}

/// `4SWX-4`, `3NN=`, `PASS`, or a contract and declarer with no tricks.
fn listed_result(text: &str) -> Option<(Bidding, Option<Tricks>)> {
    let written = score::contract(text).ok()?;
    Some(match written.contract {
        Some(contract) => (Bidding::Contract(contract, written.declarer?), written.tricks),
        None => (Bidding::PassedOut, None),
    })
}
