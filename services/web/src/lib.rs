//! The service's web pages. They are rendered here from what gRPC tells a visitor, so they can
//! show nothing that the API would hide.
//!
//! A request becomes a `visit`, with the login from its `cookie`. One of the `pages` answers it,
//! with the `parts` that they share. `layout` frames that, and `delivery` sends it. A page that
//! changes while it is open does so through `live`.

mod cookie;
mod delivery;
mod form;
mod layout;
mod live;
mod pages;
mod parts;
mod table;
mod visit;

use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use axum::routing::get;
use gps_platform::Link;
use http::header;
use tonic::body::Body;
use tower::ServiceExt;

use crate::visit::Site;

#[derive(Default)]
pub struct Settings {
    /// What the operator calls the service.
    pub name: String,
    /// The OpenAPI document, of which the API reference is made.
    pub openapi: serde_json::Value,
    /// The id of the club whose home page is the front page.
    pub front_club: Option<String>,
    /// The ids of the ladders whose games the pages do not offer.
    pub hidden_games: Vec<String>,
}

/// Each file's path, type and text.
macro_rules! assets {
    ($($kind:literal: $($name:literal)*;)*) => {
        &[$($((concat!("/", $name), $kind, include_str!(concat!("../assets/", $name))),)*)*]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets! {
    "image/svg+xml": "icon.svg" "suits.svg";
    "text/css; charset=utf-8": "lobby.css" "style.css" "table.css" "tournament.css";
    "text/javascript; charset=utf-8": "arrive.js" "battle.js" "live.js" "morph.js" "settings.js" "stream.js" "table.js" "tournament.js";
};

/// Starts the service. `link` gives the way to a gRPC service by its name.
pub fn start(settings: Settings, link: impl Fn(&str) -> Link) -> Link {
    let site = Arc::new(Site::new(&settings, link));
    let mut router = pages::router(&settings.openapi).layer(from_fn_with_state(site, visit::host));
    for &(path, kind, text) in ASSETS {
        router = router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)));
    }
    let router = delivery::wrap(router);
    Link::local(
        router.into_service::<Body>().map_response(|page: http::Response<_>| page.map(Body::new)),
    )
}
