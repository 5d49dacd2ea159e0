//! The way to a Postgres on another machine, which gives up on a connection whose answer is lost.
//!
//! sqlx sets no keep-alive on its sockets and no limit on a query, so after a fail-over or a partition a
//! query would wait for ever, and hold its place in the pool. So it connects to a socket in this process,
//! and the bytes are passed on over a connection that has both. TLS runs through from end to end.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use socket2::{SockRef, TcpKeepalive};
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, UnixListener, UnixStream, lookup_host};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

/// After this long with no sign of Postgres's machine, a connection is closed.
const GONE_AFTER: Duration = Duration::from_secs(5);
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// For each of a name's addresses.
const CONNECT_WITHIN: Duration = Duration::from_secs(2);
/// A short restart of Postgres is waited for, as the pool would do by itself.
const RETRY_FOR: Duration = Duration::from_secs(4);

/// Starts the relay, and gives the options that lead through it. `patience` bounds the wait for an answer
/// where a proxy between keeps the connection alive.
pub(crate) fn start(options: PgConnectOptions, patience: Duration) -> io::Result<PgConnectOptions> {
    if options.get_socket().is_some() || options.get_host().starts_with('/') {
        return Ok(options);
    }
    // A name that begins with NUL is no file, so a container needs no folder to write in.
    let (folder, port) = (format!("\0gps-{:x}", rand::random::<u64>()), options.get_port());
    let listener = UnixListener::bind(format!("{folder}/.s.PGSQL.{port}"))?;
    let address = options
        .to_url_lossy()
        .query_pairs()
        .find(|(name, _)| name == "hostaddr")
        .map(|(_, address)| address.into());
    let host: Arc<str> =
        address.unwrap_or_else(|| options.get_host().trim_matches(['[', ']']).into());
    tokio::spawn(async move {
        loop {
            let Ok((own, _)) = listener.accept().await else {
                sleep(PROBE_EVERY).await;
                continue;
            };
            let host = host.clone();
            tokio::spawn(async move {
                match relay(own, &host, port, patience).await {
                    Err(cause) if cause.kind() == ErrorKind::TimedOut => {
                        tracing::warn!(%cause, "gave up on a connection to Postgres")
                    }
                    Err(cause) => tracing::debug!(%cause, "a connection to Postgres failed"),
                    Ok(()) => {}
                }
            });
        }
    });
    Ok(options.socket(folder))
}

async fn relay(mut own: UnixStream, host: &str, port: u16, patience: Duration) -> io::Result<()> {
    // Any process on the machine can reach such a name.
    if own.peer_cred()?.pid() != Some(std::process::id().cast_signed()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let mut postgres = connect(host, port).await?;
    postgres.set_nodelay(true)?;
    let socket = SockRef::from(&postgres);
    socket.set_tcp_keepalive(
        &TcpKeepalive::new().with_time(PROBE_EVERY).with_interval(PROBE_EVERY),
    )?;
    socket.set_tcp_user_timeout(Some(GONE_AFTER))?;

    let (is_owed, mut changes) = watch::channel(false);
    let overdue = async {
        loop {
            let is_owed = *changes.borrow_and_update();
            if timeout(patience, changes.changed()).await.is_err() && is_owed {
                return io::Error::new(ErrorKind::TimedOut, "a query had no answer");
            }
        }
    };
    let ((from_us, to_us), (from_postgres, to_postgres)) = (own.split(), postgres.split());
    tokio::select! {
        ended = copy(from_us, to_postgres, || is_owed.send_replace(true)) => ended,
        ended = copy(from_postgres, to_us, || is_owed.send_replace(false)) => ended,
        cause = overdue => Err(cause),
    }
}

/// The name is looked up for each try, since it may have a new address.
async fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let (start, mut outcome) = (Instant::now(), Err(ErrorKind::NotFound.into()));
    while start.elapsed() < RETRY_FOR {
        for address in lookup_host((host, port)).await? {
            outcome = timeout(CONNECT_WITHIN, TcpStream::connect(address))
                .await
                .unwrap_or_else(|late| Err(late.into()));
            if outcome.is_ok() {
                return outcome;
            }
        }
        sleep(RETRY_FOR / 20).await;
    }
    outcome
}

async fn copy(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    note: impl Fn() -> bool,
) -> io::Result<()> {
    let mut buffer = vec![0; 32 << 10];
    while let length @ 1.. = from.read(&mut buffer).await? {
        note();
        to.write_all(&buffer[..length]).await?;
    }
    Ok(())
}
