//! Four programs at one house table. They try again through any outage, and each checks that its stream
//! has every move once and in order.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use gps_bridge::Seat;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::table_view::Phase;
use gps_proto::v1::{
    self, Game, GetViewRequest, JoinTableRequest, OpenTableRequest, Scoring, TableCommand,
    TableEvent, TableView, WatchEventsRequest,
};
use prost::Message;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::grpc::SharedGrpc;
use crate::hands::Hand;

/// As long as the SDK waits before another try.
pub(super) const RETRY: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(60);

/// A connection, and an authorization header.
pub(super) type Player = (SharedGrpc, String);

pub(super) async fn call<T: Message + Default>(
    (grpc, bearer): &Player,
    method: &'static str,
    request: &impl Message,
) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(answer) = grpc.watch(method, bearer, request).recv().await {
            return Ok(T::decode(answer)?);
        }
        ensure!(start.elapsed() < PATIENCE, "{method} is still refused");
        sleep(RETRY).await;
    }
}

/// Opens a house table, and gives its id.
pub(super) async fn open(host: &Player) -> Result<String> {
    let request = OpenTableRequest { game: Game::Bridge.into(), ..Default::default() };
    Ok(call::<v1::Table>(host, "Directory/OpenTable", &request).await?.id)
}

/// Gives each of a player's events to `take`, over as many streams as that needs, until it says false.
pub(super) async fn follow(
    (grpc, bearer): Player,
    id: String,
    mut take: impl FnMut(Event) -> bool,
) {
    let mut request = WatchEventsRequest { id, after: 0 };
    loop {
        let mut events = grpc.watch("Tables/WatchEvents", &bearer, &request);
        while let Some(Ok(TableEvent { number, event, .. })) =
            events.recv().await.map(TableEvent::decode)
        {
            request.after = number;
            if event.is_some_and(|event| !take(event)) {
                return;
            }
        }
        sleep(RETRY).await;
    }
}

pub(super) struct Table {
    id: String,
    players: [Player; 4],
    /// The moves in each player's stream, and when they came.
    heard: Vec<UnboundedReceiver<(String, Instant)>>,
    _listeners: JoinSet<()>,
    /// The moves that are still to be made, last first.
    script: Vec<(Seat, String)>,
    commands: u32,
}

impl Table {
    pub(super) async fn open(players: [Player; 4]) -> Result<Self> {
        let (id, mut heard, mut listeners) = (open(&players[0]).await?, Vec::new(), JoinSet::new());
        for (player, seat) in players.iter().zip(Seat::ALL) {
            let request = JoinTableRequest { id: id.clone(), seat: seat.to_string() };
            call::<v1::Table>(player, "Directory/JoinTable", &request).await?;
            let (sender, moves) = mpsc::unbounded_channel();
            listeners.spawn(follow(player.clone(), id.clone(), move |event| match event {
                Event::Moved(moved) => sender.send((moved.r#move, Instant::now())).is_ok(),
                _ => true,
            }));
            heard.push(moves);
        }
        Ok(Self { id, players, heard, _listeners: listeners, script: Vec::new(), commands: 0 })
    }

    async fn send(&mut self, seat: Seat, command: Command) -> Result<()> {
        self.commands += 1;
        let (id, command_id) = (self.id.clone(), self.commands.to_string());
        let request = TableCommand { id, command_id, ..command.into() };
        // The streams say what happened, so the view is passed over.
        call::<()>(&self.players[seat as usize], "Tables/SendCommand", &request).await
    }

    pub(super) async fn rank(&mut self) -> Result<()> {
        self.send(Seat::North, Command::Duplicate(Scoring::Imp.into())).await?;
        self.read_board().await
    }

    pub(super) async fn next_board(&mut self) -> Result<()> {
        for seat in Seat::ALL {
            self.send(seat, Command::Ready(true)).await?;
        }
        self.read_board().await
    }

    pub(super) async fn close(&mut self) -> Result<()> {
        self.send(Seat::North, Command::Close(true)).await
    }

    async fn read_board(&mut self) -> Result<()> {
        let (request, start) = (GetViewRequest { id: self.id.clone() }, Instant::now());
        let is_dealt = |view: &TableView| {
            view.phase() == Phase::Auction
                && view.heading.as_ref().is_some_and(|own| own.board_id.is_some())
        };
        let views = loop {
            let views = self.players.iter().map(|player| call(player, "Tables/GetView", &request));
            let views: Vec<TableView> = try_join_all(views).await?;
            if views.iter().all(is_dealt) {
                break views;
            }
            ensure!(start.elapsed() < PATIENCE, "table {} was dealt no board", self.id);
            sleep(RETRY).await;
        };
        let hand = Hand::at_table(&views, self.id.parse()?)?;
        self.script = hand.movers.iter().copied().zip(hand.moves()).rev().collect();
        Ok(())
    }

    pub(super) fn is_over(&self) -> bool {
        self.script.is_empty()
    }

    /// Makes the next move, and answers with when the last of the other three had it.
    pub(super) async fn make_move(&mut self) -> Result<Instant> {
        let ((mover, made), mut last) =
            (self.script.pop().context("the board is over")?, Instant::now());
        self.send(mover, Command::Move(made.clone())).await?;
        for (seat, heard) in Seat::ALL.into_iter().zip(&mut self.heard) {
            let next = timeout(PATIENCE, heard.recv()).await.ok().flatten();
            let (shown, at) =
                next.with_context(|| format!("a move at table {} was lost", self.id))?;
            ensure!(shown == made, "table {} shows {shown} in place of {made}", self.id);
            last = if seat == mover { last } else { last.max(at) };
        }
        Ok(last)
    }
}
