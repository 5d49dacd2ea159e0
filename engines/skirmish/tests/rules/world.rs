//! Moving, hitting and winning.

use gps_skirmish::{Battle, Side, Terms, Victory};

use crate::{after, assemble, idle, lone, losses, ship};

#[test]
fn a_ship_bounces_at_the_edge() {
    let (fleet, idle) = (lone(100, 470, "ANGLE 90\nSPEED 30\nDELAY 9"), idle());
    let ship = ship(&after(3, [&fleet, &idle]), Side::Green, 1);
    assert_eq!((ship.x, ship.y, ship.course, ship.facing), (100., 430., 270, 270));
}

#[test]
fn red_sees_the_world_turned() {
    let fleet = lone(100, 50, "ANGLE 90\nSPEED 10");
    let red = ship(&after(2, [&fleet, &fleet]), Side::Red, 1);
    assert_eq!((red.x, red.y, red.course), (540., 420., 270));
}

#[test]
fn a_missile_takes_its_ships_velocity_and_lasts_15_steps() {
    let (fleet, idle) = (lone(100, 100, "ANGLE 90\nSPEED 3\nANGLE 0\nFIRE\nDELAY 99"), idle());
    let missile = after(4, [&fleet, &idle]).missiles().next().unwrap();
    assert_eq!((missile.x, missile.y, missile.dx, missile.dy), (120., 109., 20., 3.));

    let gunner = lone(200, 240, "FIRE\nDELAY 99");
    let shot_at = |distance: i32| losses(&after(50, [&gunner, &lone(440 - distance, 240, "")]));
    assert_eq!(shot_at(305), ["15 Red 1 Missile Green 1"]);
    assert_eq!(shot_at(306), [""; 0]);
}

#[test]
fn a_missile_hits_the_first_ship_on_its_path_though_that_is_an_ally() {
    let shot = |y: i32| {
        let first = format!("x = 50, y = {y}");
        let ships = ["x = 0, y = 100, absolute = 'a'", &first, "x = 90, y = 100"];
        losses(&after(20, [&assemble(&ships, &[("a", "FIRE\nDELAY 99")]).unwrap(), &idle()]))
    };
    assert_eq!(shot(105), ["3 Green 1 Missile Green mothership"]);
    assert_eq!(shot(106), ["5 Green 2 Missile Green mothership"]);
}

#[test]
fn ships_that_would_pass_through_each_other_both_die() {
    let fleet = lone(205, 240, "SPEED 30");
    let both = ["4 Green 1 Collision Red 1", "4 Red 1 Collision Green 1"];
    assert_eq!(losses(&after(9, [&fleet, &fleet])), both);
    let fleet = lone(185, 240, "SPEED 30");
    assert_eq!(losses(&after(9, [&fleet, &fleet])).len(), 2, "30 apart before and after");
}

#[test]
fn a_blast_clears_50_units_and_a_motherships_100() {
    let (bomb, idle) = ([("a", "DELAY 1\nSELFDESTRUCT"), ("f", "FIRE\nDELAY 9")], idle());
    let ships = [
        "x = 0, y = 0",
        "x = 100, y = 200, absolute = 'a'",
        "x = 100, y = 250",
        "x = 49, y = 200, absolute = 'f'",
    ];
    let fleet = assemble(&ships, &bomb).unwrap();
    let battle = after(2, [&fleet, &idle]);
    assert_eq!(losses(&battle), ["2 Green 1 SelfDestruct Green 1", "2 Green 2 Blast Green 1"]);
    assert_eq!(battle.missiles().count(), 0);

    let ships = ["x = 0, y = 0, absolute = 'a'", "x = 100, y = 0", "x = 0, y = 101"];
    let fleet = assemble(&ships, &bomb).unwrap();
    assert_eq!(losses(&after(2, [&fleet, &idle]))[1..], ["2 Green 1 Blast Green mothership"]);
}

#[test]
fn each_kind_of_victory_names_its_own_winner() {
    let bomb = [("a", "DELAY 4\nSELFDESTRUCT")];
    let ships = ["x = 0, y = 0, absolute = 'a'", "x = 0, y = 200", "x = 0, y = 300"];
    let (headless, doomed) = (assemble(&ships, &bomb), assemble(&ships[..1], &bomb));
    let (headless, doomed, idle) = (headless.unwrap(), doomed.unwrap(), idle());
    for (fleets, victory, winner, steps) in [
        ([&headless, &idle], Victory::Mothership, Some(Side::Red), 5),
        ([&headless, &idle], Victory::Fleet, None, 2000),
        ([&headless, &idle], Victory::Ships, Some(Side::Green), 2000),
        ([&headless, &doomed], Victory::Mothership, None, 5),
        ([&headless, &doomed], Victory::Fleet, Some(Side::Green), 5),
    ] {
        let outcome = Battle::new(fleets, 0, Terms { victory, steps: u16::MAX }).finish();
        assert_eq!((outcome.winner, outcome.steps), (winner, steps), "{victory:?}");
    }
}

#[test]
fn jitter_keeps_a_tight_formation_whole_and_in_its_third() {
    let row = Vec::from_iter((0..10).map(|ship| format!("x = 213, y = {}", 11 * ship)));
    let fleet = assemble(&Vec::from_iter(row.iter().map(String::as_str)), &[]).unwrap();
    let mut moved = 0;
    for seed in 1..200 {
        let mut battle = Battle::new([&fleet, &fleet], seed, Terms::default());
        battle.step();
        assert_eq!(battle.losses(), []);
        for ship in battle.ships().take(10) {
            let shift = ship.y - 11. * f32::from(ship.id.number);
            assert!((205. ..=213.).contains(&ship.x) && ship.y >= 0. && shift.abs() <= 8.);
            moved += usize::from(shift != 0.);
        }
    }
    assert!(moved > 100);
}
