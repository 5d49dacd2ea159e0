//! Writing PBN in export format.

mod moves;
mod ranking;
mod table;
mod teams;
mod traveller;

use std::fmt::{self, Display, Formatter, Write};

use gps_bridge::{Method, Seat};

use self::teams::MatchIds;
use crate::roster::Roster;
use crate::text::tidy;
use crate::{Bidding, Kind, Record};

const HEADER: &str = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8";

/// The standard allows 255 characters with the line end. Some programs count bytes.
const LINE_BYTES: usize = 253;

/// A whole file, with CRLF line ends.
pub(crate) struct Export<'a>(pub(crate) &'a [Record], pub(crate) &'a Roster);

impl Export<'_> {
    /// The line that names us. Under our header without it, plain `Butler` is taken to trim.
    pub(crate) const CREATOR: &'static str = "%Creator: Global Player Service";
}

impl Display for Export<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(records, roster) = *self;
        let mut f = Crlf(f);
        writeln!(f, "{HEADER}\n{}", Self::CREATOR)?;
        let Some(first) = records.first().or(roster.heading.as_deref()) else { return Ok(()) };
        let club = roster.club.clone().unwrap_or_default();
        let competition = roster.kind.map_or("", |kind| match kind {
            Kind::Pairs => "",
            Kind::Individual => "Individuals",
            Kind::Teams => "Teams",
        });
        let team_scoring = or(roster.teams.scoring, "");
        let whole_event = [
            ("Club", club.name.as_str()),
            ("ClubId", &club.number),
            ("Competition", competition),
            ("TeamScoring", &team_scoring),
            ("Winners", roster.two_winners.map_or("", |two| if two { "2" } else { "1" })),
        ];
        let matches = MatchIds::new(&roster.teams);
        if !roster.teams.is_empty() {
            // A game has one table of each name, so the teams and matches need a game to themselves.
            let mut heading = Record::default();
            heading.take_heading(first);
            identification(&mut f, &heading, &whole_event)?;
            teams::write(&mut f, &roster.teams, &matches)?;
            if records.is_empty() && roster.entries.is_empty() {
                return Ok(());
            }
            writeln!(f)?;
        }
        game(&mut f, first, &whole_event, &matches)?;
        ranking::write(&mut f, roster, first)?;
        sequel(&mut f, records.get(1..).unwrap_or_default(), &matches)
    }
}

struct Crlf<W>(W);

impl<W: Write> Write for Crlf<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.split_inclusive('\n').try_for_each(|part| match part.strip_suffix('\n') {
            Some(line) => write!(self.0, "{line}\r\n"),
            None => self.0.write_str(part),
        })
    }
}

/// Games that follow others in a file. Their lines end with `\n`, to be made like the file's.
pub(crate) struct Sequel<'a>(pub(crate) &'a [Record]);

impl Display for Sequel<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        sequel(f, self.0, &MatchIds::default())
    }
}

fn sequel(f: &mut dyn Write, records: &[Record], matches: &MatchIds) -> fmt::Result {
    records.iter().try_for_each(|record| {
        writeln!(f)?;
        game(f, record, &[], matches)
    })
}

fn game(
    f: &mut dyn Write,
    record: &Record,
    more: &[(&str, &str)],
    matches: &MatchIds,
) -> fmt::Result {
    identification(f, record, more)?;
    moves::auction(f, record)?;
    moves::play(f, record)?;
    traveller::write(f, record, matches)
}

fn string(text: &str) -> String {
    // At the very start, a # would repeat an earlier game's value.
    let guard = if text.trim_start().starts_with('#') { " " } else { "" };
    format!("\"{guard}{}\"", tidy(text).replace('\\', r"\\").replace('"', "\\\""))
}

fn tag(f: &mut dyn Write, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} {}]", string(value))
}

fn or(value: Option<impl Display>, unknown: &str) -> String {
    value.map_or_else(|| unknown.to_owned(), |value| value.to_string())
}

/// The fifteen tags that every game has, in their fixed order, and then the others by name.
fn identification(f: &mut dyn Write, record: &Record, more: &[(&str, &str)]) -> fmt::Result {
    tag(f, "Event", &record.title)?;
    tag(f, "Site", record.tag("Site").unwrap_or(""))?;
    tag(f, "Date", &or(record.date, "????.??.??").replace('-', "."))?;
    let is_board = record.deal.is_some() || !record.is_unplayed();
    // Programs that read deals take a missing Board better than an unknown one.
    if record.number.is_some() || !is_board {
        tag(f, "Board", &or(record.number, ""))?;
    }
    for seat in [Seat::West, Seat::North, Seat::East, Seat::South] {
        tag(f, seat.name(), record.players[seat].as_deref().unwrap_or(""))?;
    }
    tag(f, "Dealer", &or(record.dealer, ""))?;
    tag(f, "Vulnerable", &or(record.vulnerability, ""))?;
    let first = record.terms().0;
    let hands = [0, 1, 2, 3].map(|turn| or(record.deal.map(|d| d.hand(first.after(turn))), "-"));
    writeln!(f, "[Deal \"{first}:{}\"]", hands.join(" "))?;
    let scoring = record.scoring.map_or("", |method| match method {
        Method::Matchpoints => "MP",
        Method::Butler => "IMP;Butler-2",
        Method::UntrimmedButler => "IMP;Butler",
        _ => "IMP",
    });
    tag(f, "Scoring", scoring)?;
    let unknown = if record.bidding == Some(Bidding::PassedOut) { "" } else { "?" };
    tag(f, "Declarer", &or(record.contract().map(|(_, declarer)| declarer), unknown))?;
    tag(f, "Contract", &or(record.bidding, "?"))?;
    let caret = if moves::contradicts_result(record) { "^" } else { "" };
    tag(f, "Result", &format!("{caret}{}", or(record.tricks, unknown)))?;

    let (score, ruling) = (score(record), or(record.ruling.as_ref(), ""));
    let mut others: Vec<(&str, &str)> =
        record.carried.iter().map(|(name, value)| (*name, value.as_str())).collect();
    others.extend([("Ruling", ruling.as_str()), ("Score", &score), ("Session", &record.session)]);
    others.extend(more);
    others.retain(|&(name, value)| name != "Site" && !value.is_empty());
    others.sort_by_key(|&(name, _)| name);
    others.dedup_by_key(|&mut (name, _)| name);
    others.into_iter().try_for_each(|(name, value)| tag(f, name, value))
}

fn score(record: &Record) -> String {
    let Some(score) = record.score else {
        // Without it the contract would be scored.
        return or(record.outcome().map(|_| "NP"), "");
    };
    match traveller::nearest_scores(score, record.ruling.as_deref()).0 {
        [Some(ns), Some(ew)] => format!("NS {ns} EW {ew}"),
        [ns, _] => format!("NS {}", or(ns, "")),
    }
}

/// Words on one line, or on as many as they need.
fn line(f: &mut dyn Write, words: impl IntoIterator<Item = String>) -> fmt::Result {
    let mut used = 0;
    for word in words {
        if used > 0 {
            let fits = used + 1 + word.len() <= LINE_BYTES;
            f.write_char(if fits { ' ' } else { '\n' })?;
            used = if fits { used + 1 } else { 0 };
        }
        f.write_str(&word)?;
        used += word.len();
    }
    writeln!(f)
}
