//! The Yahtzee archive and its ladder.

use futures_util::stream;
use gps_sdk::Client;
use gps_sdk::v1::UploadGamesRequest;
use gps_testing::{Caller, PASSWORD, Reply, Server, eventually, lines, text};
use gps_yahtzee::{Game, Keep, Log, Move, Rules, Solver};
use serde_json::json;

use gps_testing::assert_holds;

fn start() -> Server {
    Server::of(async |services| {
        services.add(&["gps.v1.Archive"], &gps_archive::start(services.platform.clone()));
    })
}

/// Its first turn is not in the reduced form.
const SAMPLE: &[u8; 36] = b"\x9b\x73\x07\x03\x32\x01\xc0\x04\x00\x13\x00\x4c\x00\x30\x01\xc0\x04\x00\
                            \x13\x00\x4c\x00\x30\x01\xc0\x04\x00\x13\x00\x4c\x00\x00\x09\x3d\x00\x00";

/// So many turns of a game whose dice depend on the seed.
fn played(mut seed: u64, turns: usize, choose: impl Fn(&Game) -> Move) -> Game {
    let mut die = move || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((seed >> 33) % 6 + 1) as u8
    };
    let mut game = Game::new(Rules::Forced);
    while game.turns().len() < turns {
        match game.dice().map_or(Move::Keep(Keep::NONE), |_| choose(&game)) {
            Move::Keep(keep) => game.roll(keep, keep.roll(&mut die).unwrap()).unwrap(),
            Move::Score(category) => drop(game.score(category).unwrap()),
        }
    }
    game
}

fn carelessly(game: &Game) -> Move {
    Move::Score(game.options().max_by_key(|option| option.1).unwrap().0)
}

fn perfectly(game: &Game) -> Move {
    Solver::shared(Rules::Forced).best_move(game).unwrap()
}

fn file(games: &[Game]) -> Vec<u8> {
    games.iter().flat_map(|game| game.log().unwrap().to_bytes()).collect()
}

async fn upload(owner: &Caller, query: &str, log: impl Into<Vec<u8>>) -> Reply {
    owner.send("post", &format!("/v1/yahtzee/games{query}"), log).await
}

async fn download(caller: &Caller, query: &str) -> Vec<u8> {
    let answer = caller.request("get", &format!("/v1/yahtzee/log{query}")).send().await.unwrap();
    assert_eq!(answer.headers()["content-type"], "application/octet-stream");
    answer.bytes().await.unwrap().into()
}

/// These fields of every game that passes, from pages of seven.
async fn listed(caller: &Caller, query: &str, fields: &[&str]) -> Vec<String> {
    let (mut games, mut token) = (Vec::new(), String::new());
    loop {
        let path = format!("/v1/yahtzee/games?pageSize=7&pageToken={token}&{query}");
        let page = caller.get(&path).await.ok();
        games.extend(lines(&page["games"], fields));
        token = text(&page["nextPageToken"]);
        if token.is_empty() {
            return games;
        }
    }
}

/// Reports games as the house does.
async fn report(server: &Server, name: &str, games: &[Game]) {
    let player = format!("(SELECT id FROM players.people WHERE name = '{name}')");
    let call = |game: &Game| match game.log() {
        None => format!("SELECT archive.abandon_game({player}, 'forced', '{game}');"),
        Some(log) => {
            let hex: String = log.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
            format!("SELECT archive.record_game({player}, 'forced', '\\x{hex}');")
        }
    };
    server.execute(&games.iter().map(call).collect::<String>()).await;
}

#[tokio::test]
async fn games_come_back_in_the_bytes_that_they_first_came_in_and_each_owner_has_them_once() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    // More than one statement of an upload, and one piece of a download.
    let games = Vec::from_iter((0..9000).map(|seed| played(seed, 13, carelessly)));
    let log = [SAMPLE, &file(&games)[..]].concat();
    assert_eq!(upload(&ann, "", &*log).await.ok(), json!({"games": 9001, "added": 9001}));
    assert_eq!(upload(&ann, "?player=Cy", &*log).await.ok(), json!({"games": 9001, "added": 0}));

    let sample = Log::from_bytes(SAMPLE).unwrap();
    for form in [sample.to_bytes(), sample.to_string().into()] {
        assert_eq!(upload(&ann, "", form).await.ok()["added"], 0);
    }
    let twice = sample.to_string().repeat(2);
    assert_eq!(upload(&bob, "", twice).await.ok(), json!({"games": 2, "added": 1}));
    assert!(download(&bob, "?owner=ann").await == log);
    assert_eq!(download(&bob, "?owner=bob").await, sample.to_bytes());
    assert!(download(&bob, "?player=Cy").await.is_empty());

    // Too rare to be among the latest games.
    let mut scores = Vec::from_iter(games.iter().rev().map(|game| game.card().total()));
    let highest = *scores.iter().max().unwrap();
    scores.retain(|&score| score >= highest - 40);
    let listed = listed(&bob, &format!("minScore={}", highest - 40), &["score"]).await;
    assert_eq!(listed, Vec::from_iter(scores.iter().map(u16::to_string)));
}

#[tokio::test]
async fn an_upload_is_all_or_nothing_and_a_refusal_names_the_cause() {
    let server = start();
    let ann = server.player("ann").await;
    let good = file(&Vec::from_iter((0..9000).map(|seed| played(seed, 13, carelessly))));
    let cut = format!("game 9001, byte {}: the game is cut off", good.len() + 20);
    upload(&ann, "", [&good, &SAMPLE[..20]].concat()).await.refused(400, &cut);

    let jokers = String::from_iter((1..=13).rev().map(|box_| format!("44444 score {box_}\n")));
    upload(&ann, "", &*jokers).await.refused(400, "line 2: under the forced rules");
    upload(&ann, "", &*jokers).await.refused(400, "fits the free or plain rules");
    upload(&ann, "", "# nothing\n").await.refused(400, "the log has no games");
    for (query, cause) in [
        ("?rules=strict", "forced, free or plain"),
        ("?date=01/02/2024", "not a day such as"),
        ("?date=2023-02-29", "not a day such as"),
        ("?date=9999-01-01", "in the future"),
        ("?player=%1b[2J", "the player's name"),
    ] {
        upload(&ann, query, SAMPLE).await.refused(400, cause);
    }

    let client = Client::new(&server.url()).unwrap();
    client.log_in("ann", PASSWORD).await.unwrap();
    let piece = UploadGamesRequest { data: SAMPLE.into(), ..Default::default() };
    let unended =
        client.call(async |api| api.archive().upload_games(stream::iter([piece.clone()])).await);
    assert_holds(&unended.await.unwrap_err().to_string(), "before a message marked `last`");
    assert_eq!(server.count("archive.games").await, 0);

    upload(&ann, "?rules=free", jokers).await.ok();
    server.execute("UPDATE archive.owners SET uploaded = 5000000 - 8999").await;
    upload(&ann, "", good).await.refused(429, "limit of 5000000");
    assert_eq!(server.count("archive.games").await, 1);
}

#[tokio::test]
async fn a_filter_chooses_the_same_games_for_a_list_its_statistics_and_a_download() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    let games = Vec::from_iter((0..60).map(|seed| played(seed, 13, perfectly)));
    upload(&ann, "?date=2024-03-01", file(&games[40..])).await.ok();
    upload(&ann, "?date=2023-12-31&player=Zo%C3%AB", file(&games[..20])).await.ok();
    upload(&bob, "?date=2024-02-29&player=Ann", file(&games[20..40])).await.ok();

    // Each is given a game's place, score and Yahtzees.
    type Passes = fn(usize, u16, u8) -> bool;
    let filters: [(&str, Passes); 7] = [
        ("", |_, _, _| true),
        ("owner=ANN", |place, _, _| !(20..40).contains(&place)),
        ("player=ann", |place, _, _| place >= 20),
        ("player=ZO%C3%8B&rules=forced", |place, _, _| place < 20),
        ("since=2024-02-29&until=2024-02-29", |place, _, _| (20..40).contains(&place)),
        ("minScore=200&maxScore=260&maxYahtzees=0", |_, score, n| {
            (200..=260).contains(&score) && n == 0
        }),
        ("minYahtzees=1", |_, _, yahtzees| yahtzees > 0),
    ];
    for (query, passes) in filters {
        let mut passing = games.clone();
        let mut places = 0..;
        passing.retain(|game| {
            passes(places.next().unwrap(), game.card().total(), game.card().yahtzees())
        });
        let scores = Vec::from_iter(passing.iter().map(|game| game.card().total()));
        let latest_first = Vec::from_iter(scores.iter().rev().map(u16::to_string));
        assert_eq!(listed(&server.visitor(), query, &["score"]).await, latest_first, "{query}");
        assert_eq!(download(&bob, &format!("?{query}")).await, file(&passing), "{query}");

        let figures = bob.get(&format!("/v1/yahtzee/statistics?{query}")).await.ok();
        let mean = f64::from(scores.iter().sum::<u16>()) / scores.len() as f64;
        assert_eq!(text(&figures["mean"]), text(&json!(mean)), "{query}");
        assert_eq!(figures["highest"], *scores.iter().max().unwrap());
    }
    for none in ["rules=plain", "house=true", "minScore=1576"] {
        let figures = bob.get(&format!("/v1/yahtzee/statistics?{none}")).await.ok();
        assert_eq!(figures, json!({"games": 0, "yahtzees": 0}));
    }
    bob.get("/v1/yahtzee/log?owner=cy").await.refused(404, "there is no player");
    bob.get("/v1/yahtzee/games?pageToken=x").await.refused(400, "the page token");
}

#[tokio::test]
async fn the_ladder_ranks_house_games_by_the_points_given_away() {
    let server = start();
    let admin = server.official("root", "admin").await;
    let (ann, _, _) =
        (server.player("ann").await, server.player("bob").await, server.player("cy").await);
    admin.post("/v1/players", json!({"name": "bot", "password": PASSWORD, "bot": true})).await.ok();
    let perfect = Vec::from_iter((0..5).map(|seed| played(seed, 13, perfectly)));
    let careless = Vec::from_iter((0..5).map(|seed| played(seed, 13, carelessly)));
    let cost = |games: &[Game]| -> f64 {
        games.iter().map(|game| Solver::shared(Rules::Forced).review(game).given_away()).sum()
    };
    let standings = async || {
        let page = admin.get("/v1/scoreboards/yahtzee").await.ok();
        lines(&page["entries"], &["rank", "player", "average", "played", "provisional"])
    };
    let bob = |rank: u8, cost: f64| format!("{rank} bob {} 5 false", text(&json!(cost / 5.0)));

    // An upload counts for nothing, and does not keep the same game from counting later.
    upload(&admin, "", file(&perfect)).await.ok();
    upload(&ann, "?player=Someone", file(&perfect[..1])).await.ok();
    server.execute("SELECT archive.record_game(1, 'forced', '\\xff')").await;
    for (name, games) in
        [("bot", &perfect[..]), ("ann", &perfect), ("bob", &careless), ("cy", &perfect[..4])]
    {
        report(&server, name, games).await;
    }
    eventually(standings, ["1 ann 0 5 false", &bob(2, cost(&careless)), "3 cy 0 4 true"]).await;
    assert_eq!(listed(&ann, "owner=ann", &["player", "house"]).await, ["ann true"; 5]);
    assert_eq!(listed(&ann, "house=true", &["id"]).await.len(), 19);

    let page = admin.get("/v1/scoreboards/yahtzee").await.ok();
    let scores = perfect.iter().map(|game| f64::from(game.card().total()));
    let beside = [scores.clone().sum::<f64>() / 5.0, scores.fold(0.0, f64::max)];
    assert_eq!(page["ladder"]["beside"], json!(["mean", "best"]));
    assert_eq!(page["entries"][0]["beside"], json!(beside));

    // What an abandoned game gave away counts, and the game does not.
    let left = [played(9, 4, carelessly), played(9, 12, perfectly), Game::new(Rules::Forced)];
    report(&server, "cy", &left[1..]).await;
    report(&server, "root", &left[1..]).await;
    report(&server, "bob", &left).await;
    admin.post("/v1/players/ann/ban", json!({})).await.ok();
    assert!(cost(&left) > 1.0);
    eventually(standings, [&bob(1, cost(&careless) + cost(&left)), "2 cy 0 4 true"]).await;
}
