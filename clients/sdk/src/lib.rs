//! A typed client of the Global Player Service that keeps its login fresh.
//!
//! ```no_run
//! use gps_sdk::Client;
//! use gps_sdk::v1::GetMeRequest;
//!
//! # async fn example() -> Result<(), gps_sdk::Error> {
//! let client = Client::new("http://127.0.0.1:1728")?;
//! client.log_in("ann", "a long password").await?;
//! let me = client.call(async |api| api.players().get_me(GetMeRequest::default()).await).await?;
//! println!("{} is on {} ladders", me.name, me.standings.len());
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod api;
mod client;
mod error;
mod home;
mod table;
mod url;

pub use api::{Api, Bearer, Connection};
pub use client::Client;
pub use error::Error;
pub use gps_proto::v1;
pub use home::Home;
pub use table::{Events, Table};
