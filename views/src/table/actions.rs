//! What the viewer is offered at a bridge table.

use gps_bridge::{Call, Seat};
use gps_table::bridge::{Move, Table};

#[derive(Clone, Debug, PartialEq)]
pub struct Actions {
    /// The calls or cards that are legal now. Cards come from the two of clubs up.
    pub moves: Vec<Move>,
    /// A pass, or the lowest card if all the legal ones are of one suit.
    pub default_move: Option<Move>,
    /// The empty seats that an observer may take now.
    pub free_seats: Vec<Seat>,
    /// The viewer may claim from none to `tricks_left` for their side. None concedes the rest.
    pub may_claim: bool,
    /// The tricks that are not yet finished.
    pub tricks_left: u8,
    /// The viewer may ask to take back their last call or card, and all since.
    pub may_undo: bool,
    /// The open request is the viewer's, or their fellow defender's claim. Answering no withdraws it.
    pub may_withdraw: bool,
    /// The viewer is to call and has a robot partner, so the table can say how it reads each call.
    pub has_call_meanings: bool,
    /// The viewer may ask to see the other hands.
    pub may_spectate: bool,
    /// The viewer may fill the empty seats with robots.
    pub may_add_robots: bool,
    /// The viewer may start practice, which deals to any number of players.
    pub may_practise: bool,
}

impl Actions {
    pub(super) fn of(table: &Table) -> Self {
        let (room, rules, live) = (&table.room, table.game.rules, table.game.live());
        let me = table.me();
        let seat = me.and_then(|me| me.seat);
        let moves = table.legal_moves(seat);
        let empty: Vec<Seat> =
            Seat::ALL.into_iter().filter(|&seat| room.sitter(seat).is_none()).collect();
        let (is_host, is_unranked) = (room.terms.host == table.you, rules.duplicate.is_none());
        Self {
            default_move: default_move(&moves),
            moves,
            may_claim: me.is_some_and(|me| table.may_claim(me).is_ok()),
            tricks_left: live.map_or(0, |board| board.tricks_left()),
            may_undo: me.is_some_and(|me| table.may_undo(me).is_ok()),
            may_withdraw: me.is_some_and(|me| table.may_withdraw(me)),
            may_spectate: me.is_some_and(|me| table.may_spectate(me).is_ok()),
            has_call_meanings: table.calls_to_robot(seat),
            // Robots play ranked boards only at a house table.
            may_add_robots: is_host && !empty.is_empty() && (is_unranked || room.terms.house),
            may_practise: is_host && is_unranked && !rules.practice,
            free_seats: empty
                .into_iter()
                .filter(|&free| me.is_some_and(|me| table.may_take(me, free)))
                .collect(),
        }
    }
}

fn default_move(legal: &[Move]) -> Option<Move> {
    let Move::Card(lowest) = *legal.first()? else { return Some(Move::Call(Call::Pass)) };
    let follows = |other: &Move| matches!(other, Move::Card(card) if card.suit == lowest.suit);
    legal.iter().all(follows).then_some(Move::Card(lowest))
}
