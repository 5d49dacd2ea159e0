//! USEBIO, the XML in which scoring programs send results to a federation.
//!
//! Version 1.2 may wrap the pairs and boards in sessions and sections, and Swiss pairs wrap boards
//! in matches. The hands stand apart from the results, or are missing.

mod heading;
mod tree;

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, BySide, Deal, Seat, Side};

use self::tree::Element;
use crate::ids::plain;
use crate::problem::{At, Problems, quoted};
use crate::roster::{self, Entry};
use crate::row::{Cells, Row};
use crate::text::short_text;
use crate::who::Who;
use crate::{ReadError, Record, RecordFile, limits, score};

/// What the elements around one say of it.
#[derive(Clone, Default)]
struct Place {
    session: Option<String>,
    section: Option<String>,
    /// The pairs of a match.
    pairs: BySide<Option<String>>,
}

#[derive(Default)]
struct Found<'a> {
    events: Vec<&'a Element>,
    pairs: Vec<(Place, &'a Element)>,
    boards: Vec<(Place, &'a Element)>,
}

pub(crate) fn read(
    text: &str,
    start: usize,
    problems: &mut Problems,
) -> Result<RecordFile, ReadError> {
    let root = tree::read(text, start, problems)?;
    let mut found = Found::default();
    found.search(&root, &Place::default(), problems);
    if found.events.len() > 1 {
        return Err(
            problems.refuse("the file has more than one EVENT; export each to its own file")
        );
    }
    let mut file = RecordFile::default();
    let mut heading = Record::default();
    if let Some(event) = found.events.first() {
        heading = heading::read(event, problems);
        file.roster.two_winners = event.get("WINNER_TYPE").map(|winners| winners == "2");
    }
    for (place, pair) in &found.pairs {
        entry(place, pair, problems).into_iter().for_each(|entry| file.roster.add(entry));
    }
    let ids = file.roster.entries.iter().map(|entry| plain(&entry.id)).collect();
    file.records = boards(&found.boards, &heading, &ids, problems);
    problems.limit(file.records.len(), limits::GAMES, "games")?;
    if file.records.is_empty() {
        return Err(problems
            .refuse("the USEBIO file has no boards; it is cut off, or lacks its travellers"));
    }
    Ok(file)
}

impl<'a> Found<'a> {
    fn search(&mut self, element: &'a Element, place: &Place, problems: &mut Problems) {
        for child in &element.children {
            let mut place = place.clone();
            let mut id = |name| child.find(name).map(|(id, line)| short_text(id, line, problems));
            match child.name {
                "PAIR" => self.pairs.push((place, child)),
                "BOARD" => self.boards.push((place, child)),
                "TRAVELLER_LINE" => {
                    problems.warn(child.line, "the line is on no BOARD; it is left out")
                }
                name => {
                    match name {
                        "EVENT" => self.events.push(child),
                        "SESSION" => {
                            place.session = id("SESSION_ID").or(Some(format!("at {}", child.line)))
                        }
                        "SECTION" => place.section = id("SECTION_ID"),
                        "MATCH" => {
                            place.pairs = BySide(["NS_PAIR_NUMBER", "EW_PAIR_NUMBER"].map(id))
                        }
                        _ => {}
                    }
                    self.search(child, &place, problems);
                }
            }
        }
    }
}

fn entry(place: &Place, pair: &Element, problems: &mut Problems) -> Option<Entry> {
    let id = pair.get("PAIR_NUMBER").ok_or("the pair has no PAIR_NUMBER; it is left out");
    let id = short_text(problems.or_warn(pair.line, id)?, pair.line, problems);
    let mut members: Vec<_> = (pair.all("PLAYER"))
        .filter_map(|player| {
            let number = player.get("NATIONAL_ID_NUMBER");
            roster::person(player.get("PLAYER_NAME")?, number, player.line, problems)
        })
        .collect();
    if members.len() > 2 {
        problems.warn(
            pair.line,
            format_args!("pair {} has more than two players; the first two count", quoted(&id)),
        );
        members.truncate(2);
    }
    let suffix = || id.get(id.len().checked_sub(2)?..)?.parse().ok();
    Some(Entry {
        at: At(pair.line),
        section: place.section.clone(),
        direction: pair.get("DIRECTION").and_then(roster::side).or_else(suffix),
        rank: pair.get("PLACE").and_then(|rank| rank.trim_matches('=').parse().ok()),
        members,
        id,
    })
}

/// One record for each board of each session. Sections that played the same cards share it.
fn boards(
    boards: &[(Place, &Element)],
    heading: &Record,
    ids: &HashSet<String>,
    problems: &mut Problems,
) -> Vec<Record> {
    let mut numbered = Vec::new();
    let mut deals = HashMap::new();
    for (place, board) in boards {
        let number = board.get("BOARD_NUMBER").and_then(score::board_number);
        let cause = "the board has no BOARD_NUMBER; it is left out";
        let Some(number) = problems.or_warn(board.line, number.ok_or(cause)) else { continue };
        problems.board = Some(number);
        let key = (place.session.as_ref(), place.section.as_ref(), number);
        deals.extend(deal(board, problems).map(|deal| (key, deal)));
        problems.board = None;
        numbered.push((place, *board, key));
    }
    // The boards with results come first, so that a set of hands adds only those with none.
    numbered.sort_by_key(|(_, board, _)| board.all("TRAVELLER_LINE").next().is_none());
    let mut records: Vec<Record> = Vec::new();
    let (mut places, mut dealt) = (HashMap::new(), HashSet::new());
    for (place, board, (session, section, number)) in numbered {
        problems.board = Some(number);
        let scopes = [(session, section), (session, None), (None, None)];
        let deal = scopes
            .iter()
            .find_map(|&(session, section)| deals.get(&(session, section, number)))
            .copied();
        if !dealt.insert((number, deal)) && board.all("TRAVELLER_LINE").next().is_none() {
            continue;
        }
        let record = *places.entry((session, number, deal)).or_insert_with(|| {
            let mut record =
                Record { number: Some(number), deal, at: At(board.line), ..heading.clone() };
            record.complete_terms(false, problems);
            records.push(record);
            records.len() - 1
        });
        let record = &mut records[record];
        for line in board.all("TRAVELLER_LINE") {
            let row = row(line, place, record, ids, problems);
            record.traveller.extend(row);
        }
    }
    problems.board = None;
    records
}

fn deal(board: &Element, problems: &mut Problems) -> Option<Deal> {
    let mut hands = BySeat::<Option<String>>::default();
    for hand in board.all("HAND") {
        let seat = hand.get("DIRECTION").unwrap_or("").parse::<Seat>();
        let seat = problems
            .or_warn(hand.line, seat.map_err(|cause| format!("{cause}; the deal is left out")))?;
        let holding = |suit| hand.get(suit).unwrap_or("").split_whitespace().collect::<String>();
        hands[seat] = Some(["SPADES", "HEARTS", "DIAMONDS", "CLUBS"].map(holding).join("."))
            .filter(|hand| hand != "...");
    }
    if hands == BySeat::default() {
        return None;
    }
    let text = format!("N:{}", hands.0.map(|hand| hand.unwrap_or("-".to_owned())).join(" "));
    problems
        .or_warn(board.line, text.parse().map_err(|cause| format!("{cause}; the deal is left out")))
}

fn row(
    line: &Element,
    place: &Place,
    board: &Record,
    ids: &HashSet<String>,
    problems: &mut Problems,
) -> Option<Row> {
    let packed = |name| line.get(name).map(|text| text.split_whitespace().collect::<String>());
    let (contract, score) =
        (packed("CONTRACT").map(|text| text.replace('*', "X")), packed("SCORE"));
    let is_passed = score.as_deref().is_some_and(score::is_pass);
    // The standard has the suit first, and many programs the rank.
    let lead = packed("LEAD").map(|lead| match lead.starts_with(|c| "SHDCshdc".contains(c)) {
        true => lead,
        false => lead
            .chars()
            .last()
            .into_iter()
            .chain(lead.chars().take(lead.chars().count() - 1))
            .collect(),
    });
    let cells = Cells {
        contract: if is_passed { score.as_deref() } else { contract.as_deref() },
        declarer: line.get("PLAYED_BY"),
        tricks: line.get("TRICKS"),
        lead: lead.as_deref(),
        scores: BySide([score.as_deref().filter(|_| !is_passed), None]),
        ..Cells::default()
    };
    let id = |(side, name): (Side, &'static str)| {
        let id = line.get(name).or(place.pairs[side].as_deref())?;
        // The list of pairs and the travellers need not agree on whether `1NS` has its letters.
        let bare = plain(id).trim_end_matches(&side.to_string()).to_owned();
        let spellings = [id.to_owned(), format!("{id}{side}"), bare];
        Some(spellings.into_iter().find(|id| ids.contains(&plain(id))).unwrap_or(id.to_owned()))
    };
    let ids = [(Side::NorthSouth, "NS_PAIR_NUMBER"), (Side::EastWest, "EW_PAIR_NUMBER")].map(id);
    let ids = BySide(ids.each_ref().map(Option::as_deref));
    Some(Row {
        at: At(line.line),
        result: cells.result(line.line, board.terms().1, problems)?,
        who: Who::new(place.section.as_deref(), ids, BySide::default()),
    })
}
