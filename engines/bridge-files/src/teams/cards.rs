//! Scoring an event's matches.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use gps_bridge::{Points, Ruling, Side};
use gps_tournament::{BoardScoring, MatchScore, Swing, VictoryPoints};

use super::tables::Place;
use super::{Match, TeamScoring};
use crate::Event;

/// How a match went. Each pair of values has the home team's first, and is `None` if it is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchCard {
    /// How many boards count.
    pub boards: Option<u32>,
    /// The IMPs that each team won, or its points at point-a-board, without any carry-over.
    pub imps: Option<[Points; 2]>,
    /// Each team's victory points. The margin that they are for includes any carry-over.
    pub victory_points: Option<[Points; 2]>,
    /// The boards, in order.
    pub card: Vec<MatchBoard>,
}

/// One board of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchBoard {
    /// The board's number.
    pub number: u32,
    /// The results in the open room and the closed one, as places in [`Event::boards`] and in that
    /// board's lines.
    pub lines: [Option<(usize, usize)>; 2],
    /// The IMPs that each team won, or its points at point-a-board, unless the board does not count.
    pub imps: Option<[Points; 2]>,
}

/// A match's card, with what the ranking and the notes need to know of it.
pub(super) struct Scored {
    pub(super) card: MatchCard,
    /// What the boards give, if any count.
    pub(super) counted: Option<MatchScore>,
    /// The file's IMPs stand, for want of boards.
    pub(super) lacks_boards: bool,
    /// How far each team is ahead, with the carry-over.
    pub(super) margins: Option<[Points; 2]>,
    /// The victory points that those margins are worth on the WBF's scale.
    pub(super) on_scale: Option<[Points; 2]>,
}

/// One for each of the event's matches.
pub(super) fn score(event: &Event) -> Vec<Scored> {
    let mut scale = VictoryPoints::default();
    let cards = event.matches.iter().zip(boards(event));
    let cards = cards.map(|(fixture, mut card)| {
        let mut counted = MatchScore::default();
        for board in &mut card {
            let swing = swing(event, board.lines);
            board.imps = swing.map(Swing::won);
            counted.extend(swing);
        }
        let counted = Some(counted).filter(|counted| counted.boards() > 0);
        let mut scored = Scored::new(fixture, counted, event.team_scoring, &mut scale);
        scored.card.card = card;
        scored
    });
    cards.collect()
}

impl Scored {
    /// Its card has no boards.
    pub(super) fn new(
        fixture: &Match,
        counted: Option<MatchScore>,
        scoring: TeamScoring,
        scale: &mut VictoryPoints,
    ) -> Self {
        let is_point_a_board = scoring == TeamScoring::PointABoard;
        let played = counted.map(MatchScore::boards);
        let lacks_boards = played.is_none() || fixture.imps.is_some() && played < fixture.boards;
        let boards = if lacks_boards { fixture.boards } else { played };
        // Point-a-board has other scales than 2, 1 and 0, so there a file's points always stand.
        let stated = fixture.imps.filter(|_| lacks_boards || is_point_a_board);
        let score = stated.map(|imps| MatchScore::of_totals(boards.unwrap_or(0), imps)).or(counted);
        let margins = score.map(|score| score.with_carry_over(fixture.carry_over).margins());
        let on_scale = (margins.zip(boards.filter(|&boards| boards > 0 && !is_point_a_board)))
            .map(|(margins, boards)| margins.map(|margin| scale.of(boards, margin)));
        let card = MatchCard {
            boards,
            imps: score.map(MatchScore::won),
            victory_points: fixture.victory_points.or(on_scale),
            card: Vec::new(),
        };
        Self { card, counted, lacks_boards, margins, on_scale }
    }

    /// What the match adds to each team's total.
    pub(super) fn worth(&self, fixture: &Match, scoring: TeamScoring) -> Option<[Points; 2]> {
        match scoring {
            TeamScoring::VictoryPoints => self.card.victory_points,
            TeamScoring::Imps => self.margins,
            TeamScoring::Knockout => self.margins.or(self.card.victory_points),
            TeamScoring::PointABoard => (self.card.imps)
                .map(|points| [0, 1].map(|team| points[team] + fixture.carry_over[team])),
        }
    }
}

pub(super) fn swing(event: &Event, lines: [Option<Place>; 2]) -> Option<Swing> {
    let [open, closed] = lines.map(|place| {
        let (board, line) = place?;
        let line = &event.boards[board].lines[line];
        let unruled = || Cow::Owned(Ruling::from(line.score));
        Some(line.ruling.as_deref().map_or_else(unruled, Cow::Borrowed))
    });
    let scoring = match event.team_scoring {
        TeamScoring::PointABoard => BoardScoring::PointABoard,
        _ => BoardScoring::Imps,
    };
    let swing = Swing::new(scoring, open.as_deref(), closed.as_deref())?;
    Some(if event.team_scoring == TeamScoring::Knockout { swing.balanced() } else { swing })
}

/// Each match's boards, with the two tables side by side but not yet scored.
fn boards(event: &Event) -> Vec<Vec<MatchBoard>> {
    let mut cards = vec![Vec::<MatchBoard>::new(); event.matches.len()];
    // A result whose other table is not on its traveller may find it in another session.
    let mut waiting = HashMap::new();
    let mut tables = Vec::new();
    for (place, board) in event.boards.iter().enumerate() {
        tables.clear();
        tables.extend(board.lines.iter().enumerate().filter_map(|(line, own)| {
            let table = own.table.filter(|table| (table.of_match as usize) < cards.len())?;
            Some((table.of_match as usize, table.home == Side::EastWest, line))
        }));
        tables.sort_unstable();
        for tables in tables.chunk_by(|a, b| a.0 == b.0) {
            let (of_match, closed_from) = (tables[0].0, tables.partition_point(|table| !table.1));
            let (rooms, card) =
                (<[_; 2]>::from(tables.split_at(closed_from)), &mut cards[of_match]);
            for turn in 0..rooms[0].len().max(rooms[1].len()) {
                let lines = rooms.map(|room| Some((place, room.get(turn)?.2)));
                if let Some(missing) = lines.iter().position(Option::is_none) {
                    let (cards, room) = (board.deal.ok_or(board.number), 1 - missing);
                    if let Some(earlier) = waiting.remove(&(of_match, cards, room)) {
                        let earlier: &mut MatchBoard = &mut card[earlier];
                        earlier.lines[room] = lines[room];
                        continue;
                    }
                    waiting.insert((of_match, cards, missing), card.len());
                }
                card.push(MatchBoard { number: board.number, lines, imps: None });
            }
        }
    }
    for card in cards.iter_mut().filter(|card| !card.is_sorted_by_key(|board| board.number)) {
        // Where the numbers start again in each segment, the file's order is the order of play.
        let mut numbers = HashSet::new();
        if card.iter().all(|board| numbers.insert(board.number)) {
            card.sort_by_key(|board| board.number);
        }
    }
    cards
}
