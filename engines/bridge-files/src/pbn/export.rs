//! Writing PBN in export format.

use std::fmt::{self, Display, Formatter};

use gps_bridge::{BySeat, Method, Outcome, Score, Seat, Side};

use crate::roster::{Entry, Roster, names_cell};
use crate::row::Row;
use crate::text::tidy;
use crate::{Bidding, Record};

pub(crate) struct Export<'a>(pub(crate) &'a [Record], pub(crate) &'a Roster);

impl Display for Export<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(records, roster) = self;
        f.write_str("% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n")?;
        let Some((first, later)) = records.split_first() else { return Ok(()) };
        identification(f, first)?;
        if let Some(two) = roster.two_winners {
            tag(f, "Winners", if two { "2" } else { "1" })?;
        }
        sections(f, first)?;
        total_score_table(f, &roster.entries)?;
        Sequel(later).fmt(f)
    }
}

/// Games that follow others in a file.
pub(crate) struct Sequel<'a>(pub(crate) &'a [Record]);

impl Display for Sequel<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|record| {
            writeln!(f)?;
            identification(f, record)?;
            sections(f, record)
        })
    }
}

fn sections(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    auction(f, record)?;
    play(f, record)?;
    score_table(f, &record.traveller)
}

fn string(text: &str) -> String {
    // At the very start, a # would repeat an earlier game's value.
    let guard = if text.trim_start().starts_with('#') { " " } else { "" };
    format!("\"{guard}{}\"", tidy(text).replace('\\', r"\\").replace('"', "\\\""))
}

fn tag(f: &mut Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} {}]", string(value))
}

fn or(value: Option<impl Display>, unknown: &str) -> String {
    value.map_or_else(|| unknown.to_owned(), |value| value.to_string())
}

/// The fifteen tags that every game has, in their fixed order, and then the others by name.
fn identification(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let site = record.carried.iter().find(|(name, _)| *name == "Site");
    tag(f, "Event", &record.title)?;
    tag(f, "Site", site.map_or("", |(_, site)| site))?;
    tag(f, "Date", &or(record.date, "????.??.??").replace('-', "."))?;
    // Other programs take a missing Board better than an unknown one.
    if let Some(number) = record.number {
        writeln!(f, "[Board \"{number}\"]")?;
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
        Method::Butler => "IMP;Butler",
        _ => "IMP",
    });
    tag(f, "Scoring", scoring)?;
    let unknown = if record.bidding == Some(Bidding::PassedOut) { "" } else { "?" };
    tag(f, "Declarer", &or(record.contract().map(|(_, declarer)| declarer), unknown))?;
    tag(f, "Contract", &or(record.bidding, "?"))?;
    tag(f, "Result", &or(record.tricks, unknown))?;

    let score = match record.score {
        Some(score) => Some(match (score.real(), score.awards()) {
            (None, Some(awards)) => format!("NS {} EW {}", awards.0[0], awards.0[1]),
            (score, _) => format!("NS {}", or(score, "")),
        }),
        // Without it the contract would be scored.
        None => record.outcome().map(|_| "NP".to_owned()),
    };
    let mut others: Vec<(&str, &str)> =
        record.carried.iter().map(|(name, value)| (*name, value.as_str())).collect();
    others.extend([("Score", score.as_deref().unwrap_or("")), ("Session", &record.session)]);
    others.retain(|&(name, value)| name != "Site" && !value.is_empty());
    others.sort_unstable();
    others.into_iter().try_for_each(|(name, value)| tag(f, name, value))
}

fn auction(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    if record.calls.is_empty() {
        return Ok(());
    }
    writeln!(f, "[Auction \"{}\"]", record.terms().0)?;
    let mut notes: Vec<&str> = Vec::new();
    for (place, call) in record.calls.iter().enumerate() {
        write!(f, "{call}")?;
        for explanation in record.explanations(place) {
            let known = notes.iter().position(|&note| note == explanation);
            write!(f, " ={}=", known.unwrap_or(notes.len()) + 1)?;
            notes.extend(known.is_none().then_some(explanation));
        }
        f.write_str(if place % 4 == 3 || place + 1 == record.calls.len() { "\n" } else { " " })?;
    }
    if !record.auction().is_over() {
        f.write_str("*\n")?;
    }
    (1..).zip(notes).try_for_each(|(number, note)| tag(f, "Note", &format!("{number}:{note}")))
}

fn play(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let Some(play) = record.play() else { return Ok(()) };
    let Some(&leader) = play.players().first() else { return Ok(()) };
    writeln!(f, "[Play \"{leader}\"]")?;
    for (cards, players) in play.cards().chunks(4).zip(play.players().chunks(4)) {
        let mut trick = BySeat::default();
        players.iter().zip(cards).for_each(|(&seat, card)| trick[seat] = Some(card));
        writeln!(f, "{}", [0, 1, 2, 3].map(|turn| or(trick[leader.after(turn)], "-")).join(" "))?;
    }
    if play.is_over() { Ok(()) } else { f.write_str("*\n") }
}

/// A column's name, and its cell in a row.
type Column<T> = (&'static str, fn(&T) -> Option<String>);

/// A table of those columns that have something in them.
fn table<T>(f: &mut Formatter<'_>, name: &str, columns: &[Column<T>], rows: &[T]) -> fmt::Result {
    let used = columns.iter().filter_map(|&(name, cell)| {
        // One very long cell must not widen all the others.
        let width = rows.iter().filter_map(cell).map(|text| text.chars().count()).max()?.min(40);
        Some((name, cell, width))
    });
    let used: Vec<_> = used.collect();
    if used.is_empty() {
        return Ok(());
    }
    let headings: Vec<_> =
        used.iter().map(|(name, _, width)| format!("{name}\\{width}R")).collect();
    writeln!(f, "[{name} \"{}\"]", headings.join(";"))?;
    for row in rows {
        let cells = used.iter().map(|(_, cell, width)| format!("{:>width$}", or(cell(row), "-")));
        writeln!(f, "{}", cells.collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

/// Quotes are kept for what is not a plain number.
fn id(text: &str) -> String {
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        true => text.to_owned(),
        false => string(text),
    }
}

fn score_table(f: &mut Formatter<'_>, rows: &[Row]) -> fmt::Result {
    fn award(score: Score, side: Side) -> Option<String> {
        Some(format!("\"{}\"", score.awards()?[side]))
    }
    let mut columns: Vec<Column<Row>> = vec![
        ("Section", |row| row.who.section().map(string)),
        ("PairId_NS", |row| row.who.id(Side::NorthSouth).map(id)),
        ("PairId_EW", |row| row.who.id(Side::EastWest).map(id)),
        ("Contract", |row| row.result.outcome.map(Outcome::contract_text)),
        ("Declarer", |row| Some(row.result.outcome?.declarer()?.to_string())),
        ("Result", |row| Some(row.result.outcome?.tricks()?.to_string())),
        ("Lead", |row| Some(row.result.lead?.to_string())),
        ("Score_NS", |row| {
            let score = row.result.score;
            award(score, Side::NorthSouth).or_else(|| Some(score.real()?.to_string()))
        }),
        ("Score_EW", |row| award(row.result.score, Side::EastWest)),
        ("Names_NS", |row| row.who.names(Side::NorthSouth).map(string)),
        ("Names_EW", |row| row.who.names(Side::EastWest).map(string)),
    ];
    if rows.iter().any(|row| row.result.tables != 1) {
        columns.push(("Multiplicity", |row| Some(row.result.tables.to_string())));
    }
    table(f, "ScoreTable", &columns, rows)
}

fn total_score_table(f: &mut Formatter<'_>, entries: &[Entry]) -> fmt::Result {
    fn number(entry: &Entry, member: usize) -> Option<String> {
        entry.members.get(member)?.member_number.as_deref().map(string)
    }
    let columns: [Column<Entry>; 7] = [
        ("Rank", |entry| Some(entry.rank?.to_string())),
        ("Section", |entry| entry.section.as_deref().map(string)),
        ("PairId", |entry| Some(id(&entry.id))),
        ("Direction", |entry| Some(["\"N-S\"", "\"E-W\""][entry.direction? as usize].to_owned())),
        ("Names", |entry| {
            let names = [0, 1].map(|member| Some(entry.members.get(member)?.name.as_str()));
            names_cell(names).as_deref().map(string)
        }),
        ("MemberID1", |entry| number(entry, 0)),
        ("MemberID2", |entry| number(entry, 1)),
    ];
    table(f, "TotalScoreTable", &columns, entries)
}
