//! Duplicate boards, their results and each player's totals.
//!
//! `dealing` hands boards out, `reporting` takes their results, `quitting` ends plays that get
//! none, and `rulings` change a result. The events service stores its boards through
//! [`event_boards`]. Each change leaves a mark on the board, which `totals` folds into the standings
//! and `recount` can prove. `traveller` shows boards to those who may see them.
//! `analysis` adds to a board what the robots service has worked out.

mod alerts;
mod analysis;
mod api;
mod dealing;
pub mod event_boards;
mod house;
mod quitting;
mod recount;
mod reporting;
mod rulings;
mod store;
mod totals;
mod traveller;

use std::sync::Arc;
use std::time::Duration;

use gps_platform::{Platform, Result, Topic};
use gps_proto::inner::house_boards_server::HouseBoardsServer;
use gps_proto::limits;
use gps_proto::v1::rulings_server::RulingsServer;
pub use recount::{Recount, recount};
use tonic::service::Routes;

pub use crate::api::Api;
pub use crate::rulings::{adjust, official as may_rule, read_ruling};
pub use crate::store::ladders::{is_in_series, rescore_ladder};
pub use crate::store::stored;
pub use crate::store::totals::lock_scorer;

#[derive(Clone, Copy)]
pub struct Settings {
    /// How many boards make a rank final.
    pub min_boards: i32,
    /// How many tables play a new board.
    pub board_places: i32,
    /// For how long a new board is handed out.
    pub board_days: i32,
    /// Whether self-hosted tables get boards, or only house tables.
    pub self_hosted_boards: bool,
}

/// What this crate serves. The events service adds its methods to complete the role.
pub struct Service {
    /// The methods of `gps.v1.Duplicate` that are about boards and plays.
    pub api: Api,
    /// The gRPC services that it serves whole.
    pub routes: Routes,
}

/// Starts the service, with its scorer.
pub async fn start(platform: Platform, settings: Settings) -> Result<Service> {
    store::totals::set_min_boards(&platform.db, settings.min_boards).await?;
    platform.feed.announce(Topic::Standings);

    let shared = platform.clone();
    let score = move || totals::fold_marks(shared.clone());
    platform.feed.follow("scorer", &[Topic::Marks], Duration::from_millis(500), score);
    let shared = platform.clone();
    let expire = move || quitting::expire(shared.clone());
    platform.feed.follow("expiry", &[], Duration::from_secs(1), expire);

    let reports = Arc::new(reporting::Reports::new(platform.clone()));
    let house = house::Api { platform: platform.clone(), settings, reports: reports.clone() };
    let house = HouseBoardsServer::new(house);
    let rulings = RulingsServer::new(rulings::Api(platform.clone()))
        .max_decoding_message_size(limits::REQUEST_BYTES);
    Ok(Service {
        api: Api::new(platform, settings, reports),
        routes: Routes::new(house).add_service(rulings),
    })
}
