//! Making an event's teams and matches from the file's list and the origins of its lines.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Method, Points, Side};

use super::directory::{self, Directory};
use super::fixtures::{Fixtures, either_way};
use super::tables::{Finder, Played};
use super::{Listed, Match, MatchTable, Origin, TeamScoring, figures, members, players};
use crate::problem::{At, Problems};
use crate::{Event, Kind, ReadError, limits};

/// Makes the event one for teams if it is, and clears the origins of its lines.
pub(crate) fn gather(
    event: &mut Event,
    listed: Listed,
    problems: &mut Problems,
) -> Result<(), ReadError> {
    let is_listed = !listed.is_empty() || event.kind == Kind::Teams;
    let has_origins = origins(event).next().is_some();
    if !(is_listed || has_origins || listed.is_stated == Some(true)) {
        return Ok(());
    }
    listed.check(problems)?;
    problems.board = None;
    if event.kind != Kind::Individual {
        find_teams(event, listed, is_listed, problems)?;
    }
    if event.kind == Kind::Teams && event.teams.is_empty() {
        problems.warn(1, "the file does not say which teams played, so only pairs are ranked");
        event.kind = Kind::Pairs;
    }
    event.boards.iter_mut().flat_map(|board| &mut board.lines).for_each(|line| line.origin = None);
    Ok(())
}

fn origins(event: &Event) -> impl Iterator<Item = &Origin> {
    event.boards.iter().flat_map(|board| &board.lines).filter_map(|line| line.origin.as_deref())
}

fn find_teams(
    event: &mut Event,
    listed: Listed,
    is_listed: bool,
    problems: &mut Problems,
) -> Result<(), ReadError> {
    let Listed { scoring, is_stated, teams: listed_teams, matches: listed_matches, clash, .. } =
        listed;
    let lines: usize = event.boards.iter().map(|board| board.lines.len()).sum();
    let is_by_pairs = origins(event).next().is_none();
    let for_teams = origins(event).filter(|origin| origin.words().is_for_teams).count();
    let is_stated = is_listed || 2 * for_teams > lines || is_by_pairs && is_stated == Some(true);
    // A match takes two tables, so this spares a file of single hands the rest.
    if !is_stated
        && event.boards.iter().all(|board| board.lines.len() < 2)
        && event.sessions.is_empty()
    {
        return Ok(());
    }

    let mut directory = Directory::new(&listed_teams);
    let mut fixtures = Fixtures::new(listed_matches, &mut directory, problems);
    if fixtures.has_repeats {
        drop_repeats(event, &fixtures, &directory);
    }
    let of_people = members::of_people(event, &listed_teams);
    let listed_pairs = members::of_pairs(event, &listed_teams, &of_people);
    let mut of_pair = listed_pairs.clone();
    if is_by_pairs || is_listed {
        members::by_numbers(event, &mut of_pair, &mut directory);
    }
    let (directory, of_pair) = (&mut directory, &of_pair[..]);
    let finder = Finder { event, directory, fixtures: &fixtures, of_pair, is_stated, is_by_pairs };
    let mut played = finder.find();
    problems.limit(directory.teams.len(), limits::ENTRIES, "teams")?;
    let compared = played.iter().filter(|board| board.has_both()).count();
    let is_named = played.iter().any(|board| board.teams.is_some());
    // Programs put rooms on games at matchpoints too.
    let is_pairs = event.method == Some(Method::Matchpoints) && !is_named && scoring.is_none();
    let has_matches = match is_stated && !is_by_pairs {
        true => compared > 0 || is_one_room(&played),
        false => 4 * compared >= lines.max(1) && !is_pairs,
    };
    if listed_teams.is_empty() && fixtures.matches.is_empty() && !has_matches {
        return Ok(());
    }

    if is_by_pairs && !has_matches {
        played.clear();
    }

    // In the order of play, and with the boards that start a match before those that only join one.
    played.sort_unstable_by_key(|board| (!board.has_both(), board.round, board.first()));
    let told = players::tell_teams(&mut played, event, &of_people, directory);
    // An event for pairs may have two rooms too, but its pairs do not keep together.
    if !is_stated && 4 * told.mixed > compared {
        return Ok(());
    }
    problems.limit(directory.teams.len(), limits::ENTRIES, "teams")?;
    let tables = assign(&played, event, &mut fixtures);
    if !is_stated && is_collection(&played, fixtures.matches.len()) {
        return Ok(());
    }
    problems.limit(fixtures.matches.len(), limits::MATCHES, "matches")?;
    warn_of_seats(&played, told.wrong, problems);
    if let Some(At(line)) = clash {
        problems.warn(line, "a team of another name has this id too; they are taken as one");
    }

    event.kind = Kind::Teams;
    event.pairs.iter_mut().zip(listed_pairs).for_each(|(pair, team)| pair.team = team);
    for (board, tables) in played.iter().zip(tables) {
        for (place, table) in board.lines.into_iter().zip(tables.into_iter().flatten()) {
            if let Some((board, line)) = place {
                event.boards[board].lines[line].table = Some(table);
            }
        }
    }
    let byes = keep_played(event, std::mem::take(directory), fixtures, listed_teams.len());

    members::enrol(event, listed_teams);
    problems.limit(event.people.len(), limits::ENTRIES.max(of_people.len()), "players")?;
    rank_pairs_together(event);
    event.team_scoring = scoring.unwrap_or_else(|| implied_scoring(event));
    event.method.get_or_insert(match event.team_scoring {
        TeamScoring::PointABoard => Method::Matchpoints,
        _ => Method::CrossImps,
    });
    figures::check_boards(event, &played, problems);
    figures::keep_those_that_stand(event, &byes);
    Ok(())
}

/// Whether these are several boards between the same two teams, such as one room of a match.
fn is_one_room(played: &[Played]) -> bool {
    let mut teams = played.iter().map(|board| board.teams.map(either_way));
    played.len() > 1
        && teams.next().flatten().is_some_and(|first| teams.all(|own| own == Some(first)))
}

/// Whether these are single hands from many matches, each with its other table. The matches of
/// one event have several boards each, or share them.
fn is_collection(played: &[Played], matches: usize) -> bool {
    let mut boards = HashSet::new();
    let mut compared = played.iter().filter(|board| board.has_both());
    matches > (compared.clone().count() / 2).max(1)
        && compared.all(|board| boards.insert(board.first().0))
}

/// Where a match is listed for each of its teams, its results count once.
fn drop_repeats(event: &mut Event, fixtures: &Fixtures, directory: &Directory) {
    for board in &mut event.boards {
        let mut seen = HashSet::new();
        board.lines.retain(|line| {
            let Some(words) = line.origin.as_deref().map(Origin::words) else { return true };
            let teams = words.teams.map(|word| directory.find_in(words.section, word?));
            let [Some(home), Some(away)] = teams else { return true };
            let teams = [home, away];
            let Some(listed) = fixtures.named(&words, Some(teams)) else { return true };
            let north_south = words.room.map(|home| teams[usize::from(home == Side::EastWest)]);
            north_south.is_none() && line.pairs == Default::default()
                || seen.insert((listed, north_south, line.pairs, line.score))
        });
    }
}

/// The tables of each board's two results, unless its teams are unknown.
fn assign(
    played: &[Played],
    event: &Event,
    fixtures: &mut Fixtures,
) -> Vec<Option<[MatchTable; 2]>> {
    let tables = played.iter().map(|board| {
        // The file is about to be refused.
        if fixtures.matches.len() > limits::MATCHES {
            return None;
        }
        let Played { round, carry_over, .. } = *board;
        let like = Match { round, teams: board.teams?, carry_over, ..Match::default() };
        let (teams, number) = (like.teams, event.boards[board.first().0].number);
        let place = board.listed.unwrap_or_else(|| fixtures.find(like, number, !board.has_both()));
        fixtures.is_played[place] = true;
        let mut tables = Side::ALL.map(|home| MatchTable::new(place as u32, home));
        if fixtures.matches[place].teams[0] != teams[0] {
            tables.reverse();
        }
        Some(tables)
    });
    tables.collect()
}

fn warn_of_seats(played: &[Played], wrong: Option<Played>, problems: &mut Problems) {
    if let Some(board) = wrong {
        let cause = "the teams are named the wrong way round for these players";
        problems.warn(board.at, format_args!("{cause}; they count for their usual teams"));
    }
    if let Some(board) = played.iter().find(|board| board.is_guessed) {
        let done = match board.has_room {
            true => "both are in one room, so the teams are known by their players",
            false => "it is taken to be the first",
        };
        let cause = "the file does not say at which table the home team sat North-South";
        problems.warn(board.at, format_args!("{cause}; {done}"));
    }
}

/// Gives the event the matches that have been played, and the teams that are listed or have a
/// result. It returns each bye's team, IMPs and victory points.
fn keep_played(
    event: &mut Event,
    directory: Directory,
    fixtures: Fixtures,
    listed_teams: usize,
) -> Vec<(usize, Option<Points>, Option<Points>)> {
    let Fixtures { matches, is_played, mut byes, .. } = fixtures;
    let mut has_result = Vec::from_iter((0..directory.teams.len()).map(|team| team < listed_teams));
    let teams = matches.iter().flat_map(|fixture| fixture.teams);
    teams.chain(byes.iter().map(|bye| bye.0)).for_each(|team| has_result[team] = true);
    let (teams, matches) = (kept(directory.teams, &has_result), kept(matches, &is_played));
    (event.teams, event.matches) = (teams.0, matches.0);
    directory::number(&mut event.teams);
    for fixture in &mut event.matches {
        fixture.teams = fixture.teams.map(|team| teams.1[team]);
    }
    byes.iter_mut().for_each(|bye| bye.0 = teams.1[bye.0]);
    let lines = event.boards.iter_mut().flat_map(|board| &mut board.lines);
    for table in lines.filter_map(|line| line.table.as_mut()) {
        table.of_match = matches.1[table.of_match as usize] as u32;
    }
    byes
}

/// The items that are kept, and for each of those that there were, its place among them.
fn kept<T>(items: Vec<T>, is_kept: &[bool]) -> (Vec<T>, Vec<usize>) {
    let (mut kept, mut places) = (Vec::new(), Vec::with_capacity(items.len()));
    for (item, &is_kept) in items.into_iter().zip(is_kept) {
        places.push(kept.len());
        kept.extend(is_kept.then_some(item));
    }
    (kept, places)
}

/// Both pairs of a team may have its number, which does not make two winners.
fn rank_pairs_together(event: &mut Event) {
    if event.pairs.iter().all(|pair| pair.direction.is_none()) {
        return;
    }
    let mut uses: HashMap<String, u32> = HashMap::new();
    event.pairs.iter().for_each(|pair| *uses.entry(pair.id.clone()).or_default() += 1);
    for pair in &mut event.pairs {
        if let Some(side) = pair.direction.take().filter(|_| uses[&pair.id] > 1) {
            pair.id = format!("{}{side}", pair.id);
        }
    }
}

/// What the teams are ranked by where the file does not say.
fn implied_scoring(event: &Event) -> TeamScoring {
    let all =
        |rule: fn(&Match) -> bool| !event.matches.is_empty() && event.matches.iter().all(rule);
    if event.method == Some(Method::Matchpoints) && !event.matches.is_empty() {
        TeamScoring::PointABoard
    } else if all(|own| own.victory_points.is_none()) && is_knockout(event) {
        TeamScoring::Knockout
    } else if all(|own| own.victory_points.is_none() && own.imps.is_some() && own.boards.is_none())
        && event.field() == 0
    {
        TeamScoring::Imps
    } else {
        TeamScoring::VictoryPoints
    }
}

/// Whether four teams or more played until one was left, and no loser played again.
fn is_knockout(event: &Event) -> bool {
    if event.teams.len() < 4 || event.matches.len() + 1 != event.teams.len() {
        return false;
    }
    let mut is_out = vec![false; event.teams.len()];
    let mut winners = HashSet::new();
    let mut cards = event.matches.iter().zip(super::cards::score(event));
    cards.all(|(fixture, scored)| {
        let margins = scored.margins.filter(|margins| margins[0] != margins[1]);
        let Some(lost) = margins.map(|margins| usize::from(margins[0] > margins[1])) else {
            return false;
        };
        winners.insert(fixture.teams[1 - lost]);
        !is_out[fixture.teams[1 - lost]]
            && !std::mem::replace(&mut is_out[fixture.teams[lost]], true)
    }) && winners.len() > 1
}
