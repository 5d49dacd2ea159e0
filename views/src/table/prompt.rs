//! What the table asks of the viewer.

use gps_table::bridge::{Board, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The viewer can only watch and talk.
    Watch,
    /// The viewer is in the auction, and with `is_due` it is their turn.
    Call { is_due: bool },
    /// The viewer plays cards in this hand, and with `is_due` it is their turn.
    Play { is_due: bool },
    /// A claim or another request waits for the viewer's yes or no.
    Answer,
    /// The viewer is dummy, and a finished trick is held until they ask for the next.
    NextTrick,
    /// The next hand of bridge waits until the viewer is ready.
    NextHand,
    /// A game of Set is being played, and anyone may claim.
    FindSet,
    /// The viewer has dice to keep or to score at Yahtzee.
    Dice,
    /// The viewer has not said that they are ready for a game of Set or Yahtzee.
    NextGame,
}

impl Prompt {
    /// Whether the viewer should act now.
    pub fn is_due(self) -> bool {
        !matches!(self, Self::Watch | Self::Call { is_due: false } | Self::Play { is_due: false })
    }

    pub(super) fn at_bridge(table: &Table, tricks_seen: Option<usize>) -> Self {
        let Some(me) = table.me() else { return Self::Watch };
        let is_awaited = table.game.live().is_none() && table.game.reviewing.contains(&me.id);
        let Some(seat) = me.seat else {
            // A host who watches four robots is waited for too.
            let only_robots = table.room.people.iter().all(|p| p.seat.is_none() || p.is_robot());
            return if is_awaited && only_robots { Self::NextHand } else { Self::Watch };
        };
        let is_due = !table.legal_moves(Some(seat)).is_empty();
        match table.game.live() {
            None if is_awaited => Self::NextHand,
            None => Self::Watch,
            Some(Board { request: Some(request), .. }) if request.waiting.contains(&seat) => {
                Self::Answer
            }
            Some(Board { play: None, .. }) => Self::Call { is_due },
            Some(board) if board.makes_choices(Some(seat)) || table.game.rules.practice => {
                Self::Play { is_due }
            }
            Some(board) if tricks_seen.is_some_and(|seen| board.cards().len() / 4 > seen) => {
                Self::NextTrick
            }
            Some(_) => Self::Watch,
        }
    }
}
