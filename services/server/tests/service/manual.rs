//! The manual's links lead somewhere, and its commands and flags exist.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use gps_testing::{ROOT, Run, program};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
struct Page {
    /// As GitHub makes them from the headings.
    anchors: Vec<String>,
    links: Vec<String>,
    /// Each piece of code in a sentence, and each line of a block.
    code: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (text, mut page) = (fs::read_to_string(path).unwrap(), Self::default());
        let (mut words, mut is_block) = (String::new(), false);
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => {
                    words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                    page.anchors.push(words.to_lowercase().replace(' ', "-"));
                }
                Event::Start(Tag::CodeBlock(_)) => is_block = true,
                Event::End(TagEnd::CodeBlock) => is_block = false,
                Event::Text(text) if is_block => page.code.extend(text.lines().map(String::from)),
                Event::Text(text) => words += &text,
                Event::Code(code) => {
                    words += &code;
                    page.code.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }
}

fn pages() -> impl Iterator<Item = (PathBuf, Page)> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|file| file.unwrap().path());
    let paths = docs.chain([Path::new(ROOT).join("README.md")]);
    paths.filter(|path| path.extension().is_some_and(|end| end == "md")).map(|path| {
        let page = Page::read(&path);
        (path, page)
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut broken, mut count) = (Vec::new(), 0);
    for (path, page) in pages() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || Page::read(&target).anchors.iter().any(|one| one == anchor);
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "of {count} links:\n{}", broken.join("\n"));
}

/// What each command's `--help` has said.
#[derive(Default)]
struct Help(HashMap<Vec<String>, String>);

impl Help {
    fn of(&mut self, command: &[String]) -> &str {
        self.0.entry(command.to_vec()).or_insert_with(|| {
            Run::of(program(&command[0]).args(&command[1..]).arg("--help"), &[]).ok()
        })
    }

    /// The first word of a command line that is no command or flag there, and can be no value.
    fn unknown<'a>(&mut self, words: &[&'a str]) -> Option<&'a str> {
        let (mut command, mut may_be_value) = (vec![words[0].to_owned()], false);
        for word in
            words[1..].iter().filter_map(|word| word.trim_matches(['[', ']']).split('|').next())
        {
            let help = self.of(&command);
            let part =
                |heading| help.split("\n\n").find(|part| part.starts_with(heading)).unwrap_or("");
            let has = |text: &str, word| {
                text.split([' ', ',', '=', '[', ']', '|', '\n']).any(|one| one == word)
            };
            let (usage, commands) = (part("Usage:"), part("Commands:"));
            let is_name = word.starts_with(char::is_lowercase) && !may_be_value;
            // `gps club` takes an argument before its command.
            let lacks_argument = usage.contains("> [COMMAND]") && command.last()? != "ID";
            match word {
                // A seat starts the full-screen client, as it did in OKbridge.
                "n" | "e" | "s" | "w" if command == ["gps"] => break,
                "help" => break,
                _ if word.starts_with("--") && !has(help, word.split('=').next()?) => {
                    return Some(word);
                }
                _ if lacks_argument => command.push("ID".to_owned()),
                _ if commands.contains(&format!("\n  {word} ")) => command.push(word.to_owned()),
                _ if is_name
                    && !has(usage, word)
                    && (part("Arguments:").is_empty() || command.last()? == "ID") =>
                {
                    return Some(word);
                }
                _ => {}
            }
            may_be_value = word.starts_with('-') && word.len() > 1;
        }
        None
    }
}

#[test]
fn every_command_and_flag_is_one_that_the_program_has() {
    let (mut help, mut unknown, mut count) = (Help::default(), Vec::new(), 0);
    for (path, page) in pages() {
        for line in &page.code {
            // What stands in quotes is a value, and a comment or a redirection ends the command.
            let bare = Vec::from_iter(line.split(['"', '\'']).step_by(2)).join("TEXT");
            let words = bare.split_whitespace().take_while(|word| !word.starts_with('#'));
            let words = Vec::from_iter(words);
            for part in words.split(|word| word.starts_with(['|', '&', '>', '<', ';'])) {
                if part.first().is_some_and(|name| ["gps", "gps-server", "yzl"].contains(name)) {
                    let word = help.unknown(part);
                    unknown
                        .extend(word.map(|word| format!("{}: {word} in {line}", path.display())));
                    count += 1;
                }
            }
        }
    }
    assert!(count > 100 && unknown.is_empty(), "of {count} commands:\n{}", unknown.join("\n"));
    for line in ["gps admin banish ann", "gps club ID enrol ann", "gps-server serve --lisen :1"] {
        assert!(help.unknown(&Vec::from_iter(line.split(' '))).is_some(), "{line}");
    }
}
