//! The `Tables` service, which is the same wherever a table runs.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{
    CallMeanings, GetViewRequest, TableCommand, TableEvent, TableView, WatchEventsRequest,
};
use gps_table::PlayerId;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status};

use crate::RunningTable;

/// What runs tables: the house, or a player's own client.
#[tonic::async_trait]
pub trait TableHost: Send + Sync + 'static {
    /// Who is calling. It is asked again while a stream lasts, so it must be quick.
    fn caller(&self, metadata: &MetadataMap) -> Result<PlayerId, Status>;

    /// Fails if this caller may not talk.
    fn require_voice(&self, _caller: PlayerId) -> Result<(), Status> {
        Ok(())
    }

    async fn table(&self, id: &str) -> Result<Arc<RunningTable>, Status>;
}

pub struct Api<H>(pub Arc<H>);

#[tonic::async_trait]
impl<H: TableHost> Tables for Api<H> {
    async fn send_command(
        &self,
        request: Request<TableCommand>,
    ) -> Result<Response<TableView>, Status> {
        let caller = self.0.caller(request.metadata())?;
        if let Some(Command::Say(_) | Command::Wake(_) | Command::ConventionCard(_)) =
            request.get_ref().command
        {
            self.0.require_voice(caller)?;
        }
        let table = self.0.table(&request.get_ref().id).await?;
        // In a task, so that a caller who hangs up does not stop it between storing the events and
        // sending them.
        let done = tokio::spawn(async move { table.command(caller, request.get_ref()).await });
        done.await.map_err(|_| Status::internal("the table failed"))?.map(Response::new)
    }

    async fn get_view(
        &self,
        request: Request<GetViewRequest>,
    ) -> Result<Response<TableView>, Status> {
        let caller = self.0.caller(request.metadata())?;
        self.0.table(&request.get_ref().id).await?.view(caller).await.map(Response::new)
    }

    async fn get_call_meanings(
        &self,
        request: Request<GetViewRequest>,
    ) -> Result<Response<CallMeanings>, Status> {
        let caller = self.0.caller(request.metadata())?;
        self.0.table(&request.get_ref().id).await?.call_meanings(caller).await.map(Response::new)
    }

    type WatchViewStream = BoxStream<'static, Result<TableView, Status>>;

    async fn watch_view(
        &self,
        request: Request<GetViewRequest>,
    ) -> Result<Response<Self::WatchViewStream>, Status> {
        let (metadata, _, request) = request.into_parts();
        let (caller, host) = (self.0.caller(&metadata)?, self.0.clone());
        let metadata = detached(metadata);
        let is_wanted = move || host.caller(&metadata).is_ok();
        self.0.table(&request.id).await?.views(caller, is_wanted).await.map(Response::new)
    }

    type WatchEventsStream = BoxStream<'static, Result<TableEvent, Status>>;

    async fn watch_events(
        &self,
        request: Request<WatchEventsRequest>,
    ) -> Result<Response<Self::WatchEventsStream>, Status> {
        let (metadata, _, request) = request.into_parts();
        let (caller, host) = (self.0.caller(&metadata)?, self.0.clone());
        let after = request
            .after
            .try_into()
            .map_err(|_| Status::invalid_argument("`after` is negative"))?;
        let metadata = detached(metadata);
        let is_wanted = move || host.caller(&metadata).is_ok();
        self.0.table(&request.id).await?.events(caller, after, is_wanted).await.map(Response::new)
    }
}

/// A copy of the headers. The originals are slices of the connection's read buffer, and would keep
/// all of it alive for as long as the stream lasts.
fn detached(metadata: MetadataMap) -> MetadataMap {
    let mut headers = metadata.into_headers();
    for value in headers.values_mut() {
        if let Ok(copy) = value.as_bytes().try_into() {
            *value = copy;
        }
    }
    MetadataMap::from_headers(headers)
}
