//! The rules of a movement, and its balance.

use gps_tournament::MovementKind::{Howell, Mitchell};
use gps_tournament::{Movement, MovementKind, Round};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Qf, worked out the long way.
fn quality(pairs: usize, rounds: &[Round]) -> f64 {
    let mut compared = vec![vec![0_i64; pairs]; pairs];
    for Round { tables, .. } in rounds {
        let seats = || (0..2 * tables.len()).map(|seat| (seat / 2, seat % 2));
        for ((table, way), (other_table, other_way)) in
            seats().flat_map(|one| seats().map(move |other| (one, other)))
        {
            compared[tables[table][way]][tables[other_table][other_way]] += match way == other_way {
                true => 1,
                false if table == other_table => tables.len() as i64 - 1,
                false => -1,
            };
        }
    }
    let all = Vec::from_iter((0..pairs).flat_map(|one| compared[one][..one].to_vec()));
    let (total, count) = (all.iter().sum::<i64>(), all.len() as i64);
    let least: i64 = (0..count).map(|place| (total + place).div_euclid(count).pow(2)).sum();
    match all.iter().map(|amount| amount * amount).sum::<i64>() {
        0 => 100.0,
        squares => 100.0 * least as f64 / squares as f64,
    }
}

fn assert_is_a_movement(pairs: usize, rounds: &[Round]) {
    let (mut met, mut sat_out) = (vec![false; pairs * pairs], vec![false; pairs]);
    for round in rounds {
        let mut placed = vec![0; pairs];
        for &[ns, ew] in &round.tables {
            (placed[ns], placed[ew]) = (placed[ns] + 1, placed[ew] + 1);
            assert!(!std::mem::replace(&mut met[ns.min(ew) * pairs + ns.max(ew)], true));
        }
        if let Some(pair) = round.sits_out {
            placed[pair] += 1;
            assert!(!std::mem::replace(&mut sat_out[pair], true));
        }
        assert_eq!((placed, round.tables.len()), (vec![1; pairs], pairs / 2));
    }
}

#[test]
fn no_pair_sits_twice_in_a_round_or_meets_another_twice() {
    for (kind, pairs) in (2..=100).flat_map(|pairs| [(Howell, pairs), (Mitchell, pairs)]) {
        let most = kind.most_rounds(pairs);
        let full = Movement::new(kind, pairs, most).unwrap();
        assert_is_a_movement(pairs, full.rounds());
        for rounds in 1..most {
            assert!(
                Movement::new(kind, pairs, rounds).unwrap().rounds() == &full.rounds()[..rounds]
            );
        }
        assert!([0, most + 1].iter().all(|&rounds| Movement::new(kind, pairs, rounds).is_err()));
    }
}

#[test]
fn full_howells_reach_the_known_balance() {
    for (tables, known) in (3..).zip([60.0, 100.0, 83.3, 100.0, 91.3, 95.1]) {
        let howell = Movement::new(Howell, 2 * tables, 2 * tables - 1).unwrap().balanced();
        assert!(quality(2 * tables, howell.rounds()) >= known, "{tables} tables");
    }
}

#[test]
fn a_mitchell_keeps_its_directions_until_it_is_balanced_for_one_winner() {
    let mitchell = Movement::new(Mitchell, 16, 8).unwrap();
    let mut tables = mitchell.rounds().iter().flat_map(|round| round.tables.iter().enumerate());
    assert!(tables.all(|(table, &[ns, ew])| ns == table && ew >= 8));
    assert!(mitchell.balance() < 50.0 && mitchell.balanced().balance() > 90.0);
}

#[test]
fn a_refusal_says_what_is_possible() {
    let refusal = |pairs, rounds| Movement::new(Howell, pairs, rounds).unwrap_err().to_string();
    assert_eq!(refusal(6, 6), "a Howell for 6 pairs has 1 to 5 rounds, and not 6");
    assert_eq!(refusal(1, 1), "a movement is for 2 to 2000 pairs, and not 1");
    assert_eq!([4, 5].map(|rounds| MovementKind::suiting(8, rounds)), [Mitchell, Howell]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(19), ..Default::default() })]

    #[test]
    fn balancing_keeps_the_meetings_and_never_makes_things_worse(
        kind in prop::sample::select(vec![Howell, Mitchell]),
        pairs in prop_oneof![2..=16_usize, 2..=100_usize],
        length: prop::sample::Index,
    ) {
        let plain = Movement::new(kind, pairs, 1 + length.index(kind.most_rounds(pairs))).unwrap();
        let balanced = plain.clone().balanced();
        assert_is_a_movement(pairs, balanced.rounds());
        for (before, after) in plain.rounds().iter().zip(balanced.rounds()) {
            let mut tables = before.tables.iter().zip(&after.tables);
            prop_assert!(tables.all(|(&[ns, ew], now)| [[ns, ew], [ew, ns]].contains(now)));
        }
        prop_assert_eq!(balanced.balance(), quality(pairs, balanced.rounds()));
        prop_assert!(balanced.balance() >= plain.balance());
    }
}
