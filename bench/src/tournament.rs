//! A pairs tournament, played by programs: how long a change of round takes, and the ranking.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use futures_util::future::try_join_all;
use gps_bridge::Seat;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::tables_client::TablesClient;
use gps_proto::v1::tournaments_client::TournamentsClient;
use gps_proto::v1::{GetViewRequest, TableCommand, TableView, TournamentSeat, WatchSeatRequest};
use gps_testing::{Caller, Server, text};
use serde_json::json;
use tonic::Streaming;
use tonic::transport::Channel;

use crate::drive::{for_each, signed};
use crate::fill::{self, REGULARS};
use crate::hands::Hand;
use crate::{Size, house};

/// Players whose calls and streams share one connection.
const SHARING: usize = 50;

#[derive(Args)]
pub(crate) struct Options {
    /// How many tables
    #[arg(long, default_value_t = 500, value_name = "N", value_parser = value_parser!(u32).range(2..=1000))]
    tables: u32,
    /// How many rounds
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = value_parser!(u32).range(2..=30))]
    rounds: u32,
    /// How many boards a round has
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u32).range(1..=10))]
    boards: u32,
    /// Draw each round by the standings, and not by a Mitchell
    #[arg(long)]
    swiss: bool,
    /// End each board with a claim after the opening lead, which makes the run much shorter
    #[arg(long)]
    claims: bool,
    /// The rest after each move of every table.
    #[arg(skip)]
    pace: Duration,
}

impl Options {
    /// Two rounds of one board, to be played beside other work.
    pub(crate) fn short(tables: usize, pace: Duration) -> Self {
        Self { tables: tables as u32, rounds: 2, boards: 1, swiss: false, claims: true, pace }
    }
}

struct Player {
    caller: Caller,
    channel: Channel,
    seats: Streaming<TournamentSeat>,
    seat: TournamentSeat,
}

impl Player {
    /// Waits until their stream gives them a table in this round.
    async fn be_seated(&mut self, round: u32) -> Result<()> {
        while self.seat.round != round as i32 || self.seat.table.is_none() {
            self.seat = self.seats.message().await?.context("a stream of seats ended")?;
        }
        Ok(())
    }

    async fn view(&self) -> Result<TableView> {
        let request = signed(&self.caller, GetViewRequest { id: self.seat.table().to_owned() })?;
        Ok(TablesClient::new(self.channel.clone()).get_view(request).await?.into_inner())
    }

    async fn send(&self, command: Command) -> Result<()> {
        let command = TableCommand { id: self.seat.table().to_owned(), ..command.into() };
        TablesClient::new(self.channel.clone())
            .send_command(signed(&self.caller, command)?)
            .await?;
        Ok(())
    }
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let server = Server::private(&[("GPS_ACCESS_TOKEN_SECONDS", "7200")]);
    fill::fill(
        &server,
        Size {
            players: (4 * options.tables + REGULARS.len() as u32).max(100),
            results: 0,
            has_guests: false,
        },
    )
    .await?;
    let callers = house::log_in(&server, options.tables).await?.concat();
    let director = fill::official(&server, "organiser").await;
    play(&server, &director, callers, options, |news| println!("{news}")).await?;
    fill::await_scorer(&mut server.database().await).await?;
    print!("{}", server.operate(&["check"]).ok());
    Ok(())
}

/// Plays a tournament from its entries to its ranking, and says how long each step took.
pub(crate) async fn play(
    server: &Server,
    director: &Caller,
    callers: Vec<Caller>,
    options: &Options,
    say: impl Fn(String),
) -> Result<()> {
    let terms = json!({
        "title": "Congress Pairs", "scoring": "SCORING_MP", "minutesPerBoard": 30,
        "format": if options.swiss { "FORMAT_SWISS_PAIRS" } else { "FORMAT_PAIRS" },
        "rounds": options.rounds, "boardsPerRound": options.boards,
    });
    let made = director.post("/v1/tournaments", terms).await.ok();
    let path = format!("/v1/tournaments/{}", text(&made["id"]));
    for [one, other] in callers.as_chunks().0 {
        director
            .post(&format!("{path}/entries"), json!({"players": [one.name, other.name]}))
            .await
            .ok();
    }
    let mut players = connect(server, callers).await?;

    let mut start = Instant::now();
    director.post(&format!("{path}/start"), json!({})).await.ok();
    for round in 1..=options.rounds {
        try_join_all(players.iter_mut().map(|player| player.be_seated(round))).await?;
        let what = if round == 1 { "the start" } else { "the last table was ready" };
        let seconds = start.elapsed().as_secs_f64();
        say(format!("Round {round}: all were told their new seats {seconds:.2} s after {what}."));
        start = play_round(&players, options, round == options.rounds).await?;
    }
    while director.get(&path).await.ok()["state"] != "STATE_FINISHED" {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let stored = start.elapsed().as_secs_f64();
    let event = director.get(&format!("/v1/events/{}", text(&made["eventId"]))).await;
    let (read, event) = (start.elapsed().as_secs_f64(), event.ok());
    let results = options.tables * options.rounds * options.boards;
    ensure!(
        event["event"]["results"] == results,
        "the event has {} results",
        event["event"]["results"]
    );
    ensure!(
        event["ranking"].as_array().map(Vec::len) == Some(2 * options.tables as usize),
        "a pair is not ranked"
    );
    say(format!("The event of {results} results was stored {stored:.2} s after the last card."));
    say(format!("Its ranking, with every traveller, had been read after {read:.2} s."));
    Ok(())
}

async fn connect(server: &Server, callers: Vec<Caller>) -> Result<Vec<Player>> {
    let mut players = Vec::new();
    for sharing in callers.chunks(SHARING) {
        let channel = Channel::from_shared(server.url())?.connect().await?;
        for caller in sharing {
            let mut client = TournamentsClient::new(channel.clone());
            let seats = client.watch_seat(signed(caller, WatchSeatRequest {})?).await?.into_inner();
            let (caller, channel) = (caller.clone(), channel.clone());
            players.push(Player { caller, channel, seats, seat: TournamentSeat::default() });
        }
    }
    Ok(players)
}

/// Every table plays the round's boards to the last card. The first table's last command is sent when
/// all the others have finished, and this answers with when that was.
async fn play_round(players: &[Player], options: &Options, is_last: bool) -> Result<Instant> {
    let mut seated = Vec::from_iter(players);
    seated.sort_by_key(|player| {
        (player.seat.table_number, player.seat.seat().parse::<Seat>().ok().map(|seat| seat as u8))
    });
    let tables: &[[&Player; 4]] = seated.as_chunks().0;
    let mut last = Instant::now();
    for board in 1..=options.boards {
        let is_last = is_last && board == options.boards;
        let mut scripts =
            for_each(tables, async |table| script(table, options.claims, is_last).await).await?;
        // Round by round of moves, so that nobody is silent for long enough to be taken as away.
        let final_command = scripts[0].pop().context("a board has no moves")?;
        for turn in 0..scripts.iter().map(Vec::len).max().unwrap_or(0) {
            let due = scripts.iter().filter_map(|script| script.get(turn));
            for_each(due, async |(player, command)| player.send(command.clone()).await).await?;
            tokio::time::sleep(options.pace).await;
        }
        last = Instant::now();
        final_command.0.send(final_command.1).await?;
    }
    Ok(last)
}

/// A table's commands for the board that it has, each with who sends it.
async fn script<'a>(
    table: &[&'a Player; 4],
    claims: bool,
    is_last: bool,
) -> Result<Vec<(&'a Player, Command)>> {
    let views = try_join_all(table.map(Player::view)).await?;
    let hand = Hand::at_table(&views, table[0].seat.table().parse()?)?;
    let moves = hand.moves().into_iter().zip(&hand.movers);
    let mut script = Vec::from_iter(moves.map(|(made, &seat)| (seat, Command::Move(made))));
    if let Some(lead) = script.len().checked_sub(52).filter(|_| claims) {
        let (leader, agree) = (script[lead].0, Command::Answer(true));
        script.truncate(lead + 1);
        script.extend([
            (leader.after(3), Command::Claim(7)),
            (leader, agree.clone()),
            (leader.after(2), agree),
        ]);
    }
    script.extend(
        Seat::ALL.into_iter().filter(|_| !is_last).map(|seat| (seat, Command::Ready(true))),
    );
    Ok(script.into_iter().map(|(seat, command)| (table[seat as usize], command)).collect())
}
