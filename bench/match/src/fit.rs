//! Fitting the robot's estimate of tricks to solved deals, by maximum likelihood.

use std::path::PathBuf;

use anyhow::Result;
use gps_bidding::estimate::{Estimate, Features, Network, ROWS, Role, Row, WIDTH, describe, dot};
use gps_bridge::Seat;
use gps_bridge_robot::STRAINS;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::boards::{self, Boards};
use crate::descent::{Descent, save};

const DESCENT: Descent = Descent { passes: 24, batch: 128, first_rate: 0.006, decay: 0.05 };

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    boards: boards::Options,
    /// Where to write the weights; without it, the robot's own are only tested
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

type Example = (Features, u8);

pub(crate) fn run(options: &Options) -> Result<()> {
    let boards = Boards::open(&options.boards)?;
    let solved = boards.map(
        || Ok(()),
        |number, (), solver| {
            let (deal, mut examples) = (boards.board(number).deal, Vec::new());
            for strain in STRAINS {
                let tricks = boards.tricks(number, strain, solver)?;
                examples
                    .extend(Seat::ALL.map(|seat| (describe(&deal, strain, seat), tricks[seat])));
            }
            Ok(examples)
        },
    )?;
    let (held_out, others) = solved.split_at(solved.len() / 16);
    let Some(path) = &options.to else {
        report(Network::fitted(), &solved.concat());
        return Ok(());
    };
    let network = fit(&others.concat());
    println!("On the {} deals that were held out:", held_out.len());
    report(&network, &held_out.concat());
    save(&network.0, path)
}

fn fit(examples: &[Example]) -> Network {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut network = Network(Vec::from_iter(
        (0..ROWS).map(|_| [(); WIDTH].map(|()| random.random_range(-0.15..0.15))),
    ));
    for role in [Role::Trumps, Role::NoTrump] {
        let [_, _, spread, constants] = role.last_rows();
        (network.0[spread], network.0[constants][0]) = ([0.0; WIDTH], 6.5);
    }
    DESCENT.fit(&mut network, examples, random, add_slopes);
    network
}

/// The chance of so many tricks, and the slopes of its negative logarithm with the centre and with the
/// logarithm of the spread.
fn chance(Estimate { centre, spread }: Estimate, tricks: u8) -> (f32, [f32; 2]) {
    let edge = |offset: f32| (f32::from(tricks) + offset - centre) / spread;
    let edges =
        [if tricks == 0 { -30.0 } else { edge(-0.5) }, if tricks == 13 { 30.0 } else { edge(0.5) }];
    let below = edges.map(|edge| 1.0 / (1.0 + (-edge).exp()));
    let [low, high] = below.map(|share| share * (1.0 - share));
    let chance = (below[1] - below[0]).max(1e-6);
    (chance, [(high - low) / spread / chance, (high * edges[1] - low * edges[0]) / chance])
}

fn add_slopes(network: &Network, (features, tricks): &Example, slopes: &mut [Row]) {
    let add = |row: &mut Row, amount: f32, other: &Row| {
        *row = std::array::from_fn(|unit| row[unit] + amount * other[unit]);
    };
    let (working, weights) = (network.work(features), &network.0);
    let (_, outputs) = chance(working.estimate, *tricks);
    let [biases, centre, spread, constants] = features[0].0.last_rows();
    let mut whole = [0.0; WIDTH];
    for (output, row) in [centre, spread].into_iter().enumerate() {
        add(&mut slopes[row], outputs[output], &working.whole);
        add(&mut whole, outputs[output], &weights[row]);
        slopes[constants][output] += outputs[output];
    }
    let whole =
        std::array::from_fn(|unit| if working.whole[unit] > 0.0 { whole[unit] } else { 0.0 });
    add(&mut slopes[biases], 1.0, &whole);
    for ((role, numbers), units) in features.iter().zip(&working.suits) {
        let ([first, second], mut suit) = (role.rows(), [0.0; WIDTH]);
        for (unit, &value) in units.iter().enumerate().filter(|(_, value)| **value > 0.0) {
            add(&mut slopes[second + unit], value, &whole);
            suit[unit] = dot(&weights[second + unit], &whole);
        }
        slopes[first..].iter_mut().zip(numbers).for_each(|(row, &number)| add(row, number, &suit));
    }
}

fn report(network: &Network, examples: &[Example]) {
    for (name, is_no_trump) in [("Suits", false), ("No trump", true)] {
        let own =
            examples.iter().filter(|(features, _)| (features[0].0 == Role::NoTrump) == is_no_trump);
        let misses = own.map(|(features, tricks)| {
            network.work(features).estimate.tricks(0.0).abs_diff(*tricks)
        });
        let misses = Vec::from_iter(misses);
        let within = |most| {
            100.0 * misses.iter().filter(|&&miss| miss <= most).count() as f64 / misses.len() as f64
        };
        println!("{name}: {:.1}% exact, and {:.1}% within a trick", within(0), within(1));
    }
}
