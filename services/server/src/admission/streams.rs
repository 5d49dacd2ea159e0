//! Dropping a stream whose reader has stopped.
//!
//! A body that is not read is not polled, so it cannot time itself out. A task of its own can.

use std::io::ErrorKind;
use std::task::Poll;

use axum::body::Body;
use futures_util::stream;
use http_body_util::{BodyExt, StreamBody};
use tokio::sync::mpsc;

use crate::listener::UNREAD;

/// The same body. `held` is dropped when it ends, or goes unread.
pub(super) fn watched(mut body: Body, held: impl Send + 'static) -> Body {
    // Frames are boxed, since a channel allocates 32 slots at a time whatever its capacity.
    let (sender, mut receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        let open = metrics::gauge!("gps_streams");
        open.increment(1);
        let mut goes_on = true;
        while goes_on {
            let frame =
                tokio::select! { frame = body.frame() => frame, () = sender.closed() => break };
            goes_on = frame.is_some() & sender.send_timeout(Box::new(frame), UNREAD).await.is_ok();
        }
        open.decrement(1);
        drop(held);
    });
    let frames = stream::poll_fn(move |context| {
        // The channel closed with no end marker, so the body was cut off. An error stops
        // the client from taking it for a whole answer.
        let dropped = || Some(Err(axum::Error::new(std::io::Error::from(ErrorKind::TimedOut))));
        Poll::Ready(
            std::task::ready!(receiver.poll_recv(context)).map_or_else(dropped, |frame| *frame),
        )
    });
    Body::new(StreamBody::new(stream::StreamExt::fuse(frames)))
}
