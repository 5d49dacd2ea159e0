//! Every table moving once a second, while each player watches on a connection of their own.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::stream::{FuturesUnordered, TryStreamExt};
use gps_bridge::Seat;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{TableEvent, WatchEventsRequest};
use gps_testing::Server;
use prost::Message;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};

use crate::drive::{CONNECTIONS, Client, Protocol, Timing, bearer, cookie, drive, for_each};
use crate::grpc::Grpc;
use crate::house::Script;
use crate::http::Http;

/// How the players move and watch.
#[derive(Clone, Copy)]
pub(crate) enum Players {
    Programs(Protocol),
    /// They send forms, and are sent markup. The auction must not have begun.
    Browsers,
}

enum Stream {
    Rest(Lines<BufReader<TcpStream>>),
    Grpc(Grpc),
    /// With the words in which the page last announced a move.
    Page(Lines<BufReader<TcpStream>>, String),
}

impl Stream {
    /// From the player's last event on.
    async fn open(url: &str, players: Players, script: &Script<'_>, seat: Seat) -> Result<Self> {
        let (player, path) = (&script.table.players[seat as usize], script.table.path());
        let Players::Programs(protocol) = players else {
            let (path, login) = (format!("/tables/{}/stream", script.table.id), cookie(player));
            let socket =
                Http::connect(url).await?.watch(&path, &format!("cookie: {login}")).await?;
            return Ok(Self::Page(BufReader::new(socket).lines(), String::new()));
        };
        let view = player.get(&format!("{path}/view")).await.ok();
        let after = view["lastEvent"].as_i64().context("a view has no last event")? as i32;
        Ok(match protocol.connect(url).await? {
            Client::Rest(http) => {
                let login = format!("authorization: {}", bearer(player));
                let socket = http.watch(&format!("{path}/events?after={after}"), &login).await?;
                Self::Rest(BufReader::with_capacity(1024, socket).lines())
            }
            Client::Grpc(mut grpc) => {
                // From one event before, whose coming shows that the stream has begun.
                let request = WatchEventsRequest { id: script.table.id.clone(), after: after - 1 };
                grpc.start("Tables/WatchEvents", &bearer(player), &request.encode_to_vec());
                grpc.next().await?.1.context("a stream was refused")?;
                Self::Grpc(grpc)
            }
        })
    }

    async fn next_move(&mut self) -> Result<String> {
        loop {
            let made = match self {
                Self::Rest(lines) => {
                    let line = lines.next_line().await?.context("a stream ended")?;
                    let rest =
                        line.split_once(r#""move":""#).and_then(|(_, rest)| rest.split_once('"'));
                    rest.map(|(made, _)| made.to_owned())
                }
                Self::Page(lines, last) => {
                    let line = lines.next_line().await?.context("a stream ended")?;
                    announced(&line).filter(|(words, _)| words != last).map(|(words, made)| {
                        words.clone_into(last);
                        made.to_owned()
                    })
                }
                Self::Grpc(events) => {
                    match TableEvent::decode(events.next().await?.1.context("a stream ended")?)?
                        .event
                    {
                        Some(Event::Moved(moved)) => Some(moved.r#move),
                        _ => None,
                    }
                }
            };
            if let Some(made) = made {
                return Ok(made);
            }
        }
    }
}

/// The last move in a table's markup: as a screen reader says it, with its seat, and as it was sent.
fn announced(markup: &str) -> Option<(&str, &str)> {
    let (before, after) = markup.split_once(r#"data-move=""#)?;
    let words = before.rsplit_once(r#""unseen">"#)?.1.split_once('<')?.0;
    Some((words, after.split_once('"')?.0))
}

/// The waits from when each of these moves was due until the last of the other three had it, and the
/// most MiB that the server held meanwhile. A move that is sent late counts its lateness.
pub(crate) async fn time(
    server: &Server,
    players: Players,
    scripts: &[Script<'_>],
    turns: Range<usize>,
) -> Result<(Timing, u64)> {
    let (url, count) = (server.url(), scripts.len());
    let seats = (0..count).flat_map(|table| Seat::ALL.map(|seat| (table, seat)));
    let streams = for_each(seats, async |(table, seat)| {
        Ok((table, seat, Stream::open(&url, players, &scripts[table], seat).await?))
    });
    let streams = streams.await?;

    let (start, second) = (Instant::now() + Duration::from_secs(1), Duration::from_secs(1));
    let place = |table: usize, turn: usize| (turn - turns.start) * count + table;
    let due = |place: usize| start + second * place as u32 / count as u32;
    let waits = RefCell::new(vec![Duration::ZERO; count * turns.len()]);
    let listen = async |(table, seat, mut stream): (usize, Seat, Stream)| {
        for turn in turns.clone() {
            let made = stream.next_move().await?;
            ensure!(made == scripts[table].moves[turn], "a stream has a move out of turn");
            if seat != scripts[table].movers[turn] {
                waits.borrow_mut()[place(table, turn)] = due(place(table, turn)).elapsed();
            }
        }
        // It stays open until all are done.
        Ok(stream)
    };
    let listen =
        FuturesUnordered::from_iter(streams.into_iter().map(listen)).try_collect::<Vec<_>>();

    let share = |connection| {
        let own = (connection..count).step_by(CONNECTIONS);
        turns.clone().flat_map(move |turn| own.clone().map(move |table| (table, turn)))
    };
    let memory = std::cell::Cell::new(0);
    let ask = async |client: &mut Client, (table, turn)| {
        sleep_until(due(place(table, turn))).await;
        if table == count - 1 {
            memory.update(|most| server.memory().max(most));
        }
        let script = &scripts[table];
        match (players, client) {
            (Players::Browsers, Client::Rest(http)) => {
                let (path, made) = (format!("/tables/{}", script.table.id), &script.moves[turn]);
                http.submit(&path, &cookie(script.mover(turn)), &format!("move={made}")).await
            }
            (_, client) => script.make(client, turn).await,
        }
    };
    let protocol = match players {
        Players::Programs(protocol) => protocol,
        Players::Browsers => Protocol::Rest,
    };
    let play = async { tokio::try_join!(drive(&url, protocol, Duration::MAX, share, ask), listen) };
    let whole = second * turns.len() as u32;
    timeout(whole + 60 * second, play).await.context("a move never reached a player")??;
    Ok((Timing::of(waits.take(), whole), memory.get()))
}
