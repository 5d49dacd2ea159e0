//! Keeping a self-hosted table in the directory for as long as its host is logged in.

use std::sync::Arc;
use std::time::Duration;

use gps_sdk::v1::{GetTableRequest, OpenTableRequest, UpdateTableRequest};
use gps_sdk::{Client, Error};
use gps_table_host::{Input, RunningTable};
use tonic::Code;

use crate::account::AccountWatch;
use crate::listing;

const EVERY: Duration = Duration::from_secs(3);

pub(super) async fn keep_listed(
    table: Arc<RunningTable>,
    address: String,
    mut login: AccountWatch,
) {
    let (mut listed_by, mut complaint): (Option<Client>, String) = Default::default();
    loop {
        let service = login.borrow_and_update().as_ref().map(|login| login.client.clone());
        let id = table.inspect(|table| table.room.terms.listing.clone());
        let listing = match (&service, listed_by.take()) {
            (Some(service), _) => publish(service, &table, id, &address).await,
            (None, Some(service)) => {
                listing::leave(&service, id).await;
                Ok(String::new())
            }
            (None, None) => Ok(id),
        };
        listed_by = service;
        let input = match listing.map_err(|cause| gps_text::printable(&cause.to_string())) {
            Ok(listing) => Some(Input::Listed { house: false, listing }),
            Err(cause) if cause == complaint => None,
            Err(cause) => {
                complaint = cause;
                Some(Input::Notice(format!("The table cannot be listed: {complaint:.300}")))
            }
        };
        if let Some(input) = input {
            let _ = table.input(input).await;
        }
        tokio::select! {
            () = tokio::time::sleep(EVERY) => {}
            Ok(()) = login.changed() => {}
        }
    }
}

/// The table's id, which is new if the directory has lost the old one.
async fn publish(
    service: &Client,
    table: &RunningTable,
    id: String,
    address: &str,
) -> Result<String, Error> {
    let found = if id.is_empty() {
        None
    } else {
        Some(call!(service, directory.get_table(GetTableRequest { id })))
    };
    let listed = match found {
        Some(Err(Error::Refused(status))) if status.code() == Code::NotFound => None,
        found => found.transpose()?,
    };
    let open = OpenTableRequest {
        game: table.game().into(),
        address: address.to_owned(),
        note: String::new(),
    };
    let listed = match listed {
        Some(listed) => listed,
        // A ranked board belongs to the old listing. If people joined under a new one, the service
        // could not note that they had seen it.
        None if table.inspect(|table| table.game.is_at_stake) => {
            return Ok(table.inspect(|table| table.room.terms.listing.clone()));
        }
        None => call!(service, directory.open_table(open))?,
    };
    let (ranked, private) =
        table.inspect(|table| (table.game.is_ranked, table.room.terms.invitation_only));
    if (ranked, private) != (listed.ranked, listed.invitation_only) {
        let request = UpdateTableRequest {
            id: listed.id.clone(),
            note: None,
            ranked: Some(ranked),
            invitation_only: Some(private),
        };
        call!(service, directory.update_table(request))?;
    }
    Ok(listed.id)
}
