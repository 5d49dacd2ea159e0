//! Set, Yahtzee and robots at house tables, over REST.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use gps_set::Card;
use gps_testing::{Caller, Reply, Server, Terminal, eventually, lines, text};
use gps_yahtzee::{Dice, Game, Keep, Move, Rules, Solver};
use serde_json::{Value, json};

/// A house table, by its path.
struct Table(String);

impl Table {
    /// The first player is the host, and all sit down.
    async fn open(game: &str, players: &[Caller]) -> Self {
        let listed = players[0].post("/v1/tables", json!({"game": game})).await.ok();
        let table = Self(format!("/v1/tables/{}", text(&listed["id"])));
        for player in players {
            table.act(player, "join", json!({})).await.ok();
            table.send(player, json!({"sit": "ANY"})).await.ok();
        }
        table
    }

    async fn act(&self, player: &Caller, action: &str, body: Value) -> Reply {
        player.post(&format!("{}/{action}", self.0), body).await
    }

    async fn send(&self, player: &Caller, command: Value) -> Reply {
        self.act(player, "commands", command).await
    }

    async fn view(&self, player: &Caller) -> Value {
        player.get(&format!("{}/view", self.0)).await.ok()
    }

    async fn begin(&self, players: &[Caller]) {
        for player in players {
            self.send(player, json!({"ready": true})).await.ok();
        }
    }
}

async fn register(servers: &[Server], count: usize) -> Vec<Caller> {
    let mut players = Vec::new();
    for number in 0..count {
        players.push(servers[number % servers.len()].player(&format!("p{number}")).await);
    }
    players
}

fn layout(view: &Value) -> Vec<Card> {
    let cards = view["set"]["layout"]["cards"].as_array().unwrap();
    cards.iter().map(|card| text(card).parse().unwrap()).collect()
}

fn claim([a, b, c]: [Card; 3]) -> Value {
    json!({"move": format!("{a} {b} {c}")})
}

#[tokio::test]
async fn eight_clients_on_two_replicas_race_through_a_game_of_set_and_claim_each_card_once() {
    let first = Server::start();
    let servers = [first.beside(&[]), first];
    let players = register(&servers, 8).await;
    let table = Table::open("GAME_SET", &players).await;
    table.begin(&players).await;

    let race = async |(number, player): (usize, &Caller)| {
        let (mut won, mut lost) = (Vec::new(), 0);
        loop {
            let view = table.view(player).await;
            let sets: Vec<_> = gps_set::sets(&layout(&view)).collect();
            if view["phase"] != "PHASE_PLAY" {
                return (won, lost);
            }
            let cards = sets[number % sets.len()];
            match table.send(player, claim(cards)).await {
                Reply { status: 200, .. } => won.extend(cards),
                Reply { status: 400, .. } => lost += 1,
                Reply { text, .. } => panic!("{text}"),
            }
        }
    };
    let (won, lost): (Vec<_>, Vec<u32>) =
        join_all(players.iter().enumerate().map(race)).await.into_iter().unzip();
    assert!(lost.iter().sum::<u32>() > 0, "there was no race");

    let end = table.view(&players[0]).await;
    let all = [won.concat(), layout(&end)].concat();
    assert_eq!((all.len(), BTreeSet::from_iter(&all).len()), (81, 81));
    let scores = won.iter().enumerate().map(|(n, cards)| format!("p{n} {} 0", cards.len() / 3));
    assert_eq!(
        lines(&end["set"]["scores"], &["name", "sets", "misses"]),
        scores.collect::<Vec<_>>()
    );

    // With no earlier games, more sets mean a higher rating.
    let place = |n: usize| 1 + won.iter().filter(|other| other.len() > won[n].len()).count();
    let mut wanted: Vec<_> = (0..8).map(|n| format!("{} p{n} 1 true", place(n))).collect();
    wanted.sort();
    let ladder = async || {
        let ladder = players[0].get("/v1/scoreboards/set").await.ok();
        lines(&ladder["entries"], &["rank", "player", "played", "provisional"])
    };
    eventually(ladder, wanted).await;

    // `check` rates the game again, though one of its players has since been erased.
    servers[0]
        .execute("SELECT set_ratings.erase_player(min(player_id)) FROM set_ratings.players")
        .await;
    servers[0].operate(&["check"]).ok();
    servers[0]
        .execute("UPDATE set_ratings.players SET skill = skill + 0.01 WHERE player_id = 3")
        .await;
    let checked = servers[0].operate(&["check"]);
    checked.failed("faults: 1");
    assert_eq!(checked.stdout, "set: the rating of player 3 does not follow from their games\n");
}

#[tokio::test]
async fn set_refuses_what_is_no_claim_and_a_game_alone_is_not_rated() {
    let server = [Server::start()];
    let players = register(&server, 2).await;
    let (table, [ann, bob]) =
        (Table::open("GAME_SET", &players[..1]).await, [&players[0], &players[1]]);
    table.act(bob, "join", json!({"seat": "N"})).await.refused(400, "at Set they go from 1 to 100");
    table.act(bob, "join", json!({"seat": "1"})).await.refused(409, "seat 1 is taken by p0");
    table.send(ann, json!({"robot": "ALL"})).await.refused(400, "has no robots");
    table.send(ann, json!({"duplicate": "SCORING_IMP"})).await.refused(400, "not a command of Set");
    table.begin(&players[..1]).await;

    let laid = layout(&table.view(ann).await);
    let unseen = Card::deck().find(|card| !laid.contains(card)).unwrap();
    table.send(ann, claim([laid[0], laid[1], unseen])).await.refused(400, "is not on the table");
    table.send(ann, claim([laid[0]; 3])).await.refused(400, "three different cards");
    table.send(ann, json!({"move": "0000 0003 0001"})).await.refused(400, "is not a card");
    table.send(ann, json!({"move": "0000"})).await.refused(400, "a set is three cards");
    table.send(ann, claim(gps_set::sets(&laid).next().unwrap())).await.ok();
    table.act(ann, "leave", json!({})).await.ok();
    assert_eq!(server[0].count("set_ratings.players").await, 0);
}

#[test]
fn gps_set_checks_and_finds() {
    let terminal = Terminal::new("");
    assert_eq!(terminal.gps(&["set", "check", "0000", "0111", "0222"]).ok(), "PASS\n");
    let failed = terminal.gps(&["set", "check", "0000", "0111", "0212"]);
    assert_eq!((failed.code, failed.stdout.as_str()), (Some(1), "FAIL number\n"));
    terminal.gps(&["set", "check", "0000", "0000", "0000"]).failed("0000 is given twice");
    assert_eq!(terminal.gps(&["set", "check", "0000", "0111", "0223"]).code, Some(2));
    let found = terminal.gps(&["set", "find", "0000", "0001", "0002", "1111", "2222"]).ok();
    assert_eq!(found, "0000 0001 0002\n0000 1111 2222\n");
}

/// Plays our card to its end, or for so many moves.
async fn roll(
    table: &Table,
    player: &Caller,
    moves: usize,
    choose: impl Fn(&Game) -> Move,
) -> Game {
    let (mut game, mut keep, mut view) =
        (Game::new(Rules::Forced), Keep::NONE, table.view(player).await);
    for _ in 0..moves {
        let cards = view["yahtzee"]["cards"].as_array().unwrap();
        let own = cards.iter().find(|card| card["player"]["id"] == view["you"]).unwrap();
        if game.is_over() {
            assert_eq!(own["total"], game.card().total());
            break;
        }
        game.roll(keep, Dice::new(serde_json::from_value(own["dice"].clone()).unwrap()).unwrap())
            .unwrap();
        let chosen = choose(&game);
        keep = match chosen {
            Move::Keep(kept) => kept,
            Move::Score(open) => game.score(open).map(|_| Keep::NONE).unwrap(),
        };
        view = table.send(player, json!({"move": chosen.to_string()})).await.ok();
    }
    game
}

#[tokio::test]
async fn the_house_archives_yahtzee_and_ranks_it_by_skill_and_leaving_does_not_help() {
    let mut server = [Server::start()];
    let players = register(&server, 2).await;
    let (table, solver) =
        (Table::open("GAME_YAHTZEE", &players).await, Solver::shared(Rules::Forced));
    let hasty = |game: &Game| Move::Score(game.options().next().unwrap().0);
    table.send(&players[0], json!({"robot": "ANY"})).await.ok();
    table.begin(&players).await;
    let best = roll(&table, &players[0], 40, |game| solver.best_move(game).unwrap()).await;
    let dice = table.view(&players[1]).await["yahtzee"]["cards"][1].take();
    server[0].kill();
    server[0].restart(&[]);
    assert_eq!(table.view(&players[1]).await["yahtzee"]["cards"][1], dice);
    let poor = roll(&table, &players[1], 40, hasty).await;

    let ladder = async || players[0].get("/v1/scoreboards/yahtzee").await.ok()["entries"].take();
    let given_away = async |place: usize| ladder().await[place]["average"].as_f64().unwrap();
    eventually(async || lines(&ladder().await, &["player", "played"]), ["p0 1", "p1 1"]).await;
    assert!(given_away(0).await < 1e-3);
    let before = given_away(1).await;
    assert!((before - solver.review(&poor).given_away()).abs() < 1e-3);
    let shell = Terminal::new(&server[0].url());
    shell.gps(&["login", "p0"]).ok();
    let mut download = gps_testing::program("yzl");
    download.arg("download").env("GPS_HOME", shell.folder()).env("GPS_URL", server[0].url());
    assert_eq!(download.output().unwrap().stdout, best.log().unwrap().to_bytes());

    // The robot finishes by itself, and is sent away so that the next round is short.
    eventually(async || table.view(&players[0]).await["phase"].take(), "PHASE_REVIEW").await;
    table.send(&players[0], json!({"robot": "OFF"})).await.ok();
    table.begin(&players).await;
    roll(&table, &players[1], 6, hasty).await;
    table.act(&players[1], "leave", json!({})).await.ok();
    eventually(async || given_away(1).await > before, true).await;
    assert_eq!(lines(&ladder().await, &["player", "played"]), ["p0 1", "p1 1"]);

    server[0].operate(&["check"]).ok();
    server[0]
        .execute("UPDATE archive.house_games SET given_away = given_away + 1 WHERE id = 1")
        .await;
    let checked = server[0].operate(&["check"]);
    checked.failed("faults: 2");
    assert!(
        checked.stdout.contains("is not that of their games\nyahtzee: the review of game 1"),
        "{checked:?}"
    );
}

#[tokio::test]
async fn one_person_plays_a_ranked_board_with_three_robots() {
    let server = [Server::start()];
    let players = register(&server, 1).await;
    let (table, ann) = (Table::open("GAME_BRIDGE", &players).await, &players[0]);
    table.send(ann, json!({"duplicate": "SCORING_IMP"})).await.ok();
    table.send(ann, json!({"robot": "ALL"})).await.ok();
    let listed = ann.get(&table.0).await.ok();
    assert_eq!(lines(&listed["seats"], &["player"]), ["p0", "robot-1", "robot-2", "robot-3"]);
    table.send(ann, json!({"robot": "OFF"})).await.refused(400, "during a ranked board");

    table.send(ann, json!({"move": "7NT"})).await.ok();
    let cards = async || {
        let view = table.view(ann).await;
        if view["legalMoves"][0] == "Pass" {
            table.send(ann, json!({"move": "Pass"})).await.ok();
        }
        view["cards"].as_array().unwrap().len()
    };
    eventually(cards, 1).await;
    let view = table.view(ann).await;
    assert_eq!(lines(&view["alerts"], &["call", "routine"])[..3], ["1 true", "2 true", "3 true"]);

    assert_eq!(table.send(ann, json!({"skip": 1})).await.ok()["request"]["skip"], true);
    eventually(async || table.view(ann).await["request"].take(), Value::Null).await;
    table.send(ann, json!({"claim": 0})).await.ok();
    eventually(async || table.view(ann).await["ending"]["tricks"].take(), 0).await;
    eventually(async || ann.ranks("imp-robots").await.len(), 1).await;
    assert!(ann.ranks("imp").await.is_empty());
    server[0].operate(&["check"]).ok();
}
