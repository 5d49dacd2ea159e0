//! Answering an HTTP request with a gRPC call.

use std::sync::Arc;

use axum::extract::rejection::RawPathParamsRejection;
use axum::extract::{RawPathParams, Request};
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use gps_platform::Link;
use gps_proto::limits;
use http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use prost_reflect::{DynamicMessage, FieldDescriptor, Value};
use tokio::sync::mpsc;
use tonic::client::Grpc;
use tonic::metadata::MetadataMap;
use tonic::{Extensions, Status, Streaming};

use crate::body::Reader;
use crate::cache::Cache;
use crate::codec::Dynamic;
use crate::refusal::Refusal;
use crate::route::{Body, Route};
use crate::{message, unary};

pub(crate) struct Endpoint {
    pub(crate) route: Route,
    pub(crate) link: Link,
    pub(crate) cache: Arc<Cache>,
}

impl Endpoint {
    pub(crate) async fn call(
        self: Arc<Self>,
        path: Result<RawPathParams, RawPathParamsRejection>,
        request: Request,
    ) -> Result<Response, Refusal> {
        let path = path.map_err(|_| Refusal::invalid("the path is not UTF-8".to_owned()))?;
        let (head, body) = request.into_parts();
        let (route, query) = (&self.route, head.uri.query().unwrap_or(""));
        // The service sees the caller's token and the site that reads, and no other header.
        let mut token = only(&head.headers, header::AUTHORIZATION);
        if route.verb == Method::GET {
            token.extend(only(&head.headers, header::ORIGIN));
        }

        // The futures of streams are large, and are boxed to keep every other call's future small.
        let (json, sharing) = if let Body::Upload { data, last } = &route.body {
            let first = message::build(route, &path, query, &[])?;
            (Box::pin(self.upload(token, body, first, data, last)).await?, HeaderMap::new())
        } else {
            let body = Reader::new(body, limits::REQUEST_BYTES).whole().await?;
            let message = || message::build(route, &path, query, &body);
            if route.method.is_server_streaming() {
                let mut message = message()?;
                resume(route, &head.headers, &mut message)?;
                return Box::pin(self.stream(token, message)).await;
            }
            let key = head.uri.path_and_query().filter(|_| route.verb == Method::GET);
            let cache = (&*self.cache, key.map(|key| key.as_str().as_bytes()));
            unary::call(route, &self.link, cache, token, message).await?
        };
        let headers = [
            (header::CONTENT_TYPE, HeaderValue::from_static("application/json")),
            (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        ];
        Ok((headers, sharing, axum::body::Body::from(json)).into_response())
    }

    async fn client(&self) -> Grpc<Link> {
        let mut grpc = Grpc::new(self.link.clone()).max_decoding_message_size(limits::ANSWER_BYTES);
        let Ok(()) = grpc.ready().await;
        grpc
    }

    async fn upload(
        &self,
        token: HeaderMap,
        body: axum::body::Body,
        first: DynamicMessage,
        data: &FieldDescriptor,
        last: &FieldDescriptor,
    ) -> Result<Bytes, Refusal> {
        let (sender, mut receiver) = mpsc::channel(2);
        let pieces = stream::poll_fn(move |context| receiver.poll_recv(context));
        let (mut grpc, name) = (self.client().await, self.route.grpc_path.clone());
        let (sent, answer) = tokio::join!(
            send_pieces(Reader::new(body, limits::UPLOAD_BYTES), first, data, last, sender),
            grpc.client_streaming(as_caller(token, pieces), name, Dynamic),
        );
        sent?;
        Ok(self.route.answer.print(answer?.get_ref())?.into())
    }

    async fn stream(
        self: Arc<Self>,
        token: HeaderMap,
        message: DynamicMessage,
    ) -> Result<Response, Refusal> {
        let (mut grpc, name) = (self.client().await, self.route.grpc_path.clone());
        let messages = grpc.server_streaming(as_caller(token, message), name, Dynamic).await?;
        match &self.route.download {
            Some(data) => {
                let sharing =
                    only(messages.metadata().as_ref(), header::ACCESS_CONTROL_ALLOW_ORIGIN);
                Ok((sharing, download(messages.into_inner(), data.clone()).await?).into_response())
            }
            None => Ok(events(messages.into_inner(), self)),
        }
    }
}

/// One of these headers, if it is among them.
pub(crate) fn only(headers: &HeaderMap, name: HeaderName) -> HeaderMap {
    HeaderMap::from_iter(headers.get(&name).cloned().map(|value| (name, value)))
}

fn as_caller<T>(token: HeaderMap, message: T) -> tonic::Request<T> {
    tonic::Request::from_parts(MetadataMap::from_headers(token), Extensions::new(), message)
}

/// Sends the body on in pieces. If the service has answered already, the rest is read and dropped.
async fn send_pieces(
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
/// takes a part for the whole. The first piece may give a `content_type` and a `file_name`.
async fn download(
    mut pieces: Streaming<Bytes>,
    data: FieldDescriptor,
) -> Result<Response, Refusal> {
    let first = pieces.message().await?;
    let message = data.parent_message().clone();
    let decode = move |piece: Bytes| {
        DynamicMessage::decode(message.clone(), piece)
            .map_err(|cause| Status::internal(cause.to_string()))
    };
    let described = first.clone().map(&decode).transpose()?;
    let text = |name| Some(described.as_ref()?.get_field_by_name(name)?.as_str()?.to_owned());
    let content_type = text("content_type").unwrap_or("application/octet-stream".to_owned());
    let headers =
        [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-store".to_owned())];
    let saved = text("file_name")
        .map(|name| [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))]);
    let bytes = stream::iter(first.map(Ok)).chain(pieces).map(move |piece| {
        Ok::<_, Status>(decode(piece?)?.get_field(&data).as_bytes().cloned().unwrap_or_default())
    });
    Ok((headers, saved, axum::body::Body::from_stream(bytes)).into_response())
}

/// A stream can be resumed if its request has `after`, and its messages a `number`. These are those.
fn numbering(route: &Route) -> Option<(FieldDescriptor, FieldDescriptor)> {
    let (request, message) = (route.method.input(), route.method.output());
    request.get_field_by_name("after").zip(message.get_field_by_name("number"))
}

/// A client that reconnects sends the same address, and the id of the last event that it had.
fn resume(route: &Route, headers: &HeaderMap, request: &mut DynamicMessage) -> Result<(), Refusal> {
    if let Some(((after, _), id)) = numbering(route).zip(headers.get("last-event-id")) {
        let id = id.to_str().ok().and_then(|id| id.parse().ok());
        let unfit = || Refusal::invalid("Last-Event-ID is not an event's id".to_owned());
        request.set_field(&after, Value::I32(id.ok_or_else(unfit)?));
    }
    Ok(())
}

/// A server stream as server-sent events. An error ends it, as an event named `error`.
fn events(messages: Streaming<Bytes>, endpoint: Arc<Endpoint>) -> Response {
    let number = numbering(&endpoint.route).map(|(_, number)| number);
    let printed = messages.map(move |message| {
        let message = message?;
        let json = endpoint.route.answer.print(&message)?;
        let event = Event::default().data(String::from_utf8_lossy(&json));
        let id = number.as_ref().and_then(|number| {
            let message = DynamicMessage::decode(number.parent_message().clone(), message).ok()?;
            message.get_field(number).as_i32()
        });
        Ok::<_, Status>(id.into_iter().fold(event, |event, id| event.id(id.to_string())))
    });
    let events = printed.map(|event| match event {
        Ok(event) => Ok(event),
        Err(status) => Event::default().event("error").json_data(Refusal::from(status).json()),
    });
    let events = Sse::new(events).keep_alive(KeepAlive::default());
    ([(header::CACHE_CONTROL, "no-store")], events).into_response()
}
