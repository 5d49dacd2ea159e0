//! A battle as a list of pictures.

use gps_proto::v1::{BattleFrame, FleetSide, FrameLoss, FrameShip};
use gps_skirmish::{Battle, Cause, Side};

/// Up to so many frames, starting with the field after step `first`.
pub(crate) fn frames(mut battle: Battle, first: u16, count: usize) -> Vec<BattleFrame> {
    while battle.steps() < first {
        if !battle.step() {
            return Vec::new();
        }
    }
    let mut frames = vec![frame(&battle)];
    while frames.len() < count && battle.step() {
        frames.push(frame(&battle));
    }
    frames
}

fn frame(battle: &Battle) -> BattleFrame {
    let side = |side: Side| [FleetSide::Green, FleetSide::Red][side as usize].into();
    let ships = battle.ships().map(|ship| FrameShip {
        side: side(ship.id.side),
        number: ship.id.number.into(),
        x: ship.x,
        y: ship.y,
        facing: ship.facing.into(),
        file: ship.running.map(|running| running.file.path.clone()),
        line: ship.running.map(|running| running.line as i32),
    });
    let [green_missiles, red_missiles] = Side::BOTH.map(|side| {
        let own = battle.missiles().filter(|missile| missile.fired_by.side == side);
        own.flat_map(|missile| [missile.x, missile.y]).collect()
    });
    let losses = battle.losses().iter().filter(|loss| loss.step == battle.steps());
    let losses = losses.map(|loss| FrameLoss {
        side: side(loss.ship.side),
        number: loss.ship.number.into(),
        x: loss.x,
        y: loss.y,
        blast: if loss.cause == Cause::SelfDestruct { loss.ship.blast_radius() } else { 0 },
        text: loss.to_string(),
    });
    BattleFrame {
        step: battle.steps().into(),
        ships: ships.collect(),
        green_missiles,
        red_missiles,
        losses: losses.collect(),
    }
}
