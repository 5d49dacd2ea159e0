//! Battles in words, and in JSON.

use anyhow::{Error, Result};
use gps_console::Output;
use gps_skirmish::{Battle, Cause, Fault, Fleet, Outcome, RULE_SET, ShipId, Side};
use gps_text::{columns, count};
use serde_json::{Value, json};

/// One battle of a series.
pub(crate) struct Bout {
    pub(crate) seed: u64,
    /// Whether the second fleet was Green.
    pub(crate) is_swapped: bool,
    pub(crate) outcome: Outcome,
}

impl Bout {
    /// 0 for the first fleet, and 1 for the second.
    fn winner(&self) -> Option<usize> {
        self.outcome.winner.map(|side| side as usize ^ usize::from(self.is_swapped))
    }
}

fn side(side: Side) -> String {
    side.to_string().to_lowercase()
}

pub(crate) fn fault(error: &Error) -> Value {
    match error.downcast_ref() {
        Some(Fault { file, line, column, cause }) => {
            json!({"file": file, "line": line, "column": column, "cause": cause})
        }
        None => json!({"cause": format!("{error:#}")}),
    }
}

pub(crate) fn verdict(battle: &Battle, outcome: Outcome) -> String {
    let steps = count(outcome.steps, "step");
    let when = if outcome.is_time_up { "when the time is up, after" } else { "in" };
    match outcome.winner {
        Some(side) => format!("{side} ({}) wins {when} {steps}.", battle.fleet(side).name()),
        None => format!("A draw {when} {steps}."),
    }
}

/// Fights it to the end, and prints each loss and the outcome.
pub(crate) fn battle(out: Output, battle: &mut Battle, seed: u64) -> Result<()> {
    let outcome = battle.finish();
    let left = |side| battle.ships().filter(|ship| ship.id.side == side).count();
    let json = || {
        let [green, red] = Side::BOTH.map(|side| {
            let fleet = battle.fleet(side);
            json!({"name": fleet.name(), "ships": fleet.size(), "left": left(side)})
        });
        let ship = |id: ShipId| json!({"side": side(id.side), "number": id.number});
        let losses = battle.losses().iter().map(|loss| {
            let cause = match loss.cause {
                Cause::Missile => "missile",
                Cause::Collision => "collision",
                Cause::Blast => "blast",
                Cause::SelfDestruct => "selfdestruct",
            };
            json!({"step": loss.step, "ship": ship(loss.ship), "cause": cause, "by": ship(loss.by)})
        });
        json!({
            "ruleSet": RULE_SET, "seed": seed, "winner": outcome.winner.map(side),
            "steps": outcome.steps, "timeUp": outcome.is_time_up,
            "green": green, "red": red, "losses": Vec::from_iter(losses),
        })
    };
    out.either(json, || {
        let [green, red] = Side::BOTH.map(|side| battle.fleet(side).name());
        let mut lines = vec![format!("{green} (Green) against {red} (Red), seed {seed}")];
        let losses = battle.losses().iter();
        lines.extend(losses.map(|loss| format!("  step {:>4}  {loss}", loss.step)));
        let [green, red] = Side::BOTH.map(left);
        lines.push(format!("{} Ships left: Green {green}, Red {red}.", verdict(battle, outcome)));
        lines
    })
}

pub(crate) fn series(out: Output, fleets: &[Fleet; 2], bouts: &[Bout]) -> Result<()> {
    let won_by = |winner| bouts.iter().filter(move |bout| bout.winner() == winner);
    let (wins, draws) = ([0, 1].map(|n| won_by(Some(n)).count()), won_by(None).count());
    let points = wins.map(|wins| 3 * wins + draws);
    let json = || {
        let records = [0, 1].map(|n| {
            json!({
                "name": fleets[n].name(),
                "wins": wins[n], "draws": draws, "losses": wins[1 - n], "points": points[n],
            })
        });
        let battles = bouts.iter().map(|Bout { seed, is_swapped, outcome }| {
            let winner = outcome.winner.map(side);
            json!({"seed": seed, "swapped": is_swapped, "winner": winner, "steps": outcome.steps})
        });
        json!({"ruleSet": RULE_SET, "fleets": records, "battles": Vec::from_iter(battles)})
    };
    out.either(json, || {
        let rows = [0, 1].map(|n| {
            let unswapped = won_by(Some(n)).filter(|bout| !bout.is_swapped);
            let seeds = Vec::from_iter(unswapped.take(5).map(|bout| bout.seed.to_string()));
            let [won, drawn, lost, points] =
                [wins[n], draws, wins[1 - n], points[n]].map(|number| number.to_string());
            [fleets[n].name().to_owned(), won, drawn, lost, points, seeds.join(", ")]
        });
        let headings = ["Fleet", ">Won", ">Drawn", ">Lost", ">Points", "Wins at --seed"];
        let seeds = count(bouts.len() / 2, "seed");
        let mut lines = vec![format!("{} battles: {seeds}, from both sides", bouts.len())];
        lines.extend(columns(headings, rows));
        lines
    })
}
