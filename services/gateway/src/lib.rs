//! REST and its OpenAPI document, derived from the protos.
//!
//! `route` reads each method's `google.api.http` option. A request becomes a `message`, goes to
//! the service as a gRPC `call`, and its answer or `refusal` comes back as `json`. A `unary` call may
//! be told to use the answer in the `cache`, and `grpc_cache` does the same for gRPC callers. Nothing here
//! knows any one method.

mod body;
mod cache;
mod call;
mod codec;
mod grpc_cache;
mod json;
mod message;
mod openapi;
mod refusal;
mod route;
mod schema;
mod unary;

use std::sync::{Arc, LazyLock};

use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, on};
use axum::{Extension, Router};
use gps_platform::Link;
use gps_platform::input::quoted;
use http::{Method, StatusCode, Uri, header};
use tonic::{Code, Status};

use crate::cache::Cache;
use crate::call::Endpoint;
pub use crate::grpc_cache::cached;
use crate::refusal::Refusal;
use crate::route::Route;

/// On each answer: the name of the method that its route stands for.
#[derive(Clone)]
pub struct Operation(pub Arc<str>);

/// An error as REST gives it.
pub fn refusal(status: Status) -> Response {
    Refusal::from(status).into_response()
}

/// The document that `/openapi.json` serves.
pub fn openapi() -> serde_json::Value {
    openapi::document(&Route::all())
}

/// Everything under `/v1`, and `/openapi.json`. `link` gives the way to a gRPC service by its name.
pub fn rest(link: impl Fn(&str) -> Link) -> Router {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| openapi().to_string());
    let document = async || ([(header::CONTENT_TYPE, "application/json")], DOCUMENT.as_str());
    let mut router = Router::new().route("/openapi.json", get(document));
    let cache = Arc::new(Cache::default());
    for route in Route::all() {
        let link = link(route.method.parent_service().full_name());
        let (path, filter) = (route.path.clone(), route.filter());
        let name = Extension(Operation(route.method.name().into()));
        let endpoint = Arc::new(Endpoint { route, link, cache: cache.clone() });
        let answer = async move |path, request| (name, endpoint.call(path, request).await);
        router = router.route(&path, on(filter, answer));
    }
    let unknown = async |uri: Uri| {
        let cause = format!("there is no route {}; /openapi.json lists them", quoted(uri.path()));
        Refusal::from(Status::not_found(cause))
    };
    let wrong_verb = async |verb: Method, uri: Uri| {
        let cause = format!("{} does not take {verb}", quoted(uri.path()));
        Refusal::new(StatusCode::METHOD_NOT_ALLOWED, Code::Unimplemented, cause)
    };
    router.method_not_allowed_fallback(wrong_verb).route("/v1/{*rest}", any(unknown))
}
