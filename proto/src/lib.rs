//! The gRPC interface of the Global Player Service, generated from `gps/v1/*.proto`.
//!
//! Messages gain fields from release to release, so end each literal with `..Default::default()`.

mod codec;
mod command;
mod descriptors;
mod figure;
mod games;
pub mod limits;
mod name;
mod result;
mod role;
mod scoring;
mod table_games;
mod tournament;

pub use descriptors::{DESCRIPTORS, Json, pool};
pub use name::check_name;

/// The messages, clients and servers of the package `gps.v1`.
pub mod v1 {
    tonic::include_proto!("gps.v1");
}

/// What the roles of the service ask of each other. It may change in any release.
#[doc(hidden)]
#[expect(clippy::large_enum_variant, reason = "a question is made once for each move")]
pub mod inner {
    tonic::include_proto!("gps.inner");
}

/// Where a service on this machine is, unless its operator says otherwise.
pub const DEFAULT_URL: &str = "http://127.0.0.1:1728";

/// The port of a self-hosted table, unless its host says otherwise.
pub const TABLE_PORT: u16 = 1729;
