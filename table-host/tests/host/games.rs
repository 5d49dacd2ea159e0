//! Leaving or stalling a game that counts.

use std::time::{SystemTime, UNIX_EPOCH};

use gps_proto::v1::table_command::Command;
use gps_proto::v1::{Game, Scoring};
use gps_table::{AnySeat, Game as _, PlayerId, set, yahtzee};

use crate::trouble::wait;
use crate::{MemoryStore, TestTable};

#[test]
fn the_directory_has_the_seats_that_each_game_has() {
    let texts = |seats: &[AnySeat]| seats.iter().map(AnySeat::to_string).collect::<Vec<_>>();
    assert_eq!(Game::Set.seats(), texts(set::Set::SEATS));
    assert_eq!(Game::Yahtzee.seats(), texts(yahtzee::Yahtzee::SEATS));
}

#[tokio::test(start_paused = true)]
async fn a_yahtzee_card_counts_as_abandoned_though_the_next_round_begins_or_nobody_moves() {
    let store = MemoryStore::default();
    let (cards, party) = (store.cards.clone(), TestTable::empty(Game::Yahtzee, store).await);
    for id in 1..=3 {
        party.enter(id, None).await.unwrap();
    }
    for (id, command) in
        [(1, Command::Ready(true)), (2, Command::Ready(true)), (1, Command::Leave(true))]
    {
        party.send(id, command).await.unwrap();
    }
    assert_eq!(*cards.lock(), [(PlayerId(1), true)]);

    wait(&party, 590, &[2, 3]).await;
    party.send(2, Command::Move("keep none".to_owned())).await.unwrap();
    wait(&party, 590, &[2, 3]).await;
    assert_eq!(cards.lock().len(), 1);
    wait(&party, 20, &[2, 3]).await;
    assert_eq!(*cards.lock(), [(PlayerId(1), true), (PlayerId(2), true)]);
}

#[tokio::test(start_paused = true)]
async fn robots_take_over_from_a_side_that_stalls_before_the_board_expires() {
    // Expiry goes by the calendar, which the test cannot move.
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
    let party =
        TestTable::with(MemoryStore { expires_at: Some(now + 600), ..MemoryStore::default() })
            .await;
    party.send(1, Command::Clock(600)).await.unwrap();
    party.send(1, Command::Duplicate(Scoring::Imp.into())).await.unwrap();
    for (id, call) in (1..=4).cycle().zip("1C P 1D P 1H P 1S P".split(' ')) {
        assert_eq!(party.truth().game.live().unwrap().deserted_sides().0, [false; 2]);
        if id % 2 == 1 {
            wait(&party, 500, &[1, 2, 3, 4]).await;
        }
        if party.send(id, Command::Move(call.to_owned())).await.is_err() {
            break;
        }
    }
    let table = party.truth();
    let board = table.game.live().unwrap();
    assert_eq!(
        (board.calls().len(), board.deserters.0),
        (6, [Some(PlayerId(1)), None, Some(PlayerId(3)), None])
    );
}
