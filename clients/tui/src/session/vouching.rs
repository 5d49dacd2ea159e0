//! Whether the client may report a self-hosted table's result without asking its user. The host
//! could forge our moves or our agreement to a claim, so the client remembers what it sent.

use gps_bridge::{Seat, Tricks};
use gps_sdk::v1::table_command::Command;
use gps_table::bridge::{Ask, Board, Ending, Request};

#[derive(Default)]
pub(super) struct Sent {
    /// Each call or card, with how many had been made before it.
    moves: Vec<(usize, String)>,
    /// Declarer's totals that we claimed or agreed to.
    claims: Vec<Tricks>,
}

impl Sent {
    pub(super) fn note(&mut self, board: &Board, seat: Seat, command: &Command) {
        match (command, &board.request) {
            (Command::Move(text), _) => self.moves.push((board.moves().len(), text.clone())),
            (Command::ClaimRest(_), _) => self.claims.extend(board.claimed_total(seat, None)),
            (Command::Claim(more), _) => self.claims.extend(board.claimed_total(seat, Some(*more))),
            (Command::Answer(true), Some(Request { ask: Ask::Claim(total), .. })) => {
                self.claims.push(*total)
            }
            _ => {}
        }
    }

    /// Whether all that a finished hand says of this seat is what we sent.
    pub(super) fn vouches_for(&self, board: &Board, seat: Seat) -> bool {
        let Some(Ending::Scored(outcome)) = board.ending else { return false };
        let is_ours = |index, from| {
            if index < board.calls().len() { from == seat } else { board.player_of(from) == seat }
        };
        let mut ours = board
            .moves()
            .into_iter()
            .enumerate()
            .filter(|&(index, (from, _))| is_ours(index, from));
        let claimed = outcome.tricks().filter(|_| board.cards().len() < 52);
        ours.all(|(index, (_, made))| self.moves.contains(&(index, made.to_string())))
            && claimed.is_none_or(|total| self.claims.contains(&total))
    }
}

#[cfg(test)]
mod tests {
    use gps_bridge::{Outcome, Vulnerability};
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
                sent.note(board, seat, &Command::Move("Pass".to_owned()));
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
        let claim = Request {
            by: gps_table::PlayerId(1),
            ask: Ask::Claim("7".parse().unwrap()),
            waiting: vec![Seat::East],
        };
        game.apply(&Event::Asked(claim), &[]).unwrap();
        sent.note(game.live().unwrap(), Seat::East, &Command::Answer(true));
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
