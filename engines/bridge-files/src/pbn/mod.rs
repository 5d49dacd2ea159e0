//! Portable Bridge Notation, as real programs write it.
//!
//! `scanner` finds tags and the words under them, and `games` groups the tags into games. Each game
//! gives a `record`, which may have a whole traveller (`score_table`). `export` writes them back.

mod auction;
mod export;
mod figures;
mod game;
mod games;
mod heading;
mod method;
mod play;
mod record;
mod result;
mod roster;
mod scanner;
mod score_table;
mod table;
mod tags;
mod teams;
mod tokens;

pub(crate) use self::export::{Export, Sequel};
use self::game::Name;
use self::games::Games;
use self::heading::Headings;
use self::roster::Ranking;
use self::table::Table;
pub(crate) use self::tags::starts_with_tag;
use crate::problem::Problems;
use crate::{Kind, ReadError, Record, RecordFile, limits};

/// The file's events. Only rankings with no boards can make it more than one.
pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<Vec<RecordFile>, ReadError> {
    let embedded = tags::embedded(text);
    let mut games = Games::new(embedded.as_deref().unwrap_or(text));
    let mut headings = Headings::new(text);
    let (mut events, mut file, mut ranking) =
        (Vec::new(), RecordFile::default(), Ranking::default());
    let (mut preamble, mut first) = (None::<Record>, None::<Record>);
    let (mut count, mut lines, mut entries, mut rulings) = (0, 0, 0, 0);
    let mut omits_stars = false;
    while let Some(game) = games.next(problems)? {
        let traveller = game.tag(Name::ScoreTable).map(Table::new);
        count += 1;
        lines += traveller.as_ref().map_or(0, Table::most_rows);
        problems.limit(count, limits::GAMES, "games")?;
        problems.limit(lines, limits::LINES, "results")?;
        let mut heading = headings.read(&game, traveller.as_ref(), problems);
        // A game with no board may head the ones after it.
        if let Some(preamble) = preamble.take() {
            heading.take_heading(&preamble);
        }
        let is_only_ranked = file.records.is_empty() && file.roster.teams.is_empty();
        if is_only_ranked
            && game.tag(Name::TotalScoreTable).is_some()
            && !file.roster.entries.is_empty()
            && ranking.heading.as_ref().is_some_and(|earlier| is_another_event(earlier, &heading))
        {
            std::mem::take(&mut ranking).finish_alone(&mut file.roster, problems)?;
            entries += file.roster.entries.len();
            events.push(std::mem::take(&mut file));
            problems.limit(events.len() + 1, limits::SESSIONS, "events")?;
        }
        let taken = teams::read(&mut file.roster.teams, &game, problems);
        file.roster.teams.check(problems)?;
        roster::read_tags(&mut file.roster, &game, problems);
        if !taken.total_score_table {
            ranking.read(&mut file.roster, &game, &heading, problems)?;
            problems.limit(
                entries + file.roster.entries.len(),
                limits::ENTRIES,
                "pairs or players",
            )?;
        }
        if record::has_board(&game) && !taken.score_table {
            if traveller.as_ref().is_some_and(score_table::names_players) {
                file.roster.kind = Some(Kind::Individual);
            }
            file.records.push(record::read(
                &game,
                traveller.as_ref(),
                heading,
                &mut omits_stars,
                problems,
            ));
            problems.board = None;
            let rows = file.records.last().into_iter().flat_map(|record| &record.traveller);
            rulings += rows.filter(|row| row.ruling().is_some()).count();
            problems.limit(rulings, limits::RULINGS, "rulings")?;
        } else {
            first.get_or_insert_with(|| heading.clone()).take_heading(&heading);
            preamble = Some(heading);
        }
        games.recycle(game);
    }
    headings.finish(&mut file.records);
    if !file.records.is_empty() || !file.roster.teams.is_empty() {
        let method = file.records.iter().find_map(|record| record.scoring);
        ranking.finish_with_boards(&mut file.roster, method);
        file.roster.heading = first.filter(|_| file.records.is_empty()).map(Box::new);
    } else if !file.roster.entries.is_empty() {
        ranking.finish_alone(&mut file.roster, problems)?;
    } else {
        return Err(problems.refuse(if ranking.heading.is_some() {
            "the file has no boards, and no line of its TotalScoreTable can be read"
        } else if text.trim_start().starts_with('<') {
            "this is XML or HTML, but not a USEBIO file; export the event as USEBIO or PBN"
        } else if text.lines().any(|line| line.starts_with("#include")) {
            "the file has no games of its own, and #include opens nothing; give the files that it names"
        } else {
            "this is not a PBN, LIN or USEBIO file: it has no deal, auction, result or ranking"
        }));
    }
    events.push(file);
    Ok(events)
}

/// The sessions of one event may be on different days.
fn is_another_event(earlier: &Record, later: &Record) -> bool {
    earlier.title != later.title || earlier.date != later.date && earlier.session == later.session
}
