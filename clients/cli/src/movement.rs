//! `gps movement`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gps_console::Output;
use gps_text::columns;
use gps_tournament::{Movement, MovementKind, Round};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Half the pairs stay at their tables, and meet only the other half
    Mitchell,
    /// Any pair may meet any other
    Howell,
}

#[derive(Args)]
pub(crate) struct Options {
    #[arg(ignore_case = true)]
    kind: Kind,
    /// How many pairs play; an odd pair sits out
    #[arg(long, value_name = "N")]
    pairs: usize,
    /// How many rounds they play [default: as many as the movement has]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Switch no table of a Mitchell, so that North-South and East-West are ranked apart
    #[arg(long)]
    two_winners: bool,
}

pub(crate) fn run(out: Output, options: &Options) -> Result<()> {
    let &Options { kind, pairs, rounds, two_winners } = options;
    ensure!(kind == Kind::Mitchell || !two_winners, "only a Mitchell can have two winners");
    let kind = if kind == Kind::Howell { MovementKind::Howell } else { MovementKind::Mitchell };
    let movement = Movement::new(kind, pairs, rounds.unwrap_or(kind.most_rounds(pairs)))?;
    let movement = if two_winners { movement } else { movement.balanced() };
    let (rounds, balance) = (movement.rounds(), movement.balance());
    out.either(
        || json!({"rounds": Vec::from_iter(rounds.iter().map(tables)), "balance": balance}),
        || {
            let rounds = (1..).zip(rounds).flat_map(|(number, round)| lines(number, round));
            rounds.chain([format!("Balance (Qf): {balance:.1}")]).collect()
        },
    )
}

fn tables(round: &Round) -> Value {
    let tables = (1..).zip(&round.tables);
    tables.map(|(table, [ns, ew])| json!({"table": table, "ns": ns + 1, "ew": ew + 1})).collect()
}

fn lines(number: usize, round: &Round) -> Vec<String> {
    let tables = round.tables.iter().enumerate();
    let rows = tables.map(|(table, &[ns, ew])| [table, ns, ew].map(|own| (own + 1).to_string()));
    let mut lines = vec![format!("Round {number}")];
    lines.extend(columns([">Table", ">NS", ">EW"], rows));
    lines.extend(round.sits_out.map(|pair| format!("Pair {} sits out.", pair + 1)));
    lines.push(String::new());
    lines
}
