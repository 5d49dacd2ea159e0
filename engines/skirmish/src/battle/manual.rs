//! Each IF of the 1994 manual, with the meaning that the manual gives it. The scenes are set by
//! hand, as no fleet could start in them.

use super::world::Object;
use super::{Battle, Side, Terms};
use crate::geometry::Vector;
use crate::{FLEET_FILE, File, Fleet};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ally,
    Enemy,
    EnemyMissile,
}

/// Something so far east of the ship that asks, with a speed and a course.
#[derive(Clone, Copy)]
struct Thing(Kind, u16, u16, u16);

fn ally(distance: u16) -> Thing {
    Thing(Kind::Ally, distance, 0, 0)
}

fn enemy(distance: u16) -> Thing {
    moving(distance, 0, 0)
}

fn moving(distance: u16, speed: u16, course: u16) -> Thing {
    Thing(Kind::Enemy, distance, speed, course)
}

fn missiles(count: usize, distance: u16) -> Vec<Thing> {
    vec![Thing(Kind::EnemyMissile, distance, 20, 90); count]
}

/// Whether a ship with these IFs in its Contingency slots acts in the scene. Red must find the
/// same as Green when the scene is turned for it.
fn acts(headers: &[&str], scene: &[Thing]) -> bool {
    let file = |path: &str, text| File { path: path.to_owned(), text };
    let slots = Vec::from_iter((0..headers.len()).map(|slot| slot.to_string()));
    let mut listing =
        format!("name = 'a'\nmothership = {{ x = 0, y = 0, contingency = {slots:?} }}");
    listing.extend((1..10).map(|ship| format!("\n[[ship]]\nx = 0\ny = {}", 20 * ship)));
    let programs = slots.iter().zip(headers);
    let programs = programs.map(|(slot, header)| file(slot, format!("{header}\nBEGIN\nFIRE\nEND")));
    let fleet = Fleet::from_bundle(&Vec::from_iter(programs.chain([file(FLEET_FILE, listing)])));
    let fleet = fleet.unwrap();

    let [green, red] = Side::BOTH.map(|side| {
        let (own, other) = (side as usize, side.other() as usize);
        let mut battle = Battle::new([&fleet, &fleet], 0, Terms::default());
        let world = &mut battle.world;
        world.ships[own] = vec![Object::default()];
        // Out of every range that is asked about, and at rest.
        world.ships[other].truncate(1);
        for &Thing(kind, distance, speed, course) in scene {
            let among = match kind {
                Kind::Ally => &mut world.ships[own],
                Kind::Enemy => &mut world.ships[other],
                Kind::EnemyMissile => &mut world.missiles[other],
            };
            let (at, course) = (Vector::polar(distance, side.turn(0)), side.turn(course));
            let (velocity, number) = (Vector::polar(speed, course), among.len() as u8);
            among.push(Object { at, velocity, speed, course, facing: 0, number, fuel: 1 });
        }
        assert!(battle.step());
        battle.pilots[own][0].running.is_some()
    });
    assert_eq!(green, red);
    green
}

const SBOMB1: &str = "IF (ENEMY RANGE 050 NUMBER>001)";
const SBOMB2: &str = "IF (ENEMY RANGE 050 NUMBER>001) (ALLY RANGE 050 NUMBER 000)";
const SBOMB3: &str = "IF (ENEMYMISSILE RANGE 050 NUMBER>010)";

#[test]
fn number_with_a_sign_is_strictly_greater() {
    let holds = |scene: &[Thing]| acts(&["IF (ENEMY NUMBER>002)"], scene);
    assert!(!holds(&[enemy(100)]), "two, with the mothership");
    assert!(holds(&[enemy(100), enemy(200)]));
}

#[test]
fn more_than_one_enemy_within_50() {
    assert!(acts(&[SBOMB1], &[enemy(20), enemy(50)]));
    assert!(acts(&[SBOMB1], &[enemy(20), enemy(35), enemy(50), ally(40)]));
    assert!(!acts(&[SBOMB1], &[enemy(20), enemy(51)]));
    assert!(!acts(&[SBOMB1], &[enemy(20), ally(40)]));
}

#[test]
fn two_enemies_and_no_ally_within_50() {
    assert!(acts(&[SBOMB2], &[enemy(20), enemy(40)]), "a ship is not its own ally");
    assert!(acts(&[SBOMB2], &[enemy(20), enemy(40), ally(51)]));
    assert!(!acts(&[SBOMB2], &[enemy(20), enemy(40), ally(50)]));
    assert!(!acts(&[SBOMB2], &[enemy(20)]));
}

#[test]
fn three_conditions_on_one_line_must_all_hold() {
    let header = format!("{SBOMB2} (ENEMYMISSILE RANGE 050 NUMBER>010)");
    let (pair, hail) = (vec![enemy(20), enemy(40)], missiles(11, 30));
    assert!(acts(&[&header], &[&pair[..], &hail].concat()));
    assert!(!acts(&[&header], &[&pair[..], &hail, &[ally(30)]].concat()));
    assert!(!acts(&[&header], &pair));
    assert!(!acts(&[&header], &hail));
}

#[test]
fn more_than_ten_missiles_within_50_whatever_ships_there_are() {
    assert!(acts(&[SBOMB3], &missiles(11, 50)));
    assert!(acts(&[SBOMB3], &[missiles(11, 50), vec![ally(20)]].concat()));
    assert!(!acts(&[SBOMB3], &[missiles(10, 50), missiles(5, 51)].concat()));
}

#[test]
fn two_slots_make_an_or() {
    assert!(acts(&[SBOMB2, SBOMB3], &[enemy(20), enemy(40)]));
    assert!(acts(&[SBOMB2, SBOMB3], &missiles(11, 30)));
    assert!(!acts(&[SBOMB2, SBOMB3], &[missiles(10, 30), vec![enemy(20)]].concat()));
}

#[test]
fn at_most_three_within_100_and_none_of_them_faster_than_10() {
    let holds = |scene: &[Thing]| acts(&["IF (ENEMY RANGE 100 NUMBER 003 RATE 010)"], scene);
    assert!(holds(&[moving(50, 4, 0), moving(50, 9, 0)]));
    assert!(!holds(&[moving(50, 4, 0), moving(50, 11, 0)]));
    assert!(holds(&[moving(50, 10, 0); 3]));
    assert!(!holds(&[moving(50, 10, 0); 4]));
    assert!(holds(&[moving(50, 4, 0), moving(101, 30, 0)]));
}

/// The courses of one distant enemy for which the IF holds.
fn courses(header: &str) -> Vec<u16> {
    (0..360).filter(|&course| acts(&[header], &[moving(300, 1, course)])).collect()
}

#[test]
fn a_bearing_of_exactly_90_at_any_range() {
    assert_eq!(courses("IF (ENEMY BEARING 090 090)"), [90]);
    assert!(acts(&["IF (ENEMY BEARING 090 090)"], &[moving(50, 5, 10), moving(90, 5, 90)]));
}

#[test]
fn a_bearing_is_an_arc_that_may_wrap() {
    assert_eq!(courses("IF (ENEMY BEARING 030 050)"), Vec::from_iter(30..=50));
    assert_eq!(courses("IF (ENEMY BEARING 358 001)"), [0, 1, 358, 359]);
}

#[test]
fn a_bearing_with_a_sign_is_every_other_course() {
    assert_eq!(courses("IF (ENEMY BEARING>030 050)"), Vec::from_iter((0..30).chain(51..360)));
    assert!(!acts(&["IF (ENEMY BEARING>030 050)"], &[enemy(50)]), "at rest it has no course");
}

#[test]
fn a_collision_course_at_any_range() {
    // From 300 away, two degrees off passes at 10.5.
    assert_eq!(courses("IF (ENEMY COLLISION)"), [179, 180, 181]);
    assert!(!acts(&["IF (ENEMY COLLISION)"], &[enemy(20), Thing(Kind::Ally, 50, 5, 180)]));
}

#[test]
fn a_collision_course_within_100_with_or_without_the_sign() {
    for header in ["IF (ENEMY COLLISION RANGE 100)", "IF (ENEMY COLLISION RANGE>100)"] {
        assert!(acts(&[header], &[moving(100, 5, 180)]));
        assert!(!acts(&[header], &[moving(101, 5, 180)]));
        assert!(!acts(&[header], &[moving(100, 5, 90)]));
    }
}
