//! `gps-server probe`: the health check of a container, which has no other program to ask with.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

const PATIENCE: Duration = Duration::from_secs(4);

pub(crate) fn probe(listen: &str) -> Result<()> {
    let ask = || {
        let mut address = listen.to_socket_addrs()?.next().context("it has no address")?;
        if address.ip().is_unspecified() {
            address.set_ip(match address {
                SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
            });
        }
        let mut socket = TcpStream::connect_timeout(&address, PATIENCE)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.write_all(b"GET /readyz HTTP/1.0\r\n\r\n")?;
        let mut status = String::new();
        BufReader::new(socket).read_line(&mut status)?;
        ensure!(status.split(' ').nth(1) == Some("200"), "it answers {:?}", status.trim());
        Ok(())
    };
    ask().with_context(|| format!("the server at {listen} is not ready"))
}
