//! Answering gRPC callers from the cache, so that a stamped answer is not built and encoded for each.

use std::future::ready;
use std::sync::Arc;

use bytes::Bytes;
use futures_util::FutureExt;
use gps_platform::{Link, VERSION};
use gps_proto::limits;
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, Full, Limited};
use tonic::Status;
use tonic::body::Body;

use crate::cache::Cache;
use crate::unary::{self, PREFIX};

/// The same link, but that it keeps the answers of one unary method, for as long as their version holds.
pub fn cached(link: Link, method: &'static str) -> Link {
    let shared = Arc::new((link, Cache::default()));
    Link::pick(move |request| {
        // A gateway that names a version has a cache of its own.
        if request.uri().path().rsplit('/').next() != Some(method)
            || request.headers().contains_key(VERSION)
        {
            return shared.0.send(request);
        }
        let shared = shared.clone();
        let answer = async move { call(&shared.0, &shared.1, request).await };
        Box::pin(answer.map(|answer| Ok(answer.unwrap_or_else(Status::into_http))))
    })
}

async fn call(
    link: &Link,
    cache: &Cache,
    request: Request<Body>,
) -> Result<Response<Body>, Status> {
    let ((mut head, body), most) = (request.into_parts(), limits::REQUEST_BYTES);
    let body = Limited::new(body, PREFIX + most).collect().await;
    let past_limit =
        || Status::out_of_range(format!("the message is past the limit of {most} bytes"));
    let body = body.map_err(|cause| cause.downcast().map_or_else(|_| past_limit(), |own| *own))?;
    let frame = body.to_bytes();
    let kept = cache.get(&frame);
    head.headers.extend(kept.as_ref().map(|kept| (VERSION, kept.version.clone())));

    let Ok(answer) =
        link.send(Request::from_parts(head, Body::new(Full::new(frame.clone())))).await;
    if let Some(kept) = kept.filter(|_| answer.status() == StatusCode::NOT_MODIFIED) {
        return Ok(success(kept.answer));
    }
    let Some(version) = answer.headers().get(VERSION).cloned() else { return Ok(answer) };
    let (head, body) = answer.into_parts();
    let answer = unary::read(&head, body).await?;
    cache.put(&frame, &version, &[], &answer);
    Ok(success(answer))
}

fn success(frame: Bytes) -> Response<Body> {
    let trailers = HeaderMap::from_iter([(Status::GRPC_STATUS, HeaderValue::from_static("0"))]);
    let mut answer =
        Response::new(Body::new(Full::new(frame).with_trailers(ready(Some(Ok(trailers))))));
    answer.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    answer
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU8;
    use std::sync::atomic::Ordering::Relaxed;

    use gps_platform::Version;

    use super::*;

    #[tokio::test]
    async fn an_answer_is_made_again_only_for_another_request_or_version() {
        static DATA: AtomicU8 = AtomicU8::new(0);
        static MADE: AtomicU8 = AtomicU8::new(0);
        let version = || Version::of(DATA.load(Relaxed));
        let service = Link::of(move |_| {
            let mut answer = success(vec![MADE.fetch_add(1, Relaxed)].into());
            answer.headers_mut().extend(version().stamp(()).into_parts().0.into_headers());
            ready(Ok(answer))
        });
        let link = cached(service.versioned(move || Some(version())), "Get");
        let mut answers = Vec::new();
        let calls = [
            (0, "/s/Get", "a"),
            (0, "/s/Get", "a"),
            (0, "/s/Get", "b"),
            (0, "/s/Put", "a"),
            (1, "/s/Get", "a"),
            (1, "/s/Get", "a"),
        ];
        for (data, path, message) in calls {
            DATA.store(data, Relaxed);
            let request = Request::post(path).body(Body::new(message.to_owned())).unwrap();
            let (head, body) = link.send(request).await.unwrap().into_parts();
            answers.extend(unary::read(&head, body).await.unwrap());
        }
        assert_eq!(answers, [0, 0, 1, 2, 3, 3]);
    }
}
