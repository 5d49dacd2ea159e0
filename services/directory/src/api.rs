//! The gRPC methods.

use std::sync::Arc;

use futures_util::stream::{BoxStream, StreamExt};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Answer, Error, Link, Page, Platform, Result, Topic, input, people};
use gps_proto::inner::house_client::HouseClient;
use gps_proto::inner::visit_request::Action;
use gps_proto::inner::{OpenRequest, VisitRequest};
use gps_proto::limits;
use gps_proto::v1::directory_server::Directory;
use gps_proto::v1::*;
use sqlx::{Postgres, Transaction};
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status};

use crate::lobby::Lobby;
use crate::{address, pages, seating, store, tickets};

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) house: HouseClient<Link>,
}

#[tonic::async_trait]
impl Directory for Api {
    async fn open_table(&self, request: Request<OpenTableRequest>) -> Answer<Table> {
        let host = self.platform.auth.player(request.metadata())?.player;
        let request = request.get_ref();
        if request.game() == Game::Unspecified {
            let games = Game::ALL.map(|game| game.as_str_name());
            return Err(
                Error::Invalid(format!("the game must be one of {}", games.join(", "))).into()
            );
        }
        let note = self.note(host, &request.note)?;
        if request.address.is_empty() {
            let Platform { db, auth, .. } = &self.platform;
            seating::require_room(&store::room(db, None, host, None).await?)?;
            let id = store::reserve_table(db).await?;
            let open = auth.as_role(OpenRequest {
                table: id.0,
                host: host.0,
                note: note.to_owned(),
                game: request.game,
            });
            self.house.clone().open(open).await?;
            self.platform.feed.announce(Topic::Tables);
            return Ok(Response::new(seating::show(db, id).await?));
        }
        let address = address::check(&request.address)?;
        let mut tx = self.begin().await?;
        let id = store::insert_table(&mut tx, host, request.game(), address, note).await?;
        let table = seating::join(&mut tx, id, host, None).await?;
        self.commit(tx, table).await
    }

    async fn list_tables(&self, request: Request<ListTablesRequest>) -> Answer<ListTablesResponse> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        if request.host.is_empty()
            && request.player.is_empty()
            && let Some((version, tables)) = self.lobby.page(&page)
        {
            return Ok(version.stamp(tables));
        }
        let (host, player) =
            (self.filter(&request.host).await?, self.filter(&request.player).await?);
        let [after] = page.after.unwrap_or([0]);
        let mut ids = store::table_ids(db, host, player, TableId(after), page.rows()).await?;
        let next_page_token = page.cut(&mut ids, |id| [id.0]);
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
        let kind = self.kind(id).await?;
        let seat = seat.map(|seat| kind.game.seat(seat).map_err(Error::Invalid)).transpose()?;
        seating::require_room(&store::room(&self.platform.db, Some(id), player, None).await?)?;
        if kind.is_house {
            self.visit(id, player, Action::Join(seat.clone().unwrap_or_default())).await?;
            return Ok(Response::new(seating::show(&self.platform.db, id).await?));
        }
        let mut tx = self.begin().await?;
        let table = seating::join(&mut tx, id, player, seat.as_deref()).await?;
        self.commit(tx, table).await
    }

    async fn heartbeat(&self, request: Request<HeartbeatRequest>) -> Answer<Table> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let id = input::id("table", &request.get_ref().id)?;
        let is_there = self.visit_house(id, player, Action::Heartbeat(true)).await?
            || store::hear(&self.platform.db, id, player).await?;
        let table = seating::show(&self.platform.db, id).await?;
        if !is_there {
            return Err(Error::NotNow(format!("you are not at table {id}; join it")).into());
        }
        Ok(Response::new(table))
    }

    async fn leave_table(&self, request: Request<LeaveTableRequest>) -> Answer<LeaveTableResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let id = input::id("table", &request.get_ref().id)?;
        if self.visit_house(id, player, Action::Leave(true)).await? {
            return Ok(Response::new(LeaveTableResponse {}));
        }
        let mut tx = self.begin().await?;
        let host = seating::hold(&mut tx, id).await?;
        seating::leave(&mut tx, id, host, &[player]).await?;
        self.commit(tx, LeaveTableResponse {}).await
    }

    async fn close_table(&self, request: Request<CloseTableRequest>) -> Answer<CloseTableResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        let id = input::id("table", &request.get_ref().id)?;
        let is_admin = self.platform.auth.has_role(caller, Role::Admin).await?;
        let host = self.kind(id).await?.host;
        let (by, detail) = (Some(caller.player), &format!("table {id}"));
        let entry = gps_platform::Action { by, what: "close table", to: Some(host), detail };
        let entry = Some(entry).filter(|_| host != caller.player);
        if self.visit_house(id, caller.player, Action::Close(is_admin)).await? {
            if let Some(entry) = entry {
                entry.record(&self.platform.db).await?;
            }
            return Ok(Response::new(CloseTableResponse {}));
        }
        let mut tx = self.begin().await?;
        if seating::hold(&mut tx, id).await? != caller.player && !is_admin {
            let cause = "only its host or an admin may close a table";
            return Err(Error::Forbidden(cause.to_owned()).into());
        }
        store::delete_table(&mut tx, id).await?;
        if let Some(entry) = entry {
            entry.record(&mut *tx).await?;
        }
        self.commit(tx, CloseTableResponse {}).await
    }

    async fn update_table(&self, request: Request<UpdateTableRequest>) -> Answer<Table> {
        let id = self.hosted(request.metadata(), &request.get_ref().id).await?;
        let host = self.platform.auth.player(request.metadata())?.player;
        let note =
            request.get_ref().note.as_deref().map(|note| self.note(host, note)).transpose()?;
        let mut tx = self.begin().await?;
        store::update_table(&mut tx, id, note, request.get_ref()).await?;
        let table = seating::show(&mut *tx, id).await?;
        self.commit(tx, table).await
    }

    async fn get_ticket(&self, request: Request<GetTicketRequest>) -> Answer<Ticket> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let id = input::id("table", &request.get_ref().id)?;
        Ok(Response::new(tickets::issue(&self.platform.db, id, player).await?))
    }

    async fn check_ticket(&self, request: Request<CheckTicketRequest>) -> Answer<TicketHolder> {
        let id = self.hosted(request.metadata(), &request.get_ref().id).await?;
        let ticket = input::line("the ticket", &request.get_ref().ticket, limits::LINE_CHARS)?;
        Ok(Response::new(tickets::check(&self.platform.db, id, ticket).await?))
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

    type WatchTablePageStream = BoxStream<'static, Result<TablePage, Status>>;

    async fn watch_table_page(
        &self,
        request: Request<WatchTablePageRequest>,
    ) -> Answer<Self::WatchTablePageStream> {
        let pages = pages::watch(self.lobby.clone(), request.get_ref()).await?;
        let pages = pages.take_until(self.platform.draining.clone().cancelled_owned());
        Ok(Response::new(pages.map(Ok).boxed()))
    }
}

impl Api {
    /// Passes an action on to the house. False, with nothing done, if the table is self-hosted.
    async fn visit_house(&self, table: TableId, player: PlayerId, action: Action) -> Result<bool> {
        let is_house = self.kind(table).await?.is_house;
        if is_house {
            self.visit(table, player, action).await?;
        }
        Ok(is_house)
    }

    async fn visit(&self, table: TableId, player: PlayerId, action: Action) -> Result<()> {
        let is_change = !matches!(action, Action::Heartbeat(_));
        let visit = VisitRequest { table: table.0, player: player.0, action: Some(action) };
        self.house.clone().visit(self.platform.auth.as_role(visit)).await?;
        // The caller's next list must show the change, and a house in another process may
        // announce it too late for that.
        if is_change {
            self.platform.feed.announce_here(Topic::Tables);
        }
        Ok(())
    }

    /// The id of a self-hosted table, whose host must be the caller.
    async fn hosted(&self, metadata: &MetadataMap, id: &str) -> Result<TableId> {
        let (caller, id) = (self.platform.auth.player(metadata)?.player, input::id("table", id)?);
        let kind = self.kind(id).await?;
        if kind.host != caller || kind.is_house {
            return Err(Error::Forbidden("that is for the host of a self-hosted table".to_owned()));
        }
        Ok(id)
    }

    fn note<'a>(&self, host: PlayerId, text: &'a str) -> Result<&'a str> {
        let note = input::line("the note", text, limits::LINE_CHARS)?;
        if !note.is_empty() {
            self.platform.auth.require_voice(host)?;
        }
        Ok(note)
    }

    async fn kind(&self, table: TableId) -> Result<store::Kind> {
        store::kind(&self.platform.db, table).await?.ok_or_else(|| seating::not_open(table))
    }

    async fn begin(&self) -> Result<Transaction<'static, Postgres>> {
        Ok(self.platform.db.begin().await?)
    }

    async fn commit<T>(&self, tx: Transaction<'static, Postgres>, answer: T) -> Answer<T> {
        tx.commit().await.map_err(Error::from)?;
        self.platform.feed.announce(Topic::Tables);
        Ok(Response::new(answer))
    }

    async fn filter(&self, name: &str) -> Result<Option<PlayerId>> {
        if name.is_empty() {
            return Ok(None);
        }
        Ok(Some(people::find(&self.platform.db, name).await?.id))
    }
}
