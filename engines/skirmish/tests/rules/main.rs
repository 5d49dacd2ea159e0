//! The rules, through the crate's public interface.

mod battles;
mod faults;
mod programs;
mod samples;
mod world;

use gps_skirmish::{Battle, FLEET_FILE, Fault, File, Fleet, Ship, ShipId, Side, Terms};

fn files(texts: &[(&str, &str)]) -> Vec<File> {
    texts.iter().map(|&(path, text)| File { path: path.into(), text: text.into() }).collect()
}

/// A fleet of these ships, the mothership first, that may use the samples too.
fn assemble(ships: &[&str], programs: &[(&str, &str)]) -> Result<Fleet, Fault> {
    let others: String = ships[1..].iter().map(|ship| format!("{{ {ship} }},\n")).collect();
    let listing = format!("name = 'Test'\nmothership = {{ {} }}\nship = [\n{others}]", ships[0]);
    let own = files(&[&[(FLEET_FILE, &*listing)], programs].concat());
    Fleet::from_bundle(&[own, gps_skirmish::samples::programs()].concat())
}

/// A mothership in the corner, and one ship here with this Absolute program.
fn lone(x: i32, y: i32, program: &str) -> Fleet {
    let ship = format!("x = {x}, y = {y}, absolute = 'a'");
    assemble(&["x = 0, y = 0", &ship], &[("a", program)]).unwrap()
}

/// A mothership in the corner.
fn idle() -> Fleet {
    assemble(&["x = 0, y = 0"], &[]).unwrap()
}

fn after(steps: u16, fleets: [&Fleet; 2]) -> Battle<'_> {
    let mut battle = Battle::new(fleets, 0, Terms { steps, ..Terms::default() });
    battle.finish();
    battle
}

fn ship<'a>(battle: &Battle<'a>, side: Side, number: u8) -> Ship<'a> {
    battle.ships().find(|ship| ship.id == ShipId { side, number }).unwrap()
}

/// Each loss as `step ship cause by`.
fn losses(battle: &Battle) -> Vec<String> {
    let losses = battle.losses().iter();
    losses.map(|loss| format!("{} {} {:?} {}", loss.step, loss.ship, loss.cause, loss.by)).collect()
}
