//! What every request passes on its way in: it gets an origin, is held to the `limits`, and is
//! logged and counted. An answer that is a stream goes out through `streams`.

mod limits;
mod streams;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use gps_gateway::Operation;
use gps_platform::{Auth, Origin, Platform, REQUEST_ID, is_grpc};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use tonic::{Code, Status};

use self::limits::{Limits, Who};
use crate::listener::Connection;
use crate::logging::REQUESTS;
use crate::options::Serve;

struct Admission {
    auth: Auth,
    is_behind_proxy: bool,
    limits: Option<Arc<Limits>>,
    /// By gRPC path: the method's name, and whether it answers with a stream.
    methods: HashMap<String, (Arc<str>, bool)>,
}

pub(crate) fn guard(router: Router, platform: &Platform, options: &Serve) -> Router {
    let mut methods = HashMap::new();
    for service in gps_proto::pool().services() {
        for method in service.methods() {
            let path = format!("/{}/{}", service.full_name(), method.name());
            methods.insert(path, (method.name().into(), method.is_server_streaming()));
        }
    }
    let admission = Admission {
        auth: platform.auth.clone(),
        is_behind_proxy: options.behind_proxy,
        limits: options.rate_limit.then(|| Limits::start(&platform.feed, options)),
        methods,
    };
    router.layer(from_fn_with_state(Arc::new(admission), admit))
}

async fn admit(
    State(admission): State<Arc<Admission>>,
    mut request: Request,
    next: Next,
) -> Response {
    let connection = request.extensions_mut().remove::<Connection>();
    let Some(connection) = connection.filter(|_| !is_probe(&request)) else {
        return next.run(request).await;
    };
    let relayed = Origin::relayed(&admission.auth, request.headers_mut());
    // A request is limited once, by the process that its client reached.
    let is_inner = relayed.is_some() || admission.auth.is_from_role(request.headers());
    let origin = relayed.unwrap_or_else(|| {
        let forwarded = forwarded(request.headers()).filter(|_| admission.is_behind_proxy);
        Origin::new(forwarded.unwrap_or(connection.peer()))
    });
    let answer = admission.answer(&origin, is_inner, connection, request, next);
    origin.clone().scope(admission.auth.clone(), answer).await
}

impl Admission {
    async fn answer(
        &self,
        origin: &Origin,
        is_inner: bool,
        connection: Connection,
        request: Request,
        next: Next,
    ) -> Response {
        let (start, is_grpc) = (Instant::now(), is_grpc(&request));
        let method = self.methods.get(request.uri().path()).filter(|_| is_grpc);
        let token = request.headers().get(header::AUTHORIZATION);
        let player = token.and_then(|token| Some(self.auth.bearer(token.as_bytes()).ok()?.player));
        let who = player.map_or(Who::Address(origin.network()), Who::Player);
        let limits = self.limits.as_ref().filter(|_| !is_inner);

        let answered = async {
            limits.map_or(Ok(()), |limits| limits.count_request(who))?;
            let response = next.run(request).await;
            let is_stream = match method {
                Some((_, streams)) => *streams && !response.headers().contains_key("grpc-status"),
                None => has_events(response.headers()),
            };
            if !is_stream {
                return Ok(response);
            }
            let permit = limits.map(|limits| limits.open_stream(who)).transpose()?;
            Ok(response.map(|body| streams::watched(body, (permit, connection))))
        };
        let mut response = answered.await.unwrap_or_else(|cause| refusal(cause, is_grpc));

        let operation = response.extensions().get::<Operation>().map(|operation| &operation.0);
        let name = operation.or(method.map(|(name, _)| name));
        let name = name.cloned().unwrap_or_else(|| "other".into());
        let (outcome, seconds) = (outcome(&response), start.elapsed().as_secs_f64());
        // Never the path, the query or a header, any of which may hold a secret.
        tracing::info!(
            target: REQUESTS,
            method = &*name,
            outcome,
            status = response.status().as_u16(),
            ms = (seconds * 1e5).round() / 100.0,
            address = %origin.address,
            player = player.map(|player| player.0),
        );
        metrics::counter!("gps_requests_total", "method" => name.clone(), "outcome" => outcome)
            .increment(1);
        metrics::histogram!("gps_request_seconds", "method" => name).record(seconds);
        if let Ok(id) = origin.id().try_into() {
            response.headers_mut().insert(REQUEST_ID, id);
        }
        response
    }
}

fn is_probe(request: &Request) -> bool {
    matches!(request.uri().path(), "/healthz" | "/readyz")
}

/// The last address is the one that the proxy saw. The client may have made up the others.
fn forwarded(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

fn has_events(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream")
}

fn refusal(cause: String, is_grpc: bool) -> Response {
    let status = Status::resource_exhausted(cause);
    if is_grpc {
        return status.into_http();
    }
    let mut response = gps_gateway::refusal(status);
    response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    response
}

/// A gRPC call that is refused has its status in the headers.
fn outcome(response: &Response) -> &'static str {
    let code = response.headers().get("grpc-status").map(|code| Code::from_bytes(code.as_bytes()));
    match (code.unwrap_or(Code::Ok), response.status()) {
        (Code::ResourceExhausted, _) | (_, StatusCode::TOO_MANY_REQUESTS) => "limited",
        (Code::Unknown | Code::Internal | Code::Unavailable | Code::DataLoss, _) => "failed",
        (_, status) if status.is_server_error() => "failed",
        (Code::Ok, status) if !status.is_client_error() => "ok",
        _ => "refused",
    }
}
