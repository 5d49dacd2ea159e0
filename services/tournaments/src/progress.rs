//! What the director is shown of a tournament. It has no card and no result.

use gps_bridge::{Seat, Side};
use gps_ids::PlayerId;
use gps_platform::Result;
use gps_proto::v1::tournament::State;
use gps_proto::v1::{TableProgress, TournamentProgress};
use sqlx::PgConnection;

use crate::field::Field;
use crate::store::tables::Table;
use crate::store::{calls, entries, results};
use crate::tournament::Tournament;
use crate::{settling, tables};

pub(crate) async fn of(
    db: &mut PgConnection,
    tournament: &Tournament,
    director: PlayerId,
) -> Result<TournamentProgress> {
    let entries = entries::of(db, tournament.id, None).await?;
    let playing =
        entries.iter().any(|entry| entry.member(director).is_some_and(|own| own.has_accepted));
    let own_table = entries.iter().find_map(|entry| entry.member(director)?.table);
    let field = Field::of(entries);
    let mut tables = tables::current(db, tournament).await?;
    let mut calls = calls::waiting(db, tournament.id).await?;
    // A caller's words may give away a board that the director has still to play.
    if tables.iter().any(|table| Some(table.id) == own_table && !table.is_finished) {
        calls.iter_mut().for_each(|call| call.text.clear());
    }
    tables.retain(|_| tournament.state == State::Running && !tournament.is_solo());
    let tables =
        tables.iter().map(|table| of_table(tournament, &field, table)).collect::<Result<_>>()?;
    let mut unsettled = results::unsettled(db, tournament.id).await?;
    unsettled.retain(|_| tournament.state != State::Cancelled && !tournament.is_solo());
    Ok(TournamentProgress {
        tables,
        calls,
        unsettled,
        playing,
        rulings: results::given(db, tournament.id, playing.then_some(director)).await?,
    })
}

fn of_table(tournament: &Tournament, field: &Field, table: &Table) -> Result<TableProgress> {
    let (mut players, mut away) = (vec![String::new(); Seat::ALL.len()], Vec::new());
    for side in Side::ALL {
        let Some(pair) = table.pairs[side] else { continue };
        for member in field.pair(tournament, pair)?.into_iter().filter(|member| member.is_active) {
            let (name, seat) = (&member.account.name, member.seat_on(side));
            players[seat as usize].clone_from(name);
            away.extend(
                (member.is_absent || table.away.contains(&member.account.id)).then(|| name.clone()),
            );
        }
    }
    Ok(TableProgress {
        number: table.number,
        players,
        board: table.board,
        finished: table.is_finished,
        away,
        awaited: table.awaited.clone().filter(|_| table.board.is_some()),
        waited_seconds: table.waited as i32,
        seconds_ns: table.seconds[Side::NorthSouth] as i32,
        seconds_ew: table.seconds[Side::EastWest] as i32,
        slow: settling::slow(tournament, table).map(|side| side.to_string()),
    })
}
