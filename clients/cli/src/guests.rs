//! `gps guests`.

use anyhow::Result;
use clap::{Args, Subcommand};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::{columns, count};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Guests {
    /// List only those whose names hold this text
    search: Option<String>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Give a guest's results to another guest, or (admins) to an account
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
}

pub(crate) async fn run(out: Output, client: &Client, options: Guests) -> Result<()> {
    match options.action {
        None => list(out, client, options.search.unwrap_or_default()).await,
        Some(Action::Merge { guest, into }) => {
            let request = MergeGuestRequest { name: guest, into };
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
            let request = SplitGuestRequest { name: guest };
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
    let row = |guest: &Guest| {
        let (number, host) = (guest.member_number().to_owned(), guest.merged_into().to_owned());
        [format!("~{}", guest.id), guest.name.clone(), number, host]
    };
    out.answer(&all, || match &all.guests[..] {
        [] => vec!["No guest is found.".to_owned()],
        guests => columns([">Id", "Name", "Member", "Merged into"], guests.iter().map(row)),
    })
}
