//! What files write where they have no person's name or number.

use super::names::words;

/// As [`words`] gives them: English, the Nordic languages, Dutch and German, and then others.
const VISITORS: &str = "visitor visitors guest guests sub substitute standby standin reserve \
    another nonmember anon anonymous unknown unnamed noname nn tba tbc tbd \
    gast gjest gaest gestur vieras reserv vikar ersattare okand ukjent ukendt \
    bezoeker invaller onbekend besucher gastspieler ersatz unbekannt \
    invite invitee visiteur visiteuse remplacant remplacante inconnu invitado invitada visitante \
    suplente convidado convidada ospite sostituto gosc vendeg misafir гость";

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "ii", "iii", "iv"];

/// Whether a name is a word for any stranger, perhaps with a number or a letter after it.
pub(super) fn is_visitor(name: &str) -> bool {
    let words = words(name);
    let bare = words.iter().map(|word| word.trim_matches(|c: char| c.is_ascii_digit()));
    let words: Vec<&str> = bare.filter(|word| !word.is_empty()).collect();
    let is_word = |word: &str| is_among(VISITORS, word);
    match words[..] {
        [word] => is_word(word),
        ["unnamed", ..] => true,
        // Guest is a surname too, so an initial before it makes a name.
        ["a", "visitor" | "sub"] | ["an", "other"] | ["a", "n", "other"] => true,
        ["n", "n"] | ["stand", "in" | "by"] | ["non", "member"] | ["no", "name"] => true,
        [word, after] if is_word(word) => {
            let is_letter = after.len() == 1 && !name.contains(',');
            is_letter || is_word(after) || after == "player" || NUMBERS.contains(&after)
        }
        _ => false,
    }
}

/// The seats in English, the Nordic languages, German, Dutch, French, Italian and Spanish.
const SEATS: &str = "north east south west nord ost syd vast vest sud noord oost zuid est ouest \
    ovest norte este sur oeste";
const ROBOTS: &str = "robot robots gib bot computer";
const EMPTY_SEATS: &str = "phantom bye sitout ghost vacant empty nobody none missing absent \
    frirond oversidder stilzit";
/// Words that are no name when they only stand beside those above, or beside a number.
const LABELS: &str = "pair table ns ew n e s w basic advanced bbo";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Our own robots, such as `robot-3`, have accounts. Their names tell one result in a saved file
/// from another, so they are kept. Each may have many seats on a board.
pub(crate) fn is_our_robot(name: &str) -> bool {
    name.strip_prefix("robot-").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Whether a name stands for a robot, a seat or an empty place, and so for no person.
pub(crate) fn is_nobody(name: &str) -> bool {
    if name.starts_with('~') {
        return true;
    }
    if is_our_robot(name) {
        return false;
    }
    let all = words(name);
    // Robot2 is numbered, but gib1234 is someone's name on a site.
    let bare = all.iter().map(|word| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        bare if bare.is_empty() || word.len() - bare.len() <= 2 => bare,
        _ => word,
    });
    let words: Vec<&str> = bare.filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&str| [SEATS, ROBOTS, EMPTY_SEATS].iter().any(|l| is_among(l, word));
    match words[..] {
        ["sit" | "sitting", "out"] | ["no", "pair" | "player"] | ["pair"] => true,
        ["ns" | "ew"] | ["pair", "ns" | "ew"] | ["ns" | "ew", "pair"] => true,
        // E. West is a person, and so is Mr Bye if he has an initial.
        [initial, word] | [word, initial] if initial.len() == 1 => {
            words[0] == word && is_among(ROBOTS, word) && is_among(LABELS, initial)
        }
        _ => {
            words.iter().any(is_word)
                && words.iter().all(|word| is_word(word) || is_among(LABELS, word))
        }
    }
}

/// Whether a member number is one that is typed in for want of a real one.
pub(crate) fn is_no_number(number: &str) -> bool {
    let is_digits = number.bytes().all(|byte| byte.is_ascii_digit());
    let repeats = |digit| number.bytes().all(|byte| byte == digit);
    match number.bytes().next() {
        Some(first) if is_digits => {
            repeats(b'0')
                || repeats(b'9') && number.len() >= 5
                || (repeats(first) || "1234567890".starts_with(number)) && number.len() >= 8
        }
        _ => {
            number.starts_with('-')
                || !number.contains(|c: char| c.is_alphanumeric() && !"0xX".contains(c))
                || is_among("na none null nil", &words(number).concat())
                || is_visitor(number)
        }
    }
}
