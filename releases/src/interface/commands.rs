//! Commands, flags, their values and their variables, from what the programs' help says.

use gps_testing::{Run, Terminal, program};

/// The facts of a command, such as `["gps", "admin"]`, and of all the commands under it.
pub(super) fn describe(command: &[&str]) -> Vec<String> {
    let help = Run::of(program(command[0]).args(&command[1..]).arg("--help"), &[]).ok();
    let name = format!("command {}", command.join(" "));
    let (mut facts, mut arguments) = (vec![name.clone()], 0);
    for (heading, entry) in entries(&help) {
        let term = entry.split("  ").next().unwrap();
        let subjects = match heading {
            "Commands:" if term == "help" => continue,
            "Commands:" => {
                facts.extend(describe(&[command, &[term]].concat()));
                continue;
            }
            "Arguments:" => {
                arguments += 1;
                vec![format!("{name}: argument {arguments}")]
            }
            _ if term.starts_with('-') => {
                let flags = term.split([' ', ',', '[', '=']).filter(|word| word.starts_with('-'));
                flags.map(|flag| format!("{name}: {flag}")).collect()
            }
            _ => continue,
        };
        for subject in subjects {
            facts.extend(traits(term, &entry).iter().map(|fact| format!("{subject} {fact}")));
        }
    }
    facts
}

/// What holds of one argument or flag.
fn traits(term: &str, entry: &str) -> Vec<String> {
    let entry = Vec::from_iter(entry.split_whitespace()).join(" ");
    let note = |label| Some(entry.split_once(label)?.1.split_once(']')?.0);
    let form = match term.contains('<') || term.contains('[') {
        true if term.starts_with('[') || term.contains("[=") => "may have a value",
        true => "takes a value",
        false => "stands alone",
    };
    let mut traits = vec![form.to_owned()];
    // An argument that may be left out can also be given.
    traits.extend((form == "may have a value").then(|| "takes a value".to_owned()));
    traits.extend(term.ends_with("...").then(|| "takes many".to_owned()));
    traits.extend(note("[env: ").map(|variable| format!("is also {variable}")));
    let values = note("[possible values: ").into_iter().flat_map(|values| values.split(", "));
    traits.extend(values.map(|value| format!("may be {value}")));
    traits
}

/// Each indented entry of a help text as one line, with the heading above it.
fn entries(help: &str) -> Vec<(&str, String)> {
    let (mut entries, mut heading) = (Vec::<(&str, String)>::new(), "");
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        match (line.len() - line.trim_start().len(), entries.last_mut()) {
            (0, _) => heading = line,
            (7.., Some((_, entry))) => *entry += &format!("  {}", line.trim()),
            _ => entries.push((heading, line.trim().to_owned())),
        }
    }
    entries
}

/// The commands of the full-screen client, which `/HELP ALL` lists.
pub(super) fn of_the_client() -> Vec<String> {
    let home = Terminal::new("");
    let screen = home.tall_screen(600, &["-G", "-n", "ann"], &[]);
    screen.expect("/HELP").enter("/HELP ALL");
    // The last group of the list, which is drawn from the top down.
    let help = screen.expect("/PROMPT [").text();
    let entries = help.lines().map(|line| line.trim_start_matches(['│', ' ']));
    let names = entries.flat_map(|entry| entry.split(' ').take_while(|word| word.starts_with('/')));
    let names = names.map(|name| name.trim_end_matches([',', '.', '│']));
    names.map(|name| format!("client {name}")).collect()
}
