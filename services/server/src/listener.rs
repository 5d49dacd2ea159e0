//! Accepting connections, over HTTP/1.1 and HTTP/2 alike.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

/// How long a connection may go without starting a request.
const IDLE: Duration = Duration::from_secs(120);
/// How often an HTTP/2 peer must show that it is still there.
const PING: Duration = Duration::from_secs(30);
const STREAMS_A_CONNECTION: u32 = 1000;
/// How long the requests that are under way get to finish.
const DRAIN: Duration = Duration::from_secs(5);

/// Serves until `stop`, and then until the requests under way have their answers.
pub(crate) async fn accept(listener: TcpListener, router: Router, stop: impl Future) {
    let mut http = auto::Builder::new(TokioExecutor::new());
    http.http1().timer(TokioTimer::new()).header_read_timeout(IDLE);
    http.http2().timer(TokioTimer::new()).keep_alive_interval(PING).keep_alive_timeout(PING);
    http.http2().max_concurrent_streams(STREAMS_A_CONNECTION);

    let connections = GracefulShutdown::new();
    let mut stop = pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = &mut stop => break,
        };
        let Ok((socket, _)) = accepted.inspect_err(|cause| tracing::warn!(%cause, "cannot accept"))
        else {
            // Most likely the process is out of file descriptors, and only time helps.
            sleep(Duration::from_millis(200)).await;
            continue;
        };
        let _ = socket.set_nodelay(true);
        let (http, watcher) = (http.clone(), connections.watcher());
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(async move {
            // hyper's own timers start only once the first bytes show which protocol this is.
            if timeout(IDLE, protocol_shows(&socket)).await.is_ok() {
                let connection = http.serve_connection(TokioIo::new(socket), service);
                if let Err(cause) = watcher.watch(connection).await {
                    tracing::debug!(%cause, "a connection failed");
                }
            }
        });
    }
    drop(listener);
    let _ = timeout(DRAIN, connections.shutdown()).await;
}

/// Waits until the peer has sent HTTP/2's whole preface, or something else, or has gone.
async fn protocol_shows(socket: &TcpStream) {
    const PREFACE: &[u8; 24] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
    let mut start = [0; PREFACE.len()];
    while let Ok(length @ 1..24) = socket.peek(&mut start).await
        && PREFACE.starts_with(&start[..length])
    {
        sleep(Duration::from_millis(200)).await;
    }
}
