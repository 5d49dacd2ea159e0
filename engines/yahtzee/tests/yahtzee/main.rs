//! The engine, through its public interface.

mod logs;
mod scoring;
mod solver;
mod typed;

use gps_yahtzee::{Category, Dice, Entry, Game, Keep, Log, LogError, Reader, Rules};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Three rolls, twelve straights, and the order of scoring numbered 1,000,000.
const SAMPLE: &str = "9b7307033201c0040013004c003001c0040013004c003001c0040013004c0000093d0000";

fn sample() -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&SAMPLE[at..at + 2], 16).unwrap();
    (0..SAMPLE.len()).step_by(2).map(byte).collect()
}

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

/// A game in which each turn has one roll.
fn played(rules: Rules, turns: &[(&str, Category)]) -> Game {
    let mut game = Game::new(rules);
    for &(faces, category) in turns {
        game.roll(Keep::NONE, dice(faces)).unwrap();
        game.score(category).unwrap();
    }
    game
}

fn read_in_pieces(file: &[u8], size: usize) -> Result<Vec<Entry>, LogError> {
    let (mut reader, mut entries) = (Reader::default(), Vec::new());
    for piece in file.chunks(size).map(Some).chain([None]) {
        match piece {
            Some(piece) => reader.push(piece),
            None => reader.end(),
        }
        while let Some(entry) = reader.take()? {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// The games of a file, which must not depend on how it is cut into pieces.
fn read(file: &[u8]) -> Result<Vec<Log>, LogError> {
    let logs = |size| Ok(read_in_pieces(file, size)?.iter().map(|entry| entry.log).collect());
    assert_eq!(logs(1), logs(1 << 16));
    logs(7)
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// Any legal game. Some use few faces, so that they are rich in Yahtzees.
fn any_game(rules: Rules) -> impl Strategy<Value = Game> {
    (1..=6u8, prop::collection::vec(any::<u8>(), 13 * 20)).prop_map(move |(faces, numbers)| {
        let mut numbers = numbers.into_iter();
        let mut below = |bound: u8| numbers.next().unwrap() % bound;
        let mut game = Game::new(rules);
        while !game.is_over() {
            for _ in 0..=below(4).min(2) {
                let keep = game.dice().map_or(Keep::NONE, |dice| dice.pick(below(32)));
                game.roll(keep, keep.roll(|| 6 - below(faces)).unwrap()).unwrap();
            }
            let options: Vec<_> = game.options().collect();
            game.score(options[usize::from(below(options.len() as u8))].0).unwrap();
        }
        game
    })
}
