//! Metrics for Prometheus, on a port of their own so that they are never public by accident.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::routing::get;
use gps_platform::{Platform, database};
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;

use crate::listener;

const SECONDS: [f64; 10] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0];

pub(crate) async fn start(platform: &Platform, address: &str) -> Result<SocketAddr> {
    let socket = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address} for metrics"))?;
    let recorder = PrometheusBuilder::new().set_buckets(&SECONDS)?.install_recorder()?;

    // Timings pile up until they are folded into their buckets.
    let shared = recorder.clone();
    let fold = move || {
        shared.run_upkeep();
        std::future::ready(Ok(()))
    };
    platform.feed.follow("metrics", &[], Duration::from_secs(5), fold);

    let db = platform.db.clone();
    let render = async move || {
        metrics::gauge!("gps_database_up").set(u8::from(database::answers(&db).await));
        metrics::gauge!("gps_database_connections").set(db.size());
        recorder.render()
    };
    let bound = socket.local_addr()?;
    let router = Router::new().route("/metrics", get(render));
    tokio::spawn(listener::accept(socket, router, std::future::pending::<()>()));
    Ok(bound)
}
