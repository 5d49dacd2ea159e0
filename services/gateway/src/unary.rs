//! A gRPC call of one message each way. It is framed here, since tonic's client can neither pass an
//! answer on unread nor be told that the one in the cache still holds.

use bytes::{BufMut, Bytes};
use gps_platform::{Link, VERSION};
use gps_proto::limits;
use http::response::Parts;
use http::{HeaderMap, HeaderValue, Method, Request, StatusCode, header};
use http_body_util::{BodyExt, Full, Limited};
use prost::Message;
use prost_reflect::DynamicMessage;
use tonic::body::Body;
use tonic::{Code, Status};

use crate::cache::Cache;
use crate::call::only;
use crate::refusal::Refusal;
use crate::route::Route;

/// Before each message: a byte that says it is not compressed, and four of its length.
pub(crate) const PREFIX: usize = 5;

/// The answer as JSON, and any header that lets another site read it. `key` names a request that has
/// no body, and so may be in the cache.
pub(crate) async fn call(
    route: &Route,
    link: &Link,
    (cache, key): (&Cache, Option<&[u8]>),
    headers: HeaderMap,
    message: impl FnOnce() -> Result<DynamicMessage, Refusal>,
) -> Result<(Bytes, HeaderMap), Refusal> {
    let kept = key.and_then(|key| cache.get(key));
    let frame = match &kept {
        Some(kept) => kept.frame.clone(),
        None => framed(&message()?)?,
    };
    let mut request = Request::new(Body::new(Full::new(frame.clone())));
    (*request.method_mut(), *request.uri_mut()) = (Method::POST, route.grpc_path.clone().into());
    *request.headers_mut() = headers;
    let headers = request.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    headers.insert(header::TE, HeaderValue::from_static("trailers"));
    headers.extend(kept.as_ref().map(|kept| (VERSION, kept.version.clone())));

    let Ok(answer) = link.send(request).await;
    let (head, body) = answer.into_parts();
    if let Some(kept) = kept.filter(|_| head.status == StatusCode::NOT_MODIFIED) {
        return Ok((kept.answer, HeaderMap::new()));
    }
    let answer = read(&head, body).await?;
    let encoded =
        answer.get(PREFIX..).ok_or_else(|| Status::internal("an answer has no message"))?;
    let json = route.answer.print(encoded)?;
    if let Some((key, version)) = key.zip(head.headers.get(VERSION)) {
        cache.put(key, version, &frame, &json);
    }
    Ok((json.into(), only(&head.headers, header::ACCESS_CONTROL_ALLOW_ORIGIN)))
}

fn framed(message: &DynamicMessage) -> Result<Bytes, Status> {
    let length = message.encoded_len();
    let mut frame = Vec::with_capacity(PREFIX + length);
    frame.put_u8(0);
    frame.put_u32(length as u32);
    message.encode(&mut frame).map_err(|cause| Status::internal(cause.to_string()))?;
    Ok(frame.into())
}

/// An answer's one frame.
pub(crate) async fn read(head: &Parts, body: Body) -> Result<Bytes, Status> {
    let body = Limited::new(body, PREFIX + limits::ANSWER_BYTES).collect().await;
    let body = body.map_err(|cause| match cause.downcast::<Status>() {
        Ok(_) => Status::unavailable("the answer was cut off; try again shortly"),
        Err(_) => Status::out_of_range("the answer is too large; ask for less"),
    })?;
    // A refusal has its status in the headers.
    match Status::from_header_map(body.trailers().unwrap_or(&head.headers)) {
        Some(status) if status.code() == Code::Ok => Ok(body.to_bytes()),
        Some(status) => Err(status),
        None => Err(Status::unavailable(format!("a role answered only {}", head.status))),
    }
}
