//! Robots on ranked boards, as the duplicate service meets them.

use gps_proto::inner::house_boards_client::HouseBoardsClient;
use gps_proto::inner::{DealRequest, FinishRequest};
use gps_proto::v1::{ReportResultRequest, Scoring};
use gps_testing::{Caller, PASSWORD, Server, Table, claim, eventually, lines, text};
use serde_json::{Value, json};
use tonic::Request;
use tonic::transport::Channel;

/// Speaks to the duplicate service as the house does, so that a test chooses each result.
struct House {
    client: HouseBoardsClient<Channel>,
    key: String,
}

impl House {
    async fn of(server: &Server) -> Self {
        let key = sqlx::query_scalar("SELECT secret FROM players.role_key");
        let key = key.fetch_one(&mut server.database().await).await.unwrap();
        let channel = Channel::from_shared(server.url()).unwrap().connect_lazy();
        Self { client: HouseBoardsClient::new(channel), key }
    }

    fn request<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("gps-role-key", self.key.parse().unwrap());
        request
    }

    async fn deal(&self, table: &str, players: [i64; 4]) -> Value {
        let (table, scoring) = (table.parse().unwrap(), Scoring::Imp.into());
        let request = self.request(DealRequest { table, scoring, players: players.into() });
        let play = self.client.clone().deal(request).await.unwrap().into_inner();
        serde_json::to_value(gps_proto::Json::of(&play)).unwrap()
    }

    /// North takes so many tricks in 3NT.
    async fn finish(&self, play: &Value, tricks: u8, deserted: &[&str], quitters: &[i64]) {
        let report = ReportResultRequest {
            play_id: text(&play["playId"]),
            calls: serde_json::from_value(claim(play, "3NT", tricks)["calls"].take()).unwrap(),
            claimed_tricks: Some(tricks.into()),
            ..Default::default()
        };
        let request = FinishRequest {
            report: Some(report),
            deserted: deserted.iter().map(ToString::to_string).collect(),
            quitters: quitters.into(),
            ..Default::default()
        };
        self.client.clone().finish(self.request(request)).await.unwrap();
    }
}

async fn id_of(player: &Caller) -> i64 {
    text(&player.get("/v1/me").await.ok()["id"]).parse().unwrap()
}

/// A new player's house table. They sit North, or with no seat watch.
async fn alone(server: &Server, name: &str, seat: &str) -> (Caller, String) {
    let player = server.player(name).await;
    let table = text(&player.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok()["id"]);
    player.post(&format!("/v1/tables/{table}/join"), json!({"seat": seat})).await.ok();
    (player, table)
}

async fn traveller(viewer: &Caller, fields: &[&str]) -> Vec<String> {
    lines(&viewer.get("/v1/boards/1").await.ok()["results"], fields)
}

#[tokio::test]
async fn nobody_can_be_a_robot() {
    let server = Server::start();
    let (admin, visitor) = (server.official("root", "admin").await, server.visitor());
    let robot = visitor.get("/v1/players/Robot-8").await.ok();
    assert_eq!((&robot["id"], &robot["bot"]), (&json!("-8"), &json!(true)));
    assert_eq!(visitor.get("/v1/players/~-8").await.ok(), robot);
    visitor.log_in("robot-1", PASSWORD).await.refused(401, "wrong");
    let account = json!({"name": "ROBOT-1", "password": PASSWORD});
    visitor.post("/v1/players", account).await.refused(409, "taken by a robot");
    admin.send("patch", "/v1/me", r#"{"name": "robot-2"}"#).await.refused(409, "taken by a robot");
    admin.post("/v1/players/robot-3/ban", json!({})).await.refused(400, "is a robot");
    server.player("robot-9").await;
}

#[tokio::test]
async fn someone_who_had_a_robots_name_before_the_upgrade_keeps_it() {
    let server = Server::start();
    server.player("ann").await;
    let migration = include_str!("../../../../migrations/0011_robots.sql");
    let enrolment = &migration[..migration.find("(robot);").unwrap() + "(robot);".len()];
    let rename = "UPDATE players.members SET name = 'Robot-2', name_key = 'robot-2'";
    server
        .execute(&format!("DELETE FROM players.members WHERE id < 0; {rename}; {enrolment}"))
        .await;
    server.visitor().log_in("robot-2", PASSWORD).await.ok();
    assert_eq!(server.visitor().get("/v1/players/~-2").await.ok()["name"], "robot-2");
}

#[tokio::test]
async fn the_same_robots_play_a_board_at_many_tables_and_never_rank() {
    let server = Server::with(&[("GPS_BOARD_PLACES", "3")]);
    let house = House::of(&server).await;
    let (kim, watched) = alone(&server, "kim", "").await;
    house.finish(&house.deal(&watched, [-1, -2, -3, -4]).await, 8, &[], &[]).await;
    kim.get("/v1/boards/1").await.refused(403, "still being played");
    assert_eq!(house.deal(&watched, [-1, -2, -3, -4]).await["board"]["id"], "2");

    let mut plays = Vec::new();
    for name in ["ann", "bob", "cy"] {
        let (player, table) = alone(&server, name, "N").await;
        plays.push((house.deal(&table, [id_of(&player).await, -1, -2, -3]).await, player));
    }
    assert!(plays.iter().all(|(play, _)| play["board"]["id"] == "1"));
    let (ann, fields) = (&plays[0].1, ["north", "pointsNs"]);
    house.finish(&plays[0].0, 9, &[], &[]).await;
    house.finish(&plays[1].0, 9, &[], &[]).await;
    assert_eq!(traveller(ann, &fields).await, ["robot-1 -10", "ann 5", "bob 5"]);
    assert_eq!(traveller(ann, &["bots"]).await[1], r#"["E","S","W"]"#);

    house.finish(&plays[2].0, 9, &[], &[]).await;
    assert_eq!(traveller(&kim, &fields).await, ["robot-1 null", "ann 0", "bob 0", "cy 0"]);
    let ladder = async || {
        let ladder = kim.get("/v1/scoreboards/imp-robots").await.ok();
        lines(&ladder["entries"], &["player", "average"])
    };
    eventually(ladder, ["ann 0", "bob 0", "cy 0"]).await;
    assert!(kim.ranks("imp").await.is_empty());
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn a_side_that_leaves_a_robot_to_finish_gets_at_most_average_minus() {
    let server = Server::start();
    let house = House::of(&server).await;
    // The tricks that North takes, and the seats that leave.
    for (name, tricks, leavers) in
        [("a", 9, &[0][..]), ("b", 9, &[1]), ("c", 8, &[0, 2]), ("d", 8, &[2, 3])]
    {
        let table = Table::open_at(Table::register(&server, name).await, "").await;
        let mut ids = [0; 4];
        for (id, player) in ids.iter_mut().zip(&table.players) {
            *id = id_of(player).await;
        }
        let play = house.deal(&table.id, ids).await;
        let mut sides: Vec<_> = leavers.iter().map(|seat| ["NS", "EW"][seat % 2]).collect();
        sides.dedup();
        let quitters: Vec<_> = leavers.iter().map(|&seat| ids[seat]).collect();
        // The house repeats itself when an answer is lost.
        for _ in 0..2 {
            house.finish(&play, tricks, &sides, &quitters).await;
        }
    }

    let visitor = server.visitor();
    let reader = visitor.with_login(&visitor.log_in("a.S", PASSWORD).await.ok());
    let expected = [
        r#"400 ["NS"] -3 3"#,
        r#"400 ["EW"] 6.6667 -6.6667"#,
        r#"-50 ["NS"] -6.6667 6.6667"#,
        r#"-50 ["NS","EW"] -6.6667 -3"#,
    ];
    assert_eq!(
        traveller(&reader, &["scoreNs", "deserted", "pointsNs", "pointsEw"]).await,
        expected
    );
    let whois = async |name: &str| {
        let player = visitor.get(&format!("/v1/players/{name}")).await.ok();
        let mut standings = lines(&player["standings"], &["ladder", "average"]);
        standings.retain(|own| !own.starts_with("rating "));
        format!("{} {}", player["unfinishedBoards"], standings.concat())
    };
    for (name, expected) in
        [("d.W", "1 imp -3"), ("a.N", "1 imp -3"), ("a.S", "0 imp -3"), ("a.E", "0 imp 3")]
    {
        eventually(|| whois(name), expected).await;
    }
    server.operate(&["check"]).ok();
}
