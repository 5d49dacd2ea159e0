//! One program's socket.

use std::pin::pin;
use std::task::{self, Poll, Waker};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Interest};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::protocol::{self, Said};

const LINE_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// How long a program may be silent, or leave our lines unread.
    pub(crate) timeout: Duration,
    /// Before each of our lines.
    pub(crate) pause: Duration,
}

pub(crate) struct Connection {
    socket: BufReader<TcpStream>,
    pub(crate) pace: Pace,
}

impl Connection {
    pub(crate) fn new(socket: TcpStream, pace: Pace) -> Result<Self> {
        socket.set_nodelay(true)?;
        Ok(Self { socket: BufReader::new(socket), pace })
    }

    pub(crate) async fn send(&mut self, line: &str) -> Result<()> {
        if !self.pace.pause.is_zero() {
            sleep(self.pace.pause).await;
        }
        let sent =
            timeout(self.pace.timeout, self.socket.write_all(format!("{line}\r\n").as_bytes()))
                .await;
        sent.context("it does not read what it is sent")?.context("it has hung up")
    }

    /// The next line that is not blank, as it came and as it is understood.
    pub(crate) async fn hear(&mut self) -> Result<(String, Said)> {
        let next = async {
            loop {
                let mut bytes = Vec::new();
                (&mut self.socket)
                    .take(LINE_BYTES)
                    .read_until(b'\n', &mut bytes)
                    .await
                    .context("it has hung up")?;
                ensure!(
                    (bytes.len() as u64) < LINE_BYTES,
                    "it sent a line of more than {LINE_BYTES} bytes"
                );
                ensure!(bytes.ends_with(b"\n"), "it has hung up");
                let line = String::from_utf8_lossy(&bytes).trim().to_owned();
                if !line.is_empty() {
                    return Ok(line);
                }
            }
        };
        let seconds = self.pace.timeout.as_secs();
        let line = timeout(self.pace.timeout, next).await.map_err(|_| {
            anyhow!("it has been silent for {}", gps_text::count(seconds, "second"))
        })??;
        let shown = protocol::plain(&line);
        let said = protocol::read(&line)
            .with_context(|| format!("it said `{shown}`, which is not in the protocol"))?;
        Ok((shown, said))
    }

    pub(crate) fn has_hung_up(&self) -> bool {
        let ready = pin!(self.socket.get_ref().ready(Interest::READABLE))
            .poll(&mut task::Context::from_waker(Waker::noop()));
        matches!(ready, Poll::Ready(Ok(ready)) if ready.is_read_closed())
    }

    /// Closes it so that our last lines arrive, though it has sent some that we have not read.
    pub(crate) async fn close(mut self) {
        let _ = self.socket.shutdown().await;
        let _ = timeout(
            Duration::from_millis(500),
            tokio::io::copy(&mut self.socket, &mut tokio::io::sink()),
        )
        .await;
    }
}
