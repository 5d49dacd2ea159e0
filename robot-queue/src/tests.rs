//! The queue with its real threads. A test holds a thread by giving it a job that blocks.

use std::sync::mpsc;
use std::time::Duration;

use gps_proto::inner::robot_question::Game;
use gps_proto::inner::{BridgeClaim, BridgeQuestion, RobotQuestion, YahtzeeQuestion};
use gps_proto::v1::Scoring;
use gps_proto::v1::table_command::Command;
use tokio::sync::oneshot;
use tonic::Code;

use crate::{Failure, LazySolver, Limits, Priority, Queue, Robots};

const ONE_THREAD: Limits = Limits { seat_threads: 1, waiting: 2, idle: Duration::from_secs(3600) };

/// Returns once a job has begun, which ends when the sender is dropped.
async fn hold(queue: &Queue, priority: Priority) -> mpsc::Sender<()> {
    let ((begin, begun), (release, released)) = (oneshot::channel(), mpsc::channel());
    let _job = queue.run(priority, move |_, _| {
        begin.send(()).unwrap();
        released.recv().unwrap_err();
    });
    begun.await.unwrap();
    release
}

/// East is on lead against 3NT.
fn lead() -> BridgeQuestion {
    BridgeQuestion {
        seat: "E".to_owned(),
        dealer: "N".to_owned(),
        vulnerable: "None".to_owned(),
        scoring: Scoring::Imp.into(),
        hand: "K972.J84.QT63.52".to_owned(),
        calls: "1NT Pass 3NT Pass Pass Pass".to_owned(),
        ..Default::default()
    }
}

fn bridge(seed: u64, question: BridgeQuestion) -> RobotQuestion {
    RobotQuestion { seed, game: Some(Game::Bridge(question)) }
}

#[tokio::test]
async fn a_question_that_is_held_up_gets_the_same_card_for_the_same_work() {
    let at_once = Queue::new(ONE_THREAD).ask(bridge(7, lead())).await.unwrap();
    assert!(at_once.work > 500_000, "{at_once:?} took too little search to show anything");

    let queue = Queue::new(ONE_THREAD);
    let held = (hold(&queue, Priority::Field).await, hold(&queue, Priority::Seat).await);
    // Another question goes first, so this one also gets a solver that has been used.
    let (other, held_up, ()) = tokio::join!(biased; queue.ask(bridge(8, lead())), queue.ask(bridge(7, lead())), async {
        assert!(matches!(queue.run(Priority::Seat, |_, _| ()).await, Err(Failure::Full(2))));
        drop(held);
    });
    assert_eq!(held_up.unwrap(), at_once);
    assert_ne!(other.unwrap().work, at_once.work);
}

#[tokio::test]
async fn a_robot_calls_answers_a_claim_and_plays_yahtzee() {
    let queue = Queue::new(ONE_THREAD);
    let ask = async |question| queue.ask(question).await.unwrap().command.unwrap();
    let hand = "AQ72.KJ4.QT6.A52".to_owned();
    let opening = BridgeQuestion { seat: "N".to_owned(), hand, calls: String::new(), ..lead() };
    let call = ask(bridge(0, opening)).await;
    assert_eq!(call.command, Some(Command::Move("1NT".to_owned())));
    assert!(call.explanation.unwrap().contains("15"));

    for (tricks, agrees) in [(0, true), (13, false)] {
        let claim = Some(BridgeClaim { by: "N".to_owned(), tricks, shown: None });
        let answer = ask(bridge(0, BridgeQuestion { claim, ..lead() })).await;
        assert_eq!(answer.command, Some(Command::Answer(agrees)));
    }

    let dice = YahtzeeQuestion { rules: "forced".to_owned(), game: "2 3 4 5 5\n".to_owned() };
    let keep = ask(RobotQuestion { seed: 0, game: Some(Game::Yahtzee(dice)) }).await;
    assert_eq!(keep.command, Some(Command::Move("keep 2 3 4 5".to_owned())));
}

#[tokio::test]
async fn a_question_that_makes_no_sense_is_refused() {
    let queue = Queue::new(ONE_THREAD);
    for question in [
        RobotQuestion::default(),
        bridge(0, BridgeQuestion { hand: "no hand".to_owned(), ..lead() }),
        bridge(0, BridgeQuestion { seat: "W".to_owned(), ..lead() }),
    ] {
        assert_eq!(queue.ask(question).await.unwrap_err().code(), Code::InvalidArgument);
    }
}

#[tokio::test]
async fn a_seat_does_not_wait_for_an_analysis_that_has_begun() {
    let queue = Queue::new(ONE_THREAD);
    let _analysis = hold(&queue, Priority::ImportedAnalysis).await;
    queue.run(Priority::Seat, |_, _| ()).await.unwrap();
}

#[tokio::test]
async fn background_work_begins_once_no_seat_waits() {
    let queue = Queue::new(Limits { idle: Duration::ZERO, ..ONE_THREAD });
    let held = hold(&queue, Priority::Seat).await;
    let seat = queue.run(Priority::Seat, |_, _| ());
    let field = queue.run(Priority::Field, |_, _| ());
    drop(held);
    field.await.unwrap();
    seat.await.unwrap();

    let _held = hold(&queue, Priority::Seat).await;
    let withdrawn = queue.run(Priority::Seat, |_, _| ());
    let field = queue.run(Priority::Field, |_, _| ());
    drop(withdrawn);
    field.await.unwrap();
}

#[tokio::test]
async fn seats_think_side_by_side_up_to_the_limit_of_threads() {
    let queue = Queue::new(Limits { seat_threads: 2, ..ONE_THREAD });
    let (first, _second) = (hold(&queue, Priority::Seat).await, hold(&queue, Priority::Seat).await);
    let third = queue.run(Priority::Seat, |_, _| ());
    assert_eq!(queue.threads_alive(), 2);
    drop(first);
    third.await.unwrap();
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn seats_give_way_to_requests_and_background_work_to_both() {
    let niceness = || rustix::process::getpriority_process(None).unwrap();
    let (queue, own) = (Queue::new(ONE_THREAD), niceness());
    assert_eq!(
        queue.run(Priority::Field, move |_, _| niceness()).await.unwrap(),
        (own + 19).min(19)
    );
    assert_eq!(queue.run(Priority::Seat, move |_, _| niceness()).await.unwrap(), (own + 5).min(19));
    assert_eq!(niceness(), own);
}

#[tokio::test]
async fn a_dropped_job_frees_its_place_and_never_runs() {
    let queue = Queue::new(ONE_THREAD);
    let held = hold(&queue, Priority::Seat).await;
    let (sender, ran) = mpsc::channel();
    let job = |name: &'static str| {
        let sender = sender.clone();
        queue.run(Priority::Seat, move |_, _| sender.send(name).unwrap())
    };
    let (dropped, first) = (job("dropped"), job("first"));
    assert!(matches!(job("too many").await, Err(Failure::Full(2))));
    drop(dropped);
    let second = job("second");
    drop(held);
    tokio::try_join!(first, second).unwrap();
    assert_eq!(Vec::from_iter(ran.try_iter()), ["first", "second"]);
}

#[tokio::test]
async fn a_job_that_has_begun_learns_that_it_was_dropped() {
    let queue = Queue::new(ONE_THREAD);
    let ((sender, seen), (resume, paused)) = (mpsc::channel(), mpsc::channel());
    let job = queue.run(Priority::Seat, move |_, is_dropped| {
        sender.send(is_dropped()).unwrap();
        paused.recv().unwrap();
        sender.send(is_dropped()).unwrap();
    });
    assert_eq!(seen.recv(), Ok(false));
    drop(job);
    resume.send(()).unwrap();
    assert_eq!(seen.recv(), Ok(true));
}

#[tokio::test]
async fn a_panic_costs_one_job_and_its_solver() {
    let queue = Queue::new(ONE_THREAD);
    for priority in [Priority::Seat, Priority::Field] {
        let panics = queue.run(priority, |solver, _| assert_ne!(solver.work(), 0));
        let next = queue.run(priority, |solver, _| LazySolver::get(solver).is_none());
        assert!(matches!(panics.await, Err(Failure::Panicked)));
        assert!(next.await.unwrap());
    }
}

#[tokio::test]
async fn an_idle_thread_ends_and_another_starts_for_the_next_job() {
    let queue = Queue::new(Limits { idle: Duration::ZERO, ..ONE_THREAD });
    for priority in [Priority::Seat, Priority::Field, Priority::Seat, Priority::Field] {
        let job =
            queue.run(priority, |solver, _| (LazySolver::get(solver).is_none(), solver.work()));
        assert_eq!(job.await.unwrap(), (true, 0));
        while queue.threads_alive() > 0 {
            tokio::task::yield_now().await;
        }
    }
}
