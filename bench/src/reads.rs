//! Scoreboards, tables, whois and a player's boards. Each answer is held to what SQL says.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gps_proto::v1::directory_client::DirectoryClient;
use gps_proto::v1::players_client::PlayersClient;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use gps_proto::v1::{GetPlayerRequest, GetScoreboardRequest, ListTablesRequest, Standing};
use gps_testing::{Server, text};
use rand::RngExt;

use crate::drive::{Client, Protocol, Timing, drive};
use crate::http::require;
use crate::{fill, hands};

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

    fn is(&self, standing: &Standing) -> bool {
        (self.rank, &self.name) == (standing.rank.into(), &standing.player)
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
        let ask = async |client: &mut Client, (): &()| {
            let is_right = match client {
                Client::Rest(http) => http.get("/v1/scoreboards/imp").await? == first.as_bytes(),
                Client::Grpc(channel) => {
                    let page = scoreboard(channel, "").await?;
                    page.len() == 10 && self.ladder.iter().zip(&page).all(|(a, b)| a.is(b))
                }
            };
            ensure!(is_right, "the top ten is wrong");
            Ok(())
        };
        self.at_random(protocol, &[()], ask).await
    }

    pub(crate) async fn around(&self, protocol: Protocol) -> Result<Timing> {
        let ask = async |client: &mut Client, player: &Ranked| match client {
            Client::Rest(http) => {
                let path = format!("/v1/scoreboards/imp?around={}", player.name);
                require(http.get(&path).await?, [player.json()])
            }
            Client::Grpc(channel) => {
                require_among(player, &scoreboard(channel, &player.name).await?)
            }
        };
        self.at_random(protocol, &self.ladder, ask).await
    }

    pub(crate) async fn whois(&self, protocol: Protocol) -> Result<Timing> {
        let ask = async |client: &mut Client, player: &Ranked| match client {
            Client::Rest(http) => {
                let answer = http.get(&format!("/v1/players/{}", player.name)).await?;
                require(answer, [format!(r#""name":"{}""#, player.name), player.json()])
            }
            Client::Grpc(channel) => {
                let request = GetPlayerRequest { name: player.name.clone() };
                let answer = PlayersClient::new(channel).get_player(request).await?;
                require_among(player, &answer.get_ref().standings)
            }
        };
        self.at_random(protocol, &self.ladder, ask).await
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
            Client::Grpc(channel) => {
                let (page_size, page_token) = (TABLES_A_PAGE as i32, token.to_owned());
                let request = ListTablesRequest { page_size, page_token, ..Default::default() };
                let page = DirectoryClient::new(channel).list_tables(request).await?;
                let found = page.get_ref().tables.iter().map(|table| &table.id);
                ensure!(found.eq(ids), "the page after {token:?} has the wrong tables");
                Ok(())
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

async fn scoreboard(
    channel: &mut tonic::transport::Channel,
    around: &str,
) -> Result<Vec<Standing>> {
    let (ladder, around) = ("imp".to_owned(), around.to_owned());
    let request = GetScoreboardRequest { ladder, around, ..Default::default() };
    Ok(ScoreboardsClient::new(channel).get_scoreboard(request).await?.into_inner().entries)
}

fn require_among(player: &Ranked, standings: &[Standing]) -> Result<()> {
    let Ranked { name, rank } = player;
    ensure!(standings.iter().any(|one| player.is(one)), "{name} is not shown at rank {rank}");
    Ok(())
}
