//! Sessions against a real table in memory, with no screen, network or waiting.

use std::time::{Duration, Instant};

use gps_bridge::{Seat, Vulnerability};
use gps_sdk::v1::table_command::Command as Sent;
use gps_sdk::v1::table_event::Event as SentEvent;
use gps_sdk::v1::{self, TableCommand, TableEvent};
use gps_table::bridge::{self, Bridge, Heading, Move, Ranked};
use gps_table::set::Set;
use gps_table::yahtzee::Yahtzee;
use gps_table::{Command, Input, Moment, Occupant, PlayerId, Table};
use gps_table_wire::{self as wire, Wire};
use gps_views::table::{GameView, Prompt};

use super::purpose::Purpose;
use super::ranked::DUMMY_WAITS;
use super::set::Pick;
use super::state::{Hosting, Session, SessionEffect};
use crate::settings::Settings;

const DEAL: &str = "N:AT62.J73.Q84.K95 K95.AT62.J73.Q84 Q84.K95.AT62.J73 J73.Q84.K95.AT62";
const NAMES: [&str; 4] = ["nora", "ed", "sue", "will"];
const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

struct Player {
    id: PlayerId,
    session: Session,
    settings: Settings,
    /// Every event that the table has made for them, and how many the session has been given.
    events: Vec<TableEvent>,
    received: usize,
    /// The session's effects, other than its commands.
    effects: Vec<SessionEffect>,
}

struct TestTable<G: Wire> {
    table: Table<G>,
    players: Vec<Player>,
    now: Instant,
}

impl<G: Wire> TestTable<G> {
    fn new(house: bool) -> Self {
        let mut table = Self { table: Table::default(), players: Vec::new(), now: Instant::now() };
        table.input(Input::Listed { house, listing: "1".to_owned() });
        table
    }

    fn session(&self, player: usize, purpose: Purpose) -> Session {
        let hosting = match player {
            _ if self.table.room.terms.house => Hosting::House,
            0 => Hosting::ThisProcess,
            _ => Hosting::AnotherPlayer,
        };
        Session::new(hosting, purpose, self.now)
    }

    fn join(&mut self, purpose: Purpose, settings: Settings) {
        let index = self.players.len();
        let (id, session) = (PlayerId(index as i64 + 1), self.session(index, purpose));
        let (events, received, effects) = Default::default();
        self.players.push(Player { id, session, settings, events, received, effects });
        let person = Occupant::new(id, NAMES[index].to_owned());
        self.input(Input::Enter(Occupant { registered: true, ..person }));
    }

    fn input(&mut self, input: Input<G>) {
        for entry in self.table.decide(input, Moment::default()).unwrap() {
            self.table.record(&entry).unwrap();
            let audience = self.players.iter_mut().filter(|p| entry.audience.contains(&p.id));
            audience.for_each(|player| player.events.push(wire::event(&entry)));
        }
        self.deliver();
    }

    /// Gives each connected session the events that it has not had.
    fn deliver(&mut self) {
        for index in 0..self.players.len() {
            let Player { session, settings, events, received, .. } = &mut self.players[index];
            if session.is_connected() {
                let new = &events[std::mem::replace(received, events.len())..];
                let effects =
                    new.iter().flat_map(|e| session.receive(e, settings, self.now).unwrap());
                for effect in effects.collect::<Vec<_>>() {
                    self.carry_out(index, effect);
                }
            }
        }
    }

    fn carry_out(&mut self, player: usize, effect: SessionEffect) {
        match effect {
            SessionEffect::Send(request) => {
                self.input(Input::Command(self.players[player].id, read_command(&request)));
            }
            other => self.players[player].effects.push(other),
        }
    }

    fn send(&mut self, player: usize, command: Sent) {
        let effect = self.players[player].session.send(command);
        self.carry_out(player, effect);
    }

    fn agree(&mut self, player: usize) {
        let effect = self.players[player].session.agree();
        self.carry_out(player, effect);
    }

    fn prompt(&self, player: usize) -> Prompt {
        self.players[player].session.view(&self.players[player].settings).prompt
    }

    fn has(&self, player: usize, test: impl Fn(&SessionEffect) -> bool) -> bool {
        self.players[player].effects.iter().any(test)
    }

    fn was_told(&self, player: usize, text: &str) -> bool {
        self.has(player, |effect| matches!(effect, SessionEffect::Say(_, said) if said == text))
    }
}

fn read_command<G: Wire>(request: &TableCommand) -> Command<G> {
    match request.command.as_ref().unwrap() {
        Sent::Sit(seat) if seat == "ANY" => Command::SitAnywhere,
        Sent::Sit(seat) => Command::Sit(Some(G::seat(seat.parse().unwrap()).unwrap())),
        Sent::Robot(which) if which == "ALL" => Command::AllRobots,
        Sent::Robot(_) => Command::Robot(None),
        Sent::Wake(_) => Command::Wake(None),
        Sent::Leave(_) => Command::Leave,
        own => Command::Game(G::read_command(own, request).unwrap().unwrap()),
    }
}

impl TestTable<Bridge> {
    /// Four players on a ranked board, which North deals.
    fn ranked(house: bool) -> Self {
        let mut table = Self::new(house);
        for seat in Seat::ALL {
            table.join(Purpose::Join, Settings { seat: Some(seat), ..Settings::default() });
        }
        table.send(NORTH, Sent::Duplicate(v1::Scoring::Imp.into()));
        let ranked = Ranked { play_id: "5".to_owned(), board_id: "7".to_owned(), expires_at: 1 };
        let (dealer, vulnerability) = (Seat::North, Vulnerability::None);
        let heading = Heading { number: 1, dealer, vulnerability, ranked: Some(ranked) };
        table.input(Input::Game(bridge::Input::Deal(DEAL.parse().unwrap(), Some(heading))));
        table
    }

    /// Each call or card is sent by the one session that says it is due.
    fn play(&mut self, moves: &str) {
        for made in moves.split(' ') {
            let is_due = |&player: &usize| {
                matches!(
                    self.prompt(player),
                    Prompt::Call { is_due: true } | Prompt::Play { is_due: true }
                )
            };
            let due: Vec<usize> = (0..4).filter(is_due).collect();
            assert_eq!(due.len(), 1, "before {made}");
            self.send(due[0], Sent::Move(made.to_owned()));
        }
    }

    fn claim_seven(&mut self) {
        self.send(NORTH, Sent::Claim(7));
        [EAST, WEST].into_iter().for_each(|defender| self.agree(defender));
    }

    /// Whether each session, having asked for the traveller, sent a report of its own accord.
    fn reports(&self) -> Vec<bool> {
        let report = |effect: &SessionEffect| match effect {
            SessionEffect::AwaitTraveller { board_id, report } if board_id == "7" => {
                Some(report.is_some())
            }
            _ => None,
        };
        self.players.iter().map(|p| p.effects.iter().find_map(report).unwrap()).collect()
    }
}

#[test]
fn a_solo_player_at_the_house_sits_south_with_robots_and_posts_their_card() {
    let mut table = TestTable::<Bridge>::new(true);
    let convention_card = Some("Acol".to_owned());
    table.join(Purpose::Solo, Settings { convention_card, ..Settings::default() });
    assert_eq!(table.players[0].session.seat(), Some(Seat::South));
    assert_eq!(table.table.room.those(Occupant::is_robot).len(), 3);
    assert_eq!(table.table.game.rules.duplicate, Some(gps_bridge::Method::CrossImps));
    assert_eq!(table.table.game.convention_cards[Seat::South.side()], "Acol");
}

#[test]
fn only_a_host_loads_the_file_that_the_settings_name() {
    let mut table = TestTable::<Bridge>::new(false);
    let settings = Settings { load: Some(("club.pbn".to_owned(), true)), ..Settings::default() };
    table.join(Purpose::Host, settings.clone());
    table.join(Purpose::Join, settings);
    let loads =
        |effect: &SessionEffect| matches!(effect, SessionEffect::LoadFile { is_replay: true, .. });
    assert!(table.table.game.rules.host_deals && table.has(0, loads) && !table.has(1, loads));
    assert!(table.was_told(0, "ed has come to the table."));
    let costs = [0, 1].map(|player| table.players[player].session.cost_of_leaving(table.now));
    assert_eq!(costs, [Some("The table would close for everyone."), None]);

    table.send(0, Sent::Leave(true));
    assert!([0, 1].iter().all(|&player| table.has(player, |e| matches!(e, SessionEffect::Leave))));
}

#[test]
fn the_clock_starts_again_with_each_move_and_not_with_other_events() {
    let mut table = TestTable::ranked(true);
    table.now += Duration::from_secs(30);
    table.send(SOUTH, Sent::Wake(String::new()));
    assert!(table.has(NORTH, |effect| matches!(effect, SessionEffect::Ring)));
    assert_eq!(table.players[NORTH].session.seconds_left(120, table.now), 90);
    table.play("1NT");
    assert_eq!(table.players[NORTH].session.seconds_left(120, table.now), 120);
}

#[test]
fn a_command_names_the_last_event_that_its_sender_had_seen() {
    let mut table = TestTable::ranked(true);
    let north = &mut table.players[NORTH];
    let SessionEffect::Send(request) = north.session.send(Sent::Undo(true)) else { panic!() };
    assert_eq!(request.seen_event, north.events.last().map(|event| event.number));
}

#[test]
fn dummy_who_asks_for_it_dismisses_each_trick_that_is_finished_from_then_on() {
    let mut table = TestTable::ranked(true);
    table.play("1NT Pass Pass Pass H2 H5 HQ H3");
    assert_eq!(table.prompt(SOUTH), Prompt::Watch);
    table.players[SOUTH].settings.prompt = true;
    table.play("C2 CK C4 C3 S2");
    assert_eq!(table.prompt(SOUTH), Prompt::NextTrick);
    table.players[SOUTH].session.dismiss_trick();
    assert_eq!(table.prompt(SOUTH), Prompt::Watch);
}

#[test]
fn a_claim_ends_the_hand_once_both_defenders_agree() {
    let mut table = TestTable::ranked(true);
    table.play("1NT Pass Pass Pass H2");
    table.send(NORTH, Sent::Claim(13));
    assert!(table.was_told(EAST, "nora claims 13 tricks in all."));
    assert_eq!([EAST, WEST].map(|player| table.prompt(player)), [Prompt::Answer; 2]);
    table.send(EAST, Sent::Answer(false));
    assert_eq!(table.prompt(NORTH), Prompt::Play { is_due: true });

    table.claim_seven();
    assert!(table.was_told(WEST, "Board 1: 1NT by N, made; NS +90."));
    assert!(table.has(WEST, |effect| matches!(effect, SessionEffect::HandScored(_))));
    assert_eq!(table.prompt(WEST), Prompt::NextHand);
    // The house reports its own results.
    assert_eq!(table.reports(), [false; 4]);
    assert!(!table.players[SOUTH].session.awaits_confirmation(table.now + DUMMY_WAITS));
}

#[test]
fn at_a_self_hosted_table_dummy_is_asked_to_report_only_if_the_traveller_is_late() {
    let mut table = TestTable::ranked(false);
    table.play("1NT Pass Pass Pass H2");
    table.claim_seven();
    assert_eq!(table.reports(), [true, true, false, true]);
    let (dummy, later) = (&mut table.players[SOUTH].session, table.now + DUMMY_WAITS);
    assert!(!dummy.awaits_confirmation(table.now) && dummy.awaits_confirmation(later));

    let scoring = v1::Scoring::Imp;
    let board =
        |id: &str| v1::Board { id: id.to_owned(), scoring: scoring.into(), ..Default::default() };
    dummy.add_traveller(board("7"), 3.0);
    assert!(!dummy.awaits_confirmation(later));
    dummy.add_traveller(board("6"), -1.0);
    assert_eq!(dummy.traveller(), Some(&board("7")));
    assert_eq!([dummy.mean(scoring), dummy.mean(v1::Scoring::Mp)], [Some((2, 1.0)), None]);
}

#[test]
fn a_result_with_a_call_that_the_host_forged_is_reported_only_on_the_user_s_word() {
    let mut table = TestTable::ranked(false);
    table.play("1NT");
    let forged = bridge::Command::Move(Move::Call("Pass".parse().unwrap()), None);
    table.input(Input::Command(table.players[EAST].id, Command::Game(forged)));
    table.play("Pass Pass H2");
    table.claim_seven();
    assert_eq!(table.reports(), [true, false, false, true]);
    let cost = table.players[EAST].session.cost_of_leaving(table.now);
    assert_eq!(cost, Some("The last result may not count without your /YES."));

    table.agree(EAST);
    assert!(table.has(EAST, |e| matches!(e, SessionEffect::Report(sent) if sent.play_id == "5")));
    assert!(!table.players[EAST].session.awaits_confirmation(table.now));
}

#[test]
fn a_session_that_was_cut_off_catches_up_and_can_still_vouch() {
    let mut table = TestTable::ranked(false);
    table.play("1NT Pass");
    assert!(table.players[EAST].session.cost_of_leaving(table.now).is_some());
    table.players[EAST].session.set_connected(false);
    // The host may have gone, and then leaving is the only way out.
    assert_eq!(table.players[EAST].session.cost_of_leaving(table.now), None);
    table.play("Pass Pass");
    assert_eq!(table.prompt(EAST), Prompt::Call { is_due: false });

    table.players[EAST].session.set_connected(true);
    table.deliver();
    table.play("H2");
    table.claim_seven();
    assert!(table.reports()[EAST]);
}

#[test]
fn a_restarted_client_gets_its_turn_back_but_cannot_vouch_for_its_earlier_moves() {
    let mut table = TestTable::ranked(false);
    table.play("1NT Pass Pass Pass");
    table.players[EAST].session = table.session(EAST, Purpose::Join);
    table.players[EAST].received = 0;
    table.deliver();
    assert_eq!(table.prompt(EAST), Prompt::Play { is_due: true });
    table.play("H2");
    table.claim_seven();
    assert!(!table.reports()[EAST] && table.players[EAST].session.awaits_confirmation(table.now));
}

#[test]
fn an_event_that_is_repeated_impossible_or_of_an_unknown_game_is_an_error() {
    let table = TestTable::ranked(true);
    let Player { events, settings, .. } = &table.players[EAST];
    let refusal = |last: &TableEvent| {
        let mut session = table.session(EAST, Purpose::Join);
        session.receive(&events[0], settings, table.now).unwrap();
        session.receive(last, settings, table.now).unwrap_err().0
    };
    assert_eq!(refusal(&events[0]), "too many events, or out of order");
    assert_eq!(refusal(events.last().unwrap()), "no hand was dealt");
    let welcome = SentEvent::Welcome(v1::Welcome { id: "2".to_owned(), game: 99 });
    let unknown = refusal(&TableEvent { event: Some(welcome), ..events[1].clone() });
    assert_eq!(unknown, "it plays a game that this version of gps does not know");
}

#[test]
fn a_table_is_not_shown_before_it_would_take_the_keys_that_it_asks_for() {
    let mut table = TestTable::<Set>::new(false);
    table.join(Purpose::Solo, Settings::default());
    let (mut session, settings) = (table.session(0, Purpose::Solo), Settings::default());
    let shown = Vec::from_iter(table.players[0].events.iter().map(|event| {
        session.receive(event, &settings, table.now).unwrap();
        session.has_arrived().then(|| session.view(&settings).prompt)
    }));
    assert!(shown.iter().flatten().all(|&prompt| prompt == Prompt::NextGame), "{shown:?}");
    assert_eq!(shown.last(), Some(&Some(Prompt::NextGame)));
}

#[test]
fn the_third_card_picked_claims_a_set_and_a_wrong_claim_locks_picking_out() {
    let mut table = TestTable::<Set>::new(false);
    table.join(Purpose::Solo, Settings::default());
    table.send(0, Sent::Ready(true));
    let layout = table.table.game.live().unwrap().layout.clone();
    let set = gps_set::sets(&layout).next().unwrap();
    let other = *layout.iter().find(|card| !set.contains(card)).unwrap();
    let pick = |table: &mut TestTable<Set>, cards: [gps_set::Card; 3]| {
        for card in cards {
            let index = layout.iter().position(|&laid| laid == card).unwrap();
            let claim = table.players[0].session.pick(Pick::Toggle(index), table.now);
            claim.into_iter().for_each(|claim| table.carry_out(0, claim));
        }
        let score = &table.table.game.live().unwrap().scores[0];
        (score.sets, score.misses)
    };
    assert_eq!(pick(&mut table, [set[0], set[1], other]), (0, 1));
    assert_eq!(pick(&mut table, set), (0, 1));

    let (session, later) = (&mut table.players[0].session, table.now + Duration::from_secs(4));
    assert_eq!((session.set_play().seconds(later), session.set_play().lockout(later)), (4, None));
    assert!(session.pick(Pick::Toggle(0), later).is_none());
    assert!(session.set_play().selection.contains(layout[0]));
}

#[test]
fn a_yahtzee_card_is_handed_over_for_review_once_it_is_full() {
    let mut table = TestTable::<Yahtzee>::new(true);
    table.join(Purpose::Solo, Settings::default());
    table.send(0, Sent::Ready(true));
    for _ in 0..13 {
        assert!(!table.has(0, |effect| matches!(effect, SessionEffect::YahtzeeCardFilled(_))));
        let view = table.players[0].session.view(&Settings::default());
        let GameView::Yahtzee(game) = view.game else { panic!("not Yahtzee") };
        let chosen = gps_yahtzee::Move::Score(game.choices.unwrap().boxes[0].0);
        table.send(0, Sent::Move(chosen.to_string()));
    }
    assert!(table.has(0, |effect| matches!(effect, SessionEffect::YahtzeeCardFilled(_))));
}
