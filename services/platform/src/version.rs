//! Letting the gateway keep an answer for as long as it is true.
//!
//! A service stamps an answer that is the same for every caller with the version of what it was made
//! from. The gateway names that version when it asks again, and is told if nothing has changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use futures_util::future::{Either, ready};
use http::{HeaderName, HeaderValue, Request, Response, StatusCode};
use tonic::body::Body;

use crate::Link;

/// Both on an answer, and on the request that asks whether it still holds.
pub const VERSION: HeaderName = HeaderName::from_static("gps-version");

/// It follows from the data, so replicas that hold the same data agree on it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Version(u64);

impl Version {
    pub fn of(state: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        state.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Adds a part to the version of a set, or takes away one that it has.
    pub fn toggle(&mut self, part: Self) {
        self.0 ^= part.0;
    }

    pub fn stamp<T>(self, answer: T) -> tonic::Response<T> {
        let mut response = tonic::Response::new(answer);
        response.metadata_mut().as_mut().insert(VERSION, HeaderValue::from(self.0));
        response
    }

    fn named_in(request: &Request<Body>) -> Option<u64> {
        request.headers().get(VERSION)?.to_str().ok()?.parse().ok()
    }
}

impl Link {
    /// Answers 304, and does no work, when a request names the `current` version.
    pub fn versioned(self, current: impl Fn() -> Option<Version> + Send + Sync + 'static) -> Self {
        Self::of(move |request| {
            if Version::named_in(&request)
                .is_some_and(|named| current().is_some_and(|now| now.0 == named))
            {
                let mut unchanged = Response::new(Body::empty());
                *unchanged.status_mut() = StatusCode::NOT_MODIFIED;
                return Either::Left(ready(Ok(unchanged)));
            }
            Either::Right(self.send(request))
        })
    }
}
