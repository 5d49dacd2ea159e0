//! Publishing the events in an organiser's file, correcting them, and removing one.

use gps_bridge::Method;
use gps_bridge_files::{Event, fold_name};
use gps_duplicate::event_boards::{self, Heading};
use gps_ids::{EventId, PlayerId};
use gps_platform::{Action, Error, Result, Subject, Undo};
use gps_proto::limits;
use gps_proto::v1::{self, ImportEventResponse};
use sqlx::{PgConnection, PgPool};
use time::{Duration, UtcDateTime};

use crate::store::events::{self, Alike};
use crate::travellers::{self, Before};
use crate::upload::{Content, EventFile, Upload, lines};
use crate::{Official, enrolling, entries, hands, naming, ranking, store};

/// The most rulings that a refusal lists. A dry run has them all.
const LISTED: usize = 20;

pub(crate) async fn publish(
    db: &PgPool,
    upload: Upload,
    by: &Official,
) -> Result<ImportEventResponse> {
    let Upload { content, replace, is_new, is_dry_run, series, drops_rulings } = upload;
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let mut import =
        Import { tx: &mut tx, by, is_dry_run, series, answer: ImportEventResponse::default() };
    match content {
        Content::Hands(id, file) => hands::add(&mut import, id, *file).await?,
        Content::Events(files) => import.events(files, replace, is_new).await?,
    }
    let answer = import.answer;
    if by.club.is_some() && !(is_dry_run || drops_rulings || answer.lost_rulings.is_empty()) {
        return Err(Error::Conflict(format!(
            "nothing is replaced, since not every ruling fits the new file: {}; to go ahead without \
             those, say so (--drop-rulings)",
            Vec::from_iter(answer.lost_rulings.iter().take(LISTED).map(String::as_str)).join("; ")
        )));
    }
    if is_dry_run {
        tx.rollback().await?
    } else {
        tx.commit().await?
    }
    Ok(answer)
}

/// An import that is under way, with what it has to say so far.
pub(crate) struct Import<'a> {
    pub(crate) tx: &'a mut PgConnection,
    pub(crate) by: &'a Official,
    pub(crate) is_dry_run: bool,
    series: Option<String>,
    pub(crate) answer: ImportEventResponse,
}

impl Import<'_> {
    async fn events(
        &mut self,
        files: Vec<EventFile>,
        mut replace: Vec<EventId>,
        is_new: bool,
    ) -> Result<()> {
        let (name, is_recap) = (files[0].name.clone(), files.len() > 1);
        self.answer.unchanged = true;
        for file in files {
            self.answer.warnings.extend(file.warnings());
            // It may be tomorrow already where the event was played.
            let tomorrow = UtcDateTime::now().date() + Duration::DAY;
            self.answer.warnings.extend(file.event.date.filter(|&day| day > tomorrow).map(|day| {
                format!("{name}: {day} has not come yet; a wrong date upsets seasons and ratings")
            }));
            let alike = events::alike(self.tx, self.by.club.as_ref(), &file).await?;
            // Each event of a recap corrects the one that has its heading.
            let is_its_own = |id: &mut EventId| !is_recap || Some(*id) == alike.heading;
            let corrects = Vec::from_iter(replace.extract_if(.., is_its_own)).pop();
            if self.is_dry_run {
                (self.answer.ranking, self.answer.teams) =
                    ranking::preview(&file.event, file.method);
            }
            self.answer.replaced = None;
            let event = match self.known(&file, &alike, corrects).await? {
                Some(event) => event,
                None => {
                    self.event(file, alike.heading.filter(|_| !is_new), corrects, is_new).await?
                }
            };
            self.answer.events.extend(is_recap.then(|| event.clone()));
            self.answer.event = Some(event);
        }
        match replace.first() {
            None => Ok(()),
            Some(id) => Err(Error::Conflict(format!(
                "{name}: none of its events has the title, date and session of event {id}"
            ))),
        }
    }

    /// The stored event that the file says the same as, unless the file is to change it.
    async fn known(
        &mut self,
        file: &EventFile,
        alike: &Alike,
        corrects: Option<EventId>,
    ) -> Result<Option<v1::Event>> {
        let (Some(id), name) = (alike.content.or(alike.results), &file.name) else {
            return Ok(None);
        };
        let Heading { method, event, .. } = events::heading(self.tx, id).await?;
        let advice = if method != file.method {
            Some(format!("to score it by {}, replace event {id}", file.method))
        } else if alike.content.is_none() {
            Some(format!(
                "the file says more than event {id} has; replace the event to take that in"
            ))
        } else if file.hands.is_some() && !alike.has_these_hands {
            Some(format!("to give it these hands, replace event {id}"))
        } else {
            None
        };
        match corrects {
            Some(other) if other != id => Err(Error::Conflict(format!(
                "{name}: this is event {id} already, so it cannot replace {other}"
            ))),
            Some(_) if advice.is_some() => Ok(None),
            // Hands that were added may have brought results, which the file alone takes away.
            Some(_)
                if event.results as usize > lines(&file.event).count()
                    && file.hands.is_none()
                    && events::has_hands_file(self.tx, id).await? =>
            {
                Ok(None)
            }
            _ => {
                self.answer.warnings.extend(advice.map(|advice| format!("{name}: {advice}")));
                Ok(Some(event))
            }
        }
    }

    /// Stores a new event, or a correction.
    async fn event(
        &mut self,
        mut file: EventFile,
        same_heading: Option<EventId>,
        corrects: Option<EventId>,
        is_new: bool,
    ) -> Result<v1::Event> {
        let name = file.name.clone();
        let deals = Vec::from_iter(file.event.boards.iter().filter_map(|board| board.deal));
        let same_deals =
            event_boards::events_with_deals(self.tx, self.by.club.as_ref(), &deals).await?;
        let mut before = Before::default();
        let mut guests = vec![None; file.event.people.len()];
        match (corrects, same_heading) {
            (Some(id), _) => {
                let old = changeable(self.tx, id, self.by).await?.event;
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
                if file.hands.is_none() && events::has_hands_file(self.tx, id).await? {
                    hands::keep(self.tx, id, &mut file.event).await?;
                }
                self.log_overwriting("replace event", id, &old).await?;
                (self.answer.replaced, before) = (Some(old), Before::load(self.tx, id).await?);
                guests = naming::keep_erased(self.tx, &before, &mut file).await?;
            }
            (None, Some(id)) => {
                return Err(Error::Conflict(format!(
                    "{name}: event {id} has the same title, date and session, but other content; \
                     say that this file replaces it (--replace {id}) or is another event (--new)"
                )));
            }
            (None, None) => {
                let cause = "has some of these deals; if it is the same event, remove it";
                let other = same_deals.first().filter(|_| !is_new);
                self.answer.warnings.extend(other.map(|id| format!("{name}: event {id} {cause}")));
            }
        }

        let id = events::put(self.tx, corrects, &file, self.by, self.series.as_deref()).await?;
        if corrects.is_none() {
            event_boards::changed(self.tx, id, true).await?;
            self.by.log(self.tx, "publish event", Subject::Event(id), "", Undo::Remove).await?;
        }
        if let Some((twin, club)) = events::public_twin(self.tx, id).await? {
            let owner = club.map_or("no club".to_owned(), |club| format!("the club {club}"));
            self.answer.warnings.push(format!(
                "{name}: event {twin}, of {owner}, says the same; the service's ladders count both \
                 until one is removed"
            ));
        }
        let guests = self.fill(id, &name, (&file.event, file.method), guests, &before).await?;
        if guests.iter().all(Option::is_none) {
            let cause = "the file names no players, so no scoreboard changes";
            self.answer.warnings.push(format!("{name}: {cause}"));
        }
        self.answer.unchanged = false;
        self.heading(id).await
    }

    /// Gives a stored event these people, entries, teams, boards and results. `guests` has the ids of
    /// the people who are known already, and it returns those of all who take part.
    pub(crate) async fn fill(
        &mut self,
        id: EventId,
        file_name: &str,
        (event, method): (&Event, Method),
        guests: Vec<Option<PlayerId>>,
        before: &Before,
    ) -> Result<Vec<Option<PlayerId>>> {
        let guests = enrolling::enrol(self, id, event, guests, &before.guests()).await?;
        events::put_sessions(self.tx, id, event).await?;
        let entries = entries::of_file(event, &guests);
        store::entries::replace(self.tx, id, &entries).await?;
        store::teams::replace(self.tx, id, event, &guests).await?;
        let dropped =
            travellers::store(self.tx, id, (event, method), (&guests, &entries), before).await?;
        self.answer.warnings.extend(dropped.iter().map(|cause| format!("{file_name}: {cause}")));
        self.answer.lost_rulings.extend(dropped);
        events::trim_and_count(self.tx, id, event).await?;
        event_boards::changed(self.tx, id, false).await?;
        Ok(guests)
    }

    pub(crate) async fn log_overwriting(
        &mut self,
        what: &'static str,
        id: EventId,
        old: &v1::Event,
    ) -> Result<()> {
        if self.is_dry_run {
            return Ok(());
        }
        self.by.log(self.tx, what, Subject::Event(id), "", undo_of(old)).await
    }

    /// An event that this import has stored. In a dry run it has no id.
    pub(crate) async fn heading(&mut self, id: EventId) -> Result<v1::Event> {
        let mut event = events::heading(self.tx, id).await?.event;
        if self.is_dry_run {
            event.id.clear();
        }
        Ok(event)
    }
}

pub(crate) async fn remove(db: &PgPool, id: EventId, by: &Official) -> Result<v1::Event> {
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let event = changeable(&mut tx, id, by).await?.event;
    let heading = format!("{} {}", event.title, event.date());
    by.log(&mut tx, "remove event", Subject::Event(id), heading.trim(), undo_of(&event)).await?;
    event_boards::changed(&mut tx, id, false).await?;
    let boards = event_boards::boards(&mut tx, id).await?;
    let boards = Vec::from_iter(boards.iter().map(|board| board.id));
    event_boards::delete_boards(&mut tx, &boards).await?;
    events::delete(&mut tx, id).await?;
    if by.club.is_none() {
        let detail = &format!("{id}: {}", event.title);
        Action { by: Some(by.id), what: "remove event", to: None, detail }.record(&mut *tx).await?;
    }
    tx.commit().await?;
    Ok(event)
}

/// The log keeps no copy of an event that is too large to be shown whole.
pub(crate) fn undo_of(event: &v1::Event) -> Undo {
    if event.results > limits::EVENT_LINES { Undo::Never } else { Undo::Restore }
}

/// The event, if this official may correct or remove it.
pub(crate) async fn changeable(
    tx: &mut PgConnection,
    id: EventId,
    by: &Official,
) -> Result<Heading> {
    let heading = events::heading(tx, id).await?;
    if heading.club != by.club {
        let owner = by.club.as_ref().map_or("no club", |club| club);
        return Err(Error::Forbidden(format!(
            "event {id} is not among those that belong to {owner}"
        )));
    } else if by.club.is_none() && heading.importer != by.id && !by.is_admin {
        let who = heading.event.imported_by;
        return Err(Error::Forbidden(format!(
            "only {who}, who imported it, or an admin may change event {id}"
        )));
    }
    Ok(heading)
}
