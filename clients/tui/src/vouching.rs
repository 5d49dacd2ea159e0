//! Whether we can put our name to a self-hosted table's result. Its host could say that we made any
//! move or agreed to any claim, so the client remembers what it really sent.

use gps_sdk::v1::table_command::Command;
use gps_table::bridge::{Ask, Board, Ending, Request};

#[derive(Default)]
pub(crate) struct Sent {
    /// Each call or card, with how many had been made before it.
    moves: Vec<(usize, String)>,
    /// Declarer's totals that we claimed or agreed to.
    claims: Vec<i32>,
}

impl Sent {
    pub(crate) fn note(&mut self, board: &Board, command: &Command) {
        let won = board
            .contract()
            .zip(board.play.as_ref())
            .map(|((_, declarer), play)| play.tricks_won(declarer.side()));
        let (won, left) = (i32::from(won.unwrap_or(0)), 13 - board.cards().len() as i32 / 4);
        match (command, &board.request) {
            (Command::Move(text), _) => self.moves.push((board.moves().len(), text.clone())),
            (Command::ClaimRest(_), _) => self.claims.push(won + left),
            (Command::Claim(more), _) => {
                self.claims.push(more.saturating_add(if *more < 0 { won + left } else { won }))
            }
            (Command::Answer(true), Some(Request { ask: Ask::Claim(total), .. })) => {
                self.claims.push(total.count().into())
            }
            _ => {}
        }
    }

    /// Whether all that a finished hand says of this seat is what we sent.
    pub(crate) fn vouches_for(&self, board: &Board, seat: gps_bridge::Seat) -> bool {
        let Some(Ending::Scored(outcome)) = board.ending else { return false };
        let is_ours = |place, from| {
            if place < board.calls().len() { from == seat } else { board.player_of(from) == seat }
        };
        let mut ours = board
            .moves()
            .into_iter()
            .enumerate()
            .filter(|&(place, (from, _))| is_ours(place, from));
        let claimed = outcome.tricks().filter(|_| board.cards().len() < 52);
        ours.all(|(place, (_, made))| self.moves.contains(&(place, made.to_string())))
            && claimed.is_none_or(|total| self.claims.contains(&total.count().into()))
    }
}

#[cfg(test)]
mod tests {
    use gps_bridge::{Outcome, Seat, Vulnerability};
    use gps_table::Game;
    use gps_table::bridge::{Bridge, Event, Heading, Move};

    use super::*;

    /// East sends a pass and agrees to seven tricks. The host says that it went so.
    fn east_vouches(east_s_call: &str, tricks: &str) -> bool {
        let (mut game, mut sent) = (Bridge::default(), Sent::default());
        let heading = Heading {
            number: 1,
            dealer: Seat::North,
            vulnerability: Vulnerability::None,
            ranked: None,
        };
        game.apply(&Event::Dealt(heading), &[]).unwrap();
        for (turn, call) in ["1S", east_s_call, "P", "P", "P"].into_iter().enumerate() {
            let (board, seat) = (game.live().unwrap(), Seat::North.after(turn));
            if seat == Seat::East {
                sent.note(board, &Command::Move("Pass".to_owned()));
            }
            if !board.auction.is_over() {
                game.apply(
                    &Event::Moved {
                        seat,
                        made: Move::Call(call.parse().unwrap()),
                        by_clock: false,
                    },
                    &[],
                )
                .unwrap();
            }
        }
        let claim =
            Request { by: 1, ask: Ask::Claim("7".parse().unwrap()), waiting: vec![Seat::East] };
        game.apply(&Event::Asked(claim), &[]).unwrap();
        sent.note(game.live().unwrap(), &Command::Answer(true));
        let (contract, declarer) = game.live().unwrap().contract().unwrap();
        let outcome = Outcome::Played { contract, declarer, tricks: tricks.parse().unwrap() };
        game.apply(&Event::Ended(Ending::Scored(outcome)), &[]).unwrap();
        sent.vouches_for(game.board.as_ref().unwrap(), Seat::East)
    }

    #[test]
    fn a_forged_call_or_claim_is_not_vouched_for() {
        assert!(east_vouches("P", "7"));
        assert!(!east_vouches("X", "7"));
        assert!(!east_vouches("P", "13"));
    }
}
