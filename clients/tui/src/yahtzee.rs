//! Playing Yahtzee: moves as people type them, and a finished game's review.

use anyhow::{Context, Result};
use gps_table::yahtzee::{Event, RULES, Table};
use gps_text::columns;
use gps_yahtzee::{Category, Game, Keep, Move, Review, Solver};

use crate::app::App;
use crate::felt::{Felt, Words};
use crate::talk::Tone;

/// What is typed for each box, in the order of the card.
const CODES: [&str; 13] =
    ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "ch", "y"];

pub(crate) fn code(category: Category) -> &'static str {
    CODES[category as usize]
}

/// Digits are the dice to keep, and `r` rolls all five.
pub(crate) fn typed_move(text: &str) -> Option<Move> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" => None,
        "r" | "roll" => Some(Move::Keep(Keep::NONE)),
        text => text.parse().or_else(|_| text.parse().map(Move::Keep)).ok(),
    }
}

/// Our game, while it goes on.
pub(crate) fn own_game(table: &Table) -> Option<&Game> {
    table.game.player(table.you).filter(|own| own.is_playing()).map(|own| &own.game)
}

pub(crate) fn narrate(table: &Table, event: &Event) -> Words {
    let news = match *event {
        Event::Began { number, .. } => format!("Round {number} begins."),
        Event::Rolled(..) => return None,
        Event::Abandoned(id) => {
            format!("{} has left a card unfinished.", table.game.player(id)?.name)
        }
        Event::Scored(id, category) => {
            let player = table.game.player(id)?;
            let mut game = player.game.clone();
            let (dice, points) = (game.dice()?, game.score(category).ok()?);
            if game.is_over() {
                let text = format!("{} finishes with {}.", player.name, game.card().total());
                return Some((Tone::Urgent, text));
            }
            format!("{} puts {dice} in {category}, for {points}.", player.name)
        }
    };
    Some((Tone::News, news))
}

fn summary(review: &Review) -> String {
    format!(
        "Best play averages {:.1}. Your choices gave away {:.1} points, and your luck was {:+.1}.",
        review.expected(),
        review.given_away(),
        review.luck()
    )
}

impl App {
    /// Reviews our finished game, off this thread, since the first review waits for a solve.
    fn review_card(&self, then: fn(&mut Self, Review)) -> Result<()> {
        let own = match &self.sitting()?.felt {
            Felt::Yahtzee(table) => table.game.player(table.you),
            _ => None,
        };
        let game = own.map(|own| own.game.clone()).filter(Game::is_over);
        let game = game.context("your choices are reviewed once your card is full")?;
        let work = tokio::task::spawn_blocking(move || Solver::shared(RULES).review(&game));
        self.later(async { Ok(work.await?) }, then);
        Ok(())
    }

    /// Says how well we played, if our card is full.
    pub(crate) fn sum_up_card(&self) {
        let _ = self.review_card(|app, review| app.talk.news(summary(&review)));
    }

    pub(crate) fn show_mistakes(&self) -> Result<()> {
        self.review_card(|app, review| {
            let rows = review.mistakes().map(|choice| {
                let (turn, roll) = (choice.turn.to_string(), choice.roll.to_string());
                let (made, best) = (choice.made.to_string(), choice.best.to_string());
                [turn, roll, choice.dice.to_string(), made, best, format!("{:.2}", choice.cost)]
            });
            let mut lines = vec![summary(&review), String::new()];
            match review.mistakes().next() {
                Some(_) => lines.extend(columns(
                    [">Turn", ">Roll", "Dice", "You chose", "Best", ">Cost"],
                    rows,
                )),
                None => lines.push("You made no mistake.".to_owned()),
            }
            app.show("Review", lines);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_keep_dice_and_each_code_names_its_box() {
        for (typed, kept) in [("225", "2 2 5"), ("5 2,2", "2 2 5"), ("6", "6"), ("R", "none")] {
            assert_eq!(typed_move(typed), Some(Move::Keep(kept.parse().unwrap())), "{typed}");
        }
        for category in Category::ALL {
            assert_eq!(typed_move(code(category)), Some(Move::Score(category)));
        }
        assert_eq!([typed_move("7"), typed_move("well rolled")], [None; 2]);
    }
}
