//! Reading an HTTP body, within limits of size and time.

use axum::body::{Body, BodyDataStream};
use bytes::Bytes;
use futures_util::StreamExt;
use gps_proto::limits;
use http::StatusCode;
use tokio::time::{Instant, timeout_at};
use tonic::Code;

use crate::refusal::Refusal;

/// How much is read and dropped past a limit. A client that is still sending when the connection
/// closes sees a reset, and never the answer that says why.
const OVERRUN_BYTES: usize = 64 << 20;

pub(crate) struct Reader {
    stream: BodyDataStream,
    limit: usize,
    read: usize,
    deadline: Instant,
}

impl Reader {
    pub(crate) fn new(body: Body, limit: usize) -> Self {
        let deadline = Instant::now() + limits::UPLOAD_TIME;
        Self { stream: body.into_data_stream(), limit, read: 0, deadline }
    }

    pub(crate) async fn piece(&mut self) -> Result<Option<Bytes>, Refusal> {
        let piece = self.next().await?;
        if self.read <= self.limit {
            return Ok(piece);
        }
        while self.read < self.limit + OVERRUN_BYTES && matches!(self.next().await, Ok(Some(_))) {}
        let cause = format!("the body is larger than the limit of {} MiB", self.limit >> 20);
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, Code::ResourceExhausted, cause))
    }

    pub(crate) async fn whole(mut self) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        while let Some(piece) = self.piece().await? {
            bytes.extend_from_slice(&piece);
        }
        Ok(bytes)
    }

    async fn next(&mut self) -> Result<Option<Bytes>, Refusal> {
        let piece = timeout_at(self.deadline, self.stream.next()).await.map_err(|_| {
            let most = limits::UPLOAD_TIME.as_secs();
            let cause = format!("the body took more than the limit of {most} seconds");
            Refusal::new(StatusCode::REQUEST_TIMEOUT, Code::DeadlineExceeded, cause)
        })?;
        let piece =
            piece.transpose().map_err(|_| Refusal::invalid("the body was cut off".to_owned()))?;
        self.read += piece.as_ref().map_or(0, Bytes::len);
        Ok(piece)
    }
}
