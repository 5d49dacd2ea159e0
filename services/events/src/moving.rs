//! Putting an event in a series or a club, and scoring one afresh after its rows were put back.

use gps_duplicate::{event_boards, lock_scorer, rescore_ladder};
use gps_ids::{ClubId, EventId};
use gps_platform::{Error, Result, Subject, input};
use gps_proto::limits;
use gps_proto::v1::{Event, MoveIntoClubRequest, MoveIntoClubResponse};
use sqlx::{PgConnection, PgPool};

use crate::store::{events, ladders};
use crate::{Official, import};

pub(crate) async fn into_series(
    db: &PgPool,
    id: EventId,
    series: &str,
    by: &Official,
) -> Result<Event> {
    let series = input::line("the series", series, limits::TITLE_CHARS)?;
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let old = import::changeable(&mut tx, id, by).await?.event;
    if old.series != series {
        by.log(&mut tx, "set series", Subject::Event(id), series, import::undo_of(&old)).await?;
        events::set_series(&mut tx, id, series).await?;
        rescore(&mut tx, id).await?;
    }
    tx.commit().await?;
    Ok(Event { series: series.to_owned(), ..old })
}

/// Works out again all that follows from an event's rows. The caller holds the events' lock.
pub async fn rescore(tx: &mut PgConnection, id: EventId) -> Result<()> {
    let boards = Vec::from_iter(event_boards::boards(tx, id).await?.iter().map(|board| board.id));
    event_boards::count_fields(tx, id).await?;
    event_boards::seat(tx, &boards).await?;
    event_boards::changed(tx, id, false).await
}

/// Gives a club events and ladders that belong to none.
pub async fn move_into(
    tx: &mut PgConnection,
    club: &ClubId,
    request: &MoveIntoClubRequest,
) -> Result<MoveIntoClubResponse> {
    event_boards::lock(tx).await?;
    lock_scorer(tx).await?;
    let (free_events, free_ladders) =
        (events::of_no_club(tx).await?, ladders::of_no_club(tx).await?);
    let (mut moving, mut ladders) = (Vec::new(), Vec::new());
    let not_free = |what: &str, id: &str| {
        Error::NotFound(format!("there is no {what} {} that belongs to no club", input::quoted(id)))
    };
    for text in &request.events {
        let id = input::id("event", text)?;
        free_events.binary_search(&id).map_err(|_| not_free("event", text))?;
        moving.push(id);
    }
    for id in &request.ladders {
        let found = free_ladders.iter().find(|free| free.eq_ignore_ascii_case(id));
        ladders.push(found.ok_or_else(|| not_free("ladder", id))?.clone());
    }
    if request.all {
        (moving, ladders) = (free_events, free_ladders);
    }
    moving.sort_unstable();
    moving.dedup();

    if let Some((own, other)) = events::first_twin(tx, club, &moving).await? {
        return Err(Error::Conflict(format!(
            "event {own} is in {club} already, as event {other}; remove one of them first"
        )));
    }
    events::move_into(tx, club, &moving).await?;
    for &id in &moving {
        rescore(tx, id).await?;
    }
    for id in &ladders {
        ladders::move_into(tx, club, id).await?;
        rescore_ladder(tx, id).await?;
    }
    Ok(MoveIntoClubResponse { events: moving.len() as i32, ladders: ladders.len() as i32 })
}
