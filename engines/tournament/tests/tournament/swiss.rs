//! Swiss pairing.

use gps_tournament::{MovementKind, Round, swiss_round};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

fn sorted(mut table: [usize; 2]) -> [usize; 2] {
    table.sort_unstable();
    table
}

fn meetings(rounds: &[Round]) -> Vec<[usize; 2]> {
    rounds.iter().flat_map(|round| &round.tables).copied().map(sorted).collect()
}

/// First meets second and so on down, backing up where needed.
fn by_hand(free: &[usize], met: &[[usize; 2]]) -> Option<Vec<[usize; 2]>> {
    let Some((&first, rest)) = free.split_first() else { return Some(Vec::new()) };
    rest.iter().filter(|&&other| !met.contains(&sorted([first, other]))).find_map(|&other| {
        let rest = Vec::from_iter(rest.iter().copied().filter(|&entry| entry != other));
        Some([vec![sorted([first, other])], by_hand(&rest, met)?].concat())
    })
}

/// Plays an event in which the standings are shuffled before each round.
fn play(entries: usize, rounds: usize, seed: u64) -> Vec<Round> {
    let (mut standing, mut played) = (Vec::from_iter(0..entries), Vec::new());
    let mut luck = StdRng::seed_from_u64(seed);
    for rounds_after in (0..rounds).rev() {
        standing.shuffle(&mut luck);
        played.push(swiss_round(&standing, &played, rounds_after));
    }
    played
}

fn assert_has_no_rematch(entries: usize, played: &[Round]) {
    for round in played {
        let mut placed = [round.tables.concat(), Vec::from_iter(round.sits_out)].concat();
        placed.sort_unstable();
        assert!(placed.into_iter().eq(0..entries));
    }
    let sit_outs = played.iter().filter_map(|round| Some([round.sits_out?, usize::MAX]));
    let mut all = Vec::from_iter(meetings(played).into_iter().chain(sit_outs));
    all.sort_unstable();
    assert!(all.windows(2).all(|two| two[0] != two[1]), "{played:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(19), ..Default::default() })]

    #[test]
    fn no_field_has_a_rematch_or_a_second_sit_out(entries in 2..=200_usize, seed: u64) {
        assert_has_no_rematch(entries, &play(entries, entries.div_ceil(2).min(12), seed));
    }

    #[test]
    fn a_small_field_can_play_until_all_have_met(entries in 2..=10_usize, seed: u64) {
        let rounds = MovementKind::Howell.most_rounds(entries);
        assert_has_no_rematch(entries, &play(entries, rounds, seed));
    }

    #[test]
    fn first_meets_second_and_the_lowest_sits_out(entries in 2..=24_usize, seed: u64) {
        let played = play(entries, (entries / 2 - 1).min(6), seed);
        let (standing, met) = (Vec::from_iter(0..entries), meetings(&played));
        let has_sat_out = |entry| played.iter().any(|round| round.sits_out == Some(entry));
        let expected = match entries % 2 {
            0 => by_hand(&standing, &met).map(|tables| (tables, None)),
            _ => (0..entries).rev().filter(|&entry| !has_sat_out(entry)).find_map(|out| {
                let rest = Vec::from_iter((0..entries).filter(|&entry| entry != out));
                Some((by_hand(&rest, &met)?, Some(out)))
            }),
        };
        let round = swiss_round(&standing, &played, 0);
        prop_assert_eq!(Some((meetings(std::slice::from_ref(&round)), round.sits_out)), expected);
    }
}

#[test]
fn where_a_rematch_cannot_be_avoided_there_is_only_one() {
    // Each of the first three has met each of the others, which leaves two triangles.
    let round = |turn: usize| (0..3).map(|one| [one, 3 + (one + turn) % 3]).collect();
    let played = Vec::from_iter((0..3).map(|turn| Round::new(round(turn), None)));
    let next = swiss_round(&[0, 1, 2, 3, 4, 5], &played, 0);
    assert_eq!(meetings(&[next]), [[0, 1], [2, 3], [4, 5]]);
}

#[test]
fn the_largest_field_is_drawn() {
    assert_has_no_rematch(1999, &play(1999, 3, 19));
}
