//! Seasons: keeping their `standings` up to date, showing and closing them, and proving them.
//!
//! A change leaves a mark on its club. The job then ranks the events that have changed, and works out
//! that club's open seasons afresh. So a result costs nothing for other clubs' ladders.

pub(crate) mod standings;

use std::cmp::Reverse;

use gps_bridge::Points;
use gps_events::{Official, ladders};
use gps_ids::{ClubId, PlayerId};
use gps_platform::clubs::Reader;
use gps_platform::mail::Mail;
use gps_platform::{Error, Platform, Result, Topic, club_ladders, database, input};
use gps_proto::v1::*;
use sqlx::{PgConnection, PgPool};
use time::{Duration, OffsetDateTime};

use self::standings::Night;
use crate::store::{clubs, members, seasons};

/// Members are not told of an event that was played longer ago, so loading old files sends no mail.
const NEWS_FOR: Duration = Duration::days(30);

pub(crate) async fn catch_up(Platform { db, feed, .. }: Platform) -> Result<()> {
    while let Some(club) = seasons::first_marked(&db).await? {
        let mut tx = seasons::begin(&db).await?;
        work_out(&mut tx, club.as_ref()).await?;
        tx.commit().await?;
        feed.announce(if club.is_some() { Topic::Mail } else { Topic::Standings });
    }
    Ok(())
}

/// Deals with one club's marks.
async fn work_out(tx: &mut PgConnection, club: Option<&ClubId>) -> Result<()> {
    let marks = seasons::take_marks(tx, club).await?;
    let mut open = seasons::open(tx, club).await?;
    open.retain(|terms| {
        marks.iter().any(|mark| mark.ladder.as_ref().is_none_or(|id| *id == terms.id))
    });
    let readers = match club {
        Some(club) if marks.iter().any(|mark| mark.is_new) => {
            members::wanting_mail(tx, club).await?
        }
        _ => Vec::new(),
    };
    if open.is_empty() && readers.is_empty() {
        return Ok(());
    }
    let since = (OffsetDateTime::now_utc() - NEWS_FOR).date();
    let mut nights = Vec::new();
    for (mut night, is_kept) in seasons::nights(tx, club).await? {
        let is_news = !readers.is_empty()
            && night.day >= since
            && marks.iter().any(|mark| mark.is_new && mark.event == Some(night.event));
        if !is_kept && (is_news || open.iter().any(|terms| terms.needs(&night))) {
            night.scores = gps_events::scores(tx, night.event).await?;
            seasons::put_scores(tx, night.event, &night.scores).await?;
        }
        if let Some(club) = club.filter(|_| is_news) {
            announce(tx, club, &night, &readers).await?;
        }
        nights.push(night);
    }
    seasons::add_ratings(tx, club, &open, &mut nights).await?;
    for terms in &open {
        let (counted, rows) = terms.work_out(&nights);
        seasons::put(tx, &terms.id, &counted, &rows).await?;
    }
    Ok(())
}

/// Tells those of these members who played that their result is in.
async fn announce(
    tx: &mut PgConnection,
    club: &ClubId,
    night: &Night,
    readers: &[(PlayerId, String)],
) -> Result<()> {
    let name = clubs::one(&mut *tx, club, None).await?.name;
    for (player, address) in readers {
        let own = night.scores.iter().find(|score| score.player == *player);
        let Some((rank, units)) = own.and_then(|score| score.ranked) else { continue };
        let figure = match Points::from_units(units).to_f64() {
            percent if night.is_matchpoints => Scoring::Mp.figure(percent),
            imps => format!("{} IMPs a board", Scoring::Imp.figure(imps)),
        };
        let (title, day) = (if night.title.is_empty() { &name } else { &night.title }, night.day);
        let body = &format!(
            "{title}, {} {} {}: you scored {figure}, in place {rank}.\n\n\
             You can turn these mails off on the page of {name}. The ranking and every board are here:",
            day.day(),
            day.month(),
            day.year()
        );
        let (subject, path) =
            (&format!("Your result is in: {title}"), &format!("/events/{}", night.event));
        Mail { player: *player, address, subject, body, path }.send(&mut *tx).await?;
    }
    Ok(())
}

/// A season is frozen with every change that came before.
pub(crate) async fn close(
    db: &PgPool,
    id: &str,
    is_closed: bool,
    by: &Official,
) -> Result<ClubLadder> {
    let mut tx = seasons::begin(db).await?;
    let awaits_rating = seasons::awaits_rating(&mut tx, by.club.as_ref()).await?;
    work_out(&mut tx, by.club.as_ref()).await?;
    let was_open = seasons::open(&mut tx, by.club.as_ref())
        .await?
        .iter()
        .any(|terms| terms.id.eq_ignore_ascii_case(id));
    let season = ladders::set_closed(&mut tx, id, is_closed, by).await?;
    if is_closed && awaits_rating && season.handicap() == Handicap::Rating {
        let cause =
            "the ratings that its handicaps come from are being worked out; try again in a minute";
        return Err(Error::NotNow(cause.to_owned()));
    }
    if is_closed && was_open {
        seasons::drop_unranked(&mut tx, &season.id).await?;
    }
    tx.commit().await?;
    Ok(season)
}

pub(crate) async fn list(
    db: &PgPool,
    club: &ClubId,
    viewer: Option<PlayerId>,
) -> Result<ListSeasonsResponse> {
    let mut all = ladders::list(db, Some(club), viewer).await?;
    all.sort_by_key(|one| (one.closed, one.last_day.is_some(), Reverse(one.last_day.clone())));
    let headings = club_ladders::of_club(&mut *db.acquire().await?, Some(club)).await?;
    let ladders = headings.into_iter().map(|heading| heading.ladder).collect();
    Ok(ListSeasonsResponse { seasons: all, series: seasons::series(db, club).await?, ladders })
}

pub(crate) async fn show(
    db: &PgPool,
    id: &str,
    reader: &Reader<'_>,
) -> Result<(Season, Option<ClubId>)> {
    let ids = [input::line("the id", id, gps_proto::limits::LINE_CHARS)?.to_ascii_lowercase()];
    let heading = club_ladders::headings(db, &ids).await?.pop().filter(|found| found.ladder.season);
    let heading = heading
        .ok_or_else(|| Error::NotFound(format!("there is no season {}", input::quoted(id))))?;
    let (id, club) = (&ids[0], heading.club.clone());
    reader.require(club.as_ref()).await?;

    let mut snapshot = database::snapshot(db).await?;
    let terms = ladders::get(&mut snapshot, id, reader.viewer).await?;
    let (ladder, entries) = heading.read(&mut snapshot, reader.viewer).await?;
    let nights = seasons::nights_of(&mut snapshot, id).await?;
    let stored = seasons::rows(&mut snapshot, id).await?;
    snapshot.commit().await?;
    let rows = entries.into_iter().map(|entry| {
        let cells = stored.get(&entry.key).into_iter().flat_map(|row| &row.nights);
        let scores = cells.map(|cell| NightScore {
            event_id: cell.event.to_string(),
            score: Points::from_units(cell.score).to_f64(),
            handicap: Points::from_units(cell.handicap).to_f64(),
            dropped: cell.dropped,
        });
        SeasonRow { scores: scores.collect(), standing: Some(entry.standing) }
    });
    Ok((Season { terms: Some(terms), ladder: Some(ladder), nights, rows: rows.collect() }, club))
}

/// Works out every open season afresh from its events' results, and returns each thing that is not as
/// those say. It passes over a club that waits for the job.
pub async fn recount(db: &PgPool) -> Result<Vec<String>> {
    let (mut snapshot, mut faults) = (database::snapshot(db).await?, Vec::new());
    for club in seasons::settled_clubs(&mut snapshot).await? {
        let open = seasons::open(&mut snapshot, club.as_ref()).await?;
        let mut nights = Vec::new();
        for (mut night, is_kept) in seasons::nights(&mut snapshot, club.as_ref()).await? {
            if open.iter().any(|terms| terms.needs(&night)) {
                let scores = gps_events::scores(&mut snapshot, night.event).await?;
                if is_kept && scores != night.scores {
                    faults.push(format!(
                        "event {}: the scores kept are not those of its results",
                        night.event
                    ));
                }
                night.scores = scores;
            }
            nights.push(night);
        }
        seasons::add_ratings(&mut snapshot, club.as_ref(), &open, &mut nights).await?;
        for terms in open {
            let (stored, (_, rows)) =
                (seasons::rows(&mut snapshot, &terms.id).await?, terms.work_out(&nights));
            let is_stored =
                |row: &standings::Row| stored.get(&(row.player, row.partner)) == Some(row);
            if stored.len() != rows.len() || !rows.iter().all(is_stored) {
                faults.push(format!(
                    "season {}: the standings are not those of its events",
                    terms.id
                ));
            }
        }
    }
    for (event, guest) in seasons::strays(&mut snapshot).await? {
        faults.push(format!("event {event} names ~{guest}, who is another club's guest"));
    }
    snapshot.commit().await?;
    Ok(faults)
}
