//! The gRPC methods.

use std::sync::Arc;

use gps_ids::PlayerId;
use gps_platform::input::quoted;
use gps_platform::people::{self, Person};
use gps_platform::{Answer, Error, Page, PeopleCache, Platform, Result, Who, input};
use gps_proto::limits;
use gps_proto::v1::scoreboards_server::Scoreboards;
use gps_proto::v1::*;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response};

use crate::clubs;
use crate::ladders::{Ladder, Ladders, State};

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) ladders: Arc<Ladders>,
    /// Those whom the public has asked for and no ladder could name, who are mostly guests.
    pub(crate) names: PeopleCache<Person>,
}

#[tonic::async_trait]
impl Scoreboards for Api {
    async fn list_ladders(&self, _: Request<ListLaddersRequest>) -> Answer<ListLaddersResponse> {
        let (mut ladders, has_seasons) = {
            let state = self.ladders.read();
            (Vec::from_iter(state.by_id.values().map(Ladder::summary)), state.has_seasons)
        };
        if has_seasons {
            ladders.extend(clubs::seasons(&self.platform.db).await?);
        }
        Ok(Response::new(ListLaddersResponse { ladders }))
    }

    async fn get_scoreboard(&self, request: Request<GetScoreboardRequest>) -> Answer<Scoreboard> {
        let (metadata, request) = (request.metadata(), request.get_ref());
        let page = Page::new(request.page_size, 10, &request.page_token)?;
        let starts = [page.after.is_some(), !request.around.is_empty(), request.offset != 0];
        if starts.into_iter().filter(|&given| given).count() > 1 {
            let cause = "give only one of pageToken, around and offset";
            return Err(Error::Invalid(cause.to_owned()).into());
        }
        let [offset] = page.after.unwrap_or([request.offset.into()]);
        let offset = usize::try_from(offset)
            .map_err(|_| Error::Invalid("the offset is negative".to_owned()))?;
        let search = input::line("the search", &request.search, limits::LINE_CHARS)?;
        if !search.is_empty() && !request.around.is_empty() {
            return Err(Error::Invalid("give only one of search and around".to_owned()).into());
        }
        let id = request.ladder.to_ascii_lowercase();
        let is_in_memory = request.club.is_empty() && self.ladders.read().by_id.contains_key(&id);
        if !is_in_memory {
            let (db, reader) = (&self.platform.db, self.platform.reader(metadata)?);
            let heading = clubs::find(db, request).await?;
            let heading = heading.ok_or_else(|| self.unknown(&request.ladder))?;
            let club = heading.club.clone();
            reader.require(club.as_ref()).await?;
            let page =
                clubs::page(db, heading, reader.viewer, request, (offset, page.size)).await?;
            return reader.answer(club.as_ref(), page).await;
        }
        let centre = match request.around.as_str() {
            "" => None,
            name => Some(self.find(&id, name).await?),
        };

        let State { by_id: ladders, version, .. } = &*self.ladders.read();
        let removed = || Error::NotFound(format!("the scoreboard {id} has just been removed"));
        let ladder = ladders.get(&id).ok_or_else(removed)?;
        let ranking = &ladder.ranking;
        if !search.is_empty() {
            let found = ranking.search(&people::fold_name(search));
            let start = offset.min(found.len());
            let entries = found[start..].iter().take(page.size);
            let entries = entries.map(|&entry| (ranking.rank(entry), entry));
            return Ok(version.stamp(ladder.page(entries, start, found.len())));
        }
        let start = match &centre {
            None => offset.min(ranking.len()),
            Some(person) => {
                let entry = ranking.entry(person.id).ok_or_else(|| {
                    Error::NotFound(format!(
                        "{} is not on the {} scoreboard",
                        person.name, request.ladder
                    ))
                })?;
                ranking.start_around(entry, page.size)
            }
        };
        let page = ladder.page(ranking.page(start, page.size), start, ranking.len());
        // The version does not cover which player a name leads to, so such a page is not stamped.
        Ok(if centre.is_some() { Response::new(page) } else { version.stamp(page) })
    }

    async fn list_standings(
        &self,
        request: Request<ListStandingsRequest>,
    ) -> Answer<ListStandingsResponse> {
        let (db, viewer) = (&self.platform.db, self.viewer(request.metadata()));
        let ListStandingsRequest { name, without_clubs } = request.get_ref();
        let standings = |player| -> (PlayerId, Vec<Standing>) {
            let ladders = &self.ladders.read().by_id;
            let on = ladders.values().filter_map(|ladder| {
                let entry = ladder.ranking.entry(player)?;
                Some(ladder.standing(ladder.ranking.rank(entry), entry))
            });
            (player, on.collect())
        };
        // Whois asks by id, and someone who is on a ladder needs no query to show that they exist.
        let (player, standings) = match people::id_in(name).map(standings) {
            Some(found) if !found.1.is_empty() => found,
            _ => standings(people::find_for(db, name, viewer).await?.id),
        };
        let mut answer = ListStandingsResponse { standings, club_ladders: Vec::new() };
        if !without_clubs {
            clubs::add_standings(db, player, viewer, &mut answer).await?;
        }
        Ok(Response::new(answer))
    }
}

impl Api {
    /// The service's own ladders are the same for everyone, so a token that has expired is no fault.
    fn viewer(&self, metadata: &MetadataMap) -> Option<PlayerId> {
        Some(self.platform.auth.visitor(metadata).ok()??.player)
    }

    fn unknown(&self, ladder: &str) -> Error {
        let ladders = &self.ladders.read().by_id;
        let known = Vec::from_iter(ladders.keys().take(20).map(String::as_str)).join(", ");
        Error::NotFound(format!("there is no scoreboard {}; try {known}", quoted(ladder)))
    }

    /// As [`people::find`], with no query for an account that is on this ladder, and one for anyone else
    /// until they change.
    async fn find(&self, ladder: &str, reference: &str) -> Result<Person> {
        input::within("a name", reference, limits::LINE_CHARS)?;
        let who = Who::of(reference);
        let known = self.ladders.read().by_id.get(ladder).and_then(|Ladder { ranking, .. }| {
            let id = match &who {
                Who::Id(id) => *id,
                Who::Name(name) => ranking.account(name)?,
            };
            let account = ranking.entry(id).filter(|entry| !entry.guest)?;
            Some(Person { id, name: account.name.to_string() })
        });
        if let Some(person) = known.or_else(|| self.names.get(&who, Person::clone)) {
            return Ok(person);
        }
        let generation = self.names.generation();
        let person = Box::pin(people::find(&self.platform.db, reference)).await?;
        self.names.put(generation, &who, (person.id, &person.name), person.clone());
        Ok(person)
    }
}
