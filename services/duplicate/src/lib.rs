//! Duplicate boards, their results, imported events and each player's totals.
//!
//! `dealing` hands boards out, `reporting` takes their results, and `quitting` ends plays that get
//! none. `import` brings in whole events, `guests` merges their people, and `ladders` are the
//! organisers' own. Each leaves a mark on the board, which `totals` folds into the standings and
//! `recount` can prove. `traveller` shows boards to those who may see them, and `ranking` an
//! event's pairs. In the `background`, robots play each new board as its `field`, and deals and
//! results get their `analysis`.

mod alerts;
mod analysis;
mod api;
mod background;
mod dealing;
mod field;
mod guests;
mod house;
mod import;
mod ladders;
mod quitting;
mod ranking;
mod recount;
mod reporting;
mod rulings;
mod store;
mod totals;
mod traveller;

use std::time::Duration;

use gps_platform::{Link, Platform, Result, Topic};
use gps_proto::inner::house_boards_server::HouseBoardsServer;
use gps_proto::limits;
use gps_proto::v1::duplicate_server::DuplicateServer;
use gps_proto::v1::rulings_server::RulingsServer;
pub use recount::{Recount, recount};
use tonic::service::Routes;

use crate::api::Api;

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
    /// How many tables of robots play a new board.
    pub robot_field: i32,
    /// Whether this process analyses deals and results.
    pub analysis: bool,
}

/// Starts the service, with its scorer.
pub async fn start(platform: Platform, settings: Settings) -> Result<Link> {
    store::totals::set_min_boards(&platform.db, settings.min_boards).await?;
    platform.feed.announce(Topic::Standings);

    let shared = platform.clone();
    let score = move || totals::fold_marks(shared.clone());
    platform.feed.follow("scorer", &[Topic::Marks], Duration::from_millis(500), score);
    let db = platform.db.clone();
    let expire = move || quitting::expire(db.clone());
    platform.feed.follow("expiry", &[], Duration::from_secs(1), expire);
    if settings.analysis || settings.robot_field > 0 {
        let shared = platform.clone();
        let work = move || background::catch_up(shared.clone(), settings);
        platform.feed.follow("robots and analysis", &[], Duration::from_secs(1), work);
    }

    let house = HouseBoardsServer::new(house::Api { platform: platform.clone(), settings });
    let rulings = RulingsServer::new(rulings::Api(platform.clone()))
        .max_decoding_message_size(limits::REQUEST_BYTES);
    let api = DuplicateServer::new(Api::new(platform, settings));
    Ok(Link::local(
        Routes::new(api.max_decoding_message_size(limits::REQUEST_BYTES))
            .add_service(house)
            .add_service(rulings),
    ))
}
