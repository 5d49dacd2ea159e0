//! Which statement runs when, and what each does.

use std::collections::BTreeSet;

use gps_skirmish::{Battle, Fleet, Side, Terms};

use crate::{after, assemble, idle, lone, ship};

/// The file and line that ship 1 runs in each of so many steps.
fn trace(slots: &str, programs: &[(&str, &str)], steps: usize) -> String {
    let fleet = assemble(&["x = 0, y = 0", &format!("x = 99, y = 99, {slots}")], programs).unwrap();
    let idle = idle();
    let mut battle = Battle::new([&fleet, &idle], 0, Terms::default());
    let step = |_| {
        battle.step();
        let running = ship(&battle, Side::Green, 1).running;
        running.map_or("-".to_owned(), |at| format!("{}{}", at.file.path, at.line))
    };
    Vec::from_iter((0..steps).map(step)).join(" ")
}

const ALWAYS: &str = "IF (ENEMY RANGE 999)\nBEGIN\nDEADSTOP\nEND";

#[test]
fn an_absolute_program_loops_and_shuts_out_the_other_slots() {
    let programs = [("a", "ANGLE 1\n* b\nDELAY 2"), ("b", "ANGLE 2"), ("c", ALWAYS)];
    let slots = "absolute = 'a', contingency = ['c'], default = 'b'";
    assert_eq!(trace(slots, &programs, 6), "a1 b1 a3 a3 a1 b1");
}

#[test]
fn a_contingency_runs_to_its_end_and_the_default_resumes_where_it_stopped() {
    let brake = "IF (SELF RATE>000)\nBEGIN\nDEADSTOP\nDELAY 2\nEND";
    let programs = [("c", brake), ("d", "ANGLE 9\nSPEED 1\nANGLE 8")];
    assert_eq!(trace("contingency = ['c'], default = 'd'", &programs, 7), "d1 d2 c3 c4 c4 d3 d1");
}

#[test]
fn the_lowest_true_contingency_goes_first_but_interrupts_no_other() {
    let start = "IF (ENEMY RANGE 999)\nBEGIN\nSPEED 1\nANGLE 0\nEND";
    let programs = [("a", "IF (SELF RATE>000)\nBEGIN\nDEADSTOP\nEND"), ("b", start)];
    assert_eq!(trace("contingency = ['a', 'b']", &programs, 5), "b3 b4 a3 b3 b4");
}

#[test]
fn an_if_takes_no_step_and_a_pass_with_no_action_takes_one() {
    let nested = "IF (SELF RATE 0)\nBEGIN\nIF (SELF RATE>0)\nBEGIN\nFIRE\nEND\nSPEED 1\nEND";
    assert_eq!(trace("default = 'a'", &[("a", nested)], 3), "a7 - -");
    assert_eq!(trace("absolute = 'a'", &[("a", "")], 2), "- -");
}

#[test]
fn turning_leaves_the_course_alone_until_the_next_speed() {
    let (fleet, idle) = (lone(100, 100, "SPEED 10\nANGLE 90\nSPEED 5\nDEADSTOP"), idle());
    let states = [1, 2, 3, 4].map(|steps| {
        let ship = ship(&after(steps, [&fleet, &idle]), Side::Green, 1);
        (ship.x, ship.y, ship.facing)
    });
    assert_eq!(states, [(110., 100., 0), (120., 100., 90), (120., 105., 90), (120., 105., 90)]);
}

#[test]
fn seek_and_evade_add_their_angle_to_the_way_to_the_nearest() {
    // Due east of the ship, and heading south.
    let red = lone(200, 380, "ANGLE 90\nSPEED 1\nDELAY 9");
    for (statement, facing) in [
        ("SEEK ENEMY 0", 0),
        ("EVADE ENEMY 180", 180),
        ("SEEK ENEMYMOTHERSHIP 0", 35),
        ("SEEK ALLYMOTHERSHIP 140", 5),
        ("EVADE PARALLEL ENEMY 10", 280),
        ("SEEK ENEMYMISSILE 0", 77),
        ("ANGLE 360", 0),
    ] {
        let green = lone(100, 100, &format!("ANGLE 77\nDELAY 1\n{statement}"));
        assert_eq!(ship(&after(3, [&green, &red]), Side::Green, 1).facing, facing, "{statement}");
    }
}

#[test]
fn numbers_past_their_range_are_random() {
    let drawn = |fleet: &Fleet| {
        let idle = idle();
        let mut battle = Battle::new([fleet, &idle], 0, Terms::default());
        let (mut facings, mut speeds) = (BTreeSet::new(), BTreeSet::new());
        while battle.step() {
            let ship = ship(&battle, Side::Green, 1);
            facings.insert(ship.facing);
            speeds.insert(ship.speed);
        }
        (facings, speeds)
    };
    for statement in ["ANGLE 361", "SEEK ENEMY 999", "EVADE SELF 0"] {
        let (facings, _) = drawn(&lone(100, 100, statement));
        assert!(facings.len() > 350 && facings.last() < Some(&360), "{statement}");
    }
    assert_eq!(drawn(&lone(100, 100, "SPEED 31")).1, BTreeSet::from_iter(0..=30));
    assert_eq!(drawn(&lone(100, 100, "SPEED 30")).1, BTreeSet::from([30]));
}
