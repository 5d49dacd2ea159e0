//! What a command is, and finding one by its name.

use anyhow::{Result, bail};

use super::context::Context;
use crate::message::Effect;

pub(super) type Outcome = Result<Vec<Effect>>;
/// A heading in the help, and its commands.
pub(super) type Group = (&'static str, &'static [Command]);

pub(super) struct Command {
    /// Its name first, and then any others.
    pub(super) names: &'static [&'static str],
    /// What may follow. The words in capitals are those that Tab completes.
    pub(super) arguments: &'static str,
    pub(super) help: &'static str,
    pub(super) run: fn(&Context, &str) -> Outcome,
}

/// Commands that give way where they start like another, so that a released abbreviation keeps its meaning.
const GIVING_WAY: [&str; 7] =
    ["ASK", "BLOCK", "DECLARE", "DIRECTOR", "PARTNER", "REPORT", "STANDINGS"];

pub(super) fn all(groups: &'static [Group]) -> impl Iterator<Item = &'static Command> {
    groups.iter().flat_map(|(_, commands)| commands.iter())
}

/// The command of this name, or the only one that starts so.
pub(super) fn find(groups: &'static [Group], name: &str) -> Result<&'static Command> {
    let name = name.to_ascii_uppercase();
    if let Some(exact) = all(groups).find(|command| command.names.contains(&name.as_str())) {
        return Ok(exact);
    }
    let mut fitting: Vec<_> =
        all(groups).filter(|command| command.names[0].starts_with(&name)).collect();
    let keeps_start = |command: &&Command| !GIVING_WAY.contains(&command.names[0]);
    if fitting.iter().copied().filter(keeps_start).count() == 1 {
        fitting.retain(keeps_start);
    }
    match fitting[..] {
        [only] => Ok(only),
        [_, _, ..] if !name.is_empty() => {
            let names: Vec<_> =
                fitting.iter().map(|command| format!("/{}", command.names[0])).collect();
            bail!("/{name} could be {}", names.join(", "))
        }
        _ => bail!("there is no command /{name}; /HELP lists them"),
    }
}

/// The arguments are not as the command's help has them.
#[derive(Debug)]
pub(super) struct Usage;

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("wrong arguments")
    }
}

impl std::error::Error for Usage {}
