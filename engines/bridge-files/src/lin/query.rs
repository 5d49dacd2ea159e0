//! The hand in a link's query: LIN in the parameter `lin`, or one parameter for each part.

use gps_bridge::Seat;

use super::SEATS;
use crate::text::find_in_any_case;
use crate::{limits, score};

/// Whether a link with this address and query holds a hand.
pub(super) fn holds_hand(address: &str, query: &str) -> bool {
    let names = |name| parameter(query, name).is_some();
    names("lin")
        || is_handviewer(address) && ["n", "e", "s", "w", "a"].into_iter().any(names)
        || wrapped(query).is_some()
}

fn is_handviewer(address: &str) -> bool {
    find_in_any_case(address, "handviewer").is_some()
}

/// The query from a parameter's value on.
fn parameter<'a>(query: &'a str, name: &str) -> Option<&'a str> {
    let starts = std::iter::once(0).chain(query.match_indices('&').map(|(at, _)| at + 1));
    starts.into_iter().find_map(|start| {
        let rest = query[start..].strip_prefix("amp;").unwrap_or(&query[start..]);
        let (own, value) = rest.split_at_checked(name.len())?;
        value.strip_prefix('=').filter(|_| own.eq_ignore_ascii_case(name))
    })
}

/// Mail filters put a link inside one of their own.
fn wrapped(query: &str) -> Option<String> {
    find_in_any_case(query, "handviewer.html%3F")?;
    let mut values = form_urlencoded::parse(query.as_bytes());
    values.find_map(|(_, value)| {
        value
            .split_once('?')
            .filter(|(address, _)| is_handviewer(address))
            .map(|(_, query)| query.to_owned())
    })
}

/// The game as LIN on one line, or what is wrong with the link.
pub(super) fn to_lin(query: &str) -> Result<String, &'static str> {
    if query.len() > limits::LINK_BYTES {
        return Err("is far too long for one game");
    }
    let inner = wrapped(query);
    let query = inner.as_deref().unwrap_or(query);
    let mut lin = match parameter(query, "lin") {
        // Where the bars are bare, so may an `&` in an explanation be.
        Some(value) => {
            let last_bar = value.rfind('|').unwrap_or(0);
            decoded(&value[..value[last_bar..].find('&').map_or(value.len(), |end| last_bar + end)])
        }
        None => from_parameters(query),
    };
    if !["md|", "mb|", "rs|"].iter().any(|key| find_in_any_case(&lin, key).is_some()) {
        return Err("has no deal or auction");
    }
    // The next link must start with a key, also after one that was cut short.
    match lin.matches('|').count() % 2 {
        0 => lin.truncate(lin.rfind('|').map_or(0, |bar| bar + 1)),
        _ => lin.push('|'),
    }
    Ok(lin.replace(['\n', '\r'], " "))
}

/// LIN without its percent-encoding, if it has any.
pub(super) fn decoded(text: &str) -> String {
    let is_escaped = ["%20", "%2C", "%2c"].iter().any(|escape| text.contains(escape));
    if text.contains(' ') && text.contains('|') && !is_escaped {
        return text.to_owned();
    }
    let has_bare_plus = text.contains("%20") || text.contains(' ');
    let (mut lin, mut key) = (String::with_capacity(text.len()), "");
    for part in text.split_inclusive('|') {
        match part.contains(['%', '+']) {
            // A listed result has its overtricks after a plus sign.
            true => lin.push_str(&value(part, has_bare_plus || key == "rs|")),
            false => lin.push_str(part),
        }
        key = part;
    }
    // A link that went through two programs may have been encoded by each.
    if lin.contains('|') { lin } else { value(&lin, lin.contains("%20")) }
}

fn value(text: &str, keeps_plus: bool) -> String {
    let pair = format!("={}", text.replace('&', "%26"));
    let pair = if keeps_plus { pair.replace('+', "%2B") } else { pair };
    form_urlencoded::parse(pair.as_bytes()).map(|(_, value)| value).collect()
}

fn from_parameters(query: &str) -> String {
    let get = |name: &str| {
        let text = parameter(query, name).and_then(|rest| rest.split('&').next()).unwrap_or("");
        value(text, query.contains("%20")).replace('|', "/")
    };
    let letter = |seat: Seat| seat.to_string()[..1].to_ascii_lowercase();
    let mut lin = String::new();
    let mut field = |key: &str, value: &str| lin.extend([key, "|", value, "|"]);
    field("pn", &SEATS.map(|seat| get(&format!("{}n", letter(seat))).replace(',', ";")).join(","));
    let board = score::board_number(&get("b"));
    // With no dealer or vulnerability and no number, the handviewer shows North and none.
    let dealer = score::seat(&get("d")).ok().or(board.is_none().then_some(Seat::North));
    let dealer = SEATS.iter().position(|&seat| Some(seat) == dealer).map_or(0, |place| place + 1);
    field("md", &format!("{dealer}{}", SEATS.map(|seat| get(&letter(seat))).join(",")));
    board.into_iter().for_each(|number| field("ah", &format!("Board {number}")));
    match get("v").as_str() {
        "" if board.is_some() => {}
        "" | "-" => field("sv", "o"),
        sides => field("sv", sides),
    }
    let auction = without_comments(&get("a"));
    match auction.strip_prefix('-').filter(|rest| is_contract(rest)) {
        Some(contract) => field("rs", contract),
        // Each explanation stands in brackets after its call.
        None => {
            for part in auction.trim_end_matches('?').split(')') {
                let (calls, explanation) = part.split_once('(').unwrap_or((part, ""));
                [("mb", calls), ("an", explanation)]
                    .iter()
                    .for_each(|(key, text)| field(key, text));
            }
        }
    }
    let play: String = without_comments(&get("p")).replace("10", "T").split_whitespace().collect();
    let letters: Vec<char> = play.chars().take(2 * 53).collect();
    letters.chunks(2).for_each(|card| field("pc", &String::from_iter(card)));
    field("mc", &get("c"));
    lin
}

/// Such as `4se`, which stands for the contract and declarer where there is no auction.
fn is_contract(text: &str) -> bool {
    score::contract(text).is_ok_and(|written| written.declarer.is_some())
}

fn without_comments(text: &str) -> String {
    text.split('}').map(|part| part.split('{').next().unwrap_or("")).collect()
}
