//! Some of the services, run inside the test's own process. A service's tests use these in place
//! of `gps-server`, so that they need not build the services that they do not call.

use std::collections::HashMap;
use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use gps_platform::{Link, Platform, Topic, database};
use gps_proto::v1::{moderation_server, players_server, scoreboards_server};
use sqlx::postgres::PgConnectOptions;
use tokio::runtime::Runtime;
use tonic::body::Body;
use tower::ServiceExt;

use crate::off_runtime;

/// What a test adds its services to. The players and the scoreboard are there already.
pub struct Services {
    pub platform: Platform,
    /// Where they are served, as `host:port`.
    pub address: String,
    links: HashMap<&'static str, Link>,
    pages: Link,
}

impl Services {
    /// Serves these gRPC services, and their REST routes, through a link.
    pub fn add(&mut self, names: &[&'static str], link: &Link) {
        self.links.extend(names.iter().map(|&name| (name, link.clone())));
    }

    pub fn add_pages(&mut self, link: Link) {
        self.pages = link;
    }

    /// The way to a gRPC service. One that was not added answers UNAVAILABLE.
    pub fn link(&self, name: &str) -> Link {
        self.links.get(name).cloned().unwrap_or_else(|| Link::absent("wanted"))
    }

    async fn basic(options: PgConnectOptions, address: String) -> Self {
        let platform = Platform::start(database::connect(options).await.unwrap()).await.unwrap();
        let mut services =
            Self { platform, address, links: HashMap::new(), pages: Link::absent("web") };
        let scoreboard = gps_scoreboard::start(services.platform.clone()).await.unwrap();
        services.add(&[scoreboards_server::SERVICE_NAME], &scoreboard);
        services.add_players(900).await;
        services
    }

    /// Starts the players service anew, with access tokens that last so long.
    pub async fn add_players(&mut self, access_token_seconds: u32) {
        let settings =
            gps_players::Settings { access_token_seconds, rate_limit: false, mailer: None };
        let scoreboard = self.link(scoreboards_server::SERVICE_NAME);
        let players = gps_players::start(self.platform.clone(), settings, scoreboard).await;
        let names = [players_server::SERVICE_NAME, moderation_server::SERVICE_NAME];
        self.add(&names, &players.unwrap());
    }

    fn router(&self) -> Router {
        let served = |link: Link| link.map_request(|request: Request| request.map(Body::new));
        let rest = gps_gateway::rest(|name| self.link(name));
        let router = self.links.iter().fold(rest, |router, (name, link)| {
            router.route_service(&format!("/{name}/{{method}}"), served(link.clone()))
        });
        router.fallback_service(served(self.pages.clone()))
    }
}

pub(crate) type SetUp =
    Arc<dyn Fn(Services) -> Pin<Box<dyn Future<Output = Services>>> + Send + Sync>;

/// The services have threads of their own, so that dropping this ends every job and connection.
pub(crate) struct InProcess {
    runtime: Option<Runtime>,
    pub(crate) url: String,
}

impl InProcess {
    pub(crate) fn start(options: PgConnectOptions, set_up: &SetUp) -> Self {
        let (runtime, socket) =
            (Runtime::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let address = socket.local_addr().unwrap().to_string();
        let url = format!("http://{address}");
        socket.set_nonblocking(true).unwrap();
        off_runtime(|| {
            runtime.block_on(async {
                let services = set_up(Services::basic(options, address).await).await;
                // The server starts the scoreboard after the games, so it is current from the first.
                services.platform.feed.settle(Topic::Standings).await;
                let socket = tokio::net::TcpListener::from_std(socket).unwrap();
                tokio::spawn(axum::serve(socket, services.router()).into_future());
            });
        });
        Self { runtime: Some(runtime), url }
    }
}

impl Drop for InProcess {
    fn drop(&mut self) {
        off_runtime(|| drop(self.runtime.take()));
    }
}
