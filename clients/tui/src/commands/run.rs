//! Running a command line, and completing one.

use anyhow::anyhow;

use super::command::{Outcome, Usage, all, find};
use super::context::Context;
use super::help;
use super::list::GROUPS;
use crate::message::{Effect, InputMessage, news, now};
use crate::words;

/// Runs a line, given without its `/`.
pub(crate) fn run(cx: &Context, line: &str) -> Outcome {
    let (name, arguments) = words::split(line);
    let command = find(&GROUPS, name)?;
    (command.run)(cx, arguments).map_err(|cause| match cause.is::<Usage>() {
        true => anyhow!("type it as /{} {}", command.names[0], command.arguments),
        false => cause,
    })
}

/// Completes the last word of the line as far as it can, and lists the choices if there are several.
pub(crate) fn complete(cx: &Context, line: &str) -> Vec<Effect> {
    let (start, mut choices): (usize, Vec<String>) = match line.rfind(' ') {
        None => (1, all(&GROUPS).map(|command| command.names[0].to_owned()).collect()),
        Some(space) => (space + 1, arguments(cx, words::split(&line[1..]).0)),
    };
    let typed = line[start..].to_lowercase();
    choices.retain(|choice| choice.to_lowercase().starts_with(&typed));
    choices.sort();
    choices.dedup();
    let Some(first) = choices.first() else { return Vec::new() };
    let is_shared = |(index, c): &(usize, char)| {
        choices.iter().all(|choice| {
            choice.chars().nth(*index).is_some_and(|other| other.eq_ignore_ascii_case(c))
        })
    };
    let shared: String = first.chars().enumerate().take_while(is_shared).map(|(_, c)| c).collect();
    let space = if choices.len() == 1 { " " } else { "" };
    let completed = now(InputMessage::SetLine(format!("{}{shared}{space}", &line[..start])));
    [completed].into_iter().chain((choices.len() > 1).then(|| news(choices.join(" ")))).collect()
}

fn arguments(cx: &Context, command: &str) -> Vec<String> {
    let Ok(command) = find(&GROUPS, command) else { return Vec::new() };
    let parts = command.arguments.split(['[', ']', '|', ' ']);
    let mut choices: Vec<String> =
        parts.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned).collect();
    if command.arguments.contains("name") {
        let here = cx.tables.session().into_iter().flat_map(|session| &session.table().room.people);
        choices.extend(here.map(|person| person.name.clone()));
        choices.extend(cx.lobby.tables().into_iter().map(|table| table.host));
        if let Ok(view) = cx.people.view() {
            choices.extend(view.people.iter().map(|person| person.name.clone()));
            choices.extend(view.contacts.iter().map(|contact| contact.name.clone()));
        }
    }
    if command.arguments.contains("topic") {
        choices.extend(
            help::topics().chain(all(&GROUPS).map(|command| command.names[0])).map(str::to_owned),
        );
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
            assert!(find(&GROUPS, name).unwrap().names.contains(&name), "/{name}");
        }
        let guide = include_str!("../../../../docs/playing.md");
        for command in all(&GROUPS) {
            assert!(
                command.help.len() > 10 && command.help.ends_with('.'),
                "/{} lacks help",
                command.names[0]
            );
            for name in command.names.iter().filter(|name| name.len() > 1) {
                assert!(
                    help::on(&GROUPS, name).unwrap().join(" ").contains(command.help),
                    "/HELP {name}"
                );
                let has_row = |row: &str| {
                    row.starts_with("| `/")
                        && [' ', '`'].iter().any(|end| row.contains(&format!("`/{name}{end}")))
                };
                assert!(guide.lines().any(has_row), "/{name} has no row in docs/playing.md");
            }
        }
    }

    #[test]
    fn every_released_abbreviation_keeps_its_meaning() {
        let released = "ALERT ASSIGN AUTOPASS BELL CC CCDEF CLAIM CLOCK CLS CONNECT DEFAULT \
            DISCONNECT DUP EAST EMAIL FORMAL FULLNAME HELP INVITE JOIN LEAVE LHO LOAD LOG LOGIN \
            LOGOUT NAME NO NORTH OBS OPP PAUSE PERISH PING PLAYERS PRACTICE PRIVATE PROMPT PUBLISH \
            QUIT READY REPLAY RESERVE RESET RESULTS REVIEW RHO ROBOT SAVE SCORE SCOREBOARD SEAT \
            SERVE SETCC SKIP SOLO SOUTH SPEC START TABLES TRAVELLER UNDO WAKEUP WEST WHO WHOIS YES \
            ZLOG";
        for name in released.split(' ') {
            for start in (1..=name.len()).map(|length| &name[..length]) {
                if released.split(' ').filter(|other| other.starts_with(start)).count() == 1 {
                    assert_eq!(find(&GROUPS, start).unwrap().names[0], name);
                }
            }
        }
    }

    #[test]
    fn a_start_that_is_unique_will_do() {
        assert_eq!(find(&GROUPS, "scoreb").unwrap().names, ["SCOREBOARD"]);
        assert_eq!(find(&GROUPS, "score").unwrap().names, ["SCORE"]);
        assert_eq!(
            find(&GROUPS, "sco").err().unwrap().to_string(),
            "/SCO could be /SCOREBOARD, /SCORE"
        );
    }
}
