//! `gps guests`.

use anyhow::Result;
use clap::{Args, Subcommand};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::count;

#[derive(Args)]
pub(crate) struct Guests {
    /// List only those whose names hold this text
    search: Option<String>,
    /// The club whose guests they are
    #[arg(long, value_name = "ID", global = true)]
    club: Option<String>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Give a guest's results to another guest, or (admins and managers) to an account
    Merge {
        /// The guest who is to go
        guest: String,
        /// Who the guest really is
        into: String,
    },
    /// Undo a merge
    Split {
        /// The guest who went
        guest: String,
    },
    /// Give a guest another name; files may still use the old one
    Rename { guest: String, new_name: String },
    /// Withhold a guest's name from the public
    Hide { guest: String },
    /// Name a guest in public again
    Show { guest: String },
    /// Erase a guest; their results stay under no name (managers and admins)
    Erase {
        guest: String,
        /// Show that you mean it
        #[arg(long, required = true)]
        for_good: bool,
    },
}

pub(crate) async fn run(out: Output, client: &Client, options: Guests) -> Result<()> {
    let club = options.club.unwrap_or_default();
    let update = async |name, new_name, hidden: Option<bool>| {
        let request = UpdateGuestRequest { name, club: club.clone(), new_name, hidden };
        let guest =
            client.call(async |api| api.duplicate().update_guest(request.clone()).await).await?;
        let state = if guest.hidden { "is not named" } else { "is named" };
        out.answer(&guest, || vec![format!("{} (~{}) {state} in public.", guest.name, guest.id)])
    };
    match options.action {
        Some(Action::Rename { guest, new_name }) => update(guest, Some(new_name), None).await,
        Some(Action::Hide { guest }) => update(guest, None, Some(true)).await,
        Some(Action::Show { guest }) => update(guest, None, Some(false)).await,
        Some(Action::Erase { guest, .. }) => {
            let request = EraseGuestRequest { name: guest, club };
            let done =
                client.call(async |api| api.duplicate().erase_guest(request.clone()).await).await?;
            out.answer(&done, || vec![format!("{} is erased.", request.name)])
        }
        None if !club.is_empty() => {
            crate::clubs::guests(out, client, club, options.search.unwrap_or_default()).await
        }
        None => list(out, client, options.search.unwrap_or_default()).await,
        Some(Action::Merge { guest, into }) => {
            let request = MergeGuestRequest { name: guest, into, club };
            let done =
                client.call(async |api| api.duplicate().merge_guest(request.clone()).await).await?;
            let Merger { guest, guest_id, player, boards, .. } = &done;
            let boards = count(boards, "board");
            out.answer(&done, || {
                vec![
                    format!("{guest} is merged into {player}, with {boards}."),
                    format!("`gps guests split '~{guest_id}'` undoes it."),
                ]
            })
        }
        Some(Action::Split { guest }) => {
            let request = SplitGuestRequest { name: guest, club };
            let done =
                client.call(async |api| api.duplicate().split_guest(request.clone()).await).await?;
            let Merger { guest, player, boards, .. } = &done;
            let boards = count(boards, "board");
            out.answer(&done, || vec![format!("{guest} is split from {player}, with {boards}.")])
        }
    }
}

async fn list(out: Output, client: &Client, search: String) -> Result<()> {
    let mut request = ListGuestsRequest { search, page_size: i32::MAX, ..Default::default() };
    let mut all = ListGuestsResponse::default();
    loop {
        let page =
            client.call(async |api| api.players().list_guests(request.clone()).await).await?;
        all.guests.extend(page.guests);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    // Sorted by name, so that two spellings of one name are listed next to each other.
    all.guests.sort_by_cached_key(|guest| gps_bridge_files::fold_name(&guest.name));
    out.answer(&all, || gps_text::clubs::guests(&all.guests))
}
