//! The command line of 1992, whose `-pn` and bare positions no parser library reads.

use gps_bridge::Seat;
use gps_proto::v1::Game;
use gps_table::bridge::Scoring;

/// The options, as help lists them.
pub const FLAGS: &str = "  -pn -pe -ps -pw   The seat to take
  -n NAME           The name to go by
  -s SERVER         Connect to the table at this host, or with `me` host one
  -p PORT           That table's port [default: 1729]
  -d -i -m -R       Score a table that you host by duplicate, IMPs, matchpoints or rubber
  -b FILE, -r FILE  Host a table on a file's boards; with -r, each result is saved back in it
  -L FILE           Log each hand, readably; +FILE keeps what the file holds
  -z# [FILE]        Log each hand as a line of LIN [default: okb_#_rec, where # is a number]
  -G                Do not contact the service
  --plain           Use no suit symbols or lines, only ASCII (NO_COLOR turns off colour)";

/// What the command line says. It wins over the settings files.
#[derive(Debug, Default, PartialEq)]
pub struct Options {
    pub(crate) seat: Option<Seat>,
    pub(crate) name: Option<String>,
    pub(crate) server: Option<String>,
    pub(crate) port: Option<u16>,
    pub(crate) scoring: Option<Scoring>,
    pub(crate) load: Option<(String, bool)>,
    pub(crate) log: Option<String>,
    pub(crate) zlog: Option<String>,
    pub(crate) solo: Option<Game>,
    pub(crate) offline: bool,
    pub(crate) plain: bool,
    pub(crate) url: Option<String>,
}

impl Options {
    /// `None` if the arguments are not for the full-screen client, and an error if they are wrong.
    pub fn parse(arguments: &[String]) -> Option<Result<Self, String>> {
        let rest = match arguments {
            [flag, _, rest @ ..] if flag == "--url" => rest,
            [flag, rest @ ..] if flag.starts_with("--url=") => rest,
            all => all,
        };
        let is_ours = rest.first().is_none_or(|first| {
            let is_short = first.starts_with('-') && !first.starts_with("--");
            is_short && !matches!(&**first, "-h" | "-V")
                || first == "--plain"
                || first == "play"
                || first.parse::<Seat>().is_ok()
        });
        is_ours.then(|| Self::read(arguments))
    }

    fn read(arguments: &[String]) -> Result<Self, String> {
        let mut options = Self::default();
        let (mut arguments, mut position) = (arguments.iter().peekable(), 0);
        while let Some(argument) = arguments.next() {
            let mut value =
                || arguments.next().cloned().ok_or_else(|| format!("{argument} needs a value"));
            match argument.as_str() {
                "--plain" => options.plain = true,
                "--url" => options.url = Some(value()?),
                "-n" => options.name = Some(value()?),
                "-s" => options.server = Some(value()?),
                "-p" => options.port = Some(port(&value()?)?),
                "-b" | "-r" => options.load = Some((value()?, argument == "-r")),
                "-L" => options.log = Some(value()?),
                flag if flag.starts_with("-z") && flag[2..].bytes().all(|b| b.is_ascii_digit()) => {
                    let named = arguments.next_if(|name| !name.starts_with('-')).cloned();
                    let number = if flag == "-z" { "1" } else { &flag[2..] };
                    options.zlog = named.or_else(|| Some(format!("okb_{number}_rec")));
                }
                "-pn" | "-pe" | "-ps" | "-pw" => options.seat = argument[2..].parse().ok(),
                url if url.starts_with("--url=") => options.url = Some(url[6..].to_owned()),
                flags if flags.starts_with('-') => options.set_flags(flags)?,
                "play" if position == 0 && options.solo.is_none() => {
                    options.solo = Some(Game::Bridge)
                }
                word if options.solo.is_some() => options.solo = Some(game(word)?),
                word => {
                    match position {
                        0 => {
                            options.seat =
                                Some(word.parse::<Seat>().map_err(|cause| cause.to_string())?)
                        }
                        1 => options.name = Some(word.to_owned()),
                        2 => options.server = Some(word.to_owned()),
                        _ => return Err(format!("{word:?} is one argument too many")),
                    }
                    position += 1;
                }
            }
        }
        if options.load.is_some()
            && options.server.as_ref().is_some_and(|s| !s.eq_ignore_ascii_case("me"))
        {
            return Err(
                "only a table's host can load a file, so name no server but `me`".to_owned()
            );
        }
        options.name.as_deref().map(gps_proto::check_name).transpose()?;
        Ok(options)
    }

    fn set_flags(&mut self, flags: &str) -> Result<(), String> {
        for flag in flags[1..].chars() {
            match flag {
                'd' => self.scoring = Some(Scoring::Duplicate),
                'i' => self.scoring = Some(Scoring::Imp),
                'm' => self.scoring = Some(Scoring::Mp),
                'R' => self.scoring = Some(Scoring::Rubber),
                'G' => self.offline = true,
                'b' | 'r' | 'L' | 'z' => {
                    return Err(format!("-{flag} must stand alone, with its file after it"));
                }
                _ => return Err(format!("there is no option {flags}")),
            }
        }
        Ok(())
    }
}

pub(crate) fn game(text: &str) -> Result<Game, String> {
    Game::named(text).ok_or_else(|| format!("{text:?} is not a game: bridge, Yahtzee or Set"))
}

pub(crate) fn port(text: &str) -> Result<u16, String> {
    text.parse().map_err(|_| format!("{text:?} is not a port, which is a number up to 65535"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Option<Result<Options, String>> {
        Options::parse(&line.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn positions_and_flags_say_the_same() {
        let options = parse("e Bob me -p 4000 -Gi").unwrap().unwrap();
        assert_eq!(parse("-i -s me -pe -G -n Bob -p 4000").unwrap().unwrap(), options);
        let read = (options.seat, options.port, options.scoring, options.offline);
        assert_eq!(read, (Some(Seat::East), Some(4000), Some(Scoring::Imp), true));
    }

    #[test]
    fn a_compact_log_is_named_by_its_number_unless_a_file_follows() {
        let zlog = |line| parse(line).unwrap().unwrap().zlog.unwrap();
        assert_eq!([zlog("-z3 -G"), zlog("-z3 mine.lin")], ["okb_3_rec", "mine.lin"]);
    }

    #[test]
    fn commands_are_left_alone_and_mistakes_are_named() {
        for line in ["whois n", "--url club tables", "--json tables", "-h", "--version"] {
            assert_eq!(parse(line), None, "{line}");
        }
        for (line, cause) in
            [("-x", "no option"), ("-p many", "not a port"), ("n a! me", "name"), ("-n", "value")]
        {
            assert!(parse(line).unwrap().unwrap_err().contains(cause), "{line}");
        }
    }
}
