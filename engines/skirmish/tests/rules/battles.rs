//! A battle is a function of its fleets and its seed.

use gps_skirmish::{Battle, Fleet, RULE_SET, Terms, Victory, samples};

use crate::assemble;

/// The samples, and a fleet that uses every kind of chance and every sample program.
fn fleets() -> Vec<Fleet> {
    let wander = "ANGLE 999\nSPEED 99\nFIRE\nEVADE SELF 0\nFIRE\nSEEK ALLYMISSILE 400\nDELAY 3";
    let ships = [
        "x = 5, y = 5, contingency = ['sbomb3.ifs', 'dodge-en.ifs'], default = 'wander'",
        "x = 200, y = 100, absolute = 'wander'",
        "x = 200, y = 200, contingency = ['sbomb1.ifs'], default = 'berserk.abs'",
        "x = 200, y = 300, contingency = ['dodge-al.ifs'], default = 'wander'",
    ];
    let sides = (1..=5).flat_map(|n| ["green", "red"].map(|side| format!("example{n}-{side}")));
    let named = sides.chain(["starter".to_owned()]).map(|name| samples::fleet(&name).unwrap());
    named.chain([assemble(&ships, &[("wander", wander)]).unwrap()]).collect()
}

/// Stored battles are replayed by fighting them again, so a change of the engine that moves this
/// digest is a new rule set. It is the same in debug and release builds.
#[test]
fn every_step_of_432_battles_is_as_rule_set_1_has_it() {
    // FNV-1a, a word at a time.
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |word: u32| digest = (digest ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    let fleets = fleets();
    for (green, red) in fleets.iter().flat_map(|green| fleets.iter().map(move |red| (green, red))) {
        for seed in [0, 1, u64::MAX] {
            let terms = Terms { victory: Victory::Fleet, steps: 300 };
            let mut battle = Battle::new([green, red], seed, terms);
            while battle.step() {
                for ship in battle.ships() {
                    let line = ship.running.map_or(0, |running| running.line as u32);
                    let words = [ship.x.to_bits(), ship.y.to_bits(), ship.facing.into(), line];
                    words.into_iter().for_each(&mut add);
                }
                battle.missiles().flat_map(|m| [m.x, m.y]).map(f32::to_bits).for_each(&mut add);
            }
            add(battle.finish().winner.map_or(2, |side| side as u32));
        }
    }
    assert_eq!((RULE_SET, digest), (1, 4_010_105_791_074_151_277));
}

#[test]
fn neither_side_has_an_edge() {
    // Without jitter or chance, changing sides changes nothing else.
    let fleets = &fleets()[..11];
    for (one, other) in fleets.iter().flat_map(|one| fleets.iter().map(move |other| (one, other))) {
        let [first, second] =
            [[one, other], [other, one]].map(|f| Battle::new(f, 0, Terms::default()).finish());
        let turned = second.winner.map(|side| side.other());
        assert_eq!((first.winner, first.steps), (turned, second.steps));
    }
}

#[test]
fn a_bundle_holds_just_the_files_in_use_and_makes_the_same_fleet() {
    let fleet = samples::fleet("example4-green").unwrap();
    let bundle = fleet.bundle();
    let paths = Vec::from_iter(bundle.iter().map(|file| &*file.path));
    assert_eq!(paths, ["fleet.toml", "hunt.abs", "last.ifs"]);
    let again = Fleet::from_bundle(&bundle).unwrap();
    let [first, second] = [&fleet, &again].map(|green| {
        let mut battle = Battle::new([green, &fleet], 7, Terms::default());
        (battle.finish(), battle.losses().to_vec())
    });
    assert_eq!(first, second);
}
