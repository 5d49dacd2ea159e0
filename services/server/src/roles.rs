//! Starting the roles that run here, and finding those that do not.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::ValueEnum;
use gps_platform::{Link, Platform};
use gps_proto::inner::{house_boards_server, house_server};
use gps_proto::v1::{
    archive_server, directory_server, duplicate_server, hill_server, moderation_server,
    players_server, rulings_server, scoreboards_server, tables_server,
};

use crate::options::Serve;

/// In the order of starting: each needs only those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Role {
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
pub(crate) const SERVICES: [(&str, Role); 9] = [
    (tables_server::SERVICE_NAME, Role::House),
    (players_server::SERVICE_NAME, Role::Players),
    (moderation_server::SERVICE_NAME, Role::Players),
    (rulings_server::SERVICE_NAME, Role::Duplicate),
    (directory_server::SERVICE_NAME, Role::Directory),
    (duplicate_server::SERVICE_NAME, Role::Duplicate),
    (archive_server::SERVICE_NAME, Role::Archive),
    (hill_server::SERVICE_NAME, Role::Hill),
    (scoreboards_server::SERVICE_NAME, Role::Scoreboard),
];

/// The services that only other roles call.
pub(crate) const INNER_SERVICES: [(&str, Role); 2] = [
    (house_server::SERVICE_NAME, Role::House),
    (house_boards_server::SERVICE_NAME, Role::Duplicate),
];

impl Role {
    fn name(self) -> &'static str {
        [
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
    pub(crate) async fn start(platform: &Platform, options: &Serve) -> Result<Self> {
        let peers =
            options.peers.iter().map(|(role, url)| (*role, Link::remote(role.name(), url.clone())));
        let mut roles = Self { links: peers.collect(), is_gateway: false };
        let runs_here = |role: &&Role| options.roles.is_empty() || options.roles.contains(role);
        for &role in Role::value_variants().iter().filter(runs_here) {
            let platform = platform.clone();
            let link = match role {
                Role::Duplicate => {
                    let &Serve { min_boards, board_places, board_days, self_hosted_boards, .. } =
                        options;
                    let settings = gps_duplicate::Settings {
                        min_boards,
                        board_places,
                        board_days,
                        self_hosted_boards,
                        robot_field: options.robot_field,
                        analysis: options.analysis,
                    };
                    gps_duplicate::start(platform, settings).await?
                }
                Role::Archive => gps_archive::start(platform),
                Role::Hill => gps_hill::start(platform, options.hill_workers),
                Role::Scoreboard => gps_scoreboard::start(platform).await?,
                Role::House => gps_house::start(platform, roles.needed(Role::Duplicate)),
                Role::Directory => {
                    gps_directory::start(platform, roles.needed(Role::House)).await?
                }
                Role::Players => {
                    let &Serve { access_token_seconds, rate_limit, .. } = options;
                    let settings = gps_players::Settings { access_token_seconds, rate_limit };
                    gps_players::start(platform, settings, roles.needed(Role::Scoreboard)).await?
                }
                Role::Web => {
                    let (name, openapi) = (options.name.clone(), gps_gateway::openapi());
                    let links = BTreeMap::from(SERVICES);
                    let link = |service: &str| roles.needed(links[service]);
                    gps_web::start(gps_web::Settings { name, openapi }, link)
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
