//! What the one port answers: gRPC by service name, REST, health and pages.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::extract::Request;
use axum::routing::get;
use futures_util::TryFutureExt;
use gps_gateway::cached;
use gps_platform::{Link, Platform, database, is_grpc};
use gps_proto::v1::{directory_server, scoreboards_server};
use http::StatusCode;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;
use tower::util::MapRequest;
use tower::{Service, ServiceExt};

use crate::roles::{INNER_SERVICES, Role, Roles, SERVICES};

pub(crate) fn open(platform: &Platform, roles: &Roles) -> Result<Link> {
    let readiness = Readiness { db: platform.db.clone(), leaving: platform.leaving.clone() };
    let (about, http) =
        (link(about_grpc(platform, readiness.clone())?), link(http(roles, readiness)));
    let services = SERVICES.into_iter().chain(INNER_SERVICES);
    let services = HashMap::<_, _>::from_iter(services.map(|(name, role)| {
        let link = match name {
            scoreboards_server::SERVICE_NAME => cached(roles.link(role), "GetScoreboard"),
            directory_server::SERVICE_NAME => cached(roles.link(role), "ListTables"),
            _ => roles.link(role),
        };
        (name, link)
    }));
    Ok(Link::pick(move |request| match is_grpc(&request) {
        true => {
            let name = request.uri().path().split('/').nth(1).unwrap_or_default();
            services.get(name).unwrap_or(&about).send(request)
        }
        false => http.send(request),
    }))
}

pub(crate) fn link(router: Router) -> Link {
    // This makes each route now. Otherwise axum makes it again for every request.
    let router = router.with_state(());
    Link::of(move |request| router.clone().call(request).map_ok(|answer| answer.map(Body::new)))
}

/// Health and reflection.
fn about_grpc(platform: &Platform, readiness: Readiness) -> Result<Router> {
    let (reporter, health) = tonic_health::server::health_reporter();
    let report = move || report_health(readiness.clone(), reporter.clone());
    platform.feed.follow("health", &[], Duration::from_secs(1), report);

    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(gps_proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let routes = Routes::new(health)
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?);
    Ok(routes.into_axum_router())
}

fn http(roles: &Roles, readiness: Readiness) -> Router {
    let ready = async move || match readiness.fault().await {
        None => (StatusCode::OK, "ready\n".to_owned()),
        Some(fault) => (StatusCode::SERVICE_UNAVAILABLE, format!("{fault}\n")),
    };
    let router = Router::new()
        .route("/healthz", get(async || "alive\n"))
        .route("/readyz", get(ready))
        .fallback_service(served(roles.link(Role::Web)));
    if !roles.is_gateway {
        return router;
    }
    let links = HashMap::from(SERVICES.map(|(name, role)| (name, roles.needed(role))));
    router.merge(gps_gateway::rest(|service| links[service].clone()))
}

fn served(link: Link) -> MapRequest<Link, fn(Request) -> Request<Body>> {
    link.map_request(|request| request.map(Body::new))
}

#[derive(Clone)]
struct Readiness {
    db: PgPool,
    leaving: CancellationToken,
}

impl Readiness {
    /// It does not check that the roles have loaded their data, since the port opens only after that.
    async fn fault(&self) -> Option<&'static str> {
        if self.leaving.is_cancelled() {
            return Some("the process is stopping");
        }
        database::fault(&self.db).await
    }
}

async fn report_health(readiness: Readiness, reporter: HealthReporter) -> gps_platform::Result<()> {
    let is_serving = readiness.fault().await.is_none();
    let status = if is_serving { ServingStatus::Serving } else { ServingStatus::NotServing };
    for service in SERVICES.map(|(name, _)| name).into_iter().chain([""]) {
        reporter.set_service_status(service, status).await;
    }
    Ok(())
}
