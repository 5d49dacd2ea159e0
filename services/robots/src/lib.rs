//! All of the service's thinking: robots' moves, the robot field and double-dummy analysis.
//!
//! The house asks `api` for each move. `background` claims the other work from the database: robots
//! play each new board as its `field`, and deals and results get their `analysis`. All of it goes
//! through the process's one [`Queue`](gps_robot_queue::Queue), which decides what comes first.

mod analysis;
mod api;
mod background;
mod field;
mod store;

pub use background::start_background;
use gps_platform::{Link, Platform};
use gps_proto::inner::robots_server::RobotsServer;
use gps_proto::limits;
use tonic::service::Routes;

/// Which background work this process does.
#[derive(Clone, Copy)]
pub struct Settings {
    /// How many tables of robots play a new board.
    pub field_tables: i32,
    /// Whether it analyses deals and results.
    pub analysis: bool,
}

/// The service that answers the house's questions in this process.
pub fn link(platform: Platform) -> Link {
    let server = RobotsServer::new(api::Api(platform));
    Link::local(Routes::new(server.max_decoding_message_size(limits::REQUEST_BYTES)))
}
