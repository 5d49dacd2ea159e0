//! Comparing two spellings of a name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// How far two names agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Agreement {
    /// At most the surname is shared, as it is in a family.
    None,
    /// The first name is shared, as it is after a change of surname.
    Partial,
    /// They differ by a slip, a short form, an initial or a further name.
    Near,
    /// They differ only in middle initials, accents, order or a title.
    Full,
}

/// A name as plain words, with the first name first where a comma shows it.
pub(super) struct Name {
    words: Vec<String>,
    titles: Vec<String>,
}

const MEN: [&str; 8] = ["mr", "sir", "lord", "herr", "dhr", "monsieur", "senor", "signor"];
const WOMEN: [&str; 10] =
    ["mrs", "ms", "miss", "lady", "dame", "frau", "fru", "mme", "mlle", "mevr"];
const JUNIORS: [&str; 3] = ["jr", "jnr", "junior"];
const SENIORS: [&str; 3] = ["sr", "snr", "senior"];
const OTHER_TITLES: [&str; 12] =
    ["dr", "prof", "rev", "revd", "capt", "col", "hon", "ing", "mx", "mbe", "obe", "cbe"];

/// First names, each with the short forms that are not just its first letters.
const SHORT_FORMS: [&[&str]; 20] = [
    &["andrew", "andy", "drew"],
    &["anthony", "antony", "tony"],
    &["catherine", "katherine", "kathleen", "kate", "kathy", "cathy", "katie"],
    &["charles", "charlie", "chuck"],
    &["david", "dave"],
    &["edward", "ted", "eddie"],
    &["elizabeth", "liz", "beth", "betty"],
    &["henry", "harry", "hank"],
    &["james", "jim", "jimmy"],
    &["jennifer", "jenny"],
    &["john", "jack", "jon"],
    &["margaret", "maggie", "peggy", "meg"],
    &["michael", "mike", "mick"],
    &["nicholas", "nick"],
    &["richard", "dick", "rick"],
    &["robert", "bob", "bobby", "rob"],
    &["stephen", "steven", "steve"],
    &["susan", "sue", "susie"],
    &["thomas", "tom", "tommy"],
    &["william", "bill", "billy", "will"],
];

/// More words than this are no name, and would be slow to compare.
const MOST_WORDS: usize = 8;

/// The words of a name, in lower case and without accents or punctuation.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut plain = String::with_capacity(name.len());
    for letter in name.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match letter {
            '\'' | '’' | '`' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            _ => plain.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
    }
    plain.split_whitespace().map(str::to_owned).collect()
}

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let (surname, first_names) = name.split_once(',').unwrap_or((name, ""));
        let is_title = |word: &String| {
            [&MEN[..], &WOMEN, &JUNIORS, &SENIORS, &OTHER_TITLES]
                .iter()
                .any(|titles| titles.contains(&word.as_str()))
        };
        let all = words(first_names).into_iter().chain(words(surname)).take(MOST_WORDS);
        let (mut titles, mut words): (Vec<_>, Vec<_>) = all.partition(is_title);
        // Lord and Senior are surnames too.
        if words.len() == 1 && !name.to_lowercase().trim_end().ends_with(&words[0]) {
            words.extend(titles.pop_if(|title| title.len() > 3 && !name.contains(',')));
        }
        Self { words, titles }
    }

    /// What spellings share that differ only in accents, order or a title.
    pub(super) fn key(&self) -> String {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        words.sort_unstable();
        words.join(" ")
    }

    pub(super) fn agreement(&self, other: &Self) -> Agreement {
        let has = |name: &Self, titles: &[&str]| name.titles.iter().any(|t| titles.contains(&&**t));
        let clash = |one: &[&str], another: &[&str]| {
            has(self, one) && has(other, another) || has(self, another) && has(other, one)
        };
        if self.words.is_empty() || clash(&MEN, &WOMEN) || clash(&JUNIORS, &SENIORS) {
            return Agreement::None;
        }
        if self.words.concat() == other.words.concat() {
            return Agreement::Full;
        }
        let whole = covered(&self.words, &other.words).max(covered(&other.words, &self.words));
        match (&self.words[..], &other.words[..]) {
            ([first, _, ..], [other_first, _, ..])
                if first.chars().nth(1).is_some() && first == other_first =>
            {
                whole.max(Agreement::Partial)
            }
            _ => whole,
        }
    }
}

/// How well each of some words is found among others, each of which stands for one at most.
fn covered(words: &[String], among: &[String]) -> Agreement {
    let (mut wanted, mut left) = (Vec::from_iter(words), Vec::from_iter(among));
    let mut take = |agree: fn(&str, &str) -> bool| {
        let before = wanted.len();
        wanted.retain(|word| {
            let found = left.iter().position(|other| agree(word, other));
            found.map(|place| left.remove(place)).is_none()
        });
        before - wanted.len()
    };
    let whole = take(|a, b| !is_initial(a) && without_umlauts(a) == without_umlauts(b));
    let near = take(is_near);
    let same_initials = take(|a, b| a == b);
    let initials =
        take(|a, b| is_initial(a) && b.starts_with(a) || is_initial(b) && a.starts_with(b));
    // A man's middle name is often his father's first, so a first name must be accounted for.
    let first_is_left = words.len() > 1
        && left.first().is_some_and(|&word| std::ptr::eq(word, &among[0]) && !is_initial(word));
    match (whole, near, same_initials + initials) {
        _ if !wanted.is_empty() => Agreement::None,
        (0, 0, _) | (0, _, 1..) => Agreement::None,
        (.., 1..) if first_is_left => Agreement::None,
        // J. Holm may be John or Julia.
        _ if initials > 0 => Agreement::Near,
        (_, 0, _) if left.is_empty() => Agreement::Full,
        (_, 0, _) if words.len() > 1 && left.iter().all(|word| is_initial(word)) => Agreement::Full,
        _ => Agreement::Near,
    }
}

fn is_initial(word: &str) -> bool {
    word.chars().nth(1).is_none()
}

/// Müller is also written Mueller, and Åse Aase.
fn without_umlauts(word: &str) -> String {
    word.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace("aa", "a")
}

fn is_near(one: &str, other: &str) -> bool {
    let [one_chars, other_chars] = [one, other].map(|word| Vec::from_iter(word.chars()));
    let (short, long) = match one_chars.len() <= other_chars.len() {
        true => (one_chars, other_chars),
        false => (other_chars, one_chars),
    };
    let start = short.iter().zip(&long).take_while(|(a, b)| a == b).count();
    let (short_rest, long_rest) = (&short[start..], &long[start..]);
    let is_slip = match (short_rest, long_rest) {
        ([a, b, rest @ ..], [c, d, other_rest @ ..]) if (a, b, rest) == (d, c, other_rest) => true,
        ([_, rest @ ..], [_, other_rest @ ..]) => rest == other_rest || short_rest == other_rest,
        _ => false,
    };
    // One letter is all that tells Jan from Ian, or Joan from John.
    !short.iter().chain(&long).any(char::is_ascii_digit)
        && short.len() >= 3
        && short_rest.is_empty()
        || long.len() >= 5 && is_slip && !long.iter().any(char::is_ascii_digit)
        || SHORT_FORMS.iter().any(|forms| forms.contains(&one) && forms.contains(&other))
}
