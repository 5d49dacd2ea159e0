//! Scoreboards, tables, whois and a player's boards. Each answer is held to what SQL says.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use bytes::Bytes;
use gps_proto::v1::{GetPlayerRequest, GetScoreboardRequest, ListTablesRequest, Standing, Table};
use gps_testing::{Server, text};
use rand::RngExt;

use crate::drive::{CONNECTIONS, Client, Protocol, Timing, drive};
use crate::grpc::Grpc;
use crate::http::require;
use crate::{fill, grpc, hands};

const TABLES_A_PAGE: usize = 20;
const BOARDS_A_PAGE: usize = 10;

/// A line of the IMP ladder.
#[derive(sqlx::FromRow)]
struct Ranked {
    rank: i64,
    name: String,
}

impl Ranked {
    fn json(&self) -> String {
        format!(r#"{{"rank":{},"player":"{}","#, self.rank, self.name)
    }

    fn standing(&self) -> Standing {
        Standing { rank: self.rank as i32, player: self.name.clone(), ..Standing::default() }
    }
}

pub(crate) struct Reads<'a> {
    server: &'a Server,
    time: Duration,
    ladder: Vec<Ranked>,
    tables: Vec<String>,
}

impl<'a> Reads<'a> {
    pub(crate) async fn new(server: &'a Server, time: Duration) -> Result<Self> {
        let ladder = "SELECT rank() OVER (ORDER BY provisional, sort_key DESC), name
                      FROM duplicate.standings JOIN players.people ON id = player_id
                      WHERE ladder = 'imp' AND played > 0 ORDER BY 1, name_key";
        let tables = "SELECT t.id::text FROM directory.tables t ORDER BY t.id";
        let mut db = server.database().await;
        let ladder: Vec<Ranked> = sqlx::query_as(ladder).fetch_all(&mut db).await?;
        ensure!(ladder.len() >= 10, "there are too few results for a top ten");
        Ok(Self {
            server,
            time,
            ladder,
            tables: sqlx::query_scalar(tables).fetch_all(&mut db).await?,
        })
    }

    /// Asks once about each player, so that the rates are those of a service that has been running.
    pub(crate) async fn warm_up(&self) -> Result<Timing> {
        let share = |connection| self.ladder.iter().skip(connection).step_by(CONNECTIONS);
        let ask = async |client: &mut Client, player: &Ranked| {
            whois(client, player).await?;
            around(client, player).await
        };
        drive(&self.server.url(), Protocol::Rest, Duration::MAX, share, ask).await
    }

    /// Asks about keys that are drawn at random.
    async fn at_random<K>(
        &self,
        protocol: Protocol,
        keys: &[K],
        ask: impl AsyncFn(&mut Client, &K) -> Result<()>,
    ) -> Result<Timing> {
        let share = |connection| {
            let mut luck = hands::luck(connection as u64);
            std::iter::repeat_with(move || &keys[luck.random_range(0..keys.len())])
        };
        drive(&self.server.url(), protocol, self.time, share, ask).await
    }

    pub(crate) async fn top_ten(&self, protocol: Protocol) -> Result<Timing> {
        let lines: Vec<String> = self.ladder[..10].iter().map(Ranked::json).collect();
        let first = self.server.visitor().get("/v1/scoreboards/imp").await.text;
        require(first.as_bytes(), &lines)?;
        let encoded = scoreboard(&mut Grpc::connect(&self.server.url()).await?, "").await?;
        grpc::require(&encoded, self.ladder[..10].iter().map(Ranked::standing))?;
        let ask = async |client: &mut Client, (): &()| {
            let is_right = match client {
                Client::Rest(http) => http.get("/v1/scoreboards/imp").await? == first.as_bytes(),
                Client::Grpc(grpc) => scoreboard(grpc, "").await? == encoded,
            };
            ensure!(is_right, "the top ten is wrong");
            Ok(())
        };
        self.at_random(protocol, &[()], ask).await
    }

    pub(crate) async fn around(&self, protocol: Protocol) -> Result<Timing> {
        self.at_random(protocol, &self.ladder, around).await
    }

    pub(crate) async fn whois(&self, protocol: Protocol) -> Result<Timing> {
        self.at_random(protocol, &self.ladder, whois).await
    }

    pub(crate) async fn tables(&self, protocol: Protocol) -> Result<Timing> {
        let pages = self.tables.chunks_exact(TABLES_A_PAGE);
        let tokens = [""].into_iter().chain(pages.clone().map(|ids| &*ids[TABLES_A_PAGE - 1]));
        let pages: Vec<(&str, &[String])> = tokens.zip(pages).collect();
        let ask = async |client: &mut Client, &(token, ids): &(&str, &[String])| match client {
            Client::Rest(http) => {
                let path = format!("/v1/tables?pageSize={TABLES_A_PAGE}&pageToken={token}");
                let ends = [&ids[0], &ids[TABLES_A_PAGE - 1]];
                require(http.get(&path).await?, ends.map(|id| format!(r#"{{"id":"{id}","#)))
            }
            Client::Grpc(grpc) => {
                let (page_size, page_token) = (TABLES_A_PAGE as i32, token.to_owned());
                let request = ListTablesRequest { page_size, page_token, ..Default::default() };
                let ends = [&ids[0], &ids[TABLES_A_PAGE - 1]];
                let ends = ends.map(|id| Table { id: id.clone(), ..Table::default() });
                grpc::require(&grpc.call("Directory/ListTables", "", &request).await?, ends)
            }
        };
        self.at_random(protocol, &pages, ask).await
    }

    /// Any full page of a player's boards, over REST, and how many boards they have.
    pub(crate) async fn boards_of(&self, player: u32) -> Result<(usize, Timing)> {
        let ids = "SELECT board_id::text FROM duplicate.played p
                   WHERE player_id = $1 AND duplicate.may_see(board_id, NULL)
                   ORDER BY played_at DESC, p.board_id DESC";
        let ids = sqlx::query_scalar(ids).bind(i64::from(player));
        let ids: Vec<String> = ids.fetch_all(&mut self.server.database().await).await?;
        let (visitor, name) = (self.server.visitor(), fill::name(player));
        let (mut pages, mut token) = (Vec::new(), String::new());
        for ids in ids.chunks_exact(BOARDS_A_PAGE) {
            let path =
                format!("/v1/players/{name}/results?pageSize={BOARDS_A_PAGE}&pageToken={token}");
            token = text(&visitor.get(&path).await.ok()["nextPageToken"]);
            pages.push((
                path,
                Vec::from_iter(ids.iter().map(|id| format!(r#"{{"id":"{id}","number""#))),
            ));
        }
        ensure!(!pages.is_empty(), "{name} has too few boards for a page");
        let ask = async |client: &mut Client, (path, boards): &(String, Vec<String>)| match client {
            Client::Rest(http) => require(http.get(path).await?, boards),
            Client::Grpc(_) => bail!("boards are asked for over REST"),
        };
        Ok((ids.len(), self.at_random(Protocol::Rest, &pages, ask).await?))
    }
}

async fn around(client: &mut Client, player: &Ranked) -> Result<()> {
    match client {
        Client::Rest(http) => {
            let path = format!("/v1/scoreboards/imp?around={}", player.name);
            require(http.get(&path).await?, [player.json()])
        }
        Client::Grpc(grpc) => {
            grpc::require(&scoreboard(grpc, &player.name).await?, [player.standing()])
        }
    }
}

async fn whois(client: &mut Client, player: &Ranked) -> Result<()> {
    match client {
        Client::Rest(http) => {
            let answer = http.get(&format!("/v1/players/{}", player.name)).await?;
            require(answer, [format!(r#""name":"{}""#, player.name), player.json()])
        }
        Client::Grpc(grpc) => {
            let request = GetPlayerRequest { name: player.name.clone() };
            grpc::require(&grpc.call("Players/GetPlayer", "", &request).await?, [player.standing()])
        }
    }
}

async fn scoreboard(grpc: &mut Grpc, around: &str) -> Result<Bytes> {
    let (ladder, around) = ("imp".to_owned(), around.to_owned());
    let request = GetScoreboardRequest { ladder, around, ..Default::default() };
    grpc.call("Scoreboards/GetScoreboard", "", &request).await
}
