//! The ways in which programs write a contract, a call, a seat, a lead and a vulnerability.
//!
//! Each tries the strict notation first, which nearly all files use.

use gps_bridge::{
    Bid, Call, Card, Contract, Doubling, ParseError, Seat, Side, Strain, Suit, Tricks,
    Vulnerability,
};

use crate::problem::quoted;

/// No spelling has more bytes.
const LONGEST: usize = 40;

/// A spelling comes before any that it starts with.
const STRAINS: [(&str, Strain); 17] = [
    ("NOTRUMPS", Strain::NoTrump),
    ("NOTRUMP", Strain::NoTrump),
    ("NT", Strain::NoTrump),
    ("N", Strain::NoTrump),
    ("SA", Strain::NoTrump),
    ("SPADES", Strain::Suit(Suit::Spades)),
    ("SPADE", Strain::Suit(Suit::Spades)),
    ("S", Strain::Suit(Suit::Spades)),
    ("HEARTS", Strain::Suit(Suit::Hearts)),
    ("HEART", Strain::Suit(Suit::Hearts)),
    ("H", Strain::Suit(Suit::Hearts)),
    ("DIAMONDS", Strain::Suit(Suit::Diamonds)),
    ("DIAMOND", Strain::Suit(Suit::Diamonds)),
    ("D", Strain::Suit(Suit::Diamonds)),
    ("CLUBS", Strain::Suit(Suit::Clubs)),
    ("CLUB", Strain::Suit(Suit::Clubs)),
    ("C", Strain::Suit(Suit::Clubs)),
];

const DOUBLINGS: [(&str, Doubling); 11] = [
    ("XX", Doubling::Redoubled),
    ("REDOUBLED", Doubling::Redoubled),
    ("REDOUBLE", Doubling::Redoubled),
    ("REDBL", Doubling::Redoubled),
    ("RDBL", Doubling::Redoubled),
    ("R", Doubling::Redoubled),
    ("X", Doubling::Doubled),
    ("DOUBLED", Doubling::Doubled),
    ("DOUBLE", Doubling::Doubled),
    ("DBL", Doubling::Doubled),
    ("D", Doubling::Doubled),
];

const SEATS: [(&str, Seat); 8] = [
    ("NORTH", Seat::North),
    ("EAST", Seat::East),
    ("SOUTH", Seat::South),
    ("WEST", Seat::West),
    ("N", Seat::North),
    ("E", Seat::East),
    ("S", Seat::South),
    ("W", Seat::West),
];

/// What stands where a contract is expected. Some programs put the whole result there.
#[derive(Clone, Copy, Default)]
pub(crate) struct WrittenContract {
    /// `None` if the board was passed out.
    pub(crate) contract: Option<Contract>,
    pub(crate) declarer: Option<Seat>,
    pub(crate) tricks: Option<Tricks>,
}

/// The text in capitals, with letters for symbols and without spaces or brackets.
fn plain(text: &str) -> Option<String> {
    let letter = |c: char| match c {
        '♠' | '♤' => Some('S'),
        '♥' | '♡' => Some('H'),
        '♦' | '♢' => Some('D'),
        '♣' | '♧' => Some('C'),
        '*' | '×' => Some('X'),
        '−' | '–' => Some('-'),
        // The selectors choose between a symbol's plain and coloured forms.
        '(' | ')' | ',' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ => (!c.is_whitespace()).then(|| c.to_ascii_uppercase()),
    };
    (text.len() <= LONGEST).then(|| text.chars().filter_map(letter).collect())
}

/// Takes the first of these spellings that the text starts with off its front.
fn take<T: Copy>(text: &mut &str, spellings: &[(&str, T)]) -> Option<T> {
    let (rest, value) = spellings
        .iter()
        .find_map(|&(spelling, value)| Some((text.strip_prefix(spelling)?, value)))?;
    *text = rest;
    Some(value)
}

fn take_bid(text: &mut &str) -> Option<Bid> {
    let (level, mut rest) = text.split_at_checked(1)?;
    let bid = Bid::new(level.parse().ok()?, take(&mut rest, &STRAINS)?)?;
    *text = rest;
    Some(bid)
}

/// Whether the text says that nobody bid.
pub(crate) fn is_pass(text: &str) -> bool {
    let words = ["PASS", "P", "PO", "AP", "PASSED", "PASSOUT", "PASSEDOUT", "ALLPASS", "PASSEDIN"];
    let letters = text.bytes().filter(|byte| !b" -_./".contains(byte));
    let letters = letters.map(|byte| byte.to_ascii_uppercase());
    text.starts_with(['P', 'p', 'A', 'a'])
        && words.iter().any(|word| letters.clone().eq(word.bytes()))
}

/// `4SX`, `4S*`, `4 ♠ x`, `3N`, `PO`, `4S+1`, `4SWX-4`, `N 4S`, `4S by North` and the like.
#[inline]
pub(crate) fn contract(text: &str) -> Result<WrittenContract, ParseError> {
    if is_pass(text) {
        return Ok(WrittenContract::default());
    }
    match text.parse() {
        Ok(contract) => Ok(WrittenContract { contract: Some(contract), ..Default::default() }),
        Err(error) => loose_contract(text).ok_or(error),
    }
}

fn loose_contract(text: &str) -> Option<WrittenContract> {
    let plain = plain(text)?;
    let rest = &mut plain.as_str();
    let before = take(rest, &SEATS);
    let bid = take_bid(rest)?;
    let doubling = take(rest, &DOUBLINGS);
    take(rest, &[("BY", ()), ("/", ())]);
    let declarer = before.or_else(|| take(rest, &SEATS));
    let doubling = doubling.or_else(|| take(rest, &DOUBLINGS)).unwrap_or(Doubling::Undoubled);
    let contract = Contract { bid, doubling };
    let tricks = match rest.bytes().next() {
        Some(b'+' | b'-' | b'=') => {
            let end = rest.find(char::is_alphabetic).unwrap_or(rest.len());
            let (over, after) = rest.split_at(end);
            *rest = after;
            Some(against_contract(over, contract)?)
        }
        _ => None,
    };
    take(rest, &[("BY", ())]);
    let declarer = declarer.or_else(|| take(rest, &SEATS));
    rest.is_empty().then_some(WrittenContract { contract: Some(contract), declarer, tricks })
}

/// The tricks that `=`, `+1` or `-2` stands for.
fn against_contract(text: &str, contract: Contract) -> Option<Tricks> {
    let over = if text == "=" { 0 } else { text.parse().ok()? };
    Tricks::new(contract.tricks_needed().checked_add_signed(over)?)
}

/// Declarer's tricks, from `9`, `NS 9`, `EW 4 NS 9`, or `=`, `+1` and `-2` against the contract.
#[inline]
pub(crate) fn tricks(text: &str, contract: Contract, declarer: Seat) -> Result<Tricks, String> {
    let tricks = text.parse().ok().or_else(|| loose_tricks(text, contract, declarer.side()));
    tricks.ok_or_else(|| format!("{} is not a number of tricks", quoted(text)))
}

fn loose_tricks(text: &str, contract: Contract, declarers: Side) -> Option<Tricks> {
    let text = text.trim_start_matches('^').replace(['−', '–'], "-");
    let of_side = |word: &str, count: &str| {
        let (side, tricks) = (side(word)?, count.parse::<Tricks>().ok()?);
        Some(if side == declarers { tricks } else { tricks.rest() })
    };
    match Vec::from_iter(text.split_whitespace().take(5))[..] {
        [_, _, word, count] if side(word) == Some(declarers) => of_side(word, count),
        [word, count, ..] if side(word).is_some() => of_side(word, count),
        [over, ..] if over.starts_with(['+', '-', '=']) => against_contract(over, contract),
        [count, ..] => count.parse().ok(),
        [] => None,
    }
}

/// `NS`, `N-S` or `N/S`, and the same for East-West.
pub(crate) fn side(text: &str) -> Option<Side> {
    match text.trim_end_matches(':').as_bytes() {
        [first, second] | [first, b'-' | b'/', second] => {
            match [first, second].map(u8::to_ascii_uppercase) {
                [b'N', b'S'] => Some(Side::NorthSouth),
                [b'E', b'W'] | [b'W', b'E'] => Some(Side::EastWest),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `1NT`, `1N`, `1♠`, `P`, `X`, `Dbl`, `D`, `Rdbl` and the like.
#[inline]
pub(crate) fn call(text: &str) -> Result<Call, ParseError> {
    text.parse().or_else(|error| loose_call(text).ok_or(error))
}

fn loose_call(text: &str) -> Option<Call> {
    let plain = plain(text)?;
    let rest = &mut plain.as_str();
    let call = take_bid(rest).map(Call::Bid).or_else(|| match take(rest, &DOUBLINGS) {
        Some(Doubling::Redoubled) => Some(Call::Redouble),
        Some(_) => Some(Call::Double),
        None => {
            take(rest, &[("PASSE", ()), ("PASS", ()), ("PAS", ()), ("NB", ())]).map(|()| Call::Pass)
        }
    })?;
    rest.is_empty().then_some(call)
}

/// A declarer or a dealer. A caret before it says that declarer and dummy changed places.
#[inline]
pub(crate) fn seat(text: &str) -> Result<Seat, ParseError> {
    text.parse().or_else(|error| {
        // `O` is left out: it is East in German, and West in French.
        Ok(match text.trim_matches(['^', '.', ' ']).to_uppercase().as_str() {
            "N" | "NORTH" | "NORD" | "NOORD" => Seat::North,
            "E" | "EAST" | "EST" | "OST" | "OOST" | "Ø" | "ØST" | "Ö" | "ÖST" => Seat::East,
            "S" | "SOUTH" | "SUD" | "SÜD" | "SYD" | "Z" | "ZUID" => Seat::South,
            "W" | "WEST" | "OUEST" | "V" | "VEST" | "VÄST" => Seat::West,
            _ => return Err(error),
        })
    })
}

/// A card with its suit or its rank first: `HT`, `10H`, `♥ 10`.
#[inline]
pub(crate) fn card(text: &str) -> Result<Card, ParseError> {
    if let &[rank @ (b'2'..=b'9' | b'T' | b'J' | b'Q' | b'K' | b'A'), suit] = text.as_bytes()
        && let Ok(Ok(card)) = str::from_utf8(&[suit, rank]).map(str::parse)
    {
        return Ok(card);
    }
    text.parse().or_else(|error| loose_card(text).ok_or(error))
}

fn loose_card(text: &str) -> Option<Card> {
    let plain = plain(text)?;
    let (rank, suit) = plain.split_at_checked(plain.len().checked_sub(1)?)?;
    plain.parse().or_else(|_| format!("{suit}{rank}").parse()).ok()
}

/// `NS`, `N-S`, `N/S`, `Both`, `Love all`, `Neither`, LIN's `o`, `n`, `e` and `b`, and the like.
#[inline]
pub(crate) fn vulnerability(text: &str) -> Result<Vulnerability, ParseError> {
    text.parse().or_else(|error| {
        let letters = text.chars().take(LONGEST).filter(|c| c.is_alphanumeric());
        let letters = letters.collect::<String>().to_uppercase();
        let bare = ["VULNERABLE", "VULN", "VUL"].iter().find_map(|end| letters.strip_suffix(end));
        Ok(match bare.unwrap_or(&letters) {
            "NONE" | "NON" | "NOT" | "NO" | "NIL" | "NEITHER" | "NOBODY" | "LOVE" | "LOVEALL"
            | "O" | "0" => Vulnerability::None,
            "NS" | "N" | "NORTHSOUTH" | "NSGAME" => Vulnerability::NorthSouth,
            "EW" | "WE" | "E" | "EASTWEST" | "EWGAME" | "OW" | "EO" | "ØV" | "ÖV" => {
                Vulnerability::EastWest
            }
            "ALL" | "BOTH" | "B" | "GAMEALL" => Vulnerability::All,
            _ => return Err(error),
        })
    })
}
