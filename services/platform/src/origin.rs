//! The current request's id and its client's address. Both go with each call to another role.

use std::net::IpAddr;

use http::{HeaderMap, HeaderValue};

use crate::Auth;

pub const REQUEST_ID: &str = "x-request-id";
/// The role key, the client's address and the request's id, with spaces between.
const RELAY: &str = "gps-relay";

tokio::task_local! {
    static CURRENT: (Origin, Auth);
}

#[derive(Clone)]
pub struct Origin {
    pub request_id: u64,
    /// The client's own, and not that of a proxy or another role.
    pub address: IpAddr,
}

impl Origin {
    pub fn new(address: IpAddr) -> Self {
        Self { request_id: rand::random(), address }
    }

    /// `None` in a job, which no request began.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(|(origin, _)| origin.clone()).ok()
    }

    /// Takes out of the headers the origin that another process of this service vouches for.
    pub fn relayed(auth: &Auth, headers: &mut HeaderMap) -> Option<Self> {
        let relay = headers.remove(RELAY)?;
        let mut parts = relay.to_str().ok()?.split(' ');
        parts.next().filter(|key| auth.is_role_key(key.as_bytes()))?;
        Some(Self { address: parts.next()?.parse().ok()?, request_id: parts.next()?.parse().ok()? })
    }

    pub async fn scope<T>(self, auth: Auth, work: impl Future<Output = T>) -> T {
        CURRENT.scope((self, auth), work).await
    }

    /// As logs and answers show it.
    pub fn id(&self) -> String {
        format!("{:016x}", self.request_id)
    }

    /// What limits count by. One subscriber has a whole /64 of IPv6.
    pub fn network(&self) -> IpAddr {
        match self.address.to_canonical() {
            IpAddr::V6(address) => std::net::Ipv6Addr::from(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }
}

/// Vouches for the current origin, in a request to another process.
pub(crate) fn relay(headers: &mut HeaderMap) {
    let _ = CURRENT.try_with(|(Origin { request_id, address }, auth)| {
        let relay = HeaderValue::try_from(format!("{} {address} {request_id}", auth.role_key()));
        relay.map(|relay| headers.insert(RELAY, relay))
    });
}
