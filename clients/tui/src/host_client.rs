//! A client of a self-hosted table.

use gps_sdk::v1::EnterRequest;
use gps_sdk::{Client, Error};

#[derive(Clone)]
pub(crate) struct HostClient {
    pub(crate) client: Client,
    pub(crate) address: String,
    /// The secret by which that table knows us.
    pub(crate) key: String,
    /// This process runs the table.
    pub(crate) is_own: bool,
}

impl HostClient {
    /// Enters the table, or updates our name there. With no ticket, the name is unverified.
    pub(crate) async fn enter(&self, ticket: String, name: &str, about: &str) -> Result<(), Error> {
        let (key, name, about) = (self.key.clone(), name.to_owned(), about.to_owned());
        call!(
            self.client,
            door.enter(EnterRequest { key, ticket, name, about, seat: String::new() })
        )
        .map(drop)
    }
}
