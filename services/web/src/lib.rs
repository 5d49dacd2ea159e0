//! The service's web pages. They are rendered here from what gRPC tells a visitor, so they can
//! show nothing that the API would hide.

mod layout;
mod top_ten;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::get;
use gps_platform::Link;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use http::{StatusCode, header};
use tonic::body::Body;
use tower::ServiceExt;

/// Starts the service. Its pages ask `scoreboard` for their figures.
pub fn start(scoreboard: Link) -> Link {
    let style = ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], include_str!("style.css"));
    let icon = ([(header::CONTENT_TYPE, "image/svg+xml")], include_str!("icon.svg"));
    let missing = async || layout::notice(StatusCode::NOT_FOUND, "There is no such page.");
    let pages = Router::new()
        .route("/", get(top_ten::page))
        .route("/style.css", get(async move || style.into_response()))
        .route("/icon.svg", get(async move || icon.into_response()))
        .fallback(missing)
        .with_state(ScoreboardsClient::new(scoreboard));
    Link::local(
        pages.into_service::<Body>().map_response(|page: http::Response<_>| page.map(Body::new)),
    )
}
