//! Reading the command line, and what is said when it is wrong.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use gps_proto::v1::Game;

use crate::options::Options;

/// The options. If help is wanted or they are wrong, the program says so and ends.
pub(crate) fn parse() -> Options {
    let mut arguments = Vec::from_iter(std::env::args_os());
    if arguments.get(1).is_some_and(|first| first == "help") {
        // `gps help tally --csv` and `gps help play set` ask about `tally` and `play`.
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let is_play = arguments.get(2).is_some_and(|command| command == "play");
        let flag = arguments.iter().skip(1).position(is_flag).map_or(usize::MAX, |at| at + 1);
        arguments.truncate(if is_play { 3 } else { flag });
    }
    Options::try_parse_from(arguments).unwrap_or_else(|mut error| {
        if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
            && let Some(tip) = tip(word)
        {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    })
}

/// What someone may have meant who gave this word as a command.
fn tip(word: &str) -> Option<String> {
    if Game::named(word).is_some() && Options::command().find_subcommand(word).is_none() {
        Some(format!("that is a game; `gps play {word}` starts it"))
    } else if Path::new(word).is_file() {
        Some("that is a file; put a command before it, such as `tally` or `replay`".to_owned())
    } else if word.starts_with('/') {
        Some("the full-screen client has its own commands, which /HELP lists there".to_owned())
    } else {
        None
    }
}

/// Prints the help of the full-screen client.
pub(crate) fn of_play() -> ExitCode {
    let help = Options::command().try_get_matches_from(["gps", "help", "play"]);
    help.expect_err("help comes as an error").exit()
}

/// Reports a wrong argument of the full-screen client.
pub(crate) fn refuse_play(cause: &str) -> ExitCode {
    gps_console::complain(format_args!("gps: {cause}; `gps help play` lists the options"));
    ExitCode::from(2)
}
