//! A finished hand, as files hold it.

use gps_bridge::{BySeat, Method, Seat};
use gps_bridge_files::Record;
use gps_table::bridge::{Ending, Heading, Scoring, Table};

/// The hand that has just ended, if it was scored.
pub(crate) fn record(table: &Table) -> Option<Record> {
    let (board, rules) = (table.game.board.as_ref()?, table.game.rules);
    let Some(Ending::Scored(outcome)) = board.ending else { return None };
    let Heading { number, dealer, vulnerability, .. } = board.heading;
    let mut record = Record::new(number, dealer, vulnerability, board.deal()?);
    let tricks = outcome.tricks().map(|tricks| tricks.count());
    record.set_moves(board.calls().to_vec(), board.cards().to_vec(), tricks).ok()?;
    for alert in board.alerts_to_keep() {
        record.alert(alert.call, &alert.explanation);
    }
    record.players = BySeat(Seat::ALL.map(|seat| Some(table.room.sitter(seat)?.name.clone())));
    record.date = Some(time::OffsetDateTime::now_utc().date());
    record.scoring = rules.duplicate.or(match rules.scoring {
        Scoring::Imp => Some(Method::CrossImps),
        Scoring::Mp => Some(Method::Matchpoints),
        _ => None,
    });
    Some(record)
}
