//! Playing at a table.
//!
//! A `stay` folds the visitor's own events into what they know, so a page cannot hold a card that
//! they may not see. Each game draws that as a [`Screen`], which `frame` puts the talk and the menu
//! around. Moves come back through `commands`, and `joining` is for someone who is not there yet.

mod bridge;
mod commands;
mod frame;
pub(crate) mod joining;
mod lineup;
mod set;
mod stay;
mod yahtzee;

use std::time::Duration;

use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use futures_util::StreamExt;
use gps_proto::v1::{self, GetViewRequest, table_view::Phase};
use gps_table::Table;
use gps_table_wire::Wire;
use gps_views::table::{Narrated, TableView};
use maud::Markup;
use tokio::sync::watch;
use tonic::{Code, Status};

pub(crate) use self::commands::{command, send};
use self::stay::Stay;
use crate::layout::Answer;
use crate::live::{self, Part};
use crate::visit::{Visit, ask};

/// A game that can be played on a page.
trait Drawn: Wire + Narrated {
    /// What is shown beside the table's own events.
    type Fetched: Default + Send + Sync;

    fn draw(stay: &Stay<Self>) -> Screen;

    /// The strip above the table, if it has one.
    fn banner(_: &Table<Self>) -> Option<Markup> {
        None
    }

    /// Whether the visitor must not be taken from here to a tournament just now.
    fn holds_visitor(table: &Table<Self>) -> bool {
        Self::is_at_stake(table)
    }

    /// How long what is on the screen should have stood before this event changes it.
    fn pause(_before: &Table<Self>, _: &Self::Event) -> Duration {
        Duration::ZERO
    }

    /// Brings [`Drawn::Fetched`] up to date, and says when to do so again if no event comes.
    fn fetch(_: &mut Stay<Self>) -> impl Future<Output = Option<Duration>> + Send {
        async { None }
    }
}

/// A game's share of the page.
struct Screen {
    view: TableView,
    /// What is always shown at the top.
    summary: Markup,
    /// What lies on the table.
    surface: Vec<Part>,
    /// What the table is waiting for, with any answer that the visitor can give.
    status: Markup,
    /// The game's entries in the menu.
    menu: Markup,
    dialogs: Markup,
    /// Beside the talk: who will hear it.
    hearers: Option<&'static str>,
}

/// Calls a generic function for the game of a view.
macro_rules! by_game {
    ($view:expr, $function:ident($($argument:expr),*)) => {
        match $view.game() {
            v1::Game::Set => $function::<gps_table::set::Set>($($argument),*).await,
            v1::Game::Yahtzee => $function::<gps_table::yahtzee::Yahtzee>($($argument),*).await,
            _ => $function::<gps_table::bridge::Bridge>($($argument),*).await,
        }
    };
}

/// `None` if the visitor is not at such a table. A tournament's is given even when it has closed.
async fn own_view(visit: &Visit, id: &str) -> Result<Option<v1::TableView>, Status> {
    if visit.account().is_err_and(|refusal| refusal.code() == Code::Unauthenticated) {
        return Ok(None);
    }
    visit.account()?;
    match ask!(visit, tables.get_view(GetViewRequest { id: id.to_owned() })) {
        Ok(view) => {
            Ok(Some(view).filter(|view| view.phase() != Phase::Gone || view.tournament.is_some()))
        }
        Err(refusal) => match refusal.code() {
            Code::PermissionDenied | Code::NotFound | Code::InvalidArgument => Ok(None),
            Code::FailedPrecondition => Ok(None),
            _ => Err(refusal),
        },
    }
}

pub(crate) async fn page(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    async fn whole<G: Drawn>(visit: Visit, id: String, last_event: i32) -> Answer {
        Ok(frame::page(&Stay::<G>::open(visit, id, last_event).await?))
    }
    let page = match own_view(&visit, &id).await? {
        Some(view) if view.phase() == Phase::Gone => {
            let tournament = view.tournament.unwrap_or_default().tournament_id;
            return Ok(Redirect::to(&format!("/tournaments/{tournament}")).into_response());
        }
        Some(view) => by_game!(view, whole(visit, id, view.last_event)),
        None => joining::page(&visit, id).await,
    };
    Ok(page?.into_response())
}

pub(crate) async fn stream(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    async fn changes<G: Drawn>(visit: Visit, id: String, last_event: i32) -> Answer<Response> {
        let followed = Stay::<G>::open(visit.clone(), id, last_event).await?;
        let (holds, mut is_held) = watch::channel(true);
        let parts = followed.follow(|stay| (frame::parts(stay), G::holds_visitor(&stay.table)));
        let parts = parts.map(move |(parts, is_held)| {
            holds.send_replace(is_held);
            parts
        });
        let summons = async move {
            is_held.wait_for(|&is_held| !is_held).await.ok()?;
            let address = live::summons(visit, true).await?;
            is_held.wait_for(|&is_held| !is_held).await.ok().and(Some(address))
        };
        Ok(live::events_until(parts, summons))
    }
    match own_view(&visit, &id).await?.filter(|view| view.phase() != Phase::Gone) {
        Some(view) => by_game!(view, changes(visit, id, view.last_event)),
        None => Ok(live::reload()),
    }
}
