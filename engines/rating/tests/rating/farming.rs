//! A few accounts that lose to each other on purpose.

use gps_bridge::{BySeat, Score};
use gps_ids::PlayerId;
use gps_rating::{Line, Night, Provisional};
use gps_testing_seasons::clubs::{Club, PLAIN};

use crate::{of, rate, recap};

fn club() -> Vec<Night> {
    Club { weeks: 16, ..PLAIN }.simulate(1).nights
}

/// The club's nights, with a further table at which North-South get a top on every board.
fn with_table(players: [i64; 4]) -> Vec<Night> {
    let table = Line::new(BySeat(players.map(|own| Some(PlayerId(own)))), Score::Real(7600));
    let mut nights = club();
    for board in nights.iter_mut().flat_map(|night| &mut night.boards) {
        board.lines.push(table.clone());
    }
    nights
}

#[test]
fn four_accounts_that_play_only_each_other_stay_provisional() {
    let (ratings, _) = rate(&with_table([100, 101, 102, 103]));
    assert_eq!(of(&ratings, 100).provisional, Some(Provisional::FewOpponents));
    assert!(ratings.players[..10].iter().all(|own| own.player.0 < 100));
}

/// They have opponents enough, and their boards are compared with everyone's.
#[test]
fn nor_does_a_ring_of_twelve_accounts_at_ranked_tables_reach_the_list() {
    let mut nights = club();
    for night in &mut nights {
        night.is_one_field = false;
        for (losers, board) in (0..5).cycle().zip(&mut night.boards) {
            let players = [100, 102 + 2 * losers, 101, 103 + 2 * losers];
            let players = BySeat(players.map(|own| Some(PlayerId(own))));
            board.lines.push(Line::new(players, Score::Real(7600)));
        }
    }
    let (ratings, _) = rate(&nights);
    assert_eq!(of(&ratings, 100).provisional, Some(Provisional::Apart));
    assert!(
        ratings.players[..10].iter().all(|own| own.player.0 < 100 && own.provisional.is_none())
    );
}

#[test]
fn hundreds_of_tops_against_accomplices_gain_a_member_little() {
    let honest = of(&rate(&club()).0, 7).rating;
    let farmed = of(&rate(&with_table([7, 101, 102, 103])).0, 7).rating;
    assert!(farmed - honest < 2.0, "{honest} became {farmed}");
}

#[test]
fn nor_do_recaps_of_nights_with_them() {
    let mut nights = club();
    let honest = of(&rate(&nights).0, 7).rating;
    nights.extend((0..100).map(|day| recap(day, &[([7, 102], 100.0), ([101, 103], 0.0)])));
    let farmed = of(&rate(&nights).0, 7).rating;
    assert!(farmed - honest < 2.0, "{honest} became {farmed}");
}

#[test]
fn seven_accomplices_who_change_partners_do_not_lift_the_rest_of_the_club() {
    let mut nights = club();
    let (honest, _) = rate(&nights);
    let mut ring = [101, 102, 103, 104, 105, 106, 107];
    for day in 0..40 {
        ring.rotate_left(1);
        let [a, b, c, d, e, f, g] = ring;
        nights.push(recap(day, &[([7, a], 100.0), ([b, c], 30.0), ([d, e], 35.0), ([f, g], 35.0)]));
    }
    let (best, (farmed, _)) = (&honest.players[0], rate(&nights));
    let lift = of(&farmed, best.player.0).rating - best.rating;
    assert!((-2.0..0.5).contains(&lift), "the best player gained {lift}");
}
