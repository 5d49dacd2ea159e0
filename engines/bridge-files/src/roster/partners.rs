//! Splitting a pair's names in two.

use super::person;
use crate::Person;
use crate::person::is_nobody;
use crate::problem::{Problems, quoted};
use crate::text::tidy;

/// What stands between partners. Those that a name is least likely to hold come first.
const BETWEEN: [&str; 7] = [";", " - ", " – ", " — ", "&", "/", " + "];
/// The word "and" in English, the Nordic languages, German, French and Dutch.
const AND: [&str; 8] = [" and ", " AND ", " And ", " och ", " og ", " und ", " et ", " en "];

/// The people in a cell that names a pair.
pub(crate) fn partners(
    names: &str,
    numbers: [Option<&str>; 2],
    line: usize,
    problems: &mut Problems,
) -> Vec<Person> {
    let split = split(names);
    let is_one = split.is_none();
    let people = split.unwrap_or_else(|| [names.to_owned(), String::new()]).into_iter();
    let people =
        people.zip(numbers).filter_map(|(name, number)| person(&name, number, line, problems));
    let people = Vec::from_iter(people);
    if is_one && people.iter().any(|person| !is_nobody(&person.name)) {
        problems.warn(
            line,
            format_args!("{} is taken as one name; put a semicolon between two", quoted(names)),
        );
    }
    people
}

/// Whether some text is two names, and so no id such as `3/4` or `A - 7`.
pub(crate) fn names_two(text: &str) -> bool {
    let is_name = |name: &String| name.chars().filter(|c| c.is_alphabetic()).count() > 1;
    split(text).is_some_and(|names| names.iter().any(is_name))
}

fn split(names: &str) -> Option<[String; 2]> {
    let padded = format!(" {} ", tidy(names));
    let mut marks = BETWEEN.iter().chain(&AND);
    let Some((between, (first, second))) =
        marks.find_map(|&between| Some((between, padded.split_once(between)?)))
    else {
        return split_whole_names(padded.trim());
    };
    let (first, second) = (first.trim(), second.trim());
    let couple = (between == "&" || AND.contains(&between)).then(|| couple(first, second));
    Some(couple.flatten().unwrap_or_else(|| [first, second].map(str::to_owned)))
}

/// "Ann & Bob Lee", "Mr & Mrs Lee" and "Lee, Ann & Bob" give the surname once.
fn couple(first: &str, second: &str) -> Option<[String; 2]> {
    let is_first_name = |name: &str| {
        let is_letter = |c: char| c.is_alphabetic() || "-.'".contains(c);
        name.starts_with(char::is_uppercase) && name.chars().all(is_letter)
    };
    let is_someone = |name: &str| !is_nobody(name) && !Person::named(name).is_visitor();
    if !is_someone(first) || !is_someone(second) || second.contains(',') {
        return None;
    }
    if let Some((surname, _)) = first.split_once(',') {
        return is_first_name(second).then(|| [first.to_owned(), format!("{surname}, {second}")]);
    }
    let words = Vec::from_iter(second.split(' '));
    // The surname is the last word, with any "van der" before it.
    let particle = words.iter().skip(1).position(|word| word.starts_with(char::is_lowercase));
    let surname = words[particle.map_or(words.len() - 1, |place| place + 1)..].join(" ");
    (is_first_name(first) && words.len() > 1 && is_first_name(words[0]))
        .then_some(surname)
        .filter(|surname| !surname.contains(|c: char| c.is_ascii_digit()))
        .map(|surname| [format!("{first} {surname}"), second.to_owned()])
}

/// A comma, a plus or a bare hyphen may be part of a name, so it must stand between two whole ones.
fn split_whole_names(names: &str) -> Option<[String; 2]> {
    [',', '+', '-', '–'].into_iter().find_map(|between| {
        let (first, second) = names.split_once(between)?;
        let halves = [first.trim(), second.trim()];
        let is_whole = |name: &&str| name.contains(' ') && !name.contains([between, ',']);
        halves.iter().all(is_whole).then(|| halves.map(str::to_owned))
    })
}
