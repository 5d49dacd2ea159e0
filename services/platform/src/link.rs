//! The way to a role, whether it runs in this process or in another.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use http::{Request, Response, StatusCode, Uri, header};
use tonic::Status;
use tonic::body::Body;
use tower::{Service, ServiceExt};

use crate::replicas::Replicas;
use crate::{Feed, Topic, origin};

/// What a gRPC client is built on. It never fails: a role that is out of reach answers UNAVAILABLE.
#[derive(Clone)]
pub struct Link(Arc<dyn Fn(Request<Body>) -> Answering + Send + Sync>);

type Answering = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

impl Link {
    /// A role in this process.
    pub fn local<S>(service: S) -> Self
    where
        S: Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
        S: Clone + Send + Sync + 'static,
        S::Future: Send + 'static,
    {
        Self::of(move |request| service.clone().oneshot(request))
    }

    /// A function that answers each call. It is not cloned for each, as a service is.
    pub fn of<F>(answer: impl Fn(Request<Body>) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Response<Body>, Infallible>> + Send + 'static,
    {
        Self(Arc::new(move |request| Box::pin(answer(request))))
    }

    /// A function that [sends](Self::send) each call on to another link.
    pub fn pick(pass_on: impl Fn(Request<Body>) -> Answering + Send + Sync + 'static) -> Self {
        Self(Arc::new(pass_on))
    }

    /// Makes a call.
    pub fn send(&self, request: Request<Body>) -> Answering {
        self.0(request)
    }

    /// A role at an address that the operator gave. A name may stand for several replicas.
    pub fn remote(role: &'static str, address: Uri) -> Self {
        let replicas = Replicas::new(address);
        Self::of(move |mut request: Request<Body>| {
            origin::relay(request.headers_mut());
            let (is_grpc, replicas) = (is_grpc(&request), replicas.clone());
            let (replica, channel) = replicas.next();
            let answer = channel.oneshot(request);
            async move {
                Ok(answer.await.unwrap_or_else(|cause| {
                    replicas.failed(replica);
                    tracing::warn!(role, ?cause, "a role did not answer");
                    unavailable(is_grpc, format!("the {role} role is not answering"))
                }))
            }
        })
    }

    /// The same, but that calls to the gRPC service of this name go to `other`.
    pub fn with_service(self, name: &'static str, other: Self) -> Self {
        Self::pick(move |request| {
            let is_other = request.uri().path().split('/').nth(1) == Some(name);
            if is_other { &other } else { &self }.send(request)
        })
    }

    /// The same, but that each call which may have changed what whois shows is announced before it is
    /// answered. Only promptness rests on this, since the change log is polled too.
    pub fn announcing_profiles(self, feed: Feed) -> Self {
        const HARMLESS: [&str; 9] = [
            "Get",
            "List",
            "Download",
            "Export",
            "Log",
            "Refresh",
            "ReportResult",
            "Deal",
            "Finish",
        ];
        Self::of(move |request: Request<Body>| {
            let method = request.uri().path().rsplit('/').next().unwrap_or_default();
            let is_harmless = HARMLESS.iter().any(|start| method.starts_with(start));
            let feed = (!is_harmless).then(|| feed.clone());
            let announce = move |_: &_| feed.iter().for_each(|feed| feed.announce(Topic::Profiles));
            self.send(request).inspect(announce)
        })
    }

    /// A role that neither runs here nor has an address.
    pub fn absent(role: &'static str) -> Self {
        Self::of(move |request: Request<Body>| {
            let cause = format!("the {role} role does not run at this address");
            std::future::ready(Ok(unavailable(is_grpc(&request), cause)))
        })
    }
}

/// Whether a request is gRPC, and not REST or for a page.
pub fn is_grpc<B>(request: &Request<B>) -> bool {
    let kind = request.headers().get(header::CONTENT_TYPE);
    kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"))
}

fn unavailable(is_grpc: bool, cause: String) -> Response<Body> {
    if is_grpc {
        return Status::unavailable(cause).into_http();
    }
    let mut response = Response::new(Body::new(cause));
    *response.status_mut() = StatusCode::SERVICE_UNAVAILABLE;
    response
}

impl Service<Request<Body>> for Link {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = Answering;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        self.send(request)
    }
}
