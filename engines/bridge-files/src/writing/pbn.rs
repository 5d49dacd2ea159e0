//! An event as the games of a PBN file.
//!
//! Each board is a game with its traveller and its first recorded play. Any further play is a game
//! of its own, which names the pairs of its line, or else the line's row.

use gps_bridge::{BySeat, BySide, Method, Points, Side};

use super::hundredths;
use super::numbering::{self, Ids};
use super::scored::{Scored, bare_board, has_moves};
use crate::problem::At;
use crate::roster::{Entry, Roster};
use crate::row::{Extra, Row, RowResult, Stated, Unit};
use crate::teams::{Listed, ListedMatch, ListedTeam, Words};
use crate::who::Who;
use crate::{Kind, Line, Record, RecordFile};

pub(super) fn file(scored: &Scored) -> RecordFile {
    let event = scored.event;
    let ids = numbering::pair_ids(event, Ids::Text);
    let heading = |session: usize| {
        let (session, date) = scored.sessions[session].clone();
        Record {
            title: event.title.clone(),
            date,
            session,
            scoring: Some(scored.method),
            ..Record::default()
        }
    };
    let sessions = scored.board_sessions();
    let numbers = numbering::board_numbers(event, &sessions, true);
    let mut records = Vec::with_capacity(event.boards.len());
    for (place, board) in event.boards.iter().enumerate() {
        let plays = (1_usize..).zip(&board.lines).filter(|(_, line)| has_moves(line));
        let plays = plays.map(|(row, line)| {
            let mut game = scored.game(board, numbers[place], line);
            let pairs = ["PairNS", "PairEW"].into_iter().zip(pair_ids(line, &ids).0);
            game.carried.extend(pairs.filter_map(|(tag, id)| Some((tag, id?.to_owned()))));
            if game.carried.is_empty() {
                game.carried.push(("ScoreTableRow", row.to_string()));
            }
            game
        });
        let mut games = Vec::from_iter(plays);
        if games.is_empty() {
            games.push(bare_board(board, numbers[place]));
        }
        let rows = (0..)
            .zip(&board.lines)
            .map(|(index, line)| row(scored, line, scored.points(place, index), &ids));
        games[0].traveller = rows.collect();
        let heading = heading(sessions[place]);
        games.iter_mut().for_each(|game| game.take_heading(&heading));
        records.append(&mut games);
    }
    let mut roster = roster(scored, &ids);
    roster.heading = Some(Box::new(heading(0)));
    RecordFile { records, roster, ..RecordFile::default() }
}

fn pair_ids<'a>(line: &Line, ids: &'a [String]) -> BySide<Option<&'a str>> {
    BySide(Side::ALL.map(|side| Some(ids.get(line.pairs[side]?)?.as_str())))
}

fn row(scored: &Scored, line: &Line, points: Option<BySide<Points>>, ids: &[String]) -> Row {
    let Line { outcome, score, tables, lead, .. } = *line;
    let unit = if scored.method == Method::Matchpoints { Unit::Percent } else { Unit::Imps };
    let stated = points.map(|BySide(points)| {
        let points = points.map(|points| Some((hundredths(points.to_f64()) * 1e4).round() as i32));
        Stated { unit, points: BySide(points), places: 2 }
    });
    let mut extra = Extra { ruling: line.ruling.clone(), ..Extra::default() };
    extra.origin = line.table.filter(|_| scored.match_of(line).is_some()).map(|table| {
        let of_match = (u64::from(table.of_match) + 1).to_string();
        Words { of_match: Some(&of_match), room: Some(table.home), ..Words::default() }.kept()
    });
    if scored.event.kind == Kind::Individual {
        extra.player_ids =
            BySeat(line.players.0.map(|who| Some(ids[scored.entry_of(who)?].clone())));
    }
    Row {
        at: At::default(),
        result: RowResult { outcome, score, tables, lead },
        who: Who::new(None, pair_ids(line, ids), BySide::default()),
        stated,
        extra: extra.boxed(),
    }
}

fn roster(scored: &Scored, ids: &[String]) -> Roster {
    let event = scored.event;
    let entry = |place: usize| Entry {
        at: At::default(),
        id: ids[place].clone(),
        section: None,
        direction: event.pairs[place].direction,
        session: None,
        published: scored.pairs[place].clone(),
        members: scored.people(&event.pairs[place].members).into_iter().cloned().collect(),
    };
    let mut roster = Roster::default();
    roster.entries = scored.listed_pairs().into_iter().map(entry).collect();
    (roster.kind, roster.club) = (Some(event.kind), event.club.clone());
    roster.two_winners = Some(scored.has_two_winners());
    if event.kind == Kind::Teams {
        roster.teams = teams(scored, ids);
    }
    roster
}

fn teams(scored: &Scored, pair_ids: &[String]) -> Listed {
    let (event, at) = (scored.event, At::default());
    let ids = numbering::team_ids(event, Ids::Text);
    let mut listed = Listed::default();
    listed.scoring = Some(event.team_scoring);
    for ((place, team), pairs) in event.teams.iter().enumerate().zip(scored.pairs_by_team()) {
        listed.add_team(ListedTeam {
            at,
            id: ids[place].clone(),
            name: team.name.clone(),
            members: scored.people(&team.members).into_iter().cloned().collect(),
            pairs: pairs.into_iter().map(|pair| pair_ids[pair].clone()).collect(),
            published: scored.teams[place].clone(),
        });
    }
    for (number, (meeting, card)) in
        (1_usize..).zip(event.matches.iter().zip(&scored.team_tally.matches))
    {
        listed.matches.push(ListedMatch {
            at,
            id: Some(number.to_string()),
            round: meeting.round,
            teams: meeting.teams.map(|team| ids.get(team).cloned()),
            boards: card.boards,
            imps: card.imps,
            victory_points: card.victory_points,
            carry_over: meeting.carry_over,
            ..ListedMatch::default()
        });
    }
    listed
}
