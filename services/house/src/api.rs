//! What the directory asks of the house, when a player's call is about a house table.

use std::sync::Arc;
use std::time::Duration;

use gps_ids::{PlayerId, TableId};
use gps_platform::Answer;
use gps_proto::inner::house_server::House;
use gps_proto::inner::visit_request::Action;
use gps_proto::inner::{Done, OpenRequest, Opened, VisitRequest};
use gps_table::Command;
use gps_table_host::Input;
use gps_table_wire as wire;
use tonic::{Code, Request, Response, Status};

use crate::store::{self, Senders};
use crate::tables::Tables;

pub(crate) struct Api(pub(crate) Arc<Tables>);

#[tonic::async_trait]
impl House for Api {
    async fn open(&self, request: Request<OpenRequest>) -> Answer<Opened> {
        let platform = &self.0.platform;
        platform.auth.require_role_key(request.metadata())?;
        let request = request.get_ref();
        let (id, host) = (TableId(request.table), PlayerId(request.host));
        store::open(&platform.db, request, self.0.leases.shard_of(id).await?.term).await?;
        let table = self.0.get(id).await?;
        table.input(Input::Listed { house: true, listing: id.to_string() }).await?;
        table.input(Input::Enter(store::occupant(&platform.db, host, None).await?)).await?;
        Ok(Response::new(Opened { table: id.0 }))
    }

    async fn visit(&self, request: Request<VisitRequest>) -> Answer<Done> {
        let platform = &self.0.platform;
        platform.auth.require_role_key(request.metadata())?;
        let VisitRequest { table, player, action } = request.into_inner();
        let (table, player) = (self.0.get(TableId(table)).await?, PlayerId(player));
        table.catch_up().await?;
        let is_there = table.inspect(|table| table.room.person(player).is_some());
        table.hear(player);
        let input = match action.ok_or_else(|| Status::internal("a visit has no action"))? {
            Action::Silent(seconds) => {
                table.note_silence(player, Duration::from_secs(seconds.into()));
                return Ok(Response::new(Done {}));
            }
            Action::Join(seat) if is_there => {
                Input::Command(player, Command::Sit(wire::seat(&seat)?))
            }
            Action::Join(seat) => {
                Input::Enter(store::occupant(&platform.db, player, wire::seat(&seat)?).await?)
            }
            Action::Heartbeat(_) if is_there => Input::Away(player, false),
            Action::Heartbeat(_) => {
                return Err(Status::failed_precondition("you are not at this table; join it"));
            }
            Action::Leave(_) if !is_there => return Ok(Response::new(Done {})),
            Action::Leave(_) => Input::Command(player, Command::Leave),
            Action::Close(_) if table.inspect(|table| table.game.progress.is_some()) => {
                let cause = "a tournament's table closes when its round ends, or it is cancelled";
                return Err(Status::permission_denied(cause));
            }
            Action::Close(true) => Input::Close("an admin closed it".to_owned()),
            Action::Close(false) => Input::Command(player, Command::Close),
        };
        // Coming and going makes events for everyone there.
        table.throttle(player)?;
        match table.input(input.clone()).await {
            // The board that keeps them out may have ended, with its result still in the outbox.
            Err(refusal) if !is_there && refusal.code() == Code::PermissionDenied => {
                if let Err(cause) = self.0.duplicate.deliver(Senders::All).await {
                    tracing::warn!(%cause, "results could not be delivered");
                }
                table.input(input).await?;
            }
            outcome => outcome?,
        }
        Ok(Response::new(Done {}))
    }
}
