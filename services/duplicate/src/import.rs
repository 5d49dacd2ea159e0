//! Publishing the event in an organiser's file, and taking one back.

use std::fmt::Display;

use gps_bridge::{Method, join_list};
use gps_bridge_files::{Event, Line, Person, ReadError, fold_name};
use gps_platform::{Action, Error, Result, input};
use gps_proto::limits;
use gps_proto::v1::{self, ImportEventRequest, ImportEventResponse, Scoring};
use sha2::{Digest, Sha256};
use sqlx::{PgConnection, PgPool};

use crate::ranking;
use crate::store::events::{self, Stored};

/// An organiser who is acting.
#[derive(Clone, Copy)]
pub(crate) struct Organiser {
    pub(crate) id: i64,
    pub(crate) is_admin: bool,
}

/// A file that can be imported, and how.
pub(crate) struct Parsed {
    name: String,
    pub(crate) event: Event,
    pub(crate) method: Method,
    pub(crate) fingerprint: Vec<u8>,
    pub(crate) bytes: Vec<u8>,
    replace: Option<i64>,
    is_new: bool,
    /// The ranking, if this is only a dry run.
    preview: Option<Vec<v1::RankedPair>>,
}

impl Parsed {
    /// Reads a request that holds the whole file. This can take a second, so it blocks.
    pub(crate) fn new(upload: ImportEventRequest) -> Result<Self> {
        let name = match input::line("the file's name", &upload.file_name, limits::LINE_CHARS)? {
            "" => "upload",
            name => name,
        };
        let replace = Some(&upload.replace).filter(|id| !id.is_empty());
        if replace.is_some() && upload.new {
            return Err(Error::Invalid(format!(
                "{name}: it cannot both replace an event and be new"
            )));
        }
        let unfit = |cause: ReadError| Error::Invalid(cause.to_string());
        let event = Event::read(name, &upload.data).map_err(unfit)?;
        let method = event.publishable(name, upload.scoring().method()).map_err(unfit)?;
        Ok(Self {
            name: name.to_owned(),
            fingerprint: fingerprint(&event),
            preview: upload.dry_run.then(|| ranking::of_file(&event, method)),
            event,
            method,
            replace: replace.map(|id| input::id("event", id)).transpose()?,
            is_new: upload.new,
            bytes: upload.data,
        })
    }

    pub(crate) fn heading_key(&self) -> String {
        let Event { title, date, session, .. } = &self.event;
        format!("{}\n{}\n{}", fold_name(title), or_blank(*date), fold_name(session))
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.event.boards.iter().flat_map(|board| &board.lines)
    }
}

/// The same for two files that say the same, however they were saved.
fn fingerprint(event: &Event) -> Vec<u8> {
    let mut digest = Sha256::new();
    let mut add = |parts: &[&dyn Display]| {
        parts.iter().for_each(|part| digest.update(format!("{part}\n")));
    };
    add(&[&event.title, &or_blank(event.date), &event.session]);
    for board in &event.boards {
        let deal = or_blank(board.deal);
        add(&[&board.number, &board.dealer, &board.vulnerability, &deal, &board.lines.len()]);
        for line in &board.lines {
            for person in line.players.0 {
                let person = person.map(|person| &event.people[person]);
                add(&[&or_blank(person.map(Person::identity))]);
                add(&[&or_blank(person.map(|person| fold_name(&person.name)))]);
            }
            let awards = line.score.awards().map(|awards| join_list(&awards.0));
            add(&[&or_blank(line.score.real()), &or_blank(awards), &line.tables]);
            add(&[
                &or_blank(line.outcome.map(|outcome| outcome.contract_text())),
                &or_blank(line.outcome.and_then(|outcome| outcome.declarer())),
                &or_blank(line.outcome.and_then(|outcome| outcome.tricks())),
            ]);
            add(&[&or_blank(line.lead), &join_list(&line.calls), &join_list(&line.cards)]);
        }
    }
    digest.finalize().to_vec()
}

fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) async fn publish(
    db: &PgPool,
    file: Parsed,
    by: Organiser,
) -> Result<ImportEventResponse> {
    let name = &file.name;
    let mut warnings: Vec<String> = file.event.warnings.iter().map(ToString::to_string).collect();
    let mut tx = db.begin().await?;
    events::lock(&mut tx).await?;

    let (same_content, same_heading) = events::alike(&mut tx, &file).await?;
    if let Some(id) = same_content {
        let event = find(&mut tx, id).await?.event;
        let same_method = event.scoring() == Scoring::from(file.method);
        match file.replace {
            Some(other) if other != id => {
                let cause =
                    format!("{name}: this is event {id} already, so it cannot replace {other}");
                return Err(Error::Conflict(cause));
            }
            Some(_) if !same_method => {}
            _ => {
                if !same_method {
                    let method = file.method;
                    warnings.push(format!("{name}: to score it by {method}, replace event {id}"));
                }
                let event = Some(event);
                return Ok(ImportEventResponse {
                    event,
                    unchanged: true,
                    warnings,
                    ranking: file.preview.unwrap_or_default(),
                    ..Default::default()
                });
            }
        }
    }
    let same_deals = events::with_deals_of(&mut tx, &file.event).await?;
    let mut replaced = None;
    match (file.replace, same_heading) {
        (Some(id), _) => {
            let old = delete(&mut tx, id, by).await?;
            let same_date =
                old.date.is_some() && old.date == file.event.date.map(|d| d.to_string());
            let same_title = fold_name(&old.title) == fold_name(&file.event.title);
            if !(same_title || same_date || same_deals.contains(&id)) {
                return Err(Error::Conflict(format!(
                    "{name}: event {id} is {:?}, which shares no title, date or deal with this \
                     file; check the id, or remove that event first",
                    old.title
                )));
            }
            replaced = Some(old);
        }
        (None, Some(id)) if !file.is_new => {
            return Err(Error::Conflict(format!(
                "{name}: event {id} has the same title, date and session, but other content; \
                 say that this file replaces it (--replace {id}) or is another event (--new)"
            )));
        }
        (None, _) => warnings.extend(same_deals.first().filter(|_| !file.is_new).map(|id| {
            format!(
                "{name}: event {id} has some of these deals; if it is the same event, remove it"
            )
        })),
    }

    let (guests, new_guests) = enrol(&mut tx, &file).await?;
    if guests.iter().all(Option::is_none) {
        warnings.push(format!("{name}: the file names no players, so no scoreboard changes"));
    }
    let id = events::insert(&mut tx, &file, by.id, &guests).await?;
    let mut event = find(&mut tx, id).await?.event;
    if file.preview.is_some() {
        event.id.clear();
        tx.rollback().await?;
    } else {
        tx.commit().await?;
    }
    let (event, ranking) = (Some(event), file.preview.unwrap_or_default());
    Ok(ImportEventResponse { event, unchanged: false, new_guests, warnings, replaced, ranking })
}

/// The id of each of the file's people who has a result, and the names of those who are new.
async fn enrol(tx: &mut PgConnection, file: &Parsed) -> Result<(Vec<Option<i64>>, Vec<String>)> {
    let mut places: Vec<usize> = file.lines().flat_map(|line| line.players.0).flatten().collect();
    places.sort_unstable();
    places.dedup();
    let people: Vec<_> = places.iter().map(|&place| &file.event.people[place]).collect();
    let (mut guests, mut new) = (vec![None; file.event.people.len()], Vec::new());
    for (place, (id, is_new)) in
        places.into_iter().zip(events::enrol(tx, &people, file.replace.is_some()).await?)
    {
        guests[place] = Some(id);
        new.extend(is_new.then(|| file.event.people[place].name.clone()));
    }
    Ok((guests, new))
}

pub(crate) async fn remove(db: &PgPool, id: i64, by: Organiser) -> Result<v1::Event> {
    let mut tx = db.begin().await?;
    events::lock(&mut tx).await?;
    let event = delete(&mut tx, id, by).await?;
    let detail = &format!("{id}: {}", event.title);
    Action { by: Some(by.id), what: "remove event", to: None, detail }.record(&mut *tx).await?;
    tx.commit().await?;
    Ok(event)
}

async fn delete(tx: &mut PgConnection, id: i64, by: Organiser) -> Result<v1::Event> {
    let Stored { importer, event, .. } = find(tx, id).await?;
    if importer != by.id && !by.is_admin {
        let who = event.imported_by;
        return Err(Error::Forbidden(format!(
            "only {who}, who imported it, or an admin may change event {id}"
        )));
    }
    events::delete(tx, id).await?;
    Ok(event)
}

async fn find(tx: &mut PgConnection, id: i64) -> Result<Stored> {
    let event = events::find(tx, &[id]).await?.pop();
    event.ok_or_else(|| Error::NotFound(format!("there is no event {id}")))
}
