//! Gathering a file's games into an event: its boards, each with its traveller, and who played.

mod drafts;
mod games;
mod namesakes;
mod scales;
mod stated;

use gps_bridge::Side;

use self::drafts::Draft;
use self::games::Seater;
use crate::person::count_namesakes;
use crate::problem::Problems;
use crate::register::Register;
use crate::roster::Roster;
use crate::row::Row;
use crate::seating::{self, Numbering, Seating, Terms};
use crate::sessions::Sessions;
use crate::{Event, Kind, ReadError, Record, RecordFile, limits, teams};

pub(crate) fn gather(file: RecordFile, problems: &mut Problems) -> Result<Event, ReadError> {
    let RecordFile { records, roster, .. } = file;
    let Roster { entries, two_winners, kind, club, teams: listed_teams, heading, .. } = roster;
    problems.limit(entries.len(), limits::ENTRIES, seating::ENTRIES)?;
    let Record { title, date, mut session, scoring: method, .. } =
        whole_heading(&records, heading.as_deref(), problems);
    let sessions = Sessions::find(&records, &entries, problems)?;
    if !sessions.list.is_empty() {
        session.clear();
    }
    let entries = seating::listed(entries, &sessions, problems);
    let drafts = drafts::draft(records, &sessions, seating::sections_share_ids(&entries));
    drafts.iter().try_for_each(|draft| check_size(draft.board.number, draft.size(), problems))?;

    let kind = kind.unwrap_or_else(|| match drafts.iter().find_map(|d| d.traveller.first()) {
        _ if !listed_teams.is_empty() => Kind::Teams,
        Some(row) if has_only_players(row) => Kind::Individual,
        _ => Kind::Pairs,
    });
    let has_results = drafts.iter().any(|draft| draft.size() > 0);
    let terms = Terms { kind, two_winners, sessions: sessions.list.len(), has_results };
    let (numbering, spelled) = Numbering::find(&entries, drafts.iter().map(Draft::ids), problems)?;
    let mut seater = Seater::new(Seating::new(entries, numbering, &terms, problems));
    let mut boards = Vec::with_capacity(drafts.len());
    let mut stated = Vec::new();
    for (draft, spelled) in drafts.into_iter().zip(spelled) {
        stated.extend(stated::Printed::of(boards.len(), &draft.traveller));
        let board = seater.finish(draft, &spelled, problems);
        problems.board = None;
        check_size(board.number, board.tables() as usize, problems)?;
        seater.seating.check(problems)?;
        boards.push(board);
    }
    let Register { people, pairs, .. } = seater.seating.finish();
    let sessions = sessions.list;
    let heading = Event { title, date, session, method, kind, sessions, club, ..Event::default() };
    let mut event = Event { people, pairs, boards, ..heading };
    namesakes::part(&mut event, problems);
    teams::gather(&mut event, listed_teams, problems)?;
    count_namesakes(&mut event.people);
    if event.kind != Kind::Teams {
        stated::find_rulings(&mut event, stated, problems);
    }
    Ok(event)
}

fn check_size(board: u32, tables: usize, problems: &Problems) -> Result<(), ReadError> {
    let most = limits::TABLES_A_BOARD;
    match tables > most as usize {
        true => Err(problems
            .refuse(format_args!("board {board} has more than the limit of {most} results"))),
        false => Ok(()),
    }
}

fn has_only_players(row: &Row) -> bool {
    row.extra.as_ref().is_some_and(|extra| extra.player_ids.0.iter().any(Option::is_some))
        && Side::ALL.into_iter().all(|side| row.who.id(side).is_none())
}

/// Each part comes from the first game that gives it.
fn whole_heading(records: &[Record], listed: Option<&Record>, problems: &mut Problems) -> Record {
    let mut heading = Record::default();
    records.iter().chain(listed).for_each(|record| heading.take_heading(record));
    let other = records.iter().find_map(|record| {
        let (first, method) = heading.scoring.zip(record.scoring)?;
        (first != method).then_some((first, method, record.at.0))
    });
    if let Some((first, method, line)) = other {
        let cause = format!("the scoring changes from {first} to {method}");
        problems.warn(line, format_args!("{cause}; an event has one method"));
    }
    heading
}
