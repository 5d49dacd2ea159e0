//! Answering an HTTP request with a gRPC call.

use std::sync::Arc;

use axum::extract::rejection::RawPathParamsRejection;
use axum::extract::{RawPathParams, Request};
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use gps_platform::Link;
use gps_proto::{Json, limits};
use http::uri::PathAndQuery;
use http::{HeaderMap, header};
use prost_reflect::{DynamicMessage, FieldDescriptor, Value};
use tokio::sync::mpsc;
use tonic::client::Grpc;
use tonic::metadata::MetadataMap;
use tonic::{Extensions, Status, Streaming};

use crate::body::Reader;
use crate::codec::Dynamic;
use crate::message;
use crate::refusal::Refusal;
use crate::route::{Body, Route};

pub(crate) async fn call(
    route: Arc<Route>,
    link: Link,
    path: Result<RawPathParams, RawPathParamsRejection>,
    request: Request,
) -> Result<Response, Refusal> {
    let path = path.map_err(|_| Refusal::invalid("the path is not UTF-8".to_owned()))?;
    let (head, body) = request.into_parts();
    let query = head.uri.query().unwrap_or("");

    let method = &route.method;
    let name = format!("/{}/{}", method.parent_service().full_name(), method.name());
    let name = PathAndQuery::try_from(name).map_err(|cause| Status::internal(cause.to_string()))?;
    let codec = Dynamic(method.output());
    let mut grpc = Grpc::new(link).max_decoding_message_size(limits::ANSWER_BYTES);
    let Ok(()) = grpc.ready().await;

    let answer = if let Body::Upload { data, last } = &route.body {
        let first = message::build(&route, &path, query, &[])?;
        let (sender, mut receiver) = mpsc::channel(2);
        let pieces = stream::poll_fn(move |context| receiver.poll_recv(context));
        let (sent, answer) = tokio::join!(
            upload(Reader::new(body, limits::UPLOAD_BYTES), first, data, last, sender),
            grpc.client_streaming(as_caller(&head.headers, pieces), name, codec),
        );
        sent?;
        answer?
    } else {
        let body = Reader::new(body, limits::REQUEST_BYTES).whole().await?;
        let request = as_caller(&head.headers, message::build(&route, &path, query, &body)?);
        if method.is_server_streaming() {
            let messages = grpc.server_streaming(request, name, codec).await?.into_inner();
            return match &route.download {
                Some(data) => download(messages, data.clone()).await,
                None => Ok(events(messages)),
            };
        }
        grpc.unary(request, name, codec).await?
    };
    let private = [(header::CACHE_CONTROL, "no-store")];
    Ok((private, axum::Json(Json(answer.into_inner()))).into_response())
}

/// The service sees the caller's token, and no other header.
fn as_caller<T>(headers: &HeaderMap, message: T) -> tonic::Request<T> {
    let token =
        headers.get(header::AUTHORIZATION).map(|token| (header::AUTHORIZATION, token.clone()));
    let metadata = MetadataMap::from_headers(token.into_iter().collect());
    tonic::Request::from_parts(metadata, Extensions::new(), message)
}

/// Sends the body on in pieces. If the service has answered already, the rest is read and dropped.
async fn upload(
    mut body: Reader,
    first: DynamicMessage,
    data: &FieldDescriptor,
    last: &FieldDescriptor,
    sender: mpsc::Sender<DynamicMessage>,
) -> Result<(), Refusal> {
    let piece = |field: &FieldDescriptor, value| {
        let mut piece = DynamicMessage::new(field.parent_message().clone());
        piece.set_field(field, value);
        piece
    };
    let _ = sender.send(first).await;
    while let Some(bytes) = body.piece().await? {
        for chunk in bytes.chunks(limits::PIECE_BYTES) {
            let _ = sender.send(piece(data, Value::Bytes(Bytes::slice_ref(&bytes, chunk)))).await;
        }
    }
    let _ = sender.send(piece(last, Value::Bool(true))).await;
    Ok(())
}

/// A server stream as a file. An error after its first piece breaks the body off, so that no client
/// takes a part for the whole.
async fn download(
    mut pieces: Streaming<DynamicMessage>,
    data: FieldDescriptor,
) -> Result<Response, Refusal> {
    let first = pieces.message().await?;
    let bytes = stream::iter(first.map(Ok)).chain(pieces).map(move |piece| {
        piece.map(|piece| piece.get_field(&data).as_bytes().cloned().unwrap_or_default())
    });
    let headers =
        [(header::CONTENT_TYPE, "application/octet-stream"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, axum::body::Body::from_stream(bytes)).into_response())
}

/// A server stream as server-sent events. An error ends it, as an event named `error`.
fn events(messages: Streaming<DynamicMessage>) -> Response {
    let events = messages.map(|message| match message {
        Ok(message) => Event::default().json_data(Json(message)),
        Err(status) => Event::default().event("error").json_data(Refusal::from(status).json()),
    });
    Sse::new(events).keep_alive(KeepAlive::default()).into_response()
}
