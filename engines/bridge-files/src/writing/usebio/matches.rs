//! The matches of a USEBIO file for teams.

use std::collections::HashMap;

use gps_bridge::Points;

use super::Numbered;
use super::xml::Xml;
use crate::TeamScoring;
use crate::writing::{Scored, decimal};

/// A match's lines, by the places of their boards and themselves, in the order of the boards.
pub(super) type Tables = Vec<(usize, usize)>;

pub(super) fn tables(scored: &Scored) -> Vec<Tables> {
    let event = scored.event;
    let mut tables = vec![Vec::new(); event.matches.len()];
    for (place, board) in event.boards.iter().enumerate() {
        for (line, of_match) in board.lines.iter().map(|line| scored.match_of(line)).enumerate() {
            of_match.into_iter().for_each(|of_match| tables[of_match].push((place, line)));
        }
    }
    tables
}

/// The session of each match, unless one has boards in several. A match with no boards goes with
/// the one before it.
pub(super) fn sessions(tables: &[Tables], of_boards: &[usize]) -> Option<Vec<usize>> {
    let mut session = 0;
    let sessions = tables.iter().map(|lines| {
        session = lines.first().map_or(session, |&(board, _)| of_boards[board]);
        lines.iter().all(|&(board, _)| of_boards[board] == session).then_some(session)
    });
    sessions.collect()
}

impl Numbered<'_> {
    pub(super) fn team_match(&self, xml: &mut Xml, place: usize, lines: &Tables) {
        let event = self.scored.event;
        let (meeting, card) = (&event.matches[place], self.scored.team_tally.matches.get(place));
        let ([Some(home), Some(away)], Some(card)) =
            (meeting.teams.map(|team| self.team_ids.get(team)), card)
        else {
            return;
        };
        let mut swings = HashMap::new();
        for board in &card.card {
            swings
                .extend(board.lines.iter().flatten().next().map(|&(place, _)| (place, board.imps)));
        }
        let of =
            |figures: Option<[Points; 2]>, team: usize| figures.map(|both| decimal(both[team]));
        xml.group("MATCH", &[], |xml| {
            xml.optional("ROUND_NUMBER", meeting.round);
            xml.text("TEAM", home);
            xml.text("OPPOSING_TEAM", away);
            let numbers = || lines.iter().map(|&(board, _)| self.board_numbers[board]);
            xml.optional("START_BOARD_NUMBER", numbers().min());
            xml.optional("END_BOARD_NUMBER", numbers().max());
            let is_in_victory_points = event.team_scoring == TeamScoring::VictoryPoints;
            let scores = if is_in_victory_points { card.victory_points } else { card.imps };
            xml.optional("TEAM_SCORE", of(scores, 0));
            xml.optional("OPPOSING_TEAM_SCORE", of(scores, 1));
            xml.own("BOARDS_PLAYED", card.boards);
            let carry_over =
                Some(meeting.carry_over).filter(|&imps| imps != [Points::default(); 2]);
            for (team, whose) in ["", "OPPOSING_"].into_iter().enumerate() {
                xml.own(&format!("{whose}TEAM_IMPS"), of(card.imps, team));
                xml.own(&format!("{whose}TEAM_VICTORY_POINTS"), of(card.victory_points, team));
                xml.own(&format!("{whose}CARRY_OVER"), of(carry_over, team));
            }
            for lines in lines.chunk_by(|one, other| one.0 == other.0) {
                let board = lines[0].0;
                xml.group("BOARD", &[], |xml| {
                    self.board_number(xml, board);
                    let won = swings.get(&board).copied().flatten();
                    if event.team_scoring == TeamScoring::PointABoard {
                        xml.optional("TEAM_POINTS", of(won, 0));
                        xml.optional("OPPOSING_TEAM_POINTS", of(won, 1));
                    } else {
                        xml.optional("IMPS", won.map(|[home, away]| decimal(home - away)));
                    }
                    for &(_, line) in lines {
                        let table = event.boards[board].lines[line].table;
                        self.line(xml, board, line, table.map(|table| table.home));
                    }
                });
            }
        });
    }
}
