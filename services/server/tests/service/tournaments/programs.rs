//! An outside program in a tournament.

use gps_testing::{Server, Terminal, assert_holds};
use serde_json::json;

use super::{Game, players};
use crate::table_manager::Manager;

#[tokio::test]
async fn a_program_follows_its_seat_from_round_to_round_and_always_believes_that_it_is_west() {
    let server = Server::start();
    let (mut all, terminal) = (players(&server, 7).await, Terminal::new(&server.url()));
    terminal.gps(&["register", "robbie", "--bot"]).ok();
    let login = server.visitor().log_in("robbie", gps_testing::PASSWORD).await.ok();
    all.insert(0, server.visitor().with_login(&login));
    let mut game =
        Game::make(&server.official("dir", "organiser").await, json!({"rounds": 3})).await;
    game.cards = 52;
    let manager = Manager::start(&mut terminal.command(&[
        "table-manager",
        "--tournament",
        &game.id,
        "--seats",
        "W",
    ]));
    let west = manager.seat("West").run(true);
    game.start(&all, 2).await;
    assert_eq!(game.play_out(&all[1..]).await["event"]["results"], 6);

    let heard = tokio::task::spawn_blocking(|| west.join().unwrap()).await.unwrap().join("\n");
    assert_eq!((heard.matches("West's cards").count(), heard.matches("Timing").count()), (3, 3));
    let run = manager.finish();
    assert_holds(&run.stderr, "Board 3.");
    assert!(run.code == Some(0) && !run.stderr.contains("imaginary"), "{run:?}");
}
