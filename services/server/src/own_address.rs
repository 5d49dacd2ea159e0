//! The address at which the service's other processes reach this one.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use gps_platform::Platform;
use parking_lot::RwLock;
use sqlx::postgres::PgConnectOptions;
use tokio::net::{UdpSocket, lookup_host};

use crate::options::Serve;

/// As `host:port`.
pub(crate) type OwnAddress = Arc<RwLock<String>>;

/// The host is the one that the operator gave, or else the one that is listened on. If that is every
/// address, it is the one from which Postgres is reached, which may change.
pub(crate) async fn find(
    platform: &Platform,
    options: &Serve,
    bound: SocketAddr,
    postgres: &PgConnectOptions,
) -> OwnAddress {
    let at = move |ip: IpAddr| SocketAddr::new(ip, bound.port()).to_string();
    if let Some(host) = options.own_host.as_deref().filter(|host| !host.is_empty()) {
        let named = |_| format!("{host}:{}", bound.port());
        return Arc::new(host.parse().map_or_else(named, at).into());
    } else if !bound.ip().is_unspecified() {
        return Arc::new(bound.to_string().into());
    }
    let own = Arc::new(RwLock::new(at(Ipv4Addr::LOCALHOST.into())));
    let postgres = (postgres.get_host().trim_matches(['[', ']']).to_owned(), postgres.get_port());
    let shared = own.clone();
    let look = move || {
        let (own, postgres) = (shared.clone(), postgres.clone());
        async move {
            if let Some(ip) = towards(postgres, bound.ip()).await {
                *own.write() = at(ip);
            }
            Ok(())
        }
    };
    let _ = look().await;
    platform.feed.follow("own address", &[], Duration::from_secs(2), look);
    own
}

/// Connecting a UDP socket sends nothing, but has the kernel choose a route.
async fn towards(peer: (String, u16), listened_on: IpAddr) -> Option<IpAddr> {
    let mut peers = lookup_host(peer).await.ok()?;
    let peer = peers.find(|peer| peer.is_ipv4() || listened_on.is_ipv6())?;
    let any = if peer.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { listened_on };
    let socket = UdpSocket::bind((any, 0)).await.ok()?;
    socket.connect(peer).await.ok()?;
    Some(socket.local_addr().ok()?.ip())
}
