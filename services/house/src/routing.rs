//! Taking each call to the process that owns its table.

use std::collections::HashMap;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use gps_ids::TableId;
use gps_platform::{Link, Platform, Topic, input};
use gps_proto::inner::Opened;
use gps_proto::limits;
use gps_proto::v1::GetViewRequest;
use gps_table_host::moving;
use http::request::Parts;
use http::{HeaderValue, Request, Response};
use http_body_util::{BodyExt, Full, Limited};
use parking_lot::RwLock;
use prost::Message;
use prost::bytes::Bytes;
use tonic::body::Body;
use tonic::{Code, Status};

use crate::leases::{Leases, Owner};
use crate::shards::{self, SHARDS};
use crate::store::replicas::{self, Replica};

/// On a call that one house has passed to another, which passes it no further.
const FORWARDED: &str = "gps-forwarded";
/// How long a call waits for a table that is between owners.
const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(50);
/// Before a gRPC message: a byte that says it is not compressed, and four of its length.
const PREFIX: usize = 5;

/// The links to other replicas, by address.
#[derive(Default)]
pub(crate) struct Peers(HashMap<String, Link>);

impl Peers {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The way to each shard that these replicas hold. It forgets any other replica.
    pub(crate) fn by_shard(&mut self, replicas: &[&Replica]) -> Vec<Option<Link>> {
        let (mut before, mut links) = (std::mem::take(&mut self.0), vec![None; SHARDS]);
        for Replica { address, shards, .. } in replicas {
            let Ok(url) = format!("http://{address}").parse() else { continue };
            let link = before.remove(address).unwrap_or_else(|| Link::remote("house", url));
            shards.iter().for_each(|&(shard, _)| links[shard] = Some(link.clone()));
            self.0.insert(address.clone(), link);
        }
        links
    }
}

/// A call that has been read whole, so that it can be sent more than once.
struct Call {
    head: Parts,
    frame: Bytes,
}

impl Call {
    async fn read(request: Request<Body>) -> Result<Self, Status> {
        let ((head, body), most) = (request.into_parts(), limits::REQUEST_BYTES);
        let body = Limited::new(body, PREFIX + most).collect().await;
        let body = body.map_err(|cause| match cause.downcast::<Status>() {
            Ok(status) => *status,
            Err(_) => {
                Status::out_of_range(format!("the message is past the limit of {most} bytes"))
            }
        })?;
        Ok(Self { head, frame: body.to_bytes() })
    }

    /// Field 1 of every request is its table. With `None`, any replica can say what is wrong.
    fn table(&self) -> Option<TableId> {
        let message = self.frame.get(PREFIX..)?;
        match self.head.uri.path().starts_with("/gps.inner.") {
            true => Some(TableId(Opened::decode(message).ok()?.table)),
            false => input::id("table", &GetViewRequest::decode(message).ok()?.id).ok(),
        }
    }

    fn request(&self) -> Request<Body> {
        Request::from_parts(self.head.clone(), Body::new(Full::new(self.frame.clone())))
    }
}

/// The way in to a house. It answers for its `own` tables, and passes other calls on.
pub(crate) fn among_replicas(leases: Leases, own: Link) -> Link {
    let shared = Arc::new((leases, own));
    Link::of(move |request| {
        let shared = shared.clone();
        async move { Ok(route(&shared.0, &shared.1, request).await.unwrap_or_else(Status::into_http)) }
    })
}

async fn route(
    leases: &Leases,
    own: &Link,
    request: Request<Body>,
) -> Result<Response<Body>, Status> {
    let mut call = Call::read(request).await?;
    let (table, start) = (call.table(), Instant::now());
    let is_forwarded = call.head.headers.contains_key(FORWARDED);
    let mut is_first_try = true;
    loop {
        let Ok(answer) = match table.map(|table| leases.owner(table)) {
            None | Some(Owner::Here(_)) => own.send(call.request()).await,
            Some(Owner::There(link)) if !is_forwarded => {
                call.head.headers.insert(FORWARDED, HeaderValue::from(1));
                link.send(call.request()).await
            }
            Some(_) => Ok(moving().into_http()),
        };
        let is_moving = Status::from_header_map(answer.headers()).is_some_and(|status| {
            status.code() == Code::Unavailable && status.message() == moving().message()
        });
        let is_last_try = is_forwarded && !is_first_try || leases.is_draining();
        if !is_moving || is_last_try || start.elapsed() > PATIENCE {
            return Ok(answer);
        }
        if !std::mem::take(&mut is_first_try) {
            tokio::time::sleep(PAUSE).await;
        }
        leases.renew().await?;
    }
}

/// The way to the houses from a process that is not one. While there are several, a call goes straight to
/// its table's owner. Otherwise it goes to `any`, the address that the operator gave.
pub fn to_owners(platform: Platform, any: Link) -> Link {
    let owners = Arc::new(RwLock::new((Peers::default(), Vec::<Option<Link>>::new())));
    // Most roles never call the house, and so need not follow it.
    let following = Once::new();
    Link::of(move |request| {
        following.call_once(|| {
            let (db, owners) = (platform.db.clone(), owners.clone());
            platform.feed.follow("shards", &[Topic::Shards], Duration::from_secs(1), move || {
                let (db, owners) = (db.clone(), owners.clone());
                async move {
                    let all = replicas::all(&db).await?;
                    let live =
                        Vec::from_iter(all.iter().filter(|one| one.is_live && all.len() > 1));
                    let (peers, links) = &mut *owners.write();
                    *links = peers.by_shard(&live);
                    Ok(())
                }
            });
        });
        let (owners, any) = (owners.clone(), any.clone());
        async move {
            let call = match Call::read(request).await {
                Ok(call) => call,
                Err(status) => return Ok(status.into_http()),
            };
            let owner = call.table().and_then(|id| owners.read().1.get(shards::of(id))?.clone());
            owner.unwrap_or(any).send(call.request()).await
        }
    })
}
