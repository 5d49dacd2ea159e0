//! HTTP/1.1 with as little work as wrk does. A costly client would slow the floor more than the
//! service, and so flatter every ratio.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub(crate) struct Http {
    socket: TcpStream,
    buffer: Vec<u8>,
}

impl Http {
    pub(crate) async fn connect(url: &str) -> Result<Self> {
        let socket = TcpStream::connect(url.trim_start_matches("http://")).await?;
        socket.set_nodelay(true)?;
        Ok(Self { socket, buffer: Vec::with_capacity(4096) })
    }

    /// The body of an answer, which must be a success.
    pub(crate) async fn get(&mut self, path: &str) -> Result<&[u8]> {
        self.send("GET", path, "", "").await?;
        self.answer().await
    }

    pub(crate) async fn post(&mut self, path: &str, bearer: &str, json: &str) -> Result<&[u8]> {
        let name = if bearer.is_empty() { "x-no-login" } else { "authorization" };
        self.send("POST", path, &format!("{name}: {bearer}"), json).await?;
        self.answer().await
    }

    /// Sends a form as a page's script does.
    pub(crate) async fn submit(&mut self, path: &str, cookie: &str, form: &str) -> Result<()> {
        self.send("POST", path, &format!("accept: text/plain\r\ncookie: {cookie}"), form).await?;
        self.answer().await.map(drop)
    }

    /// Asks for a stream, and gives the socket once it has begun. What came with its head is lost.
    pub(crate) async fn watch(mut self, path: &str, header: &str) -> Result<TcpStream> {
        self.send("GET", path, header, "").await?;
        self.answer().await?;
        Ok(self.socket)
    }

    async fn send(&mut self, verb: &str, path: &str, headers: &str, body: &str) -> Result<()> {
        let request = &mut self.buffer;
        request.clear();
        write!(request, "{verb} {path} HTTP/1.1\r\nhost: localhost\r\n")?;
        if !headers.is_empty() {
            write!(request, "{headers}\r\ncontent-length: {}\r\n", body.len())?;
        }
        write!(request, "\r\n{body}")?;
        Ok(self.socket.write_all(request).await?)
    }

    async fn answer(&mut self) -> Result<&[u8]> {
        self.buffer.clear();
        let (status, start, length) = loop {
            self.read().await?;
            let mut headers = [httparse::EMPTY_HEADER; 16];
            let mut head = httparse::Response::new(&mut headers);
            if let httparse::Status::Complete(start) = head.parse(&self.buffer)? {
                let length =
                    head.headers.iter().find(|h| h.name.eq_ignore_ascii_case("content-length"));
                let length = length.map_or(Ok("0"), |header| str::from_utf8(header.value))?;
                break (head.code.context("no status")?, start, length.parse::<usize>()?);
            }
        };
        while self.buffer.len() < start + length {
            self.read().await?;
        }
        let body = &self.buffer[start..];
        ensure!(
            matches!(status, 200 | 204),
            "the answer is {status}: {}",
            String::from_utf8_lossy(body)
        );
        Ok(body)
    }

    async fn read(&mut self) -> Result<()> {
        self.buffer.reserve(2048);
        ensure!(self.socket.read_buf(&mut self.buffer).await? > 0, "the connection was closed");
        Ok(())
    }
}

/// Fails unless an answer has these pieces, in this order.
pub(crate) fn require(answer: &[u8], pieces: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
    let mut rest = answer;
    for piece in pieces {
        let piece = piece.as_ref();
        let at = memchr::memmem::find(rest, piece.as_bytes()).with_context(|| {
            format!("an answer lacks {piece}: {:.2000}", String::from_utf8_lossy(answer))
        })?;
        rest = &rest[at + piece.len()..];
    }
    Ok(())
}
