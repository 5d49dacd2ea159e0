//! Starting the roles that run here, and finding those that do not.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::ValueEnum;
use gps_platform::{Link, Platform};
use gps_proto::inner::{house_boards_server, house_server, robots_server};
use gps_proto::v1::{
    archive_server, clubs_server, directory_server, duplicate_server, hill_server, lobby_server,
    moderation_server, players_server, ratings_server, rulings_server, scoreboards_server,
    tables_server, tournaments_server,
};

use crate::options::Serve;
use crate::own_address::OwnAddress;

/// In the order of starting: each needs only those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Role {
    Robots,
    Duplicate,
    Archive,
    Hill,
    Scoreboard,
    House,
    Directory,
    Players,
    Web,
    Gateway,
}

/// Each gRPC service, and the role that serves it.
pub(crate) const SERVICES: [(&str, Role); 13] = [
    (tournaments_server::SERVICE_NAME, Role::Duplicate),
    (clubs_server::SERVICE_NAME, Role::Duplicate),
    (tables_server::SERVICE_NAME, Role::House),
    (players_server::SERVICE_NAME, Role::Players),
    (moderation_server::SERVICE_NAME, Role::Players),
    (rulings_server::SERVICE_NAME, Role::Duplicate),
    (directory_server::SERVICE_NAME, Role::Directory),
    (lobby_server::SERVICE_NAME, Role::Directory),
    (duplicate_server::SERVICE_NAME, Role::Duplicate),
    (ratings_server::SERVICE_NAME, Role::Duplicate),
    (archive_server::SERVICE_NAME, Role::Archive),
    (hill_server::SERVICE_NAME, Role::Hill),
    (scoreboards_server::SERVICE_NAME, Role::Scoreboard),
];

/// The services that only other roles call.
pub(crate) const INNER_SERVICES: [(&str, Role); 3] = [
    (robots_server::SERVICE_NAME, Role::Robots),
    (house_server::SERVICE_NAME, Role::House),
    (house_boards_server::SERVICE_NAME, Role::Duplicate),
];

impl Role {
    fn name(self) -> &'static str {
        [
            "robots",
            "duplicate",
            "archive",
            "hill",
            "scoreboard",
            "house",
            "directory",
            "players",
            "web",
            "gateway",
        ][self as usize]
    }
}

pub(crate) struct Roles {
    links: BTreeMap<Role, Link>,
    pub(crate) is_gateway: bool,
}

impl Roles {
    pub(crate) async fn start(
        platform: &Platform,
        options: &Serve,
        own_address: OwnAddress,
    ) -> Result<Self> {
        let peers = options.peers.iter().map(|&(role, ref url)| {
            let link = Link::remote(role.name(), url.clone());
            (
                role,
                if role == Role::House {
                    gps_house::to_owners(platform.clone(), link)
                } else {
                    link
                },
            )
        });
        let mut roles = Self { links: peers.collect(), is_gateway: false };
        let runs_here = |role: &&Role| options.roles.is_empty() || options.roles.contains(role);
        let background =
            gps_robots::Settings { field_tables: options.robot_field, analysis: options.analysis };
        for &role in Role::value_variants().iter().filter(runs_here) {
            let platform = platform.clone();
            let link = match role {
                Role::Robots => {
                    gps_robots::start_background(&platform, background);
                    gps_robots::link(platform)
                }
                Role::Duplicate => {
                    // The robots role is optional: without one, the roles that need it do its work.
                    if !roles.links.contains_key(&Role::Robots) {
                        gps_robots::start_background(&platform, background);
                    }
                    let &Serve { min_boards, board_places, board_days, self_hosted_boards, .. } =
                        options;
                    let settings = gps_duplicate::Settings {
                        min_boards,
                        board_places,
                        board_days,
                        self_hosted_boards,
                    };
                    let duplicate = gps_duplicate::start(platform.clone(), settings).await?;
                    let ratings = gps_ratings::start(platform.clone());
                    let clubs = gps_clubs::start(platform.clone());
                    let daily_game = options.daily_game;
                    let tournaments = gps_tournaments::start(
                        platform.clone(),
                        gps_tournaments::Settings { daily_game },
                    );
                    gps_events::start(platform, duplicate)
                        .with_service(ratings_server::SERVICE_NAME, ratings)
                        .with_service(clubs_server::SERVICE_NAME, clubs)
                        .with_service(tournaments_server::SERVICE_NAME, tournaments)
                }
                Role::Archive => gps_archive::start(platform),
                Role::Hill => gps_hill::start(platform, options.hill_workers),
                Role::Scoreboard => gps_scoreboard::start(platform).await?,
                Role::House => {
                    let robots = roles.links.get(&Role::Robots).cloned();
                    let robots = robots.unwrap_or_else(|| gps_robots::link(platform.clone()));
                    let own_address = own_address.clone();
                    let address = move || own_address.read().clone();
                    gps_house::start(platform, roles.needed(Role::Duplicate), robots, address)
                }
                Role::Directory => {
                    let lobby = gps_lobby::start(platform.clone());
                    let tables = gps_directory::start(platform, roles.needed(Role::House)).await?;
                    tables.with_service(lobby_server::SERVICE_NAME, lobby)
                }
                Role::Players => {
                    let &Serve { access_token_seconds, rate_limit, .. } = options;
                    let settings = gps_players::Settings {
                        access_token_seconds,
                        rate_limit,
                        mailer: options.mail.mailer()?,
                    };
                    gps_players::start(platform, settings, roles.needed(Role::Scoreboard)).await?
                }
                Role::Web => {
                    let (name, openapi) = (options.name.clone(), gps_gateway::openapi());
                    let links = BTreeMap::from(SERVICES);
                    let link = |service: &str| roles.needed(links[service]);
                    let front_club = options.club.clone().filter(|club| !club.is_empty());
                    let hidden_games = options
                        .hide_games
                        .iter()
                        .filter(|game| !game.is_empty())
                        .cloned()
                        .collect();
                    gps_web::start(
                        gps_web::Settings { name, openapi, front_club, hidden_games },
                        link,
                    )
                }
                Role::Gateway => {
                    roles.is_gateway = true;
                    continue;
                }
            };
            roles.links.insert(role, link);
        }
        Ok(roles)
    }

    pub(crate) fn link(&self, role: Role) -> Link {
        self.links.get(&role).cloned().unwrap_or_else(|| Link::absent(role.name()))
    }

    /// The link to a role that another depends on, with a warning if it leads nowhere.
    pub(crate) fn needed(&self, role: Role) -> Link {
        if !self.links.contains_key(&role) {
            let role = role.name();
            tracing::warn!("what needs the {role} role will fail: add it to --roles or to --peers");
        }
        self.link(role)
    }
}
