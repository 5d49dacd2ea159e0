//! Accepting connections, over HTTP/1.1 and HTTP/2 alike, and letting go of those that do nothing.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::TryFutureExt;
use gps_platform::Link;
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::body::Body;

use crate::unread::{self, Answer, UNREAD};

const CONNECTIONS: u64 = 20_000;
/// File descriptors that are kept for the database, other roles and files.
const SPARE_FILES: u64 = 128;
/// How long a new connection may stay silent.
const SILENT: Duration = Duration::from_secs(15);
/// A connection is closed once a whole period of this length has had no request.
const IDLE: Duration = Duration::from_secs(120);
/// How often an HTTP/2 peer must show that it is still there.
const PING: Duration = Duration::from_secs(30);
/// A gateway has one connection to each house, for all of its players.
const STREAMS_A_CONNECTION: u32 = 100_000;
/// What is held of a request's head, and of a stream that its reader is behind with.
const BUFFER_BYTES: usize = 64 << 10;
/// How long the requests that are under way get to finish.
const DRAIN: Duration = Duration::from_secs(10);

/// On each request: its connection, which is busy for as long as a clone is held.
#[derive(Clone)]
pub(crate) struct Connection(Arc<(IpAddr, AtomicBool)>);

impl Connection {
    pub(crate) fn peer(&self) -> IpAddr {
        self.0.0
    }
}

struct Shared {
    http: auto::Builder<unread::Executor>,
    port: Link,
    /// Asks idle connections to close, so that a new one can be accepted.
    crowded: Notify,
    stopping: CancellationToken,
}

/// Serves until `stop`, and then until the requests under way have their answers.
pub(crate) async fn accept(listener: TcpListener, port: Link, stop: impl Future) {
    let mut http = auto::Builder::new(unread::Executor);
    http.http1().timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(BUFFER_BYTES);
    http.http2().timer(TokioTimer::new()).keep_alive_interval(PING).keep_alive_timeout(PING);
    http.http2().max_concurrent_streams(STREAMS_A_CONNECTION).max_send_buf_size(BUFFER_BYTES);
    let (crowded, stopping) = Default::default();
    let shared = Arc::new(Shared { http, port, crowded, stopping });

    let (most, connections) = (room(), TaskTracker::new());
    let mut stop = pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept(), if connections.len() < most => accepted,
            () = async { shared.crowded.notify_waiters(); sleep(Duration::from_millis(100)).await },
                if connections.len() >= most => continue,
            _ = &mut stop => break,
        };
        match accepted {
            Ok((socket, peer)) => drop(connections.spawn(serve(shared.clone(), socket, peer.ip()))),
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept");
                // Most likely the process is out of file descriptors, so wait for some to be closed.
                sleep(Duration::from_millis(200)).await;
            }
        }
    }
    drop(listener);
    shared.stopping.cancel();
    connections.close();
    let _ = timeout(DRAIN, connections.wait()).await;
}

/// How many connections fit. The usual soft limit of 1,024 files is raised first.
fn room() -> usize {
    let wanted = CONNECTIONS + SPARE_FILES;
    let (mut files, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap_or((wanted, wanted));
    if files < wanted && setrlimit(Resource::RLIMIT_NOFILE, wanted.min(hard), hard).is_ok() {
        files = wanted.min(hard);
    }
    files.saturating_sub(SPARE_FILES).clamp(16, CONNECTIONS) as usize
}

async fn serve(shared: Arc<Shared>, socket: TcpStream, peer: IpAddr) {
    let _ = socket.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&socket).set_tcp_user_timeout(Some(UNREAD));
    let open = metrics::gauge!("gps_connections");
    open.increment(1);
    // hyper's own timers start only once the first bytes show which protocol this is.
    let speaks = tokio::select! {
        biased;
        shown = timeout(SILENT, protocol_shows(&socket)) => shown.is_ok(),
        () = shared.crowded.notified() => false,
        () = shared.stopping.cancelled() => false,
    };
    if speaks {
        // Boxed, so that a silent connection costs little.
        unread::while_read(Box::pin(converse(&shared, socket, peer)).as_mut()).await;
    }
    open.decrement(1);
}

async fn converse(shared: &Shared, socket: TcpStream, peer: IpAddr) {
    let own = Connection(Arc::new((peer, AtomicBool::new(false))));
    let was_used = &own.0.1;
    let is_busy = || Arc::strong_count(&own.0) > 1;
    let lent = Arc::downgrade(&own.0);
    let port = shared.port.clone();
    let service = service_fn(move |mut request: http::Request<Incoming>| {
        if let Some(connection) = lent.upgrade() {
            connection.1.store(true, Ordering::Relaxed);
            request.extensions_mut().insert(Connection(connection));
        }
        port.send(request.map(Body::new)).map_ok(|answer| answer.map(Answer::new))
    });
    let mut connection = pin!(shared.http.serve_connection(TokioIo::new(socket), service));
    loop {
        tokio::select! {
            biased;
            _ = connection.as_mut() => return,
            () = shared.stopping.cancelled() => break,
            () = shared.crowded.notified() => if !is_busy() {
                connection.as_mut().graceful_shutdown();
                // A peer that has sent half a request would never finish.
                return drop(timeout(Duration::from_secs(1), connection).await);
            },
            () = sleep(IDLE) => if !was_used.swap(false, Ordering::Relaxed) && !is_busy() { break },
        }
    }
    connection.as_mut().graceful_shutdown();
    // The end of an answer may wait in HTTP/2's own buffer, for a reader that never asks for it.
    while timeout(UNREAD, connection.as_mut()).await.is_err() && is_busy() {}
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
