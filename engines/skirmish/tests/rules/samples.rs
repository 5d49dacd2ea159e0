//! The five example battles end as the 1994 manual says, and the programs do what it describes.

use gps_skirmish::Side::{Green, Red};
use gps_skirmish::{Battle, Fleet, Terms, samples};

use crate::{after, assemble, lone, losses, ship};

fn example(number: u8) -> [Fleet; 2] {
    ["green", "red"].map(|side| samples::fleet(&format!("example{number}-{side}")).unwrap())
}

#[test]
fn the_examples_have_the_manuals_winners() {
    for (number, winner) in (1..).zip([None, Some(Green), Some(Red), Some(Green), Some(Green)]) {
        let outcome = Battle::new(example(number).each_ref(), 0, Terms::default()).finish();
        assert_eq!((outcome.winner, outcome.is_time_up), (winner, false), "example {number}");
    }
}

#[test]
fn the_first_example_is_mutual_destruction() {
    assert_eq!(after(2000, example(1).each_ref()).ships().count(), 0);
}

#[test]
fn in_the_fourth_the_reserve_waits_for_its_allies_to_fall_and_then_wins() {
    let fleets = example(4);
    let mut battle = Battle::new(fleets.each_ref(), 0, Terms::default());
    while ship(&battle, Green, 5).running.is_none() {
        assert!(battle.step());
    }
    assert_eq!(battle.ships().filter(|ship| ship.id.side == Green).count(), 2);
    battle.finish();
    assert!(losses(&battle).last().unwrap().ends_with("Red mothership Missile Green 5"));
}

#[test]
fn in_the_fifth_the_kamikaze_catches_a_mothership_that_runs_while_its_guards_fire() {
    let fleets = example(5);
    let battle = after(6, fleets.each_ref());
    assert_eq!((ship(&battle, Green, 1).speed, ship(&battle, Red, 0).speed), (25, 10));
    for guard in 1..=3 {
        assert_eq!(ship(&battle, Red, guard).speed, 0);
        assert!(battle.missiles().any(|missile| missile.fired_by == ship(&battle, Red, guard).id));
    }
    let losses = losses(&after(2000, fleets.each_ref()));
    assert!(losses.last().unwrap().ends_with("Red mothership Blast Green 1"), "{losses:?}");
}

fn with(slots: &str) -> Fleet {
    assemble(&["x = 0, y = 0", &format!("x = 200, y = 240, {slots}")], &[]).unwrap()
}

#[test]
fn the_attackers_each_destroy_a_ship_that_sits_still() {
    for (program, speed) in [("hunt", 5), ("berserk", 20), ("juggernt", 4)] {
        let (green, red) = (with(&format!("absolute = '{program}.abs'")), lone(200, 240, ""));
        assert_eq!(ship(&after(2, [&green, &red]), Green, 1).speed, speed);
        assert!(losses(&after(20, [&green, &red]))[0].ends_with("Red 1 Missile Green 1"));
    }
}

#[test]
fn a_juggernaut_aims_without_changing_course() {
    let (green, red) = (with("absolute = 'juggernt.abs'"), lone(200, 40, ""));
    let juggernaut = ship(&after(9, [&green, &red]), Green, 1);
    assert!(juggernaut.course == 0 && juggernaut.facing > 30, "{juggernaut:?}");
}

#[test]
fn the_dodgers_escape_a_ram_that_kills_a_ship_without_them() {
    let ram = lone(200, 240, "SPEED 5");
    assert_eq!(losses(&after(60, [&with("angle = 0"), &ram])).len(), 2);
    assert_eq!(losses(&after(60, [&with("contingency = ['dodge-en.ifs']"), &ram])), [""; 0]);

    let rammed = |slots: &str| {
        let ahead = format!("x = 200, y = 240, {slots}");
        let ships = ["x = 0, y = 0", &ahead, "x = 100, y = 240, absolute = 'a'"];
        losses(&after(40, [&assemble(&ships, &[("a", "SPEED 5")]).unwrap(), &crate::idle()])).len()
    };
    assert_eq!([rammed("angle = 0"), rammed("contingency = ['dodge-al.ifs']")], [2, 0]);
}

#[test]
fn the_bombs_trade_one_ship_for_two() {
    let pair =
        ["x = 0, y = 0", "x = 200, y = 220, default = 'a'", "x = 200, y = 260, default = 'a'"];
    let red = assemble(&pair, &[("a", "SPEED 5")]).unwrap();
    for bomb in ["sbomb1", "sbomb2"] {
        let green = with(&format!("contingency = ['{bomb}.ifs']"));
        assert_eq!(losses(&after(60, [&green, &red])).len(), 3);
    }
}
