//! Every page, and its address.

mod account;
mod accounts;
mod board;
mod club;
mod correct;
mod event;
mod event_upkeep;
mod hill;
mod ladders;
mod lobby;
mod login;
mod play;
mod player;
mod rating;
mod recovery;
mod reference;
mod replay;
mod season;
mod teams;
mod tournaments;
mod upload;
mod yahtzee;

use axum::Router;
use axum::routing::{get, post};

use crate::layout::missing;
use crate::table;

pub(crate) fn router(openapi: &serde_json::Value) -> Router {
    let reference = reference::page(openapi);
    Router::new()
        .route("/", get(ladders::front))
        .route("/ladders", get(ladders::top_ten))
        .merge(club::router())
        .merge(recovery::router())
        .route("/ladders/{id}", get(ladders::whole).post(season::send))
        .route("/ladders/{id}/csv", get(ladders::csv))
        .route("/players", get(ladders::search))
        .route("/players/{name}", get(player::page))
        .route("/players/{name}/boards", get(player::boards))
        .merge(rating::router())
        .merge(lobby::router())
        .merge(tournaments::router())
        .route("/play", get(play::page).post(play::open))
        .route("/tables/{id}", get(table::page).post(table::command))
        .route("/tables/{id}/join", post(table::joining::join))
        .route("/tables/{id}/stream", get(table::stream))
        .route("/boards/{id}", get(board::page))
        .route("/boards/{id}/pbn", get(board::pbn))
        .route("/boards/{id}/lin", get(board::lin))
        .route("/boards/{id}/tables/{result}", get(replay::page))
        .route("/boards/{id}/tables/{result}/correct", get(correct::page).post(correct::send))
        .route("/events", get(event::list))
        .route("/events/upload", get(upload::form).post(upload::send))
        .route("/events/{id}", get(event::page).post(event_upkeep::send))
        .route("/events/{id}/file", get(event::file))
        .route("/events/{id}/matches", get(teams::matches))
        .route("/events/{id}/matches/{number}", get(teams::card))
        .route("/events/{id}/pairs/{number}", get(event::pair))
        .route("/events/{id}/travellers", get(event::travellers))
        .route("/yahtzee", get(yahtzee::list))
        .route("/yahtzee/{date}/{id}", get(yahtzee::game))
        .route("/hill", get(hill::standings))
        .route("/hill/fleets/{id}", get(hill::fleet))
        .route("/hill/fleets/{id}/{opponent}", get(hill::pairing))
        .route("/hill/battles/{green}/{red}/{seed}", get(hill::battle))
        .route("/api", get(async move || reference))
        .route("/register", get(account::new).post(account::register))
        .route("/account", get(account::page).post(account::save))
        .route("/account/password", post(account::change_password))
        .route("/account/privacy", post(account::send))
        .route("/accounts", get(accounts::page).post(accounts::send))
        .route("/login", get(login::form).post(login::log_in))
        .route("/logout", post(login::log_out))
        .fallback(async || missing("there is no such page"))
}
