//! The tables in which a PBN file lists teams and matches.
//!
//! The standard has none. These are Ruter's, with a few columns of our own.

use gps_bridge::{Points, Side};

use super::game::{Game, Name, Tag};
use super::table::{Column, Row, Table};
use crate::problem::{At, Problems, quoted};
use crate::teams::{self, Listed, ListedMatch, ListedTeam, Origin, TeamScoring, Words};
use crate::text::short_text;
use crate::{Person, Published, roster, score};

/// Which of a game's tables list teams or matches, and not pairs or results.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    pub(super) total_score_table: bool,
    pub(super) score_table: bool,
}

pub(super) fn read(listed: &mut Listed, game: &Game, problems: &mut Problems) -> Taken {
    if let Some((kind, _)) = game.value(Name::Competition) {
        listed.is_stated = Some(listed.is_stated != Some(false) && teams::names_teams(kind));
    }
    if game.value(Name::Scoring).is_some_and(|(scoring, _)| teams::is_point_a_board(scoring)) {
        listed.scoring.get_or_insert(TeamScoring::PointABoard);
    }
    listed.scoring = game.parse(Name::TeamScoring, str::parse, problems).or(listed.scoring);
    // Most files are for pairs, and this spares them a second look at each table's columns.
    let table = |name| game.tag(name).filter(|tag| teams::names_teams(&tag.value));
    Taken {
        total_score_table: table(Name::TotalScoreTable)
            .is_some_and(|tag| read_teams(listed, tag, problems)),
        score_table: table(Name::ScoreTable).is_some_and(|tag| read_matches(listed, tag, problems)),
    }
}

fn any_column(table: &Table, names: &[&str]) -> Column {
    names.iter().find_map(|name| table.column(name))
}

fn team_columns(table: &Table) -> [Column; 2] {
    let names =
        [["TeamId_Home", "Team_Home", "HomeTeam"], ["TeamId_Away", "Team_Away", "VisitTeam"]];
    names.map(|names| any_column(table, &names))
}

fn figure(row: Row, column: Column, problems: &mut Problems) -> Option<Points> {
    let text = row.get(column)?;
    let cause = || format!("{} is not a number; it is left out", quoted(text));
    problems.or_warn(row.line(), score::figure(text).ok_or_else(cause)).map(Points::from_f64)
}

fn count(row: Row, column: Column) -> Option<u32> {
    let digits =
        row.get(column)?.trim_start_matches('=').split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|&count| count > 0)
}

/// False if the table is not one of teams.
fn read_teams(listed: &mut Listed, tag: &Tag, problems: &mut Problems) -> bool {
    let table = Table::new(tag);
    let [name, rank, boards, pairs] =
        ["TeamName", "Rank", "NrBoards", "PairIds"].map(|name| table.column(name));
    let [numbers, issuers, details] =
        ["MemberIDs", "Issuers", "RosterDetails"].map(|name| table.column(name));
    let id = any_column(&table, &["TeamId", "Team"]).or(name);
    if id.is_none() || any_column(&table, &["PairId", "PlayerId"]).is_some() {
        return false;
    }
    let totals = [
        (&["TotalScoreVP", "TotalVP"][..], Some(TeamScoring::VictoryPoints)),
        (&["TotalScoreBAM", "TotalBAM"], Some(TeamScoring::PointABoard)),
        (&["TotalScoreIMP", "TotalIMP"], Some(TeamScoring::Imps)),
        (&["TotalScore"], None),
    ];
    let total = totals.into_iter().find_map(|(names, by)| Some((any_column(&table, names)?, by)));
    let (total, scoring) = total.unzip();
    listed.scoring = listed.scoring.or(scoring.flatten());
    let names = any_column(&table, &["Roster", "Names"]);
    let master_points = any_column(&table, &["MasterPoints", "MP"]);
    for row in table.rows(problems) {
        if listed.is_too_long() {
            break;
        }
        let line = row.line();
        let mut text = |column| row.written(column).map(|text| short_text(text, line, problems));
        let (id, name, master_points) = (text(id), text(name), text(master_points));
        let Some(id) = id.or(name.clone()) else {
            problems.warn(line, "the team has no id or name; it is left out");
            continue;
        };
        listed.add_team(ListedTeam {
            at: At(line),
            id,
            name: name.filter(|name| name != "?").unwrap_or_default(),
            members: members(
                [names, numbers, issuers, details].map(|own| row.get(own)),
                line,
                problems,
            ),
            pairs: row
                .get(pairs)
                .iter()
                .flat_map(|ids| ids.split(';'))
                .take(Listed::MOST_MEMBERS)
                .map(str::to_owned)
                .collect(),
            published: Published {
                rank: count(row, rank),
                figure: figure(row, total, problems),
                boards: count(row, boards),
                master_points: master_points.filter(|points| points != "?"),
            },
        });
    }
    true
}

/// Ruter's details of a player are `number,surname,first name`, and a guest's number starts with `+`.
fn members(cells: [Option<&str>; 4], line: usize, problems: &mut Problems) -> Vec<Person> {
    let [names, numbers, issuers, details] = cells.map(|cell| cell.unwrap_or(""));
    let most = Listed::MOST_MEMBERS;
    let between = [";", " - ", " & "].into_iter().find(|between| names.contains(between));
    let names = Vec::from_iter(names.split(between.unwrap_or(";")).take(most + 1));
    if names.len() > most {
        problems.warn(line, format_args!("a team's players after the first {most} are left out"));
    }
    let details = details.split('|').filter_map(|player| Some(player.split_once(',')?.0));
    let details = Vec::from_iter(details.take(most + 1));
    let (mut numbers, mut issuers) = (numbers.split(';'), issuers.split(';'));
    let people = names.iter().take(most).enumerate().filter_map(|(place, name)| {
        let detail = details.get(place).copied().filter(|_| details.len() == names.len());
        let number = numbers.next().filter(|number| !number.is_empty()).or(detail);
        let issuer = issuers.next().filter(|issuer| !issuer.is_empty());
        let number = number.filter(|number| !number.starts_with('+'));
        let person = roster::person(name, number, line, problems)?;
        let issuer = person.member_number.as_ref().and(issuer);
        Some(Person { issuer: issuer.map(|issuer| short_text(issuer, line, problems)), ..person })
    });
    people.collect()
}

/// False if the table is not one of matches.
fn read_matches(listed: &mut Listed, tag: &Tag, problems: &mut Problems) -> bool {
    let table = Table::new(tag);
    let teams = team_columns(&table);
    if teams.contains(&None)
        || any_column(&table, &["Contract", "Score", "Score_NS", "Score_EW"]).is_some()
    {
        return false;
    }
    let [id, round, first_board, boards, details] =
        ["Match", "Round", "FirstBoard", "NrBoards", "MatchDetails"].map(|name| table.column(name));
    let [imps, points, victory_points, carry_over] = ["IMP", "BAM", "VP", "CarryOver"]
        .map(|start| ["Home", "Away"].map(|team| table.column(&format!("{start}_{team}"))));
    if points[0].is_some() && victory_points[0].is_none() {
        listed.scoring.get_or_insert(TeamScoring::PointABoard);
    }
    let is_point_a_board = listed.scoring == Some(TeamScoring::PointABoard);
    let imps = if is_point_a_board && points[0].is_some() { points } else { imps };
    for row in table.rows(problems) {
        if listed.is_too_long() {
            break;
        }
        let line = row.line();
        let mut figures = |columns: [Column; 2]| match columns.map(|own| figure(row, own, problems))
        {
            [None, None] => None,
            figures => Some(figures.map(Option::unwrap_or_default)),
        };
        let (imps, victory_points, carry_over) =
            (figures(imps), figures(victory_points), figures(carry_over));
        let imps = imps.or_else(|| {
            let text = row.get(details)?;
            let cause = || format!("{} is not a match's IMPs; it is left out", quoted(text));
            problems.or_warn(line, imps_in_details(text).ok_or_else(cause))
        });
        let mut text = |column| row.get(column).map(|text| short_text(text, line, problems));
        let listed_match = ListedMatch {
            at: At(line),
            id: text(id),
            round: row.get(round).and_then(teams::round),
            teams: teams.map(text),
            first_board: count(row, first_board),
            boards: count(row, boards),
            imps: imps.map(teams::gross),
            victory_points,
            carry_over: carry_over.unwrap_or_default(),
        };
        listed.add_row(listed_match, tag.line);
    }
    true
}

/// Ruter gives each segment as `number,home,away`, and the whole match as segment 200.
fn imps_in_details(details: &str) -> Option<[Points; 2]> {
    let mut sum = [Points::default(); 2];
    for segment in details.split('|') {
        let mut figures = segment.split(',').map(score::figure);
        let (number, home, away) = (figures.next()??, figures.next()??, figures.next()??);
        let imps = [home, away].map(Points::from_f64);
        if number == 200.0 {
            return Some(imps);
        }
        sum = [0, 1].map(|team| sum[team] + imps[team]);
    }
    Some(sum)
}

/// The columns of a traveller that say which match a line belongs to, if it has any.
pub(super) struct Columns(Option<Found>);

struct Found {
    of_match: Column,
    round: Column,
    section: Column,
    table: Column,
    room: Column,
    teams: [Column; 2],
    /// The teams that sit North-South and East-West.
    seated: [Column; 2],
}

impl Columns {
    pub(super) fn new(table: &Table) -> Self {
        let (room, teams) = (table.column("Room"), team_columns(table));
        let seated = [["TeamId_NS", "Team_NS"], ["TeamId_EW", "Team_EW"]];
        let seated = seated.map(|names| any_column(table, &names));
        if room.or(teams[0]).or(seated[0]).is_none() {
            return Self(None);
        }
        let [of_match, round, section, own_table] =
            ["Match", "Round", "Section", "Table"].map(|name| table.column(name));
        Self(Some(Found { of_match, round, section, table: own_table, room, teams, seated }))
    }

    #[inline]
    pub(super) fn origin(&self, row: Row) -> Option<Box<Origin>> {
        self.0.as_ref()?.origin(row)
    }
}

impl Found {
    fn origin(&self, row: Row) -> Option<Box<Origin>> {
        let room = row.get(self.room).and_then(teams::room);
        let teams = match self.seated.map(|column| row.get(column)) {
            [None, _] | [_, None] => self.teams.map(|column| row.get(column)),
            [ns, ew] if room == Some(Side::EastWest) => [ew, ns],
            seated => seated,
        };
        let [of_match, round, section, table] =
            [self.of_match, self.round, self.section, self.table].map(|column| row.get(column));
        let words = Words { of_match, round, section, table, room, teams, ..Words::default() };
        (room.is_some() || teams != [None; 2]).then(|| Words { at: row.line(), ..words }.kept())
    }
}
