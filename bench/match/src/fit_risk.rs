//! Fitting the robot's estimate of what each card risks to solved positions.

use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use gps_bridge::{Deal, Play};
use gps_bridge_robot::risk::{Features, Network, ROWS, Sight, WIDTH};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::boards::{self, Boards};
use crate::descent::{Descent, save};
use crate::positions::Played;

const DESCENT: Descent = Descent { passes: 14, batch: 256, first_rate: 0.004, decay: 0.03 };

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    boards: boards::Options,
    /// Where to write the weights; without it, the robot's own are only tested
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

struct Example {
    features: Features,
    costs: Vec<u8>,
    trick: usize,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (boards, journal) = (Boards::open(&options.boards)?, options.boards.journal("positions")?);
    let played = boards.map(
        || Ok(()),
        |number, (), solver| {
            let board = boards.board(number);
            let line = journal.line(number, || Ok(Played::write(&board, number, solver)))?;
            Ok(Played::read(&line)?.map(|played| (board.deal, played)))
        },
    )?;
    let played = Vec::from_iter(played.into_iter().flatten());
    let sights = [Sight::AllHands, Sight::OwnAndDummy];
    let Some(path) = &options.to else {
        sights.iter().for_each(|&sight| report(sight, sight.network(), &played));
        return Ok(());
    };
    let (held_out, others) = played.split_at(played.len() / 16);
    let networks = thread::scope(|scope| {
        let threads = sights.map(|sight| scope.spawn(move || fit(&examples(sight, others))));
        threads.map(|thread| thread.join().expect("no thread panics"))
    });
    println!("On the {} boards that were held out:", held_out.len());
    sights.iter().zip(&networks).for_each(|(&sight, network)| report(sight, network, held_out));
    save(&networks.map(|network| network.0).concat(), path)
}

fn examples(sight: Sight, played: &[(Deal, Played)]) -> Vec<Example> {
    let mut examples = Vec::new();
    for (deal, Played { strain, declarer, cards, costs }) in played {
        let mut play = Play::new(deal, *strain, *declarer);
        for (&card, costs) in cards.iter().zip(costs) {
            if !costs.is_empty() {
                let legal = Vec::from_iter(play.legal_cards().cards());
                let features = sight.describe(&play, *strain, *declarer, &legal);
                examples.push(Example {
                    features,
                    costs: costs.clone(),
                    trick: play.cards().len() / 4,
                });
            }
            play.play(card).expect("it was played");
        }
    }
    examples
}

fn fit(examples: &[Example]) -> Network {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let rows = (0..ROWS).map(|_| [(); WIDTH].map(|()| random.random_range(-0.1..0.1)));
    let mut network = Network(rows.collect());
    DESCENT.fit(&mut network, examples, random, |network, example, slopes| {
        network.add_slopes(&example.features, &example.costs, slopes);
    });
    network
}

/// What the card of least risk gives up, beside one that is picked at random.
fn report(sight: Sight, network: &Network, played: &[(Deal, Played)]) {
    let examples = examples(sight, played);
    for tricks in [0..4, 4..8, 8..13] {
        let (mut chosen, mut any, mut count) = (0.0, 0.0, 0.0);
        for Example { features, costs, .. } in
            examples.iter().filter(|one| tricks.contains(&one.trick))
        {
            let risks = network.risks(features).into_iter().zip(costs);
            let least = risks.min_by(|one, other| one.0.total_cmp(&other.0));
            chosen += least.map_or(0.0, |(_, &cost)| f64::from(cost));
            any += f64::from(costs.iter().sum::<u8>()) / costs.len() as f64;
            count += 1.0;
        }
        println!(
            "{sight:?}, tricks {} to {}: its card gives up {:.3} tricks, and one at random {:.3}, in {count} positions.",
            tricks.start + 1,
            tricks.end,
            chosen / count,
            any / count,
        );
    }
}
