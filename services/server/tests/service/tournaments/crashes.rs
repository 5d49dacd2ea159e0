//! A game with two replicas, which are killed again and again.

use std::time::Duration;

use gps_testing::{Caller, EXAMPLE, Server, lines};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Game, players, ranking};

fn travellers(event: &Value) -> Vec<String> {
    let boards = event["boards"].as_array().unwrap().iter();
    boards
        .flat_map(|board| lines(&board["results"], &["north", "east", "calls", "cards", "scoreNs"]))
        .collect()
}

/// `GPS_TEST_SEED` tries other moments.
#[tokio::test]
async fn a_game_that_is_killed_at_random_moments_ends_as_one_that_is_not() {
    let seed = std::env::var("GPS_TEST_SEED").map_or(1728, |seed| seed.parse().unwrap());
    let mut luck = StdRng::seed_from_u64(seed);
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 8).await);
    let terms = json!({"rounds": 3, "hands": std::fs::read_to_string(EXAMPLE).unwrap()});
    let calm = Game::make(&director, terms.clone()).await;
    calm.start(&players, 2).await;
    let expected = calm.play_out(&players).await;

    let other = server.beside(&[]);
    let mut replicas = [server, other];
    let game = Game::make(&director, terms).await;
    game.start(&players, 2).await;
    let (mut kills, mut at_changes) = (0, 0);
    while let now = game.now().await
        && now["state"] == "STATE_RUNNING"
    {
        let spread = players.iter().map(|player| {
            let mut caller: Caller = replicas[luck.random_range(0..2)].visitor();
            (caller.name, caller.access_token) = (player.name.clone(), player.access_token.clone());
            caller
        });
        let spread = Vec::from_iter(spread);
        // The round changes when all have said that they are ready, and both replicas die about then.
        let tables = game.get(&director, "progress").await.ok()["tables"].take();
        let is_changing = lines(&tables, &["finished"]) == ["true"; 2];
        let victims = if is_changing { 0..2 } else { luck.random_range(0..2)..2 };
        let victims = victims.take(if is_changing { 2 } else { 1 });
        let delay = Duration::from_millis(luck.random_range(0..500));
        let kill = async {
            tokio::time::sleep(delay).await;
            victims.clone().for_each(|victim| replicas[victim].kill());
        };
        tokio::join!(game.take_turns(&spread, &now["round"], is_changing), kill);
        victims.for_each(|victim| replicas[victim].restart(&[]));
        (kills, at_changes) = (kills + 1, at_changes + i32::from(is_changing));
        assert!(kills < 200, "seed {seed}: stuck at {now} with {tables}");
    }
    println!(
        "seed {seed}: {kills} kills, {at_changes} of them of both replicas at a change of round"
    );

    let event = game.result().await;
    assert!(at_changes >= 2 && travellers(&event).len() == 6, "seed {seed}");
    assert_eq!(
        (travellers(&event), ranking(&event)),
        (travellers(&expected), ranking(&expected)),
        "seed {seed}"
    );
    assert_eq!(
        replicas[0].count(&format!("tournaments.tables WHERE tournament_id = {}", game.id)).await,
        6
    );
    replicas[0].operate(&["check"]).ok();
}
