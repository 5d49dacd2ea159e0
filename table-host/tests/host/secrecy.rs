//! Nobody is sent a card, an alert or a message that they may not see, whatever people do.
//!
//! A referee judges each event and view by rules of its own. It is told only the state of play, and
//! what each person asked for.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use futures_util::StreamExt;
use gps_bridge::Seat;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{CallExplanation, Hearers, Placement, Scoring, TableCommand, TableEvent};
use gps_table::PlayerId;
use gps_table::bridge::{Ask, Board, Ending, Kibitzers, Table};
use gps_table_host::Input;
use gps_table_wire as wire;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::TestTable;

const PEOPLE: i64 = 7;

/// What someone does: who, which kind of thing, and a number that settles the details.
type Deed = (PlayerId, u8, usize);

#[derive(Default)]
struct Referee {
    /// The hands that each person has rightly been shown, since the deal.
    shown: HashMap<PlayerId, BTreeSet<Seat>>,
    /// Those who were shown a hand for a claim, or in practice.
    excused: BTreeSet<PlayerId>,
    /// Who may hear each message.
    hearers: HashMap<String, BTreeSet<PlayerId>>,
    /// The seat from which each alert is kept, and who has rightly been told it.
    alerts: HashMap<String, (Option<Seat>, BTreeSet<PlayerId>)>,
    /// Those who have asked about each call, or been asked.
    questions: BTreeSet<(i32, PlayerId)>,
    /// Each person's events of their present stay.
    received: HashMap<PlayerId, Vec<TableEvent>>,
    /// How often each kind of secret was judged, to show that the games get that far.
    judged: HashMap<&'static str, usize>,
}

fn seat(table: &Table, id: PlayerId) -> Option<Seat> {
    table.room.person(id)?.seat
}

/// Whether someone sits opposite a robot declarer, at a table where they then play the hand.
fn may_play_for_robot(table: &Table, id: PlayerId) -> bool {
    let dummy =
        table.game.live().and_then(Board::dummy).filter(|&own| seat(table, id) == Some(own));
    let declarer = dummy.and_then(|dummy| table.room.sitter(dummy.after(2)));
    table.game.rules.play_for_robot && !id.is_robot() && declarer.is_some_and(|p| p.is_robot())
}

/// Whether someone chooses calls or cards in the hand that is being played.
fn chooses(table: &Table, id: PlayerId) -> bool {
    let (own, board) = (seat(table, id), table.game.live());
    match board.filter(|board| board.dummy_plays).and_then(Board::dummy) {
        Some(dummy) => own.is_some() && own != Some(dummy.after(2)),
        None => own.is_some() && own != board.and_then(Board::dummy),
    }
}

/// Whether a player of a ranked hand has a person for a partner, and nobody to overhear them.
fn is_unwatched(table: &Table, id: PlayerId) -> bool {
    let Some(own) = seat(table, id).filter(|_| table.game.is_ranked_live()) else { return false };
    let person = |turns| table.room.sitter(own.after(turns)).filter(|p| !p.is_robot());
    person(2).is_some() && [1, 3].into_iter().filter_map(person).all(|p| p.away)
}

impl Referee {
    fn knows_hidden_cards(&self, table: &Table, id: PlayerId) -> bool {
        let Some(board) = table.game.live() else { return false };
        let is_declarer = seat(table, id).is_some_and(|own| Some(own.after(2)) == board.dummy());
        let is_open = |hand| {
            Some(hand) == seat(table, id)
                || Some(hand) == board.dummy() && (board.dummy_faced || is_declarer)
                || board.dummy_plays
                    && Some(hand.after(2)) == seat(table, id)
                    && !board.is_defender(hand)
        };
        self.shown.get(&id).is_some_and(|hands| !hands.iter().copied().all(is_open))
    }

    /// Notes who may get a message or an alert, before it is sent.
    fn expect(&mut self, table: &Table, by: PlayerId, request: &TableCommand) {
        let (own, rules, is_live) =
            (seat(table, by), table.game.rules, table.game.live().is_some());
        let is_spectator =
            |id| !chooses(table, id) && !rules.practice && self.knows_hidden_cards(table, id);
        let is_guarded = rules.formal || is_unwatched(table, by);
        match (&request.command, &request.explanation) {
            (Some(Command::Say(text)), _) => {
                let is_at = |id, turns: &[usize]| {
                    turns
                        .iter()
                        .any(|&turn| own.is_some() && seat(table, id) == own.map(|s| s.after(turn)))
                };
                let hears = |&id: &PlayerId| match request.to() {
                    _ if id == by => true,
                    _ if is_spectator(by) => is_spectator(id),
                    Hearers::Left => is_at(id, &[1]),
                    Hearers::Right => is_at(id, &[3]),
                    Hearers::Table if !(is_guarded && is_live && own.is_some()) => true,
                    _ => is_at(id, &[1, 3]),
                };
                let hearers =
                    table.room.people.iter().map(|person| person.id).filter(hears).collect();
                self.hearers.insert(text.clone(), hearers);
            }
            (Some(Command::Alert(text)), _) => {
                self.alerts.insert(
                    text.clone(),
                    (own.map(|seat| seat.after(2)).filter(|_| is_guarded), BTreeSet::new()),
                );
            }
            (&Some(Command::Ask(call)), _) => {
                let bidder =
                    table.game.live().map(|board| board.heading.dealer.after(call as usize));
                let bidder = bidder.and_then(|seat| table.room.sitter(seat)).map(|p| p.id);
                self.questions.extend(bidder.into_iter().chain([by]).map(|id| (call, id)));
            }
            (Some(Command::Explain(CallExplanation { text, .. })), _) if by.is_robot() => {
                self.alerts.insert(text.clone(), (None, BTreeSet::new()));
            }
            (Some(Command::Explain(CallExplanation { text, .. })), _) | (_, Some(text)) => drop(
                self.alerts.insert(text.clone(), (own.map(|seat| seat.after(2)), BTreeSet::new())),
            ),
            _ => {}
        }
    }

    /// `table` is the reader's own state of play just before the event. `asked` is what they have just
    /// asked to see, and `is_scored` says that the end of the hand follows at once.
    fn judge(
        &mut self,
        table: &Table,
        id: PlayerId,
        event: &TableEvent,
        asked: &str,
        is_scored: bool,
    ) {
        let (own, rules) = (seat(table, id), table.game.rules);
        let kind = match event.event.as_ref().unwrap() {
            Event::Said(talk) => {
                assert!(self.hearers[&talk.text].contains(&id), "p{id} heard {talk:?}");
                if talk.to() == Hearers::Spectators { "spectators' talk" } else { "talk" }
            }
            Event::Alerted(alert) => {
                let (kept_from, told) = self.alerts.get_mut(&alert.explanation).unwrap();
                assert!(
                    kept_from.is_none() || own.is_some() && own != *kept_from || told.contains(&id),
                    "p{id} got {alert:?}"
                );
                told.insert(id);
                "alert"
            }
            Event::Questioned(question) => {
                assert!(self.questions.contains(&(question.call, id)), "p{id} got {question:?}");
                "question"
            }
            Event::Shown(shown) => {
                let (hand, board): (Seat, _) =
                    (shown.seat.parse().unwrap(), table.game.board.as_ref().unwrap());
                let (is_ranked, dummy) = (board.heading.ranked.is_some(), board.dummy());
                let claim = board.request.as_ref().filter(|open| matches!(open.ask, Ask::Claim(_)));
                let claimer = claim.and_then(|claim| seat(table, claim.by));
                let opponent = claimer.filter(|by| own.is_some_and(|own| own.side() != by.side()));
                let is_defender = own.is_some_and(|own| board.is_defender(own));
                let may_look = own.is_some() || rules.kibitzers == Kibitzers::SeeAll;
                let may_spectate = !is_ranked && !rules.formal && !chooses(table, id) && may_look;
                let reasons = [
                    (
                        "seen before",
                        event.recap
                            && self.shown.get(&id).is_some_and(|hands| hands.contains(&hand)),
                    ),
                    ("hand ended", is_scored || board.ending.is_some() && !is_ranked),
                    ("own hand", board.ending.is_none() && own == Some(hand)),
                    (
                        "dummy",
                        dummy == Some(hand) && (!board.cards().is_empty() || board.dummy_faced),
                    ),
                    (
                        "declarer's dummy",
                        dummy == Some(hand) && own == Some(hand.after(2)) && !rules.formal,
                    ),
                    ("practice", rules.practice && dummy.is_some()),
                    ("claim", opponent.is_some() && is_defender),
                    (
                        "defender's claim",
                        opponent.is_some_and(|by| [Some(by), dummy].contains(&Some(hand))),
                    ),
                    (
                        "robot's hand",
                        may_play_for_robot(table, id)
                            && own == Some(hand.after(2))
                            && (board.dummy_faced || !rules.formal),
                    ),
                    ("spectating", may_spectate && asked.contains(&shown.seat)),
                ];
                let reason = reasons
                    .into_iter()
                    .find(|(_, holds)| *holds)
                    .unwrap_or_else(|| panic!("p{id} was shown {hand}"))
                    .0;
                self.shown.entry(id).or_default().insert(hand);
                self.excused.extend(reason.ends_with("claim").then_some(id));
                reason
            }
            Event::Dealt(heading) if event.recap && heading.board_id.is_some() => "ranked recap",
            _ => return,
        };
        *self.judged.entry(kind).or_default() += 1;
    }
}

async fn choose(
    party: &TestTable,
    table: &Table,
    (by, kind, detail): Deed,
    text: String,
) -> (PlayerId, TableCommand) {
    let (host, any_seat) = (table.room.terms.host, ["N", "E", "S", "W", ""][detail % 5].to_owned());
    let sitter = |seat| table.room.sitter(seat).map_or(by, |person| person.id);
    let board = table.game.live();
    let (by, command) = match kind {
        0..45 => {
            let asked = board.and_then(|board| board.request.as_ref()?.waiting.first().copied());
            let mover = board.map_or(by, |board| sitter(board.player_of(board.turn())));
            let legal = party.view(mover).await.map(|view| view.legal_moves).unwrap_or_default();
            match (asked, table.game.reviewing.iter().find(|&&id| seat(table, id).is_some())) {
                (Some(seat), _) => (sitter(seat), Command::Answer(detail % 4 != 0)),
                (_, Some(&id)) if board.is_none() => (id, Command::Ready(true)),
                _ if legal.is_empty() => (by, Command::Sit(any_seat)),
                _ => {
                    let is_call = legal[0] == "Pass";
                    let choice =
                        if is_call && detail % 3 > 0 { 0 } else { detail % legal.len().min(5) };
                    let explanation =
                        (is_call && detail % 2 == 0 && !mover.is_robot()).then_some(text);
                    return (
                        mover,
                        TableCommand { explanation, ..Command::Move(legal[choice].clone()).into() },
                    );
                }
            }
        }
        45..57 => {
            let to =
                [Hearers::Table, Hearers::Table, Hearers::Opponents, Hearers::Left, Hearers::Right]
                    [detail % 5];
            return (by, TableCommand { to: to.into(), ..Command::Say(text).into() });
        }
        57..60 => (by, Command::Alert(text)),
        60..63 => (by, Command::Spectate(["N", "EW", "S", "NESW"][detail % 4].to_owned())),
        63..66 => (sitter(Seat::ALL[detail % 4]), Command::ClaimRest(true)),
        66..68 => (by, Command::Undo(true)),
        68..72 => (by, Command::Sit(any_seat)),
        72..74 => (by, Command::Leave(true)),
        74 => (host, Command::Assign(Placement { player: format!("p{by}"), seat: any_seat })),
        75 => (host, Command::Formal(detail % 2 == 0)),
        76 => (host, Command::Practice(detail % 4 == 0)),
        77 => (host, Command::Duplicate(Scoring::Imp.into())),
        78 => (host, Command::EndDuplicate(true)),
        79 => (host, Command::Skip(1)),
        80..83 => (by, Command::Ask(detail as i32 % 4)),
        83..86 => (by, Command::Explain(CallExplanation { call: detail as i32 % 4, text })),
        86..88 => (host, Command::PlayForRobot(detail % 5 > 0)),
        88 => (host, Command::Kibitzers([1, 2, 3, 3][detail % 4])),
        89..91 => (host, Command::Robot("ALL".to_owned())),
        _ => {
            party.table.input(Input::Away(by, true)).await.unwrap();
            let absent = seat(table, by).unwrap_or(Seat::North);
            (sitter(absent.after(2)), Command::Robot(absent.to_string()))
        }
    };
    (by, command.into())
}

/// All that a new stream gives without waiting.
async fn reconnect(party: &TestTable, id: PlayerId, after: i32) -> Vec<TableEvent> {
    let Ok(stream) = party.watch(id, after).await else { return Vec::new() };
    stream
        .take_until(tokio::time::sleep(Duration::from_millis(1)))
        .map(Result::unwrap)
        .collect()
        .await
}

async fn play(deeds: Vec<Deed>) -> HashMap<&'static str, usize> {
    let (party, mut referee) = (TestTable::new().await, Referee::default());
    let mut sights = HashMap::<PlayerId, Table>::new();
    let mut asked = (PlayerId::NOBODY, String::new());
    for (step, deed) in deeds.into_iter().enumerate() {
        let table = party.truth();
        let mut news = Vec::new();
        // Robots stand in for those who leave a ranked board, and are judged as people are.
        for id in (1..=PEOPLE).map(PlayerId).chain((1..=8).rev().map(PlayerId::robot)) {
            let last = referee
                .received
                .get(&id)
                .and_then(|events| events.last())
                .map_or(0, |event| event.number);
            news.extend(reconnect(&party, id, last).await.into_iter().map(|event| (id, event)));
        }
        news.sort_by_key(|(_, event)| event.number);
        for (place, (id, message)) in news.iter().enumerate() {
            let event = wire::read_event(message).unwrap().unwrap();
            match message.event {
                Some(Event::Dealt(_)) if !message.recap => {
                    (referee.shown, referee.excused, referee.questions) = Default::default()
                }
                Some(Event::Welcome(_)) => drop(referee.received.remove(id)),
                _ => {}
            }
            let mut later = news[place..].iter().filter_map(|(_, event)| event.event.as_ref());
            let next = later.find(|event| !matches!(event, Event::Shown(_) | Event::Sheet(_)));
            let is_scored = !message.recap
                && matches!(next, Some(Event::Ended(ending)) if ending.contract.is_some());
            let sight = sights.entry(*id).or_default();
            referee.judge(
                sight,
                *id,
                message,
                if asked.0 == *id { &asked.1 } else { "" },
                is_scored,
            );
            sight.learn(message.number as u32, &event).unwrap();
            referee.received.entry(*id).or_default().push(message.clone());

            let is_over = table
                .game
                .board
                .as_ref()
                .is_some_and(|board| board.heading.ranked.is_some() && board.ending.is_some());
            assert!(
                !(is_over && message.recap && matches!(message.event, Some(Event::Dealt(_)))),
                "p{id} came late"
            );
        }
        if table.closed {
            break;
        }
        for person in &table.room.people {
            assert_eq!(party.view(person.id).await.unwrap(), wire::view(&sights[&person.id]));
            let is_fair = table.game.rules.practice
                || referee.excused.contains(&person.id)
                || !referee.knows_hidden_cards(&table, person.id);
            assert!(
                !chooses(&table, person.id) || is_fair,
                "p{} plays, and has seen other cards",
                person.id
            );
        }
        if let Some(events) = referee
            .received
            .get(&deed.0)
            .filter(|_| table.room.person(deed.0).is_some() && step % 8 == 0)
        {
            assert_eq!(reconnect(&party, deed.0, 0).await, *events);
        }

        asked = (PlayerId::NOBODY, String::new());
        if table.room.person(deed.0).is_none() {
            assert!(party.view(deed.0).await.is_err());
            let empty = Seat::ALL.into_iter().find(|&seat| table.room.sitter(seat).is_none());
            if party.enter(deed.0, empty).await.is_err() {
                let watches = party.enter(deed.0, None).await;
                assert!(watches.is_ok() || table.game.rules.kibitzers == Kibitzers::None);
            }
            continue;
        }
        let (by, command) = choose(&party, &table, deed, format!("secret {step}")).await;
        referee.expect(&table, by, &command);
        if let Some(Command::Spectate(seats)) = &command.command {
            asked = (by, seats.clone());
        }
        let _ = party.send(by, command).await;
        let ending = party.truth().game.board.and_then(|board| board.ending);
        let was_scored = matches!(ending, Some(Ending::Scored(_)));
        *referee.judged.entry("scored").or_default() +=
            usize::from(was_scored && table.game.live().is_some());
    }
    referee.judged
}

#[test]
fn nobody_is_sent_what_they_may_not_see_though_they_reconnect_and_change_seats() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .start_paused(true)
        .build()
        .unwrap();
    let config = Config {
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::with_cases(45)
    };
    let judged = std::cell::RefCell::new(HashMap::<_, usize>::new());
    let games =
        prop::collection::vec(((1..=PEOPLE).prop_map(PlayerId), 0..93_u8, 0..60_usize), 150..300);
    let outcome = TestRunner::new(config).run(&games, |deeds| {
        for (kind, count) in runtime.block_on(play(deeds)) {
            *judged.borrow_mut().entry(kind).or_default() += count;
        }
        Ok(())
    });
    outcome.unwrap();
    let judged = judged.into_inner();
    assert!(judged.len() == 16 && judged.values().all(|&count| count >= 5), "{judged:#?}");
}
