//! The commands that start with `/`. `list` has each with its help, and the other files the work.

mod help;
mod list;
mod own;
mod service;
mod table;

use anyhow::{Result, anyhow, bail};

use self::list::GROUPS;
use crate::app::App;
use crate::words;

struct Command {
    /// Its name first, and then any others.
    names: &'static [&'static str],
    /// What may follow. The words in capitals are those that Tab completes.
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut App, &str) -> Result<()>,
}

fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

/// The command of this name, or the only one that starts so.
fn find(name: &str) -> Result<&'static Command> {
    let name = name.to_ascii_uppercase();
    if let Some(exact) = all().find(|command| command.names.contains(&name.as_str())) {
        return Ok(exact);
    }
    let fitting: Vec<_> = all().filter(|command| command.names[0].starts_with(&name)).collect();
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

/// Runs a line, given without its `/`.
pub(crate) fn run(app: &mut App, line: &str) -> Result<()> {
    let (name, arguments) = words::split(line);
    let command = find(name)?;
    (command.run)(app, arguments).map_err(|cause| match cause.is::<Usage>() {
        true => anyhow!("type it as /{} {}", command.names[0], command.arguments),
        false => cause,
    })
}

/// The arguments are not as the command's help has them.
#[derive(Debug)]
struct Usage;

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("wrong arguments")
    }
}

impl std::error::Error for Usage {}

/// Completes the last word of the line as far as it can, and lists the choices if there are several.
pub(crate) fn complete(app: &mut App) {
    let line = app.line.text().to_owned();
    let (start, mut choices): (usize, Vec<String>) = match line.rfind(' ') {
        None => (1, all().map(|command| command.names[0].to_owned()).collect()),
        Some(space) => (space + 1, arguments(app, words::split(&line[1..]).0)),
    };
    let typed = line[start..].to_lowercase();
    choices.retain(|choice| choice.to_lowercase().starts_with(&typed));
    choices.sort();
    choices.dedup();
    let Some(first) = choices.first() else { return };
    let is_shared = |(place, c): &(usize, char)| {
        choices.iter().all(|choice| {
            choice.chars().nth(*place).is_some_and(|other| other.eq_ignore_ascii_case(c))
        })
    };
    let shared: String = first.chars().enumerate().take_while(is_shared).map(|(_, c)| c).collect();
    app.line.set(&format!(
        "{}{shared}{}",
        &line[..start],
        if choices.len() == 1 { " " } else { "" }
    ));
    if choices.len() > 1 {
        app.talk.news(choices.join(" "));
    }
}

fn arguments(app: &App, command: &str) -> Vec<String> {
    let Ok(command) = find(command) else { return Vec::new() };
    let parts = command.arguments.split(['[', ']', '|', ' ']);
    let mut choices: Vec<String> =
        parts.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned).collect();
    if command.arguments.contains("name") {
        let here = app.sitting.iter().flat_map(|sitting| &sitting.table.room.people);
        choices.extend(here.map(|person| person.name.clone()));
        choices.extend(app.lobby.tables().into_iter().map(|table| table.host));
    }
    if command.arguments.contains("topic") {
        choices
            .extend(help::topics().chain(all().map(|command| command.names[0])).map(str::to_owned));
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Those of the OKbridge manual.
    const OF_1992: &str = "ALERT AUTOPASS BELL CC CCDEF CLAIM CLS DEFAULT EMAIL FULLNAME HELP LHB LHO NAME OPP \
        PAUSE PING PRACTICE PROMPT QUIT REVEAL REVIEW RHB RHO SEAT EAST NORTH OBS OBSERVER SOUTH WEST SETCC SPEC \
        WAKEUP WHO WHOIS ASSIGN DISCONNECT FORMAL RESET SCORE SKIP TABLES JOIN SERVE DUP RESULTS SCOREBOARD \
        PLAYERS CONNECT PERISH PUBLISH LOG ZLOG LOAD SAVE REPLAY";

    #[test]
    fn every_command_of_the_manual_exists_and_every_command_has_help_and_a_row_in_the_guide() {
        for name in OF_1992.split_whitespace() {
            assert!(find(name).unwrap().names.contains(&name), "/{name}");
        }
        let guide = include_str!("../../../../docs/playing.md");
        for command in all() {
            assert!(
                command.help.len() > 10 && command.help.ends_with('.'),
                "/{} lacks help",
                command.names[0]
            );
            for name in command.names.iter().filter(|name| name.len() > 1) {
                assert!(help::on(name).unwrap().join(" ").contains(command.help), "/HELP {name}");
                let has_row = |row: &str| {
                    row.starts_with("| `/")
                        && [' ', '`'].iter().any(|end| row.contains(&format!("`/{name}{end}")))
                };
                assert!(guide.lines().any(has_row), "/{name} has no row in docs/playing.md");
            }
        }
    }

    #[test]
    fn a_start_that_is_unique_will_do() {
        assert_eq!(find("scoreb").unwrap().names, ["SCOREBOARD"]);
        assert_eq!(find("score").unwrap().names, ["SCORE"]);
        assert_eq!(find("sco").err().unwrap().to_string(), "/SCO could be /SCOREBOARD, /SCORE");
    }
}
