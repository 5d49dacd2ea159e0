//! The generated clients, ready to call as whoever is logged in.

use gps_proto::limits::ANSWER_BYTES;
use gps_proto::v1::archive_client::ArchiveClient;
use gps_proto::v1::clubs_client::ClubsClient;
use gps_proto::v1::directory_client::DirectoryClient;
use gps_proto::v1::door_client::DoorClient;
use gps_proto::v1::duplicate_client::DuplicateClient;
use gps_proto::v1::hill_client::HillClient;
use gps_proto::v1::lobby_client::LobbyClient;
use gps_proto::v1::moderation_client::ModerationClient;
use gps_proto::v1::players_client::PlayersClient;
use gps_proto::v1::ratings_client::RatingsClient;
use gps_proto::v1::rulings_client::RulingsClient;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use gps_proto::v1::tables_client::TablesClient;
use gps_proto::v1::tournaments_client::TournamentsClient;
use tonic::metadata::AsciiMetadataValue;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Channel;
use tonic::{Request, Status};

/// What the generated clients are built on.
pub type Connection = InterceptedService<Channel, Bearer>;

/// Adds an access token to each request.
#[derive(Clone)]
pub struct Bearer(Option<AsciiMetadataValue>);

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(token) = &self.0 {
            request.metadata_mut().insert("authorization", token.clone());
        }
        Ok(request)
    }
}

/// Each service, for the length of one [`Client::call`](crate::Client::call).
#[derive(Clone)]
pub struct Api(Connection);

impl Api {
    pub(crate) fn new(channel: &Channel, token: Option<&str>) -> Self {
        let header = token.and_then(|token| format!("Bearer {token}").parse().ok());
        Self(InterceptedService::new(channel.clone(), Bearer(header)))
    }

    /// Accounts, whois, roles and bans.
    pub fn players(&self) -> PlayersClient<Connection> {
        PlayersClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Mutes, registration and the audit log.
    pub fn moderation(&self) -> ModerationClient<Connection> {
        ModerationClient::new(self.0.clone())
    }

    /// Voiding and adjusting results.
    pub fn rulings(&self) -> RulingsClient<Connection> {
        RulingsClient::new(self.0.clone())
    }

    /// The open tables.
    pub fn directory(&self) -> DirectoryClient<Connection> {
        DirectoryClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Who is here, talk, private messages, friends and reports.
    pub fn lobby(&self) -> LobbyClient<Connection> {
        LobbyClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Boards, results and events.
    pub fn duplicate(&self) -> DuplicateClient<Connection> {
        DuplicateClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Clubs, their members, calendars, seasons and logs.
    pub fn clubs(&self) -> ClubsClient<Connection> {
        ClubsClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Entering, playing in and directing tournaments.
    pub fn tournaments(&self) -> TournamentsClient<Connection> {
        TournamentsClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Playing at a table. [`Client::table`](crate::Client::table) adds retries.
    pub fn tables(&self) -> TablesClient<Connection> {
        TablesClient::new(self.0.clone())
    }

    /// The way in to a self-hosted table, for a client of that table's address.
    pub fn door(&self) -> DoorClient<Connection> {
        DoorClient::new(self.0.clone())
    }

    /// Yahtzee games.
    pub fn archive(&self) -> ArchiveClient<Connection> {
        ArchiveClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// The Skirmish hill.
    pub fn hill(&self) -> HillClient<Connection> {
        HillClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// What lies behind the rating.
    pub fn ratings(&self) -> RatingsClient<Connection> {
        RatingsClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }

    /// Ranks.
    pub fn scoreboards(&self) -> ScoreboardsClient<Connection> {
        ScoreboardsClient::new(self.0.clone()).max_decoding_message_size(ANSWER_BYTES)
    }
}
