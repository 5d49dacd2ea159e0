//! A score card as text.

use gps_yahtzee::{Card, Category, Game};

/// The two halves side by side. While dice lie, each box that may take them shows what it would
/// hold, in brackets.
pub(crate) fn lines(game: &Game) -> Vec<String> {
    let card: &Card = game.card();
    let cell = |name: &str, points: String| format!("{name:<16}{points:>5}");
    let filled = |category: &Category| {
        let option = game.options().find(|option| option.0 == *category);
        let points = match (card.get(*category), option) {
            (Some(points), _) => format!("{points} "),
            (None, Some((_, points))) => format!("({points})"),
            (None, None) => "- ".to_owned(),
        };
        cell(category.name(), points)
    };
    let sum = |name, points: u16| cell(name, format!("{points} "));
    let (upper, lower) = Category::ALL.split_at(6);
    let bonus = [sum("upper sum", card.upper()), sum("upper bonus", card.upper_bonus())];
    let left = upper.iter().map(filled).chain(bonus).chain([cell("", String::new())]);
    let total = [sum("yahtzee bonus", card.yahtzee_bonus()), sum("total", card.total())];
    let right = lower.iter().map(filled).chain(total);
    left.zip(right).map(|(left, right)| format!("{left}   {}", right.trim_end())).collect()
}
