//! How many steps one core takes in a second of processor time, with ten ships a side.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use gps_skirmish::{Battle, FLEET_FILE, File, Fleet, Terms, limits, samples};

/// Aims at the enemy but fires away from everyone, and shuffles to and fro in its own lane.
const DRILL: &str = "SEEK ENEMY 0\nANGLE 180\nSPEED 1\nFIRE\nSEEK ENEMY 0\nANGLE 0\nSPEED 1\nFIRE";

/// Ten ships in lanes of their own, each with these slots. No missile reaches the other side, so
/// they last for all 2,000 steps.
fn in_lanes(x: i32, slots: &str, program: &str) -> Fleet {
    let ship = |lane: i32| format!("{{ x = {x}, y = {}, {slots} }}", 24 + 48 * lane);
    let ships = Vec::from_iter((1..10).map(ship)).join(", ");
    let listing = format!("name = 'Lanes'\nmothership = {}\nship = [{ships}]", ship(0));
    let mut files = samples::programs();
    files.push(File { path: FLEET_FILE.to_owned(), text: listing });
    files.push(File { path: "main".to_owned(), text: program.to_owned() });
    Fleet::from_bundle(&files).unwrap()
}

/// As many conditions as a ship may have, each of which looks at every missile, and a missile from
/// every ship in every step.
fn costliest() {
    let ask = "IF (ALLYMISSILE NUMBER>999 BEARING 000 359)\nBEGIN\nEND\n";
    let program = ask.repeat(limits::CONDITIONS) + "FIRE";
    let fleet = in_lanes(0, "absolute = 'main'", &program);
    let start = ThreadTime::now();
    let outcome = Battle::new([&fleet, &fleet], 0, Terms::default()).finish();
    println!("costliest: {} steps in {:.2?}", outcome.steps, start.elapsed());
}

fn measure(title: &str, fleets: [&Fleet; 2]) {
    assert_eq!(fleets.map(Fleet::size), [10, 10]);
    let (start, mut seed, mut steps) = (ThreadTime::now(), 0, 0);
    while start.elapsed() < Duration::from_secs(1) {
        seed += 1;
        steps += u32::from(Battle::new(black_box(fleets), seed, Terms::default()).finish().steps);
    }
    let rate = f64::from(steps) / start.elapsed().as_secs_f64();

    let (mut steps, mut ships, mut missiles) = (0, 0, 0);
    for seed in 1..=20 {
        let mut battle = Battle::new(fleets, seed, Terms::default());
        while battle.step() {
            steps += 1;
            ships += battle.ships().count();
            missiles += battle.missiles().count();
        }
    }
    let [ships, missiles] = [ships, missiles].map(|sum| sum as f64 / f64::from(steps));
    println!("{title}: {rate:.0} steps a second, with {ships:.1} ships and {missiles:.1} missiles");
}

fn main() {
    for example in ["example2", "example3"] {
        let [green, red] =
            ["green", "red"].map(|side| samples::fleet(&format!("{example}-{side}")).unwrap());
        measure(example, [&green, &red]);
    }
    let slots = "contingency = ['sbomb2.ifs', 'dodge-al.ifs', 'shoot.ifs'], default = 'main'";
    let drill = in_lanes(120, slots, DRILL);
    measure("drill", [&drill, &drill]);
    costliest();
}
