//! The gRPC interface of the Global Player Service, generated from `gps/v1/*.proto`.
//!
//! Messages gain fields from release to release, so end each literal with `..Default::default()`.

mod descriptors;
mod figure;
pub mod limits;
mod role;
mod scoring;

pub use descriptors::{DESCRIPTORS, Json, pool};

/// The messages, clients and servers of the package `gps.v1`.
pub mod v1 {
    tonic::include_proto!("gps.v1");
}

/// Where a service on this machine is, unless its operator says otherwise.
pub const DEFAULT_URL: &str = "http://127.0.0.1:1728";
