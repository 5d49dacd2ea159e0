//! The gRPC methods.

use gps_ids::EventId;
use gps_platform::{Action, Answer, Error, Platform, clubs, input, people};
use gps_proto::v1::ratings_server::Ratings;
use gps_proto::v1::*;
use tonic::{Request, Response};

use crate::store::{fits, nights};
use crate::{Scope, event, player};

pub(crate) struct Api(pub(crate) Platform);

#[tonic::async_trait]
impl Ratings for Api {
    async fn get_rating_fit(&self, request: Request<GetRatingFitRequest>) -> Answer<RatingFit> {
        let (db, reader) = (&self.0.db, self.0.reader(request.metadata())?);
        let scope = Scope(clubs::named(db, &request.get_ref().club).await?);
        reader.require(scope.0.as_ref()).await?;
        let state = fits::state(&mut *db.acquire().await.map_err(Error::from)?, &scope).await?;
        reader.answer(scope.0.as_ref(), state).await
    }

    async fn get_player_rating(
        &self,
        request: Request<GetPlayerRatingRequest>,
    ) -> Answer<PlayerRating> {
        let (db, reader) = (&self.0.db, self.0.reader(request.metadata())?);
        let GetPlayerRatingRequest { name, club } = request.get_ref();
        let scope = Scope(clubs::named(db, club).await?);
        reader.require(scope.0.as_ref()).await?;
        let person = people::find_for(db, name, reader.viewer).await?;
        let rating = player::rating(db, &scope, person, reader.viewer).await?;
        reader.answer(scope.0.as_ref(), rating).await
    }

    async fn get_event_rating(
        &self,
        request: Request<GetEventRatingRequest>,
    ) -> Answer<EventRating> {
        let (db, reader) = (&self.0.db, self.0.reader(request.metadata())?);
        let id: EventId = input::id("event", &request.get_ref().id)?;
        let found = nights::event(&mut *db.acquire().await.map_err(Error::from)?, id).await?;
        let found = found.ok_or_else(|| Error::NotFound(format!("there is no event {id}")))?;
        reader.require(found.club.as_ref()).await?;
        let rating = event::rating(
            &mut *db.acquire().await.map_err(Error::from)?,
            id,
            &found,
            reader.viewer,
        )
        .await?;
        reader.answer(found.club.as_ref(), rating).await
    }

    async fn leave_club_out(&self, request: Request<LeaveClubOutRequest>) -> Answer<RatingFit> {
        let admin = self.0.auth.with_role(request.metadata(), Role::Admin).await?;
        let LeaveClubOutRequest { id, left_out } = request.get_ref();
        let club = clubs::find(&self.0.db, id).await?;
        let mut tx = self.0.db.begin().await.map_err(Error::from)?;
        if fits::leave_out(&mut tx, &club, *left_out).await? {
            let what = if *left_out { "leave club out of rating" } else { "take club into rating" };
            Action { by: Some(admin.player), what, to: None, detail: &club.0 }
                .record(&mut *tx)
                .await?;
        }
        let state = fits::state(&mut tx, &Scope(Some(club))).await?;
        tx.commit().await.map_err(Error::from)?;
        Ok(Response::new(state))
    }
}
