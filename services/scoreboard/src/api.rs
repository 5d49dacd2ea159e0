//! The gRPC methods.

use std::sync::Arc;

use gps_platform::input::quoted;
use gps_platform::{Answer, Error, Page, people};
use gps_proto::v1::scoreboards_server::Scoreboards;
use gps_proto::v1::*;
use sqlx::PgPool;
use tonic::{Request, Response};

use crate::ladders::Ladders;

pub(crate) struct Api {
    pub(crate) db: PgPool,
    pub(crate) ladders: Arc<Ladders>,
}

#[tonic::async_trait]
impl Scoreboards for Api {
    async fn list_ladders(&self, _: Request<ListLaddersRequest>) -> Answer<ListLaddersResponse> {
        let ladders = self.ladders.read().values().map(|ladder| ladder.summary()).collect();
        Ok(Response::new(ListLaddersResponse { ladders }))
    }

    async fn get_scoreboard(&self, request: Request<GetScoreboardRequest>) -> Answer<Scoreboard> {
        let request = request.get_ref();
        let page = Page::new(request.page_size, 10, &request.page_token)?;
        let starts = [page.after.is_some(), !request.around.is_empty(), request.offset != 0];
        if starts.into_iter().filter(|&given| given).count() > 1 {
            let cause = "give only one of pageToken, around and offset";
            return Err(Error::Invalid(cause.to_owned()).into());
        }
        let [offset] = page.after.unwrap_or([request.offset.into()]);
        let offset = usize::try_from(offset)
            .map_err(|_| Error::Invalid("the offset is negative".to_owned()))?;
        let centre = match request.around.as_str() {
            "" => None,
            name => Some(people::find(&self.db, name).await?),
        };

        let ladders = self.ladders.read();
        let ladder = ladders.get(&request.ladder.to_ascii_lowercase()).ok_or_else(|| {
            let known = ladders.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            Error::NotFound(format!(
                "there is no scoreboard {}; try {known}",
                quoted(&request.ladder)
            ))
        })?;
        let ranking = &ladder.ranking;
        let start = match centre {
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
        let end = Some(start + page.size).filter(|&end| end < ranking.len());
        Ok(Response::new(Scoreboard {
            entries: ranking.page(start, page.size).map(|entry| ladder.standing(entry)).collect(),
            next_page_token: end.map(|end| Page::token([end as i64])).unwrap_or_default(),
            ladder: Some(ladder.summary()),
            offset: start as i32,
        }))
    }

    async fn list_standings(
        &self,
        request: Request<ListStandingsRequest>,
    ) -> Answer<ListStandingsResponse> {
        let name = &request.get_ref().name;
        let standings = |player| -> Vec<Standing> {
            let ladders = self.ladders.read();
            let on = ladders.values().filter_map(|l| Some(l.standing(l.ranking.entry(player)?)));
            on.collect()
        };
        // Whois asks by id, and someone who is on a ladder needs no query to show that they exist.
        let standings = match people::id_in(name).map(standings) {
            Some(standings) if !standings.is_empty() => standings,
            _ => standings(people::find(&self.db, name).await?.id),
        };
        Ok(Response::new(ListStandingsResponse { standings }))
    }
}
