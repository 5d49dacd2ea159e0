//! The processes behind one name in the DNS. Calls take turns among those that are ready.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::future::join_all;
use http::{Request, Uri};
use parking_lot::Mutex;
use tokio::net::lookup_host;
use tokio::time::{sleep, timeout};
use tonic::body::Body;
use tonic::transport::{Channel, Endpoint};
use tower::ServiceExt;

/// How often the name is looked up and its processes are asked, and how long each may take.
const ROUND: Duration = Duration::from_millis(1500);

pub(crate) struct Replicas {
    /// A channel to the name itself, used while no replica is known to be ready.
    by_name: Channel,
    /// The name, until the first call starts the task that watches it. Most are never called.
    unwatched: Mutex<Option<String>>,
    /// The next to be called is first.
    ready: Mutex<Vec<(SocketAddr, Channel)>>,
}

impl Replicas {
    pub(crate) fn new(url: Uri) -> Arc<Self> {
        let name = format!("{}:{}", url.host().unwrap_or_default(), url.port_u16().unwrap_or(80));
        let unwatched = Mutex::new(Some(name).filter(|name| name.parse::<SocketAddr>().is_err()));
        Arc::new(Self { by_name: channel(url), unwatched, ready: Mutex::default() })
    }

    pub(crate) fn next(self: &Arc<Self>) -> (Option<SocketAddr>, Channel) {
        if let Some(name) = self.unwatched.lock().take() {
            tokio::spawn(watch(name, Arc::downgrade(self)));
        }
        let mut ready = self.ready.lock();
        let Some((address, channel)) = ready.first().cloned() else {
            return (None, self.by_name.clone());
        };
        ready.rotate_left(1);
        (Some(address), channel)
    }

    /// It gets no more calls until it says that it is ready.
    pub(crate) fn failed(&self, address: Option<SocketAddr>) {
        self.ready.lock().retain(|(other, _)| Some(*other) != address);
    }
}

async fn watch(name: String, replicas: Weak<Replicas>) {
    let mut known = HashMap::new();
    while replicas.strong_count() > 0 {
        if let Ok(Ok(found)) = timeout(ROUND, lookup_host(&name)).await {
            let with_channel = |address| {
                let url = format!("http://{address}").parse().ok()?;
                Some((address, known.remove(&address).unwrap_or_else(|| channel(url))))
            };
            known = found.filter_map(with_channel).collect();
        }
        let ask = async |(address, channel): (SocketAddr, Channel)| {
            is_ready(channel.clone()).await.then_some((address, channel))
        };
        let ready = join_all(known.clone().into_iter().map(ask)).await;
        if let Some(replicas) = replicas.upgrade() {
            *replicas.ready.lock() = ready.into_iter().flatten().collect();
        }
        sleep(ROUND).await;
    }
}

async fn is_ready(channel: Channel) -> bool {
    let mut request = Request::new(Body::empty());
    *request.uri_mut() = Uri::from_static("/readyz");
    let answer = timeout(ROUND, channel.oneshot(request)).await;
    matches!(answer, Ok(Ok(answer)) if answer.status().is_success())
}

fn channel(url: Uri) -> Channel {
    Endpoint::from(url)
        .connect_timeout(Duration::from_secs(3))
        .http2_keep_alive_interval(Duration::from_secs(5))
        .keep_alive_timeout(Duration::from_secs(10))
        // Streams share this connection, and those that are not being read must not fill it.
        .initial_stream_window_size(64 << 10)
        .initial_connection_window_size(1 << 30)
        .connect_lazy()
}
