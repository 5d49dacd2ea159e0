//! What the user is being asked for, and the default answer.

use gps_bridge::Call;
use gps_table::bridge::{Board, Move, Table};

use crate::app::App;
use crate::felt::Felt;
use crate::sitting::Sitting;
use crate::{words, yahtzee};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// There is nothing to do but talk and give commands.
    Talk,
    /// A move is ours to make, or will be.
    Bid {
        is_due: bool,
    },
    Play {
        is_due: bool,
    },
    Answer,
    /// Dummy presses Return after each trick.
    NextTrick,
    NextHand,
    /// At Set, each key picks a card.
    Pick,
    /// At Yahtzee, a move is ours to make.
    Dice,
    NextGame,
}

impl Prompt {
    pub(crate) fn is_due(self) -> bool {
        !matches!(self, Self::Talk | Self::Bid { is_due: false } | Self::Play { is_due: false })
    }

    /// Whether what is typed is a move or an answer, unless the user has switched to talk.
    pub(crate) fn takes_text(self) -> bool {
        matches!(
            self,
            Self::Bid { .. } | Self::Play { .. } | Self::Answer | Self::Pick | Self::Dice
        )
    }
}

impl Sitting {
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        self.bridge().map(|table| table.legal_moves(self.seat())).unwrap_or_default()
    }
}

impl App {
    pub(crate) fn prompt(&self) -> Prompt {
        let Some((sitting, me)) = self.sitting.as_ref().and_then(|s| Some((s, s.table.me()?)))
        else {
            return Prompt::Talk;
        };
        match &sitting.felt {
            Felt::Bridge(table) => self.bridge_prompt(sitting, table),
            Felt::Set(felt) if felt.table.game.live().is_some() => Prompt::Pick,
            Felt::Yahtzee(table) if yahtzee::own_game(table).is_some() => Prompt::Dice,
            _ if me.ready => Prompt::Talk,
            _ => Prompt::NextGame,
        }
    }

    fn bridge_prompt(&self, sitting: &Sitting, table: &Table) -> Prompt {
        let is_awaited = table.game.live().is_none() && table.game.reviewing.contains(&table.you);
        let Some(seat) = sitting.seat() else {
            // A host who watches four robots is waited for too.
            let only_robots = table.room.people.iter().all(|p| p.seat.is_none() || p.is_robot());
            return if is_awaited && only_robots { Prompt::NextHand } else { Prompt::Talk };
        };
        let is_due = !sitting.legal_moves().is_empty();
        match table.game.live() {
            None if is_awaited => Prompt::NextHand,
            None => Prompt::Talk,
            Some(Board { request: Some(request), .. }) if request.waiting.contains(&seat) => {
                Prompt::Answer
            }
            Some(Board { play: None, .. }) => Prompt::Bid { is_due },
            Some(board) if board.dummy() != Some(seat) || table.game.rules.practice => {
                Prompt::Play { is_due }
            }
            Some(board)
                if self.settings.prompt && board.cards().len() / 4 > sitting.tricks_seen =>
            {
                Prompt::NextTrick
            }
            Some(_) => Prompt::Talk,
        }
    }

    /// What Return puts on an empty line.
    pub(crate) fn default_input(&self) -> Option<String> {
        let legal = self.sitting.as_ref()?.legal_moves();
        let suit =
            |choice: &Move| if let Move::Card(card) = choice { Some(card.suit) } else { None };
        match self.prompt() {
            Prompt::NextHand if self.sitting.as_ref()?.awaits_confirmation() => None,
            Prompt::NextHand | Prompt::NextGame => Some("/READY".to_owned()),
            _ if !self.settings.defaults || self.is_talking => None,
            Prompt::Answer => Some("no".to_owned()),
            Prompt::Bid { is_due: true } => Some(Call::Pass.to_string()),
            Prompt::Play { is_due: true }
                if legal.iter().all(|card| suit(card) == suit(&legal[0])) =>
            {
                Some(legal[0].to_string())
            }
            _ => None,
        }
    }

    /// When something new is asked: rings, drops a stale suggestion, and offers a forced card.
    pub(crate) fn refresh_prompt(&mut self) {
        let board = self.sitting.as_ref().and_then(Sitting::live_board);
        let now = (
            self.prompt(),
            board.map_or(0, |board| 4 * board.moves().len() + usize::from(board.claims)),
        );
        if self.question.is_some() || self.prompted.replace(now) == Some(now) {
            return;
        }
        self.is_ringing |= self.settings.bell && now.0.is_due() && now.0 != Prompt::NextTrick;
        if now.0.is_due()
            && self.sitting.as_ref().and_then(|sitting| sitting.bridge()?.clock()).is_some()
        {
            self.pager = None;
        }
        // The rest of a sentence that was being typed must not pick cards.
        if now.0 == Prompt::Pick && !self.line.is_untouched() && !self.line.text().starts_with('/')
        {
            self.is_talking = true;
        }
        // A yes that is half typed was for the request that has gone.
        let is_old_answer = now.0 == Prompt::Answer && words::on_or_off(self.line.text()).is_ok();
        if self.line.is_untouched() || is_old_answer {
            self.line.clear();
            let is_forced =
                self.sitting.as_ref().is_some_and(|sitting| sitting.legal_moves().len() == 1);
            if let Some(card) =
                self.default_input().filter(|_| is_forced && matches!(now.0, Prompt::Play { .. }))
            {
                self.line.suggest(&card);
            }
        }
    }
}
