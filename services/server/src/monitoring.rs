//! Metrics for Prometheus, on a port of their own so that they are never public by accident.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::routing::get;
use gps_platform::{Platform, database};
use metrics::{describe_counter, describe_gauge, describe_histogram};
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;
use tokio::runtime::Handle;

use crate::{listener, port};

const SECONDS: [f64; 10] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0];

fn describe() {
    describe_counter!("gps_requests_total", "Requests, by method and outcome.");
    describe_histogram!("gps_request_seconds", "The time until an answer begins.");
    describe_gauge!("gps_connections", "Open connections.");
    describe_gauge!("gps_streams", "Open streams.");
    describe_gauge!("gps_tasks", "Tasks that the process runs.");
    describe_gauge!("gps_overloaded", "1 while requests that are not of a game are held back.");
    describe_gauge!("gps_house_shards", "Shards of tables that this house holds, of 64.");
    describe_gauge!("gps_house_tables", "Tables that this house has in memory.");
    describe_gauge!("gps_database_up", "1 while Postgres answers and has room.");
    describe_gauge!("gps_database_connections", "Connections to Postgres in the pool.");
    describe_gauge!("gps_backup_overdue", "1 while a scheduled backup fails.");
    describe_counter!("gps_job_failures_total", "Failed rounds of each background task.");
    describe_counter!("gps_mails_total", "Mails that were sent or dropped.");
    describe_counter!("gps_rating_fits_total", "Fits of a rating, by outcome.");
    describe_histogram!("gps_rating_fit_seconds", "The time that a fit of a rating takes.");
    describe_gauge!("gps_robot_queue_depth", "Robots' jobs that wait, by priority.");
    describe_histogram!("gps_robot_queue_wait_seconds", "The time until a robot's job begins.");
}

pub(crate) async fn start(platform: &Platform, address: &str) -> Result<SocketAddr> {
    let socket = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address} for metrics"))?;
    let recorder = PrometheusBuilder::new().set_buckets(&SECONDS)?.install_recorder()?;
    describe();

    // Timings pile up until they are folded into their buckets.
    let shared = recorder.clone();
    let fold = move || {
        shared.run_upkeep();
        std::future::ready(Ok(()))
    };
    platform.feed.follow("metrics", &[], Duration::from_secs(5), fold);

    let db = platform.db.clone();
    let render = async move || {
        metrics::gauge!("gps_database_up").set(u8::from(database::fault(&db).await.is_none()));
        metrics::gauge!("gps_database_connections").set(db.size());
        metrics::gauge!("gps_tasks").set(Handle::current().metrics().num_alive_tasks() as f64);
        recorder.render()
    };
    let bound = socket.local_addr()?;
    let router = Router::new().route("/metrics", get(render));
    tokio::spawn(listener::accept(socket, port::link(router), std::future::pending::<()>()));
    Ok(bound)
}
