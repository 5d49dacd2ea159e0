//! Retries, bad text, floods, silence and readers that stop.

use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::StreamExt;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{self, Scoring, TableCommand, TableEvent};
use gps_table::PlayerId;
use gps_table_wire as wire;
use tokio::time::{sleep, timeout};
use tonic::Code;

use crate::{MemoryStore, TestTable};

fn say(text: &str) -> Command {
    Command::Say(text.to_owned())
}

/// Lets time pass, in which only these people are heard from.
pub(crate) async fn wait(party: &TestTable, seconds: u32, heard: &[i64]) {
    for _ in 0..seconds {
        party.table.tick(&party.table.silences()).await.unwrap();
        sleep(Duration::from_secs(1)).await;
        heard.iter().for_each(|&id| party.table.hear(PlayerId(id)));
    }
    party.table.tick(&party.table.silences()).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_command_that_is_sent_again_acts_once() {
    let party = TestTable::new().await;
    let open = TableCommand { command_id: "a".to_owned(), ..Command::Move("1C".to_owned()).into() };
    let first = party.send(1, open.clone()).await.unwrap();
    assert_eq!(party.send(1, open.clone()).await.unwrap(), first);
    let overcall = TableCommand { command: Some(Command::Move("1D".to_owned())), ..open };
    assert_eq!(party.send(2, overcall).await.unwrap().calls, ["1C", "1D"]);
}

#[tokio::test(start_paused = true)]
async fn text_that_could_steer_a_terminal_is_refused_from_a_player_and_from_a_host() {
    let party = TestTable::new().await;
    for text in
        ["\u{1b}[2J", "a\u{9b}31m", "a\rb", "\u{202e}olleh", &"x".repeat(501)].map(str::to_owned)
    {
        let alerted = TableCommand {
            explanation: Some(text.clone()),
            ..Command::Move("1C".to_owned()).into()
        };
        let others =
            [say(&text), Command::ConventionCard(text.clone()), Command::Invite(text.clone())];
        for command in others.map(TableCommand::from).into_iter().chain([alerted]) {
            assert_eq!(
                party.send(1, command).await.unwrap_err().code(),
                Code::InvalidArgument,
                "{text:?}"
            );
        }
        for event in [
            Event::Said(v1::Talk { from: "p1".to_owned(), text: text.clone(), to: 0 }),
            Event::Present(v1::Occupant {
                id: "1".to_owned(),
                name: text.clone(),
                ..Default::default()
            }),
            Event::ConventionCard(v1::ConventionCard { side: "NS".to_owned(), text: text.clone() }),
            Event::Notice(v1::Notice { text: text.clone() }),
        ] {
            assert!(
                wire::read_event::<gps_table::bridge::Bridge>(&TableEvent {
                    event: Some(event),
                    ..Default::default()
                })
                .is_err(),
                "{text:?}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_floods_is_slowed_and_then_removed_and_play_goes_on() {
    let party = TestTable::new().await;
    party.enter(5, None).await.unwrap();
    let mut codes = Vec::new();
    for _ in 0..1200 {
        codes.push(
            party.send(5, say("spam")).await.map_or_else(|status| status.code(), |_| Code::Ok),
        );
    }
    assert_eq!(codes.iter().filter(|&&code| code == Code::Ok).count(), 101);
    assert_eq!(codes[101], Code::ResourceExhausted);
    assert_eq!(party.send(1, Command::Move("1C".to_owned())).await.unwrap().people.len(), 4);
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_stops_holds_nobody_up_and_resumes_with_nothing_missing() {
    let party = TestTable::new().await;
    let stalled = party.watch(2, 0).await.unwrap();
    for number in 0..700 {
        party.send(1, say(&number.to_string())).await.unwrap();
        sleep(Duration::from_millis(250)).await;
    }
    let early: Vec<_> = stalled.map(Result::unwrap).collect().await;
    assert!(early.len() <= 64);

    let rest = party.watch(2, early.last().unwrap().number).await.unwrap();
    let rest: Vec<_> =
        rest.take_until(sleep(Duration::from_secs(1))).map(Result::unwrap).collect().await;
    let said = early.into_iter().chain(rest).filter_map(|event| match event.event {
        Some(Event::Said(talk)) => talk.text.parse::<u32>().ok(),
        _ => None,
    });
    assert!(said.eq(0..700));
}

#[tokio::test(start_paused = true)]
async fn a_fifth_stream_ends_the_first() {
    let party = TestTable::new().await;
    let first = party.watch(1, 0).await.unwrap();
    for _ in 0..4 {
        drop(party.watch(1, 0).await.unwrap());
    }
    assert_eq!(first.collect::<Vec<_>>().await.pop().unwrap().unwrap_err().code(), Code::Aborted);
}

#[tokio::test(start_paused = true)]
async fn a_seat_is_held_for_three_minutes_with_its_clock_stopped() {
    let party = TestTable::new().await;
    party.send(1, Command::Duplicate(Scoring::Mp.into())).await.unwrap();
    wait(&party, 179, &[2, 3, 4]).await;
    let view = party.view(2).await.unwrap();
    assert!(view.people[0].away && view.calls.is_empty());

    // Fifteen of North's 120 seconds ran before the table missed them.
    party.table.hear(PlayerId(1));
    wait(&party, 100, &[1, 2, 3, 4]).await;
    assert!(party.view(2).await.unwrap().calls.is_empty());
    wait(&party, 10, &[1, 2, 3, 4]).await;
    assert_eq!(party.view(2).await.unwrap().calls, ["Pass"]);

    wait(&party, 181, &[1, 3, 4]).await;
    assert_eq!(party.truth().room.sitter(gps_bridge::Seat::East).unwrap().name, "robot-1");
    assert_eq!(party.truth().game.live().unwrap().deserted_sides().0, [false, true]);
}

#[tokio::test(start_paused = true)]
async fn an_answer_cannot_land_on_a_claim_that_its_sender_has_not_seen() {
    let party = TestTable::new().await;
    for (id, call) in (1..).zip(["1S", "P", "P", "P"]) {
        party.send(id, Command::Move(call.to_owned())).await.unwrap();
    }
    party.send(1, Command::Claim(7)).await.unwrap();
    let yes = |view: v1::TableView| TableCommand {
        seen_event: Some(view.last_event),
        ..Command::Answer(true).into()
    };
    let early = yes(party.view(2).await.unwrap());
    party.send(1, Command::Answer(false)).await.unwrap();
    party.send(1, Command::ClaimRest(true)).await.unwrap();
    assert_eq!(party.send(2, early).await.unwrap_err().code(), Code::FailedPrecondition);

    let (east, west) = (yes(party.view(2).await.unwrap()), yes(party.view(4).await.unwrap()));
    party.send(2, east).await.unwrap();
    assert_eq!(party.send(4, west).await.unwrap().ending.unwrap().tricks, Some(13));
}

#[tokio::test(start_paused = true)]
async fn a_stream_of_views_has_one_for_each_change_and_ends_when_its_reader_leaves() {
    let party = TestTable::new().await;
    let views = party.api.watch_view(crate::from(2.into(), Default::default())).await;
    let mut views = views.unwrap().into_inner();
    assert_eq!(views.next().await.unwrap().unwrap(), party.view(2).await.unwrap());
    for (by, call) in [(1, "1S"), (2, "Pass")] {
        party.send(by, Command::Move(call.to_owned())).await.unwrap();
    }
    assert_eq!(views.next().await.unwrap().unwrap().calls, ["1S", "Pass"]);
    let last = party.send(2, Command::Leave(true)).await.unwrap();
    assert_eq!(views.map(Result::unwrap).collect::<Vec<_>>().await, [last]);
}

#[tokio::test(start_paused = true)]
async fn someone_who_hangs_up_is_missed_sooner_than_someone_who_is_only_silent() {
    let party = TestTable::new().await;
    let streams = [party.watch(1, 0).await, party.watch(2, 0).await];
    wait(&party, 1, &[3, 4]).await;
    drop(streams);
    wait(&party, 3, &[]).await;
    let _again = party.watch(2, 0).await;
    wait(&party, 5, &[]).await;
    assert_eq!(party.truth().room.those(|person| person.away), [PlayerId(1)]);
}

#[tokio::test(start_paused = true)]
async fn a_table_needs_a_tick_only_while_it_has_something_to_time() {
    let party = TestTable::new().await;
    let needs_tick =
        async || timeout(Duration::from_secs(3600), party.table.await_tick()).await.is_ok();
    assert!(needs_tick().await);
    wait(&party, 1, &[]).await;
    let mut streams = Vec::new();
    for id in 1..=4 {
        streams.push(party.watch(id, 0).await.unwrap());
    }
    assert!(!needs_tick().await);

    // The hour without a clock is not counted against North. The tick comes after 20 seconds.
    party.send(1, Command::Clock(30)).await.unwrap();
    assert!(needs_tick().await);
    wait(&party, 9, &[]).await;
    assert!(party.view(1).await.unwrap().calls.is_empty());
    party.send(1, Command::Clock(0)).await.unwrap();
    assert!(!needs_tick().await);

    streams.pop();
    assert!(needs_tick().await);
}

#[tokio::test(start_paused = true)]
async fn a_clock_runs_out_on_time_with_few_ticks() {
    let party = TestTable::new().await;
    let mut streams = Vec::new();
    for id in 1..=4 {
        streams.push(party.watch(id, 0).await.unwrap());
    }
    party.send(1, Command::Clock(120)).await.unwrap();
    wait(&party, 7, &[]).await;
    party.send(1, Command::Move("1C".to_owned())).await.unwrap();
    let (start, mut ticks) = (tokio::time::Instant::now(), 0);
    while party.view(1).await.unwrap().calls.len() == 1 {
        party.table.await_tick().await;
        party.table.tick(&party.table.silences()).await.unwrap();
        ticks += 1;
    }
    assert_eq!((start.elapsed().as_secs(), ticks), (120, 25));
}

#[tokio::test(start_paused = true)]
async fn a_move_that_was_stored_though_its_answer_was_lost_is_found_and_not_made_again() {
    let store = MemoryStore::default();
    let loses_answers = store.loses_answers.clone();
    let party = TestTable::with(store).await;
    let open = TableCommand { command_id: "a".to_owned(), ..Command::Move("1C".to_owned()).into() };
    loses_answers.store(true, Ordering::Relaxed);
    assert_eq!(party.send(1, open.clone()).await.unwrap_err().code(), Code::Unavailable);
    loses_answers.store(false, Ordering::Relaxed);
    assert_eq!(party.send(2, Command::Move("1D".to_owned())).await.unwrap().calls, ["1C", "1D"]);
    assert_eq!(party.send(1, open).await.unwrap().calls, ["1C", "1D"]);
}
