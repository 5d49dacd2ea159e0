//! The way to a role, whether it runs in this process or in another.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use http::{Request, Response, StatusCode, Uri, header};
use tonic::Status;
use tonic::body::Body;
use tower::util::BoxCloneSyncService;
use tower::{Service, ServiceExt};

use crate::origin;
use crate::replicas::Replicas;

/// What a gRPC client is built on. It never fails: a role that is out of reach answers UNAVAILABLE.
#[derive(Clone)]
pub struct Link(BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>);

impl Link {
    /// A role in this process.
    pub fn local<S>(service: S) -> Self
    where
        S: Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
        S: Clone + Send + Sync + 'static,
        S::Future: Send,
    {
        Self(BoxCloneSyncService::new(service))
    }

    /// A role at an address that the operator gave. A name may stand for several replicas.
    pub fn remote(role: &'static str, address: Uri) -> Self {
        let replicas = Replicas::new(address);
        Self::local(tower::service_fn(move |mut request: Request<Body>| {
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
        }))
    }

    /// The same, but that calls to the gRPC service of this name go to `other`.
    pub fn with_service(self, name: &'static str, other: Self) -> Self {
        Self::local(tower::service_fn(move |request: Request<Body>| {
            let is_other = request.uri().path().split('/').nth(1) == Some(name);
            if is_other { &other } else { &self }.clone().oneshot(request)
        }))
    }

    /// A role that neither runs here nor has an address.
    pub fn absent(role: &'static str) -> Self {
        Self::local(tower::service_fn(move |request: Request<Body>| {
            let cause = format!("the {role} role does not run at this address");
            std::future::ready(Ok(unavailable(is_grpc(&request), cause)))
        }))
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
    type Future = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        self.0.call(request)
    }
}
