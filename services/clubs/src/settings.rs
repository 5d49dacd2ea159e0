//! Making a club, changing its settings, and giving it what belongs to none.

use gps_duplicate::event_boards;
use gps_ids::{ClubId, PlayerId};
use gps_platform::{Error, Page, Result, Subject, Undo, input, people};
use gps_proto::limits;
use gps_proto::v1::*;
use sqlx::PgPool;

use crate::Actor;
use crate::store::{clubs, members};

pub(crate) async fn create(db: &PgPool, request: &CreateClubRequest, by: PlayerId) -> Result<Club> {
    let club = ClubId(input::chosen_id("a club", &request.id, "oxford")?);
    let name = name(if request.name.trim().is_empty() { &club } else { &request.name })?;
    let zone = time_zone(db, &request.time_zone).await?;
    let mut tx = db.begin().await?;
    if !clubs::insert(&mut tx, &club, name, &zone).await? {
        return Err(Error::Conflict(format!("there is a club {club} already")));
    }
    members::put(&mut tx, &club, &[members::Row::new(by, ClubRole::Manager)]).await?;
    let by = Actor { id: by, club: club.clone(), role: ClubRole::Manager };
    by.log(&mut tx, "make club", Subject::Other(&[]), "", Undo::Never).await?;
    tx.commit().await?;
    clubs::one(db, &club, Some(by.id)).await
}

pub(crate) async fn list(
    db: &PgPool,
    request: &ListClubsRequest,
    viewer: Option<PlayerId>,
) -> Result<ListClubsResponse> {
    let page = Page::<1>::new(request.page_size, 100, &request.page_token)?;
    let search = input::line("the search", &request.search, limits::LINE_CHARS)?;
    let member = request.mine.then(|| viewer.unwrap_or(PlayerId::NOBODY));
    let offset = page.after.map_or(0, |[offset]| offset.max(0));
    let mut ids = clubs::ids(db, search, member, (offset, page.rows())).await?;
    let next_page_token = page.cut(&mut ids, |_| [offset.saturating_add(page.size as i64)]);
    Ok(ListClubsResponse { clubs: clubs::all(db, &ids, viewer).await?, next_page_token })
}

pub(crate) async fn update(db: &PgPool, by: &Actor, request: &UpdateClubRequest) -> Result<Club> {
    let zone = match &request.time_zone {
        Some(zone) => Some(time_zone(db, zone).await?),
        None => None,
    };
    let mut tx = db.begin().await?;
    // An import that is under way must not miss a change to who may see it.
    event_boards::lock(&mut tx).await?;
    clubs::hold(&mut tx, &by.club).await?;
    let old = clubs::one(&mut *tx, &by.club, Some(by.id)).await?;
    let keeps_origins = request.origins.is_empty() && !request.no_origins;
    let new = Club {
        name: request.name.as_deref().map(name).transpose()?.unwrap_or(&old.name).to_owned(),
        time_zone: zone.unwrap_or_else(|| old.time_zone.clone()),
        members_only: request.members_only.unwrap_or(old.members_only),
        origins: if keeps_origins { old.origins.clone() } else { origins(&request.origins)? },
        ..old.clone()
    };
    let results = if new.members_only { "for members only" } else { "public" };
    let sites = if new.origins.is_empty() { "none".to_owned() } else { new.origins.join(", ") };
    let news = [
        (new.name != old.name).then(|| format!("name {}", new.name)),
        (new.time_zone != old.time_zone).then(|| format!("time zone {}", new.time_zone)),
        (new.members_only != old.members_only).then(|| format!("results {results}")),
        (new.origins != old.origins).then(|| format!("sites {sites}")),
    ];
    if new != old {
        let detail = Vec::from_iter(news.into_iter().flatten()).join("; ");
        by.log(&mut tx, "change settings", Subject::Settings, &detail, Undo::Restore).await?;
        clubs::update(&mut tx, &new).await?;
    }
    if (new.members_only, &new.time_zone) != (old.members_only, &old.time_zone) {
        clubs::rescore(&mut tx, &by.club).await?;
    }
    tx.commit().await?;
    Ok(new)
}

pub(crate) async fn remove(db: &PgPool, by: &Actor) -> Result<Club> {
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    clubs::hold(&mut tx, &by.club).await?;
    let club = clubs::one(&mut *tx, &by.club, Some(by.id)).await?;
    if !clubs::latest_events(&mut *tx, &by.club, 1).await?.is_empty() {
        return Err(Error::NotNow(format!("{} still has events; remove those first", club.id)));
    }
    if crate::store::calendar::has_tournaments(&mut tx, &by.club).await? {
        return Err(Error::NotNow(format!(
            "{} has a tournament that has not ended; cancel that first",
            club.id
        )));
    }
    for guest in clubs::guests(&mut tx, &by.club).await? {
        people::erase(&mut tx, guest).await?;
    }
    clubs::delete(&mut tx, &by.club).await?;
    let (by, detail) = (Some(by.id), &club.id);
    gps_platform::Action { by, what: "remove club", to: None, detail }.record(&mut *tx).await?;
    tx.commit().await?;
    Ok(club)
}

pub(crate) async fn take_in(
    db: &PgPool,
    by: &Actor,
    request: &MoveIntoClubRequest,
) -> Result<MoveIntoClubResponse> {
    if request.events.is_empty() && request.ladders.is_empty() && !request.all {
        return Err(Error::Invalid("name some events or ladders, or ask for all".to_owned()));
    }
    let mut tx = db.begin().await?;
    let moved = gps_events::move_into(&mut tx, &by.club, request).await?;
    let detail = format!("events: {}, ladders: {}", moved.events, moved.ladders);
    by.log(&mut tx, "move into club", Subject::Other(&[]), &detail, Undo::Never).await?;
    tx.commit().await?;
    Ok(moved)
}

fn name(text: &str) -> Result<&str> {
    match input::line("the club's name", text, limits::TITLE_CHARS)? {
        "" => Err(Error::Invalid("a club needs a name".to_owned())),
        name => Ok(name),
    }
}

async fn time_zone(db: &PgPool, text: &str) -> Result<String> {
    let name = input::line("the time zone", text, limits::LINE_CHARS)?;
    clubs::time_zone(db, if name.is_empty() { "UTC" } else { name }).await?.ok_or_else(|| {
        Error::Invalid(format!(
            "{} is not a time zone; give a region and a city, such as Europe/London, \
             America/New_York or Australia/Sydney, or else UTC",
            input::quoted(name)
        ))
    })
}

fn origins(given: &[String]) -> Result<Vec<String>> {
    if given.len() > limits::ORIGINS {
        return Err(Error::Invalid(format!("a club lists at most {} sites", limits::ORIGINS)));
    }
    let mut origins = Vec::new();
    for text in given {
        let origin = origin(input::line("a site", text, limits::LINE_CHARS)?).ok_or_else(|| {
            let text = input::quoted(text);
            Error::Invalid(format!("{text} is not a site's address, such as https://club.example"))
        })?;
        origins.extend((!origins.contains(&origin)).then_some(origin));
    }
    Ok(origins)
}

/// The site of an address, as a browser sends it. It goes into headers, so its host is kept plain.
fn origin(address: &str) -> Option<String> {
    let address: http::Uri = address.to_ascii_lowercase().parse().ok()?;
    let (scheme, host) = (address.scheme_str()?, address.host()?);
    let usual_port = [("http", 80), ("https", 443)].iter().find(|(known, _)| *known == scheme)?.1;
    let port = address.port_u16().filter(|&port| port != usual_port).map(|port| format!(":{port}"));
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
    (!host.is_empty() && host.bytes().all(is_plain))
        .then(|| format!("{scheme}://{host}{}", port.unwrap_or_default()))
}
