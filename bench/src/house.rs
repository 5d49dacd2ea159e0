//! House tables, and ranked boards played at them.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gps_bridge::{BySeat, Deal, Seat};
use gps_proto::v1::table_command::Command;
use gps_proto::v1::{TableCommand, TableView};
use gps_testing::{Caller, Server, Table, eventually, text};
use prost::Message;
use serde_json::{Value, json};

use crate::drive::{CONNECTIONS, Client, Protocol, Timing, bearer, drive, for_each};
use crate::fill::{self, REGULARS, official};
use crate::hands::{self, Hand};
use crate::http::require;

/// Four players for each table. They start from a refresh token, to save minutes of password hashing.
pub(crate) async fn log_in(server: &Server, tables: u32) -> Result<Vec<[Caller; 4]>> {
    let insert = "
        WITH logins AS (
            INSERT INTO players.logins (player_id, access_expires_at)
            SELECT id, now() FROM players.members WHERE id > $1 AND guest_key IS NULL
              AND id NOT IN (SELECT player_id FROM directory.occupants)
            ORDER BY random() LIMIT $2 RETURNING id
        ), tokens AS (SELECT id, gen_random_uuid()::text AS token FROM logins), stored AS (
            INSERT INTO players.refresh_tokens (hash, login_id, expires_at)
            SELECT sha256(token::bytea), id, now() + interval '1 hour' FROM tokens
        )
        SELECT token FROM tokens";
    let insert = sqlx::query_scalar(insert).bind(REGULARS.len() as i64).bind(4 * i64::from(tables));
    let tokens: Vec<String> = insert.fetch_all(&mut server.database().await).await?;
    ensure!(tokens.len() == 4 * tables as usize, "there are too few players for {tables} tables");
    let visitor = server.visitor();
    let players = for_each(tokens, async |token| {
        let login = visitor.post("/v1/tokens/refresh", json!({"refreshToken": token})).await;
        Ok(visitor.with_login(&login.ok()))
    });
    Ok(players.await?.as_chunks().0.to_vec())
}

pub(crate) async fn open(fours: &[[Caller; 4]]) -> Result<Vec<Table>> {
    for_each(fours, async |four| Ok(Table::open_at(four.clone(), "").await)).await
}

/// Only an admin can close a table in the middle of a ranked board.
pub(crate) async fn close(server: &Server, tables: &[Table]) -> Result<()> {
    let admin = official(server, "admin").await;
    let close = async |table: &Table| Ok(table.act(&admin, "close", json!({})).await.ok());
    for_each(tables, close).await.map(drop)
}

async fn view(table: &Table, seat: Seat) -> Value {
    table.players[seat as usize].get(&format!("{}/view", table.path())).await.ok()
}

/// Shows that everyone is still there, as players' clients would, so that nobody is marked away.
pub(crate) async fn attend(tables: &[Table]) -> Result<()> {
    let seats = tables.iter().flat_map(|table| Seat::ALL.map(|seat| (table, seat)));
    let look = async |(table, seat)| {
        view(table, seat).await;
        Ok(())
    };
    for_each(seats, look).await.map(drop)
}

/// The moves that a table is to make.
pub(crate) struct Script<'a> {
    pub(crate) table: &'a Table,
    pub(crate) moves: Vec<String>,
    pub(crate) movers: Vec<Seat>,
    board: String,
}

/// Deals each table a ranked board.
pub(crate) async fn deal(tables: &[Table]) -> Result<Vec<Script<'_>>> {
    let deal = async |table: &Table| {
        let rank = json!({"duplicate": "SCORING_IMP"});
        table.act(&table.players[0], "commands", rank).await.ok();
        let is_dealt = |seen: Value| {
            seen["phase"] == "PHASE_AUCTION" && seen["heading"]["boardId"].is_string()
        };
        eventually(async || is_dealt(view(table, Seat::North).await), true).await;
        Ok(())
    };
    // A table waits for anyone who has been silent.
    let stay = async {
        loop {
            attend(tables).await?;
            tokio::time::sleep(Duration::from_secs(5)).await;
        }
    };
    tokio::select! { dealt = for_each(tables, deal) => dealt, failed = stay => failed }?;
    for_each(tables, async |table| {
        let (mut hands, mut seen) = (BySeat::<gps_bridge::Hand>::default(), Value::Null);
        for seat in Seat::ALL {
            seen = view(table, seat).await;
            for card in seen["hand"].as_array().context("a view has no hand")? {
                hands[seat].insert(text(card).parse()?);
            }
        }
        let (heading, mut luck) = (&seen["heading"], hands::luck(table.id.parse()?));
        let hand = Hand::random(&Deal::new(hands)?, text(&heading["dealer"]).parse()?, &mut luck);
        Ok(Script {
            table,
            moves: hand.moves(),
            movers: hand.movers,
            board: text(&heading["boardId"]),
        })
    })
    .await
}

impl Script<'_> {
    pub(crate) fn mover(&self, turn: usize) -> &Caller {
        &self.table.players[self.movers[turn] as usize]
    }

    /// The view that comes back must end with the move.
    pub(crate) async fn make(&self, client: &mut Client, turn: usize) -> Result<()> {
        let (made, mover) = (&self.moves[turn], self.mover(turn));
        let command_id = format!("{}.{turn}", self.board);
        match client {
            Client::Rest(http) => {
                let path = format!("{}/commands", self.table.path());
                let json = format!(r#"{{"commandId":"{command_id}","move":"{made}"}}"#);
                let answer = http.post(&path, &bearer(mover), &json).await?;
                require(answer, [r#""calls":["#, &format!(r#""{made}"]"#), r#""tricksNs""#])
            }
            Client::Grpc(grpc) => {
                let (id, command) = (self.table.id.clone(), Some(Command::Move(made.clone())));
                let request = TableCommand { id, command_id, command, ..Default::default() };
                let view = grpc.call("Tables/SendCommand", &bearer(mover), &request).await?;
                let view = TableView::decode(view)?;
                let shown = view.calls.iter().chain(&view.cards);
                ensure!(
                    shown.eq(&self.moves[..=turn]),
                    "table {} shows other moves",
                    self.table.id
                );
                Ok(())
            }
        }
    }
}

/// Every table plays one board, from the first call to the card that sends its result.
pub(crate) async fn time(server: &Server, protocol: Protocol, tables: &[Table]) -> Result<Timing> {
    let scripts = deal(tables).await?;
    let before = server.count("duplicate.results").await;
    let share = |connection| {
        let own = scripts.iter().skip(connection).step_by(CONNECTIONS);
        (0..Hand::MOVES).flat_map(move |turn| own.clone().map(move |script| (script, turn)))
    };
    let ask = async |client: &mut Client, (script, turn): (&Script<'_>, usize)| {
        script.make(client, turn).await
    };
    let timing = drive(&server.url(), protocol, Duration::MAX, share, ask).await?;
    fill::await_scorer(&mut server.database().await).await?;
    let stored = server.count("duplicate.results").await - before;
    ensure!(stored == tables.len() as i64, "{} tables left {stored} results", tables.len());
    Ok(timing)
}
