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
use axum::response::Response;
use gps_proto::v1::{self, GetViewRequest, table_view::Phase};
use gps_table::Table;
use gps_table_wire::Wire;
use gps_views::table::{Narrated, TableView};
use maud::Markup;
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

/// `None` if the visitor is not at such a table.
async fn own_view(visit: &Visit, id: &str) -> Result<Option<v1::TableView>, Status> {
    if visit.account().is_err_and(|refusal| refusal.code() == Code::Unauthenticated) {
        return Ok(None);
    }
    visit.account()?;
    match ask!(visit, tables.get_view(GetViewRequest { id: id.to_owned() })) {
        Ok(view) => Ok(Some(view).filter(|view| view.phase() != Phase::Gone)),
        Err(refusal) => match refusal.code() {
            Code::PermissionDenied | Code::NotFound | Code::InvalidArgument => Ok(None),
            Code::FailedPrecondition => Ok(None),
            _ => Err(refusal),
        },
    }
}

pub(crate) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    async fn whole<G: Drawn>(visit: Visit, id: String, last_event: i32) -> Answer {
        Ok(frame::page(&Stay::<G>::open(visit, id, last_event).await?))
    }
    match own_view(&visit, &id).await? {
        Some(view) => by_game!(view, whole(visit, id, view.last_event)),
        None => joining::page(&visit, id).await,
    }
}

pub(crate) async fn stream(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    async fn changes<G: Drawn>(visit: Visit, id: String, last_event: i32) -> Answer<Response> {
        Ok(live::events(Stay::<G>::open(visit, id, last_event).await?.follow(frame::parts)))
    }
    match own_view(&visit, &id).await? {
        Some(view) => by_game!(view, changes(visit, id, view.last_event)),
        None => Ok(live::reload()),
    }
}
