//! The `Tables` service, which is the same wherever a table runs.

use std::sync::Arc;

use gps_proto::v1::table_command::Command;
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{GetViewRequest, TableCommand, TableEvent, TableView, WatchEventsRequest};
use gps_table::Id;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status};

use crate::Running;

/// A place where tables run.
#[tonic::async_trait]
pub trait Venue: Send + Sync + 'static {
    /// Who is calling. It is asked again while a stream lasts, so it must be quick.
    fn caller(&self, metadata: &MetadataMap) -> Result<Id, Status>;

    /// Fails if this caller may not talk.
    fn require_voice(&self, _caller: Id) -> Result<(), Status> {
        Ok(())
    }

    async fn table(&self, id: &str) -> Result<Arc<Running>, Status>;
}

pub struct Api<V>(pub Arc<V>);

#[tonic::async_trait]
impl<V: Venue> Tables for Api<V> {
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
        // In a task, so that a caller who hangs up does not stop it between storing and telling.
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

    type WatchEventsStream = futures_util::stream::BoxStream<'static, Result<TableEvent, Status>>;

    async fn watch_events(
        &self,
        request: Request<WatchEventsRequest>,
    ) -> Result<Response<Self::WatchEventsStream>, Status> {
        let (metadata, _, request) = request.into_parts();
        let (caller, venue) = (self.0.caller(&metadata)?, self.0.clone());
        let after = request
            .after
            .try_into()
            .map_err(|_| Status::invalid_argument("`after` is negative"))?;
        let metadata = detached(metadata);
        let is_wanted = move || venue.caller(&metadata).is_ok();
        self.0.table(&request.id).await?.events(caller, after, is_wanted).await.map(Response::new)
    }
}

/// The same headers, apart from the connection's buffer, all of which they would keep alive.
fn detached(metadata: MetadataMap) -> MetadataMap {
    let mut headers = metadata.into_headers();
    for value in headers.values_mut() {
        if let Ok(copy) = value.as_bytes().try_into() {
            *value = copy;
        }
    }
    MetadataMap::from_headers(headers)
}
