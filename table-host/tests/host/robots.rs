//! What a table asks of its robots, and what it does while they are slow.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use gps_bridge::Seat;
use gps_proto::inner::robot_question::Game as Question;
use gps_proto::inner::{BridgeClaim, BridgeQuestion, RobotAnswer, RobotQuestion};
use gps_proto::v1::table_command::Command;
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{Game, Scoring};
use gps_table_host::Robots;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::sleep;
use tonic::Status;

use crate::trouble::wait;
use crate::{MemoryStore, TestTable, from};

type Reply = oneshot::Sender<Result<RobotAnswer, Status>>;

/// Keeps each question until a test takes it.
#[derive(Default)]
pub(crate) struct ScriptedRobots(Mutex<Vec<(RobotQuestion, Reply)>>);

#[tonic::async_trait]
impl Robots for ScriptedRobots {
    async fn ask(&self, question: RobotQuestion) -> Result<RobotAnswer, Status> {
        let (reply, answer) = oneshot::channel();
        self.0.lock().push((question, reply));
        answer.await.unwrap()
    }
}

/// The questions that are new and still open, by seat, once every pace and pause has run out.
async fn asked<const N: usize>(table: &TestTable) -> [(BridgeQuestion, Reply); N] {
    sleep(Duration::from_secs(2)).await;
    let all = std::mem::take(&mut *table.robots.0.lock()).into_iter();
    let all = all.filter(|(_, reply)| !reply.is_closed());
    let mut all = Vec::from_iter(all.map(|(question, reply)| match question.game {
        Some(Question::Bridge(question)) => (question, reply),
        other => panic!("{other:?}"),
    }));
    all.sort_by(|a, b| a.0.seat.cmp(&b.0.seat));
    all.try_into().unwrap()
}

async fn answer(reply: Reply, command: Command) {
    reply.send(Ok(RobotAnswer { command: Some(command.into()), work: 0 })).unwrap();
    sleep(Duration::from_secs(2)).await;
}

fn call(text: &str) -> Command {
    Command::Move(text.to_owned())
}

/// People with ids from 1 in these seats, and robots in the others. North deals.
async fn with_people(seats: &[Seat], store: MemoryStore) -> TestTable {
    let table = TestTable::empty(Game::Bridge, store).await;
    for (id, &seat) in (1..).zip(seats) {
        table.enter(id, Some(seat)).await.unwrap();
    }
    table.send(1, Command::Robot("ALL".to_owned())).await.unwrap();
    table
}

/// A ranked board that North and South play against robots.
async fn ranked(store: MemoryStore) -> TestTable {
    let table = with_people(&[Seat::North, Seat::South], store).await;
    table.send(1, Command::Duplicate(Scoring::Imp.into())).await.unwrap();
    table
}

async fn bid_one_spade(table: &TestTable) {
    for (person, bid) in [(1, "1S"), (2, "Pass")] {
        table.send(person, call(bid)).await.unwrap();
        let [(_, reply)] = asked(table).await;
        answer(reply, call("Pass")).await;
    }
}

fn hand(table: &TestTable, seat: Seat) -> Option<String> {
    Some(table.truth().game.live()?.hands[seat]?.to_string())
}

/// Expiry goes by the calendar, which a test cannot move. Within 660 seconds of it, a side that has
/// stalled is removed.
fn nearly_expired() -> MemoryStore {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
    MemoryStore { expires_at: Some(now + 600), ..MemoryStore::default() }
}

#[tokio::test(start_paused = true)]
async fn a_card_that_is_changed_during_a_ranked_board_does_not_change_how_robots_read_it() {
    let table = with_people(&[Seat::North], MemoryStore::default()).await;
    table.send(1, Command::Duplicate(Scoring::Imp.into())).await.unwrap();
    table.send(1, Command::ConventionCard("2/1".to_owned())).await.unwrap();
    table.send(1, call("1S")).await.unwrap();
    let [(lead, _)] = asked(&table).await;
    assert_eq!(
        (&*table.truth().game.convention_cards[gps_bridge::Side::NorthSouth], &*lead.card_ns),
        ("2/1", "")
    );
}

#[tokio::test(start_paused = true)]
async fn a_question_holds_only_what_its_seat_may_see() {
    let table = ranked(MemoryStore::default()).await;
    bid_one_spade(&table).await;
    let [(lead, reply)] = asked(&table).await;
    let east = BridgeQuestion {
        seat: "E".to_owned(),
        dealer: "N".to_owned(),
        vulnerable: "None".to_owned(),
        scoring: Scoring::Imp.into(),
        hand: hand(&table, Seat::East).unwrap(),
        dummy: None,
        calls: "1S Pass Pass Pass".to_owned(),
        cards: String::new(),
        may_claim: true,
        ..Default::default()
    };
    assert_eq!(lead, east);

    let first = |seat| table.truth().legal_moves(Some(seat))[0].to_string();
    answer(reply, call(&first(Seat::East))).await;
    table.send(1, call(&first(Seat::North))).await.unwrap();
    let [(third, _reply)] = asked(&table).await;
    assert_eq!(third.cards.split(' ').count(), 2);
    let (own, dummy) = (hand(&table, Seat::West).unwrap(), hand(&table, Seat::South));
    let cards = third.cards.clone();
    assert_eq!(third, BridgeQuestion { seat: "W".to_owned(), hand: own, dummy, cards, ..east });
}

#[tokio::test(start_paused = true)]
async fn a_question_outlasts_talk_and_is_dropped_when_a_claim_overtakes_it() {
    let table = ranked(MemoryStore::default()).await;
    bid_one_spade(&table).await;
    let [(_, lead)] = asked(&table).await;
    table.send(1, Command::Say("take your time".to_owned())).await.unwrap();
    wait(&table, 5, &[1, 2]).await;
    let [] = asked(&table).await;
    assert!(!lead.is_closed());

    table.send(1, Command::Claim(7)).await.unwrap();
    let [(east, refusal), (_, west)] = asked(&table).await;
    assert!(lead.is_closed());
    let shown = hand(&table, Seat::North);
    assert_eq!(east.claim, Some(BridgeClaim { by: "N".to_owned(), tricks: 7, shown }));

    answer(refusal, Command::Answer(false)).await;
    let [(again, _reply)] = asked(&table).await;
    assert!(west.is_closed());
    assert_eq!((&*again.seat, again.claim), ("E", None));
}

#[tokio::test(start_paused = true)]
async fn a_question_that_fails_or_gets_an_illegal_answer_is_asked_again() {
    let table = ranked(MemoryStore::default()).await;
    table.send(1, call("1S")).await.unwrap();
    let [(first, reply)] = asked(&table).await;
    reply.send(Err(Status::unavailable("the robots role is not answering"))).unwrap();
    let [(second, reply)] = asked(&table).await;
    answer(reply, call("1C")).await;
    let [(third, reply)] = asked(&table).await;
    answer(reply, call("2C")).await;
    assert_eq!([second, third], [first.clone(), first]);
    assert_eq!(table.view(1).await.unwrap().calls, ["1S", "2C"]);
    let [] = asked(&table).await;
}

#[tokio::test(start_paused = true)]
async fn a_side_does_not_stall_by_having_a_slow_robot() {
    let table = with_people(&[Seat::South], nearly_expired()).await;
    table.send(1, Command::Duplicate(Scoring::Imp.into())).await.unwrap();
    wait(&table, 40 * 60, &[1]).await;
    let [(_, reply)] = asked(&table).await;
    answer(reply, call("1S")).await;
    assert_eq!(table.view(1).await.unwrap().calls, ["1S"]);
    assert_eq!(table.truth().game.live().unwrap().deserted_sides().0, [false; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_slow_side_is_not_removed_while_robots_have_taken_longer() {
    const PEOPLE: [i64; 2] = [1, 2];
    let table = with_people(&[Seat::North, Seat::South], nearly_expired()).await;
    table.send(1, Command::Clock(600)).await.unwrap();
    table.send(1, Command::Duplicate(Scoring::Imp.into())).await.unwrap();
    for (person, bid) in PEOPLE.into_iter().cycle().zip(["1C", "1D", "1H", "1S"]) {
        wait(&table, 500, &PEOPLE).await;
        table.send(person, call(bid)).await.unwrap();
        wait(&table, 700, &PEOPLE).await;
        let [(_, reply)] = asked(&table).await;
        answer(reply, call("Pass")).await;
    }
    assert_eq!(table.truth().game.live().unwrap().deserted_sides().0, [false; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_claim_does_not_run_out_of_time_while_robots_think_about_it() {
    let table = ranked(nearly_expired()).await;
    bid_one_spade(&table).await;
    let [(_, reply)] = asked(&table).await;
    answer(reply, call(&table.truth().legal_moves(Some(Seat::East))[0].to_string())).await;
    table.send(1, Command::Claim(7)).await.unwrap();
    wait(&table, 40 * 60, &[1, 2]).await;
    for (_, reply) in asked::<2>(&table).await {
        answer(reply, Command::Answer(true)).await;
    }
    assert_eq!(table.view(1).await.unwrap().ending.unwrap().tricks, Some(7));
}

#[tokio::test(start_paused = true)]
async fn a_robot_declarer_is_asked_about_a_defender_s_claim_with_that_defender_s_cards() {
    let table = with_people(&[Seat::East], MemoryStore::default()).await;
    for bid in ["1S", "", "Pass", "Pass"] {
        if bid.is_empty() {
            table.send(1, call("Pass")).await.unwrap();
            continue;
        }
        let [(_, reply)] = asked(&table).await;
        answer(reply, call(bid)).await;
    }
    table.send(1, Command::Claim(2)).await.unwrap();
    let [(declarer, reply)] = asked(&table).await;
    let claim = BridgeClaim { by: "E".to_owned(), tricks: 11, shown: hand(&table, Seat::East) };
    assert_eq!((&*declarer.seat, declarer.claim), ("N", Some(claim)));
    assert_eq!(declarer.dummy, hand(&table, Seat::South));
    answer(reply, Command::Answer(true)).await;
    assert_eq!(table.view(1).await.unwrap().ending.unwrap().tricks, Some(11));
}

#[tokio::test(start_paused = true)]
async fn a_person_is_told_how_a_robot_partner_reads_each_call_and_then_plays_its_contract() {
    let table = with_people(&[Seat::South], MemoryStore::default()).await;
    table.send(1, Command::PlayForRobot(true)).await.unwrap();
    let meanings = async |by: i64| {
        let answer = table.api.get_call_meanings(from(by.into(), Default::default())).await;
        answer.map(|answer| answer.into_inner().meanings)
    };
    let robot_makes = async |made: &str| {
        let [(_, reply)] = asked(&table).await;
        answer(reply, call(made)).await;
    };
    robot_makes("1NT").await;
    assert_eq!(meanings(1).await.unwrap(), []);
    robot_makes("Pass").await;
    let (told, legal) = (meanings(1).await.unwrap(), table.view(1).await.unwrap().legal_moves);
    assert_eq!(Vec::from_iter(told.iter().map(|one| one.call.clone())), legal);
    assert!(told.iter().any(|one| one.call == "2C" && one.meaning.contains("Stayman")), "{told:?}");
    assert_eq!(meanings(2).await.unwrap_err().code(), tonic::Code::PermissionDenied);

    table.send(1, call("Pass")).await.unwrap();
    robot_makes("Pass").await;
    robot_makes(&table.truth().legal_moves(Some(Seat::East))[0].to_string()).await;
    let ([], view) = (asked(&table).await, table.view(1).await.unwrap());
    assert!(view.dummy_plays && !view.legal_moves.is_empty() && view.hands.len() == 2);
    table.send(1, Command::Claim(7)).await.unwrap();
    let [(east, _), _] = asked(&table).await;
    let shown = hand(&table, Seat::North);
    assert_eq!(east.claim, Some(BridgeClaim { by: "N".to_owned(), tricks: 7, shown }));
}
