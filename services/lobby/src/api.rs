//! The gRPC methods.

use std::sync::Arc;

use futures_util::stream::{BoxStream, StreamExt};
use gps_ids::{MessageId, PlayerId, ReportId};
use gps_platform::people::{self, Person};
use gps_platform::{Answer, Error, Page, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::lobby_server::Lobby;
use gps_proto::v1::*;
use tonic::{Request, Response, Status};

use crate::room::Room;
use crate::{contacts, reports, store, talk, watching};

/// Reports in a page, each of which may hold 200 messages.
const REPORTS: i32 = 50;

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) room: Arc<Room>,
}

#[tonic::async_trait]
impl Lobby for Api {
    async fn get_lobby(&self, request: Request<GetLobbyRequest>) -> Answer<LobbyUpdate> {
        let player = self.platform.auth.player(request.metadata())?.player;
        Ok(Response::new(watching::once(&self.platform, &self.room, player).await?))
    }

    type WatchLobbyStream = BoxStream<'static, Result<LobbyUpdate, Status>>;

    async fn watch_lobby(
        &self,
        request: Request<WatchLobbyRequest>,
    ) -> Answer<Self::WatchLobbyStream> {
        let updates = watching::stream(&self.platform, &self.room, request.into_parts().0).await?;
        let stopping = self.platform.draining.clone().cancelled_owned();
        Ok(Response::new(updates.take_until(stopping).boxed()))
    }

    async fn send_message(&self, request: Request<SendMessageRequest>) -> Answer<LobbyMessage> {
        let sender = self.platform.auth.player(request.metadata())?.player;
        self.platform.auth.require_voice(sender)?;
        let SendMessageRequest { text, to } = request.get_ref();
        let text = input::line("the message", text, limits::TALK_CHARS)?;
        if text.is_empty() {
            return Err(Error::Invalid("the message is empty".to_owned()).into());
        }
        let recipient = if to.is_empty() { None } else { Some(self.other(sender, to).await?) };
        self.changed(talk::send(&self.platform.db, sender, recipient.as_ref(), text).await?)
    }

    async fn mark_read(&self, request: Request<MarkReadRequest>) -> Answer<MarkReadResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let (ids, most) = (&request.get_ref().ids, limits::PRIVATE_MESSAGES);
        if ids.len() > most {
            return Err(Error::Invalid(format!("the limit is {most} messages at once")).into());
        }
        let ids = ids.iter().map(|id| input::id("message", id));
        talk::mark_read(&self.platform.db, player, &ids.collect::<Result<Vec<MessageId>>>()?)
            .await?;
        self.changed(MarkReadResponse {})
    }

    async fn seek_partner(
        &self,
        request: Request<SeekPartnerRequest>,
    ) -> Answer<SeekPartnerResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let SeekPartnerRequest { wanted, note } = request.get_ref();
        let note = input::line("the note", note, limits::PARTNER_NOTE_CHARS)?;
        if *wanted && !note.is_empty() {
            self.platform.auth.require_voice(player)?;
        }
        talk::seek_partner(&self.platform.db, player, wanted.then_some(note)).await?;
        self.changed(SeekPartnerResponse {})
    }

    async fn update_contact(&self, request: Request<UpdateContactRequest>) -> Answer<Contact> {
        let player = self.platform.auth.player(request.metadata())?.player;
        let other = self.other(player, &request.get_ref().name).await?;
        self.changed(contacts::update(&self.platform.db, player, other, request.get_ref()).await?)
    }

    async fn report_player(
        &self,
        request: Request<ReportPlayerRequest>,
    ) -> Answer<ReportPlayerResponse> {
        let reporter = self.platform.auth.player(request.metadata())?.player;
        let ReportPlayerRequest { name, reason } = request.get_ref();
        let reason = input::line("the reason", reason, limits::TALK_CHARS)?;
        let player = self.other(reporter, name).await?;
        let id = reports::make(&self.platform.db, reporter, player.id, reason).await?;
        Ok(Response::new(ReportPlayerResponse { id: id.to_string(), player: player.name }))
    }

    async fn list_reports(
        &self,
        request: Request<ListReportsRequest>,
    ) -> Answer<ListReportsResponse> {
        let admin = self.platform.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size.min(REPORTS), 20, &request.page_token)?;
        let [before] = page.after.unwrap_or([i64::MAX]);
        let mut ids =
            store::reports::ids(db, admin, request.closed, ReportId(before), page.rows()).await?;
        let next_page_token = page.cut(&mut ids, |id| [id.0]);
        let reports = store::reports::read(db, &ids).await?;
        Ok(Response::new(ListReportsResponse { reports, next_page_token }))
    }

    async fn close_report(&self, request: Request<CloseReportRequest>) -> Answer<PlayerReport> {
        let admin = self.platform.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let CloseReportRequest { id, outcome } = request.get_ref();
        let outcome = input::line("the outcome", outcome, limits::LINE_CHARS)?;
        let id = input::id("report", id)?;
        Ok(Response::new(reports::close(&self.platform.db, admin, id, outcome).await?))
    }
}

impl Api {
    /// The account of this name, which must not be the caller's.
    async fn other(&self, caller: PlayerId, name: &str) -> Result<Person> {
        let named = people::named(&self.platform.db, name, None).await?.into_iter().next();
        let people::Named { person, is_guest, .. } = named.ok_or_else(|| people::unknown(name))?;
        let cause = match person.id {
            id if id == caller => "that is your own name".to_owned(),
            id if id.is_robot() => {
                format!("{} is a robot, and takes no part in the lobby", person.name)
            }
            _ if is_guest => {
                format!("{} is known only from results, and has no account", person.name)
            }
            _ => return Ok(person),
        };
        Err(Error::Invalid(cause))
    }

    fn changed<T>(&self, answer: T) -> Answer<T> {
        self.platform.feed.announce(Topic::Lobby);
        Ok(Response::new(answer))
    }
}
