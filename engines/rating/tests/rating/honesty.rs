//! What the results cannot tell.

use gps_rating::Provisional;

use crate::{of, rate, recap, ten_pairs};

#[test]
fn two_who_only_play_together_have_one_strength_and_stay_unsure() {
    let night = |day: usize| {
        // The first pair is fixed, and the others go round.
        let other = |place: usize| 2 + ((place * (1 + day % 6) + day) % 19) as i64;
        let pairs = (0..9).map(|pair| ([other(2 * pair), other(2 * pair + 1)], 49.0));
        recap(day, &Vec::from_iter(pairs.chain([([0, 1], 59.0)])))
    };
    let (ratings, rated) = rate(&Vec::from_iter((0..60).map(night)));
    let (one, other, mixer) = (of(&ratings, 0), of(&ratings, 1), of(&ratings, 2));
    assert_eq!(one.rating, other.rating);
    assert!(one.uncertainty > 4.5 && mixer.uncertainty < 2.5, "{one:?} {mixer:?}");
    // The quick estimate, which the history has, comes near to the exact figure.
    for member in rated[59].pairs.iter().flat_map(|pair| &pair.members) {
        let exact = of(&ratings, member.player.0).uncertainty;
        assert!((member.uncertainty / exact - 1.0).abs() < 0.1, "{member:?} {exact}");
    }
}

#[test]
fn clubs_that_share_no_players_are_not_compared() {
    let mut nights =
        Vec::from_iter((0..4).flat_map(|day| [0, 100].map(|first| ten_pairs(day, first, 60.0))));
    nights.push(recap(5, &[([0, 50], 50.0), ([2, 3], 50.0)]));
    let (ratings, _) = rate(&nights);
    let (here, there) = (of(&ratings, 5), of(&ratings, 105));
    assert_eq!((here.group, here.provisional), (1, None));
    assert_eq!((there.group, there.provisional), (2, Some(Provisional::Apart)));
    assert!(there.uncertainty > here.uncertainty + 1.0);

    nights.push(recap(6, &[([0, 1], 50.0), ([100, 101], 50.0)]));
    assert!(rate(&nights).0.players.iter().all(|own| own.group == 1));
}

#[test]
fn one_great_night_is_provisional_and_comes_after_the_regulars() {
    let mut nights = Vec::from_iter((0..4).map(|day| ten_pairs(day, 2, 52.0)));
    nights.push(ten_pairs(4, 0, 80.0));
    let (ratings, _) = rate(&nights);
    assert_eq!(of(&ratings, 0).provisional, Some(Provisional::FewBoards));
    assert_eq!(ratings.players[20].player.0, 0);
}

#[test]
fn someone_who_has_long_stopped_playing_is_provisional_again() {
    let nights = (0..4).map(|day| ten_pairs(day, 0, 60.0)).chain([ten_pairs(900, 2, 50.0)]);
    let (ratings, _) = rate(&Vec::from_iter(nights));
    assert_eq!(of(&ratings, 0).provisional, Some(Provisional::FewRecentBoards));
    assert_eq!(of(&ratings, 2).provisional, None);
}
