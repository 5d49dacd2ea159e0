//! The services that keep bridge boards and events, for tests that run them in their own process.
//! They are not in `gps-testing`, so that the tests of other games need not build them.

pub use gps_duplicate::Settings;
use gps_testing::{Server, Services};

/// The server's own defaults.
pub const SETTINGS: Settings =
    Settings { min_boards: 16, board_places: 16, board_days: 7, self_hosted_boards: true };

/// A service that deals boards to self-hosted tables, and imports events.
pub fn start() -> Server {
    start_with(SETTINGS)
}

pub fn start_with(settings: Settings) -> Server {
    Server::of(async move |services| {
        add_boards(services, settings).await;
        add_directory(services).await;
    })
}

pub async fn add_boards(services: &mut Services, settings: Settings) {
    let duplicate = gps_duplicate::start(services.platform.clone(), settings).await.unwrap();
    let link = gps_events::start(services.platform.clone(), duplicate);
    services.add(&["gps.v1.Duplicate", "gps.v1.Rulings", "gps.inner.HouseBoards"], &link);
    services.add(&["gps.v1.Clubs"], &gps_clubs::start(services.platform.clone()));
}

/// With the lobby, as in the role. It opens house tables only if the house was added first.
pub async fn add_directory(services: &mut Services) {
    let house = services.link("gps.inner.House");
    let directory = gps_directory::start(services.platform.clone(), house).await.unwrap();
    services.add(&["gps.v1.Directory"], &directory);
    services.add(&["gps.v1.Lobby"], &gps_lobby::start(services.platform.clone()));
}

/// The stored totals must equal a recount, as for `gps-server check`.
pub async fn check(server: &Server) {
    assert_eq!(gps_duplicate::recount(&server.pool()).await.unwrap().faults, [""; 0]);
    assert_eq!(gps_clubs::recount(&server.pool()).await.unwrap(), [""; 0]);
}
