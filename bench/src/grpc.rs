//! gRPC with as little work as `http` does, so that the two can be compared. It reads no headers: a call
//! that ends with no message has failed.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, bail, ensure};
use bytes::{Buf, BufMut, Bytes, BytesMut};
use prost::Message;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

/// Frame types and flags, from RFC 9113.
const DATA: u8 = 0;
const HEADERS: u8 = 1;
const RST_STREAM: u8 = 3;
const SETTINGS: u8 = 4;
const PING: u8 = 6;
const WINDOW_UPDATE: u8 = 8;
const END_STREAM: u8 = 1;
const ACK: u8 = 1;
const END_HEADERS: u8 = 4;
const CANCEL: u32 = 8;
/// What the server may send before it is told to go on.
const WINDOW: u32 = 1 << 30;

/// One connection.
pub(crate) struct Grpc {
    socket: TcpStream,
    output: BytesMut,
    input: BytesMut,
    streams: u32,
    /// What has come of messages that are split between frames.
    partial: HashMap<u32, BytesMut>,
    /// Each stream's messages, and then `None`.
    ready: VecDeque<(u32, Option<Bytes>)>,
    received: u32,
}

impl Grpc {
    pub(crate) async fn connect(url: &str) -> Result<Self> {
        let socket = TcpStream::connect(url.trim_start_matches("http://")).await?;
        socket.set_nodelay(true)?;
        let (input, streams, partial, ready, received) = Default::default();
        let output = BytesMut::from(&b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"[..]);
        let mut grpc = Self { socket, output, input, streams, partial, ready, received };
        // Setting 4 is the window of each stream.
        grpc.frame(SETTINGS, 0, 0, &[&[0, 4], &WINDOW.to_be_bytes()]);
        grpc.frame(WINDOW_UPDATE, 0, 0, &[&WINDOW.to_be_bytes()]);
        Ok(grpc)
    }

    /// The encoded answer. `method` is as in `Players/GetPlayer`, and `bearer` may be empty.
    pub(crate) async fn call(
        &mut self,
        method: &str,
        bearer: &str,
        request: &impl Message,
    ) -> Result<Bytes> {
        self.start(method, bearer, &request.encode_to_vec());
        let answer = self.next().await?.1.with_context(|| format!("{method} was refused"))?;
        ensure!(self.next().await?.1.is_none(), "{method} has two answers");
        Ok(answer)
    }

    /// Begins a call, which is sent when [`next`](Self::next) runs, and gives its stream.
    pub(crate) fn start(&mut self, method: &str, bearer: &str, request: &[u8]) -> u32 {
        let stream = 2 * self.streams + 1;
        self.streams += 1;
        // From HPACK's static table: POST and http whole, and then the names :authority, :path,
        // content-type and authorization.
        let mut head = Vec::with_capacity(128 + bearer.len());
        head.extend([0x83, 0x86]);
        let path = ["/gps.v1.", method].concat();
        let fields: [(&[u8], &str); 5] = [
            (&[1], "localhost"),
            (&[4], &path),
            (&[15, 16], "application/grpc"),
            (b"\0\x02te", "trailers"),
            (&[15, 8], bearer),
        ];
        for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            head.extend(name);
            head.push(value.len().min(127) as u8);
            if let Some(rest) = value.len().checked_sub(127) {
                prost::encoding::encode_varint(rest as u64, &mut head);
            }
            head.extend(value.as_bytes());
        }
        self.frame(HEADERS, END_HEADERS, stream, &[&head]);
        self.frame(
            DATA,
            END_STREAM,
            stream,
            &[&[0], &(request.len() as u32).to_be_bytes(), request],
        );
        stream
    }

    fn frame(&mut self, kind: u8, flags: u8, stream: u32, parts: &[&[u8]]) {
        self.output.put_uint(parts.iter().map(|part| part.len() as u64).sum(), 3);
        self.output.put_slice(&[kind, flags]);
        self.output.put_u32(stream);
        parts.iter().for_each(|part| self.output.put_slice(part));
    }

    /// A stream with its next message, or with `None` at its end. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self) -> Result<(u32, Option<Bytes>)> {
        loop {
            if let Some(next) = self.ready.pop_front() {
                return Ok(next);
            }
            self.socket.write_all_buf(&mut self.output).await?;
            self.input.reserve(4096);
            ensure!(self.socket.read_buf(&mut self.input).await? > 0, "the connection was closed");
            while let Some(mut frame) = split(&mut self.input, 0..3, 9) {
                let (_, kind, flags, stream) =
                    (frame.get_uint(3), frame.get_u8(), frame.get_u8(), frame.get_u32());
                self.take(kind, flags, stream, frame);
            }
        }
    }

    fn take(&mut self, kind: u8, flags: u8, stream: u32, payload: BytesMut) {
        match kind {
            SETTINGS if flags & ACK == 0 => self.frame(SETTINGS, ACK, 0, &[]),
            PING if flags & ACK == 0 => self.frame(PING, ACK, 0, &[&payload]),
            DATA => {
                self.received += payload.len() as u32;
                if self.received > WINDOW / 2 {
                    let received = std::mem::take(&mut self.received);
                    self.frame(WINDOW_UPDATE, 0, 0, &[&received.to_be_bytes()]);
                }
                let mut data = self.partial.remove(&stream).unwrap_or_default();
                data.unsplit(payload);
                while let Some(message) = split(&mut data, 1..5, 5) {
                    self.ready.push_back((stream, Some(message.freeze().slice(5..))));
                }
                self.partial.extend((!data.is_empty()).then_some((stream, data)));
            }
            _ => {}
        }
        if kind == RST_STREAM || matches!(kind, DATA | HEADERS) && flags & END_STREAM != 0 {
            self.ready.push_back((stream, None));
        }
    }
}

/// Takes a head of so many bytes, with the body whose length is at this place in it, once all has come.
fn split(bytes: &mut BytesMut, length_at: std::ops::Range<usize>, head: usize) -> Option<BytesMut> {
    let length = bytes.get(length_at.clone())?.get_uint(length_at.len()) as usize;
    (bytes.len() >= head + length).then(|| bytes.split_to(head + length))
}

type Call = (&'static str, String, Vec<u8>, UnboundedSender<Bytes>);

/// A connection that many calls share. It connects again as needed, and closes with its last clone.
#[derive(Clone)]
pub(crate) struct SharedGrpc(UnboundedSender<Call>);

impl SharedGrpc {
    pub(crate) fn new(url: String) -> Self {
        let (sender, mut calls) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(first) = calls.recv().await {
                // The calls under way end with no more messages, and their callers try again.
                let _ = converse(&url, first, &mut calls).await;
            }
        });
        Self(sender)
    }

    /// The encoded messages of an answer.
    pub(crate) fn watch(
        &self,
        method: &'static str,
        bearer: &str,
        request: &impl Message,
    ) -> UnboundedReceiver<Bytes> {
        let (sender, messages) = mpsc::unbounded_channel();
        let _ = self.0.send((method, bearer.to_owned(), request.encode_to_vec(), sender));
        messages
    }
}

async fn converse(url: &str, first: Call, calls: &mut UnboundedReceiver<Call>) -> Result<()> {
    let (mut grpc, mut readers, mut call) =
        (Grpc::connect(url).await?, HashMap::new(), Some(first));
    loop {
        if let Some((method, bearer, request, reader)) = call.take() {
            readers.insert(grpc.start(method, &bearer, &request), reader);
        }
        tokio::select! {
            biased;
            next = calls.recv() => match next {
                None => bail!("nobody has a use for the connection"),
                next => call = next,
            },
            next = grpc.next() => match next? {
                (stream, None) => drop(readers.remove(&stream)),
                (stream, Some(message)) => {
                    if readers.get(&stream).is_some_and(|reader| reader.send(message).is_err()) {
                        readers.remove(&stream);
                        grpc.frame(RST_STREAM, 0, stream, &[&CANCEL.to_be_bytes()]);
                    }
                }
            },
        }
    }
}

/// Fails unless an answer has these messages' fields, in this order.
pub(crate) fn require<M: Message>(
    answer: &[u8],
    pieces: impl IntoIterator<Item = M>,
) -> Result<()> {
    let mut rest = answer;
    for piece in pieces {
        let encoded = piece.encode_to_vec();
        let at = memchr::memmem::find(rest, &encoded);
        rest = &rest[at.with_context(|| format!("an answer lacks {encoded:?}"))? + encoded.len()..];
    }
    Ok(())
}
