//! What every request passes on its way in: it gets an origin, is held to the `limits`, gives way to
//! games under `overload`, and is logged and counted.

mod limits;
mod overload;

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use axum::response::IntoResponse;
use gps_gateway::Operation;
use gps_platform::{Auth, Error, Link, Origin, Platform, REQUEST_ID, is_grpc};
use http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use http_body_util::BodyExt;
use tonic::body::Body;
use tonic::{Code, Status};

use self::limits::{Limits, StreamPermit, Who};
use self::overload::Gate;
use crate::listener::Connection;
use crate::logging::REQUESTS;
use crate::options::Serve;

type Request = http::Request<Body>;
type Response = http::Response<Body>;

struct Admission {
    port: Link,
    auth: Auth,
    is_behind_proxy: bool,
    has_metrics: bool,
    limits: Option<(Arc<Limits>, Arc<Gate>)>,
    /// By gRPC path: the method's name, and whether it answers with a stream.
    methods: HashMap<String, (Arc<str>, bool)>,
}

pub(crate) fn guard(port: Link, platform: &Platform, options: &Serve) -> Link {
    let mut methods = HashMap::new();
    for service in gps_proto::pool().services() {
        for method in service.methods() {
            let path = format!("/{}/{}", service.full_name(), method.name());
            methods.insert(path, (method.name().into(), method.is_server_streaming()));
        }
    }
    let limits = || (Limits::start(&platform.feed, options), Gate::start(platform.db.clone()));
    let admission = Arc::new(Admission {
        port,
        auth: platform.auth.clone(),
        is_behind_proxy: options.behind_proxy,
        has_metrics: options.metrics_listen.as_ref().is_some_and(|address| !address.is_empty()),
        limits: options.rate_limit.then(limits),
        methods,
    });
    Link::of(move |request| admit(admission.clone(), request))
}

async fn admit(admission: Arc<Admission>, mut request: Request) -> Result<Response, Infallible> {
    let connection = request.extensions_mut().remove::<Connection>();
    let Some(connection) = connection.filter(|_| !is_probe(&request)) else {
        return admission.port.send(request).await;
    };
    let relayed = Origin::relayed(&admission.auth, request.headers_mut());
    // A request is limited once, by the process that its client reached.
    let is_inner = relayed.is_some() || admission.auth.is_from_role(request.headers());
    let origin = relayed.unwrap_or_else(|| {
        let forwarded = forwarded(request.headers()).filter(|_| admission.is_behind_proxy);
        Origin::new(forwarded.unwrap_or(connection.peer()))
    });
    let answer = pin!(admission.answer(&origin, is_inner, connection, request));
    Ok(origin.clone().scope(admission.auth.clone(), answer).await)
}

impl Admission {
    async fn answer(
        &self,
        origin: &Origin,
        is_inner: bool,
        connection: Connection,
        request: Request,
    ) -> Response {
        let (start, is_grpc) = (Instant::now(), is_grpc(&request));
        let method = self.methods.get(request.uri().path()).filter(|_| is_grpc);
        let token = request.headers().get(header::AUTHORIZATION);
        let player = token.and_then(|token| Some(self.auth.bearer(token.as_bytes()).ok()?.player));
        let who = player.map_or(Who::Address(origin.network()), Who::Player);
        let limits = self.limits.as_ref().filter(|_| !is_inner);

        let is_page = request.method() == Method::GET && !request.uri().path().starts_with("/v1/");
        let past_limit = |cause| Error::PastLimitFor(cause, 1);

        let answered = async {
            if let Some((limits, gate)) = limits {
                limits.count_request(who).map_err(past_limit)?;
                if gate.is_closing() && !overload::comes_first(request.uri().path()) {
                    Box::pin(gate.pass()).await?;
                }
            }
            let Ok(response) = self.port.send(request).await;
            let is_stream = match method {
                Some((_, streams)) => *streams && !response.headers().contains_key("grpc-status"),
                None => has_events(response.headers()),
            };
            if !is_stream {
                return Ok(response);
            }
            let permit = limits.map(|(limits, _)| limits.open_stream(who).map_err(past_limit));
            let open = OpenStream::new(permit.transpose()?, connection);
            Ok(response.map(|body| Body::new(body.map_err(move |cause| open.held(cause)))))
        };
        let mut response = answered.await.unwrap_or_else(|cause| refusal(cause, is_grpc, is_page));
        if response.status() == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().entry(header::RETRY_AFTER).or_insert(HeaderValue::from(1));
        }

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
        if self.has_metrics {
            metrics::counter!("gps_requests_total", "method" => name.clone(), "outcome" => outcome)
                .increment(1);
            metrics::histogram!("gps_request_seconds", "method" => name).record(seconds);
        }
        if let Ok(id) = origin.id().try_into() {
            response.headers_mut().insert(REQUEST_ID, id);
        }
        response
    }
}

/// What a stream holds for as long as its body lasts.
struct OpenStream {
    _permit: Option<StreamPermit>,
    _connection: Connection,
}

impl OpenStream {
    fn new(permit: Option<StreamPermit>, connection: Connection) -> Self {
        metrics::gauge!("gps_streams").increment(1);
        Self { _permit: permit, _connection: connection }
    }

    /// Gives its argument back. A body that maps its errors through this keeps the stream open.
    fn held(&self, cause: Status) -> Status {
        cause
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        metrics::gauge!("gps_streams").decrement(1);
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

fn refusal(cause: Error, is_grpc: bool, is_page: bool) -> Response {
    if is_grpc {
        return Status::from(cause).into_http();
    } else if !is_page || !matches!(cause, Error::Overloaded(_)) {
        return gps_gateway::refusal(cause.into()).map(Body::new);
    }
    let text = "The service is very busy. This page will try again in a moment.\n";
    let headers = [(header::REFRESH, "3"), (header::CACHE_CONTROL, "no-store")];
    (StatusCode::SERVICE_UNAVAILABLE, headers, text).into_response().map(Body::new)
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
