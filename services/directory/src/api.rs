//! The gRPC methods.

use std::sync::Arc;

use futures_util::stream::{BoxStream, StreamExt};
use gps_platform::{Answer, Error, Page, Platform, Result, Topic, input, people};
use gps_proto::limits;
use gps_proto::v1::directory_server::Directory;
use gps_proto::v1::*;
use sqlx::{Postgres, Transaction};
use tonic::{Request, Response, Status};

use crate::lobby::Lobby;
use crate::{address, seating, store};

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) lobby: Arc<Lobby>,
}

#[tonic::async_trait]
impl Directory for Api {
    async fn open_table(&self, request: Request<OpenTableRequest>) -> Answer<Table> {
        let host = self.platform.auth.player(request.metadata())?.player;
        let request = request.get_ref();
        if request.game() == Game::Unspecified {
            return Err(Error::Invalid("the game must be GAME_BRIDGE".to_owned()).into());
        }
        let address = address::check(&request.address)?;
        let note = input::line("the note", &request.note, limits::LINE_CHARS)?;
        let mut tx = self.begin().await?;
        let id = store::insert_table(&mut tx, host, request.game(), address, note).await?;
        let table = seating::join(&mut tx, id, host, None).await?;
        self.commit(tx, table).await
    }

    async fn list_tables(&self, request: Request<ListTablesRequest>) -> Answer<ListTablesResponse> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let (host, player) =
            (self.filter(&request.host).await?, self.filter(&request.player).await?);
        let [after] = page.after.unwrap_or([0]);
        let mut ids = store::table_ids(db, host, player, after, page.rows()).await?;
        let next_page_token = page.cut(&mut ids, |&id| [id]);
        let tables = store::listings(db, &ids).await?.into_iter().map(|listing| listing.table);
        Ok(Response::new(ListTablesResponse { tables: tables.collect(), next_page_token }))
    }

    async fn get_table(&self, request: Request<GetTableRequest>) -> Answer<Table> {
        let id = input::id("table", &request.get_ref().id)?;
        Ok(Response::new(seating::show(&self.platform.db, id).await?))
    }

    async fn join_table(&self, request: Request<JoinTableRequest>) -> Answer<Table> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let request = request.get_ref();
        let id = input::id("table", &request.id)?;
        let seat = Some(&request.seat).filter(|seat| !seat.is_empty());
        let seat = seat.map(|seat| input::parse("seat", seat)).transpose()?;
        let mut tx = self.begin().await?;
        let table = seating::join(&mut tx, id, player, seat).await?;
        self.commit(tx, table).await
    }

    async fn heartbeat(&self, request: Request<HeartbeatRequest>) -> Answer<Table> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let id = input::id("table", &request.get_ref().id)?;
        let is_there = store::hear(&self.platform.db, id, player).await?;
        let table = seating::show(&self.platform.db, id).await?;
        if !is_there {
            return Err(Error::NotNow(format!("you are not at table {id}; join it")).into());
        }
        Ok(Response::new(table))
    }

    async fn leave_table(&self, request: Request<LeaveTableRequest>) -> Answer<LeaveTableResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let id = input::id("table", &request.get_ref().id)?;
        let mut tx = self.begin().await?;
        let host = seating::hold(&mut tx, id).await?;
        seating::leave(&mut tx, id, host, &[player]).await?;
        self.commit(tx, LeaveTableResponse {}).await
    }

    async fn close_table(&self, request: Request<CloseTableRequest>) -> Answer<CloseTableResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        let id = input::id("table", &request.get_ref().id)?;
        let is_admin = self.platform.auth.has_role(caller, Role::Admin).await?;
        let mut tx = self.begin().await?;
        if seating::hold(&mut tx, id).await? != caller.player && !is_admin {
            let cause = "only its host or an admin may close a table";
            return Err(Error::Forbidden(cause.to_owned()).into());
        }
        store::delete_table(&mut tx, id).await?;
        self.commit(tx, CloseTableResponse {}).await
    }

    type WatchTablesStream = BoxStream<'static, Result<TableChange, Status>>;

    async fn watch_tables(
        &self,
        _: Request<WatchTablesRequest>,
    ) -> Answer<Self::WatchTablesStream> {
        let changes =
            self.lobby.watch()?.take_until(self.platform.draining.clone().cancelled_owned());
        Ok(Response::new(changes.boxed()))
    }
}

impl Api {
    async fn begin(&self) -> Result<Transaction<'static, Postgres>> {
        Ok(self.platform.db.begin().await?)
    }

    async fn commit<T>(&self, tx: Transaction<'static, Postgres>, answer: T) -> Answer<T> {
        tx.commit().await.map_err(Error::from)?;
        self.platform.feed.announce(Topic::Tables);
        Ok(Response::new(answer))
    }

    async fn filter(&self, name: &str) -> Result<Option<i64>> {
        if name.is_empty() {
            return Ok(None);
        }
        Ok(Some(people::find(&self.platform.db, name).await?.id))
    }
}
