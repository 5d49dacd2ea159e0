//! The methods of `gps.v1.Clubs`. Each says here which role in the club it needs.

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_events::Official;
use gps_ids::ClubId;
use gps_platform::clubs::{self, Reader};
use gps_platform::{Answer, Error, Platform, Result, Topic};
use gps_proto::limits;
use gps_proto::v1::ClubRole::{Director, Manager, Member, Unspecified};
use gps_proto::v1::clubs_server::Clubs;
use gps_proto::v1::*;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status, Streaming};

use crate::{Actor, calendar, claims, home, invitations, log, members, seasons, settings, store};

pub(crate) struct Api(pub(crate) Platform);

#[tonic::async_trait]
impl Clubs for Api {
    async fn create_club(&self, request: Request<CreateClubRequest>) -> Answer<Club> {
        let caller = self.0.auth.with_role(request.metadata(), Role::Organiser).await?;
        Ok(Response::new(settings::create(&self.0.db, request.get_ref(), caller.player).await?))
    }

    async fn list_clubs(&self, request: Request<ListClubsRequest>) -> Answer<ListClubsResponse> {
        let viewer = self.0.reader(request.metadata())?.viewer;
        Ok(Response::new(settings::list(&self.0.db, request.get_ref(), viewer).await?))
    }

    async fn get_club(&self, request: Request<ClubRequest>) -> Answer<Club> {
        let (reader, club) = self.reader(&request).await?;
        let answer = store::clubs::one(&self.0.db, &club, reader.viewer).await?;
        reader.answer(Some(&club), answer).await
    }

    async fn get_club_home(&self, request: Request<ClubRequest>) -> Answer<ClubHome> {
        let (reader, club) = self.reader(&request).await?;
        let answer = home::page(&self.0.db, &club, &reader).await?;
        reader.answer(Some(&club), answer).await
    }

    async fn update_club(&self, request: Request<UpdateClubRequest>) -> Answer<Club> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        self.settled(settings::update(&self.0.db, &by, request).await?).await
    }

    async fn remove_club(&self, request: Request<ClubRequest>) -> Answer<Club> {
        let by = self.actor(&request, |asked| &asked.id, Manager).await?;
        self.settled(settings::remove(&self.0.db, &by).await?).await
    }

    async fn move_into_club(
        &self,
        request: Request<MoveIntoClubRequest>,
    ) -> Answer<MoveIntoClubResponse> {
        self.0.auth.with_role(request.metadata(), Role::Admin).await?;
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        self.settled(settings::take_in(&self.0.db, &by, request).await?).await
    }

    async fn list_members(&self, request: Request<ClubRequest>) -> Answer<ListMembersResponse> {
        let by = self.actor(&request, |asked| &asked.id, Member).await?;
        Ok(Response::new(members::list(&self.0.db, &by).await?))
    }

    async fn add_member(&self, request: Request<AddMemberRequest>) -> Answer<ClubMember> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        self.mailed(members::add(&self.0.db, &by, request).await?).await
    }

    async fn import_members(
        &self,
        request: Request<Streaming<ImportMembersRequest>>,
    ) -> Answer<ImportMembersResponse> {
        let (metadata, _, mut pieces) = request.into_parts();
        self.0.auth.player(&metadata)?;
        let cut_off =
            || Error::Invalid("the upload ended before a message marked `last`".to_owned());
        let receive = async {
            let mut upload = pieces.message().await?.ok_or_else(cut_off)?;
            let by = self.in_club(&metadata, &upload.id, Manager).await?;
            while !upload.last && upload.data.len() <= limits::ROSTER_BYTES {
                let piece = pieces.message().await?.ok_or_else(cut_off)?;
                upload.data.extend(piece.data);
                upload.last = piece.last;
            }
            Ok::<_, Error>((by, upload))
        };
        let (by, upload) =
            tokio::time::timeout(limits::UPLOAD_TIME, receive).await.map_err(|_| cut_off())??;
        Ok(Response::new(members::import(&self.0.db, &by, &upload.data, upload.dry_run).await?))
    }

    async fn update_member(&self, request: Request<UpdateMemberRequest>) -> Answer<ClubMember> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        Ok(Response::new(members::update(&self.0.db, &by, request).await?))
    }

    async fn remove_member(&self, request: Request<MemberRequest>) -> Answer<ClubMember> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Unspecified).await?, request.get_ref());
        Ok(Response::new(members::remove(&self.0.db, &by, &request.player).await?))
    }

    async fn invite_member(&self, request: Request<InviteMemberRequest>) -> Answer<OneTimeLink> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        self.mailed(invitations::invite(&self.0.db, &by, request).await?).await
    }

    async fn invite_members(&self, request: Request<ClubRequest>) -> Answer<InviteMembersResponse> {
        let by = self.actor(&request, |asked| &asked.id, Manager).await?;
        self.mailed(invitations::invite_all(&self.0.db, &by).await?).await
    }

    async fn make_password_link(&self, request: Request<MemberRequest>) -> Answer<OneTimeLink> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Manager).await?, request.get_ref());
        Ok(Response::new(invitations::password_link(&self.0.db, &by, &request.player).await?))
    }

    async fn get_invitation(&self, request: Request<GetInvitationRequest>) -> Answer<Invitation> {
        let viewer = self.0.reader(request.metadata())?.viewer;
        Ok(Response::new(invitations::read(&self.0.db, &request.get_ref().token, viewer).await?))
    }

    async fn accept_invitation(
        &self,
        request: Request<AcceptInvitationRequest>,
    ) -> Answer<ClubMember> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Unspecified).await?, request.get_ref());
        self.settled(invitations::accept(&self.0.db, &by, &request.token).await?).await
    }

    async fn update_membership(&self, request: Request<UpdateMembershipRequest>) -> Answer<Club> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Member).await?, request.get_ref());
        Ok(Response::new(members::choose_mail(&self.0.db, &by, request.mail_results).await?))
    }

    async fn list_club_guests(
        &self,
        request: Request<ListClubGuestsRequest>,
    ) -> Answer<ListClubGuestsResponse> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Member).await?, request.get_ref());
        Ok(Response::new(claims::guests(&self.0.db, &by, request).await?))
    }

    async fn claim_guest(&self, request: Request<ClaimGuestRequest>) -> Answer<ResultsClaim> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Member).await?, request.get_ref());
        Ok(Response::new(claims::make(&self.0.db, &by, &request.guest).await?))
    }

    async fn list_claims(&self, request: Request<ClubRequest>) -> Answer<ListClaimsResponse> {
        let by = self.actor(&request, |asked| &asked.id, Member).await?;
        Ok(Response::new(claims::list(&self.0.db, &by).await?))
    }

    async fn decide_claim(&self, request: Request<DecideClaimRequest>) -> Answer<ResultsClaim> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Member).await?, request.get_ref());
        self.settled(claims::decide(&self.0.db, &by, request).await?).await
    }

    async fn post_news(&self, request: Request<PostNewsRequest>) -> Answer<News> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Director).await?, request.get_ref());
        Ok(Response::new(home::post_news(&self.0.db, &by, &request.text).await?))
    }

    async fn remove_news(&self, request: Request<RemoveNewsRequest>) -> Answer<News> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Director).await?, request.get_ref());
        Ok(Response::new(home::remove_news(&self.0.db, &by, &request.news).await?))
    }

    async fn get_calendar(&self, request: Request<ClubRequest>) -> Answer<Calendar> {
        let (reader, club) = self.reader(&request).await?;
        let answer = calendar::ahead(&self.0.db, &club).await?;
        reader.answer(Some(&club), answer).await
    }

    type DownloadCalendarStream = BoxStream<'static, Result<FilePiece, Status>>;

    async fn download_calendar(
        &self,
        request: Request<ClubRequest>,
    ) -> Answer<Self::DownloadCalendarStream> {
        let (reader, club) = self.reader(&request).await?;
        let feed = calendar::feed(&self.0.db, &club).await?;
        reader.answer(Some(&club), stream::iter([Ok(feed)]).boxed()).await
    }

    async fn add_fixture(&self, request: Request<AddFixtureRequest>) -> Answer<Calendar> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Director).await?, request.get_ref());
        Ok(Response::new(calendar::add(&self.0.db, &by, request).await?))
    }

    async fn remove_fixture(&self, request: Request<RemoveFixtureRequest>) -> Answer<Calendar> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Director).await?, request.get_ref());
        Ok(Response::new(calendar::remove(&self.0.db, &by, request).await?))
    }

    async fn list_seasons(&self, request: Request<ClubRequest>) -> Answer<ListSeasonsResponse> {
        let (reader, club) = self.reader(&request).await?;
        reader.require(Some(&club)).await?;
        let answer = seasons::list(&self.0.db, &club, reader.viewer).await?;
        reader.answer(Some(&club), answer).await
    }

    async fn get_season(&self, request: Request<GetSeasonRequest>) -> Answer<Season> {
        let reader = self.0.reader(request.metadata())?;
        let (season, club) = seasons::show(&self.0.db, &request.get_ref().id, &reader).await?;
        reader.answer(club.as_ref(), season).await
    }

    async fn close_season(&self, request: Request<CloseSeasonRequest>) -> Answer<ClubLadder> {
        let CloseSeasonRequest { id, reopen } = request.get_ref();
        let by = gps_events::ladders::keeper(&self.0, request.metadata(), id).await?;
        self.settled(seasons::close(&self.0.db, id, !reopen, &by).await?).await
    }

    async fn list_changes(
        &self,
        request: Request<ListChangesRequest>,
    ) -> Answer<ListChangesResponse> {
        let (by, request) =
            (self.actor(&request, |asked| &asked.id, Member).await?, request.get_ref());
        Ok(Response::new(log::list(&self.0.db, &by, request).await?))
    }

    async fn undo_change(&self, request: Request<UndoChangeRequest>) -> Answer<ClubChange> {
        let by = self.actor(&request, |asked| &asked.id, Director).await?;
        let official = Official::of(&self.0, request.metadata(), Some(by.club.clone())).await?;
        self.settled(log::undo(&self.0.db, (&by, &official), &request.get_ref().change).await?)
            .await
    }
}

impl Api {
    /// The caller, who must have this role or a higher one in the club that the request names.
    async fn actor<T>(
        &self,
        request: &Request<T>,
        club: fn(&T) -> &String,
        least: ClubRole,
    ) -> Result<Actor> {
        self.in_club(request.metadata(), club(request.get_ref()), least).await
    }

    async fn in_club(&self, metadata: &MetadataMap, club: &str, least: ClubRole) -> Result<Actor> {
        let id = self.0.auth.player(metadata)?.player;
        let club = clubs::find(&self.0.db, club).await?;
        Ok(Actor { id, role: clubs::require_role(&self.0.db, &club, id, least).await?, club })
    }

    async fn reader(&self, request: &Request<ClubRequest>) -> Result<(Reader<'_>, ClubId)> {
        let reader = self.0.reader(request.metadata())?;
        Ok((reader, clubs::find(&self.0.db, &request.get_ref().id).await?))
    }

    /// Answers once every ladder shows the change.
    async fn settled<T>(&self, answer: T) -> Answer<T> {
        self.0.feed.settle_results().await;
        Ok(Response::new(answer))
    }

    async fn mailed<T>(&self, answer: T) -> Answer<T> {
        self.0.feed.announce(Topic::Mail);
        Ok(Response::new(answer))
    }
}
