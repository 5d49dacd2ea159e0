//! The gRPC methods.

use futures_util::stream::{BoxStream, StreamExt};
use gps_ids::{EntryId, PlayerId, TournamentId};
use gps_platform::{Answer, Error, Page, Platform, Result, Topic, clubs, database, input};
use gps_proto::v1::tournament::State;
use gps_proto::v1::tournaments_server::Tournaments;
use gps_proto::v1::{
    self, AddEntryRequest, AddTimeRequest, AllowUndoRequest, AnnounceRequest, AskForPartnerRequest,
    CancelTournamentRequest, ChallengeRequest, CreateTournamentRequest, DirectorCall, EntryRequest,
    ListEntriesResponse, ListTournamentsRequest, ListTournamentsResponse, PauseTournamentRequest,
    RuleOnBoardRequest, StartTournamentRequest, SubstituteRequest, TournamentEntry,
    TournamentProgress, TournamentRequest, TournamentSeat, TournamentStandings,
    TournamentTableRequest, TournamentText, WatchSeatRequest,
};
use sqlx::{Postgres, Transaction};
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status};

use crate::seats::{self, Seats};
use crate::standings::Standings;
use crate::starting::{self, Starter};
use crate::store::{self, entries, tournaments};
use crate::tournament::Tournament;
use crate::{directing, entering, making, progress, ruling, steps, substituting};

pub(crate) struct Api {
    platform: Platform,
    seats: Seats,
    standings: Standings,
}

/// A tournament that is locked, for a change that a player asks for.
struct Held {
    tx: Transaction<'static, Postgres>,
    tournament: Tournament,
    by: PlayerId,
}

#[tonic::async_trait]
impl Tournaments for Api {
    async fn create_tournament(
        &self,
        request: Request<CreateTournamentRequest>,
    ) -> Answer<v1::Tournament> {
        let by = self.player(request.metadata())?;
        let id = making::create(&self.platform.db, request.into_inner(), by).await?;
        Ok(Response::new(self.show(id, Some(by)).await?))
    }

    async fn challenge(&self, request: Request<ChallengeRequest>) -> Answer<v1::Tournament> {
        let by = self.player(request.metadata())?;
        let id = making::challenge(&self.platform.db, request.get_ref(), by).await?;
        Ok(Response::new(self.show(id, Some(by)).await?))
    }

    async fn list_tournaments(
        &self,
        request: Request<ListTournamentsRequest>,
    ) -> Answer<ListTournamentsResponse> {
        let (db, reader) = (&self.platform.db, self.platform.reader(request.metadata())?);
        let request = request.get_ref();
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let club = clubs::named(db, &request.club).await?;
        reader.require(club.as_ref()).await?;
        let wanted = (club.as_ref(), request.ended);
        let mut listed =
            tournaments::list(db, wanted, reader.viewer, page.after, page.rows()).await?;
        let next_page_token = page.cut(&mut listed, |&position| position);
        let ids = Vec::from_iter(listed.iter().map(|&[_, id]| TournamentId(id)));
        let tournaments = self.messages(&ids, reader.viewer).await?;
        reader.answer(club.as_ref(), ListTournamentsResponse { tournaments, next_page_token }).await
    }

    async fn get_tournament(&self, request: Request<TournamentRequest>) -> Answer<v1::Tournament> {
        let (tournament, viewer) = self.read(&request).await?;
        Ok(Response::new(self.show(tournament.id, viewer).await?))
    }

    async fn list_entries(
        &self,
        request: Request<TournamentRequest>,
    ) -> Answer<ListEntriesResponse> {
        let (tournament, viewer) = self.read(&request).await?;
        Ok(Response::new(self.entries(&tournament, viewer).await?))
    }

    async fn add_entry(&self, request: Request<AddEntryRequest>) -> Answer<TournamentEntry> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        if !request.get_ref().name.is_empty() {
            self.platform.auth.require_voice(held.by)?;
        }
        let entry =
            entering::add(&mut held.tx, &held.tournament, request.get_ref(), held.by).await?;
        self.answer_with_entry(held, entry).await
    }

    async fn accept_entry(&self, request: Request<EntryRequest>) -> Answer<TournamentEntry> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        let entry = input::id("entry", &request.get_ref().entry)?;
        entering::accept(&mut held.tx, &held.tournament, entry, held.by).await?;
        self.answer_with_entry(held, entry).await
    }

    async fn withdraw_entry(&self, request: Request<EntryRequest>) -> Answer<v1::Tournament> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        let entry = input::id("entry", &request.get_ref().entry)?;
        entering::withdraw(&mut held.tx, &mut held.tournament, entry, held.by).await?;
        self.answer(held).await
    }

    async fn ask_for_partner(
        &self,
        request: Request<AskForPartnerRequest>,
    ) -> Answer<v1::Tournament> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        entering::ask_for_partner(
            &mut held.tx,
            &held.tournament,
            held.by,
            request.get_ref().wanted,
        )
        .await?;
        self.answer(held).await
    }

    async fn set_convention_card(
        &self,
        request: Request<TournamentText>,
    ) -> Answer<TournamentEntry> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        self.platform.auth.require_voice(held.by)?;
        let entry =
            entering::set_card(&mut held.tx, &held.tournament, held.by, &request.get_ref().text)
                .await?;
        self.answer_with_entry(held, entry).await
    }

    async fn get_seat(&self, request: Request<TournamentRequest>) -> Answer<TournamentSeat> {
        let (by, id) =
            (self.player(request.metadata())?, input::id("tournament", &request.get_ref().id)?);
        if let Some(seat) = seats::take(&self.platform, id, by).await? {
            return Ok(Response::new(seat));
        }
        let round = self.read(&request).await?.0.round;
        Ok(Response::new(TournamentSeat {
            tournament_id: id.to_string(),
            round,
            ..Default::default()
        }))
    }

    type WatchSeatStream = BoxStream<'static, Result<TournamentSeat, Status>>;

    async fn watch_seat(
        &self,
        request: Request<WatchSeatRequest>,
    ) -> Answer<Self::WatchSeatStream> {
        let by = self.player(request.metadata())?;
        // A copy, since the header itself would keep the connection's read buffer alive.
        let mut login = MetadataMap::new();
        let token = request
            .metadata()
            .get("authorization")
            .and_then(|token| token.as_bytes().try_into().ok());
        token.into_iter().for_each(|token| _ = login.insert("authorization", token));
        Ok(Response::new(self.seats.watch(self.platform.clone(), login, by).boxed()))
    }

    async fn get_standings(
        &self,
        request: Request<TournamentRequest>,
    ) -> Answer<TournamentStandings> {
        let (tournament, viewer) = self.read(&request).await?;
        Ok(Response::new(self.standings.of(&self.platform.db, &tournament, viewer).await?))
    }

    async fn call_director(&self, request: Request<TournamentText>) -> Answer<DirectorCall> {
        let mut held = self.hold(request.metadata(), &request.get_ref().id).await?;
        let call =
            directing::call(&mut held.tx, &held.tournament, held.by, &request.get_ref().text)
                .await?;
        self.commit(held).await?;
        Ok(Response::new(call))
    }

    async fn get_progress(
        &self,
        request: Request<TournamentRequest>,
    ) -> Answer<TournamentProgress> {
        let (by, id) =
            (self.player(request.metadata())?, input::id("tournament", &request.get_ref().id)?);
        let mut snapshot = database::snapshot(&self.platform.db).await?;
        let tournament = tournaments::find(&mut *snapshot, id).await?;
        require_director(&mut snapshot, &tournament, by).await?;
        Ok(Response::new(progress::of(&mut snapshot, &tournament, by).await?))
    }

    async fn start_tournament(
        &self,
        request: Request<StartTournamentRequest>,
    ) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        let by = Starter::Director { fits_rounds: request.get_ref().fit_rounds };
        starting::start(&mut held.tx, &mut held.tournament, by).await?;
        self.answer(held).await
    }

    async fn pause_tournament(
        &self,
        request: Request<PauseTournamentRequest>,
    ) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        directing::pause(&mut held.tx, &mut held.tournament, !request.get_ref().resume).await?;
        self.answer(held).await
    }

    async fn add_time(&self, request: Request<AddTimeRequest>) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        directing::add_time(&mut held.tx, &mut held.tournament, request.get_ref().minutes).await?;
        self.answer(held).await
    }

    async fn announce(&self, request: Request<AnnounceRequest>) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        self.platform.auth.require_voice(held.by)?;
        directing::announce(&mut held.tx, &mut held.tournament, request.get_ref()).await?;
        self.answer(held).await
    }

    async fn cancel_tournament(
        &self,
        request: Request<CancelTournamentRequest>,
    ) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        directing::cancel(&mut held.tx, &mut held.tournament, request.get_ref(), held.by).await?;
        self.answer(held).await
    }

    async fn answer_call(&self, request: Request<AnnounceRequest>) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        directing::answer(&mut held.tx, &held.tournament, request.get_ref()).await?;
        self.answer(held).await
    }

    async fn allow_undo(&self, request: Request<AllowUndoRequest>) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        ruling::allow_undo(&mut held.tx, &held.tournament, request.get_ref(), held.by).await?;
        self.answer(held).await
    }

    async fn rule_on_board(&self, request: Request<RuleOnBoardRequest>) -> Answer<v1::Tournament> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        ruling::rule(&mut held.tx, &held.tournament, request.get_ref(), held.by).await?;
        self.answer(held).await
    }

    async fn visit_table(
        &self,
        request: Request<TournamentTableRequest>,
    ) -> Answer<TournamentSeat> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        let seat =
            directing::visit(&mut held.tx, &held.tournament, request.get_ref().table, held.by)
                .await?;
        self.commit(held).await?;
        Ok(Response::new(seat))
    }

    async fn substitute(&self, request: Request<SubstituteRequest>) -> Answer<TournamentEntry> {
        let mut held = self.direct(request.metadata(), &request.get_ref().id).await?;
        let entry =
            substituting::substitute(&mut held.tx, &held.tournament, request.get_ref(), held.by)
                .await?;
        self.answer_with_entry(held, entry).await
    }
}

async fn require_director(
    db: &mut sqlx::PgConnection,
    tournament: &Tournament,
    player: PlayerId,
) -> Result<()> {
    match tournaments::may_direct(db, tournament, player).await? {
        true => Ok(()),
        false => Err(Error::Forbidden("only the tournament's director may do this".to_owned())),
    }
}

impl Api {
    pub(crate) fn new(seats: Seats, platform: Platform) -> Self {
        Self { platform, seats, standings: Standings::default() }
    }

    fn player(&self, metadata: &MetadataMap) -> Result<PlayerId> {
        Ok(self.platform.auth.player(metadata)?.player)
    }

    /// A tournament that the caller may know of, and the caller.
    async fn read(
        &self,
        request: &Request<TournamentRequest>,
    ) -> Result<(Tournament, Option<PlayerId>)> {
        let reader = self.platform.reader(request.metadata())?;
        let id = input::id("tournament", &request.get_ref().id)?;
        let tournament = tournaments::find(&self.platform.db, id).await?;
        reader.require(tournament.club.as_ref()).await?;
        Ok((tournament, reader.viewer))
    }

    async fn hold(&self, metadata: &MetadataMap, id: &str) -> Result<Held> {
        let (by, id) = (self.player(metadata)?, input::id("tournament", id)?);
        let club = tournaments::find(&self.platform.db, id).await?.club;
        self.platform.reader(metadata)?.require(club.as_ref()).await?;
        let mut tx = self.platform.db.begin().await?;
        let tournament = tournaments::hold(&mut tx, id).await?;
        Ok(Held { tx, tournament, by })
    }

    /// The same, for its director.
    async fn direct(&self, metadata: &MetadataMap, id: &str) -> Result<Held> {
        let mut held = self.hold(metadata, id).await?;
        require_director(&mut held.tx, &held.tournament, held.by).await?;
        Ok(held)
    }

    /// It waits until a house in this process has carried out any orders, and a correction is scored.
    async fn commit(&self, Held { mut tx, tournament, .. }: Held) -> Result<()> {
        tournaments::save(&mut tx, &tournament).await?;
        let has_orders = store::tables::has_orders(&mut tx, tournament.id, None).await?;
        tx.commit().await?;
        if tournament.state != State::Open {
            steps::announce(&self.platform, &tournament);
        }
        if has_orders {
            self.platform.feed.settle(Topic::Orders).await;
        }
        if tournament.state == State::Finished {
            self.platform.feed.settle_results().await;
        }
        Ok(())
    }

    async fn answer(&self, held: Held) -> Answer<v1::Tournament> {
        let (id, by) = (held.tournament.id, held.by);
        self.commit(held).await?;
        Ok(Response::new(self.show(id, Some(by)).await?))
    }

    async fn answer_with_entry(&self, mut held: Held, id: EntryId) -> Answer<TournamentEntry> {
        let entry =
            entries::find(&mut held.tx, held.tournament.id, id).await?.message(Some(held.by), true);
        self.commit(held).await?;
        Ok(Response::new(entry))
    }

    async fn messages(
        &self,
        ids: &[TournamentId],
        viewer: Option<PlayerId>,
    ) -> Result<Vec<v1::Tournament>> {
        let mut snapshot = database::snapshot(&self.platform.db).await?;
        let found = tournaments::several(&mut *snapshot, ids).await?;
        let standpoints = tournaments::standpoints(&mut snapshot, ids, viewer).await?;
        snapshot.commit().await?;
        Ok(found
            .into_iter()
            .zip(standpoints)
            .map(|(one, standpoint)| one.message(standpoint))
            .collect())
    }

    async fn show(&self, id: TournamentId, viewer: Option<PlayerId>) -> Result<v1::Tournament> {
        let found = self.messages(&[id], viewer).await?.pop();
        found.ok_or_else(|| Error::NotFound(format!("there is no tournament {id}")))
    }

    async fn entries(
        &self,
        tournament: &Tournament,
        viewer: Option<PlayerId>,
    ) -> Result<ListEntriesResponse> {
        let is_inside =
            clubs::is_inside(&self.platform.db, tournament.club.as_deref(), viewer).await?;
        let asker = viewer.unwrap_or(PlayerId::NOBODY);
        let is_director = tournaments::may_direct(&self.platform.db, tournament, asker).await?;
        let mut db = self.platform.db.acquire().await?;
        let all = entries::of(&mut db, tournament.id, None).await?;
        let all = Vec::from_iter(all.iter().map(|entry| entry.message(viewer, is_inside)));
        let is_challenged = tournament.challenger.is_some() && all.iter().any(|entry| entry.own);
        let is_shown = |entry: &TournamentEntry| {
            entry.waiting.is_empty() || entry.own || is_director || is_challenged
        };
        Ok(ListEntriesResponse {
            entries: all.into_iter().filter(is_shown).collect(),
            partners_wanted: match tournament.state {
                State::Open => entries::partners_wanted(&mut db, tournament.id, is_inside).await?,
                _ => Vec::new(),
            },
        })
    }
}
