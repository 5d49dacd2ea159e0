//! A login to a service.

use gps_sdk::Client;
use tokio::sync::watch;

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) client: Client,
    pub(crate) name: String,
}

/// The current login, for a task that must notice when the user logs in or out.
pub(crate) type AccountWatch = watch::Receiver<Option<Account>>;
