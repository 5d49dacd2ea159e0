//! What a bridge table is waiting for.

use gps_bridge::{Seat, Tricks};
use gps_table::bridge::{Ask, Move, Request, Scoring, Table};

use super::words;
use crate::words::count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// So many more people to sit down.
    Players(usize),
    /// These players, who are away or still looking at the last hand.
    Ready(Vec<String>),
    Board,
    Answer(RequestView),
    Move {
        /// The hand that the call or card comes from.
        from: Seat,
        is_from_dummy: bool,
        /// Who chooses it: one player has both declarer's cards and dummy's.
        player: Awaited,
        is_lead: bool,
    },
}

/// Someone who must act. A seat that is empty has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awaited {
    pub seat: Seat,
    pub name: Option<String>,
}

/// A request that needs consent. Someone who has left has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestView {
    pub by: Option<String>,
    pub proposal: Proposal,
    /// Those who have yet to agree.
    pub awaited: Vec<Awaited>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// Declarer claims this total for the hand.
    Claim(Tricks),
    /// Declarer concedes the rest, which leaves this total.
    Concession(Tricks),
    /// A defender claims so many more tricks.
    DefendersClaim {
        more: u8,
        declarers_total: Tricks,
    },
    TakeBack(Vec<Move>),
    ThrowIn,
    Reset,
    ChangeScoring(Scoring),
    SendAway(Option<String>),
}

impl Waiting {
    pub(super) fn of(table: &Table) -> Self {
        let Some(board) = table.game.live() else { return Self::between_hands(table) };
        if let Some(request) = &board.request {
            return Self::Answer(RequestView::of(table, request));
        }
        let from = board.turn();
        Self::Move {
            from,
            is_from_dummy: board.dummy() == Some(from),
            player: Awaited::at(table, board.player_of(from)),
            is_lead: board.play.is_some() && board.cards().len() % 4 == 0,
        }
    }

    fn between_hands(table: &Table) -> Self {
        let empty = Seat::ALL.iter().filter(|&&seat| table.room.sitter(seat).is_none()).count();
        if empty > 0 && !table.game.rules.practice {
            return Self::Players(empty);
        }
        let seated = table.room.people.iter().filter(|person| person.seat.is_some());
        let late = seated.filter(|person| person.away || table.game.reviewing.contains(&person.id));
        let late: Vec<String> = late.map(|person| person.name.clone()).collect();
        if late.is_empty() { Self::Board } else { Self::Ready(late) }
    }
}

impl Awaited {
    fn at(table: &Table, seat: Seat) -> Self {
        Self { seat, name: table.room.sitter(seat).map(|sitter| sitter.name.clone()) }
    }
}

impl RequestView {
    pub fn of(table: &Table, request: &Request) -> Self {
        let name = |id| table.room.person(id).map(|person| person.name.clone());
        let proposal = match request.ask {
            Ask::Claim(total) => claim(table, request, total).unwrap_or(Proposal::Claim(total)),
            Ask::Undo(standing) => {
                let moves = table.game.board.iter().flat_map(|board| board.moves());
                Proposal::TakeBack(moves.skip(standing).map(|(_, made)| made).collect())
            }
            Ask::Skip => Proposal::ThrowIn,
            Ask::Reset => Proposal::Reset,
            Ask::Score(scoring) => Proposal::ChangeScoring(scoring),
            Ask::Disconnect(id) => Proposal::SendAway(name(id)),
        };
        let awaited = request.waiting.iter().map(|&seat| Awaited::at(table, seat)).collect();
        Self { by: name(request.by), proposal, awaited }
    }

    /// What it asks, as a sentence without its full stop.
    pub fn sentence(&self) -> String {
        let by = words::name(self.by.as_ref());
        match &self.proposal {
            Proposal::Claim(total) => format!("{by} claims {} in all", count(*total, "trick")),
            Proposal::Concession(total) => {
                format!("{by} concedes the rest, for {} in all", count(*total, "trick"))
            }
            Proposal::DefendersClaim { more: 0, declarers_total } => {
                format!("{by} concedes the rest, giving declarer {declarers_total}")
            }
            Proposal::DefendersClaim { more, declarers_total } => format!(
                "{by} claims {}, leaving declarer {declarers_total}",
                count(more, "more trick")
            ),
            Proposal::TakeBack(moves) => {
                let moves: Vec<_> = moves.iter().map(|&made| words::pretty(made)).collect();
                format!("{by} asks to take back {}", moves.join(" "))
            }
            Proposal::ThrowIn => format!("{by} asks to throw this board in"),
            Proposal::Reset => format!("{by} asks to reset the table"),
            Proposal::ChangeScoring(scoring) => {
                format!("{by} asks to stop, and play {}", words::scoring_name(*scoring))
            }
            Proposal::SendAway(who) => {
                format!("{by} asks to stop, and send {} away", words::name(who.as_ref()))
            }
        }
    }
}

fn claim(table: &Table, request: &Request, declarers_total: Tricks) -> Option<Proposal> {
    let (board, seat) = (table.game.live()?, table.room.person(request.by)?.seat?);
    let won = board.play.as_ref()?.tricks_won(seat.side());
    Some(if board.is_defender(seat) {
        let more = (13 - declarers_total.count()).saturating_sub(won);
        Proposal::DefendersClaim { more, declarers_total }
    } else if declarers_total.count() == won {
        Proposal::Concession(declarers_total)
    } else {
        Proposal::Claim(declarers_total)
    })
}
