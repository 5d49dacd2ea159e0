use gps_bridge::{BySide, Call, Method, Seat, Vulnerability};
use gps_table::bridge::{self, Bridge, Command, Heading, Move, Order, Ranked, Scoring};
use gps_table::{Command as TableCommand, Input};

use super::table::{NAMES, TestTable};
use crate::table::{
    Awaited, BridgeView, HandResult, Prompt, Proposal, Ranking, Score, Sitter, Stage, Stake,
    TableView, Waiting, tricks_for_review,
};

const DEAL: &str = "N:AT62.J73.Q84.K95 K95.AT62.J73.Q84 Q84.K95.AT62.J73 J73.Q84.K95.AT62";

impl TestTable<Bridge> {
    /// Nora is North and the host, Ed East, Sue South and Will West. Kim observes.
    fn seated(house: bool) -> Self {
        let mut table = Self::new(house, "1");
        NAMES.into_iter().zip(Seat::ALL).for_each(|(name, seat)| table.enter(name, Some(seat)));
        table.enter("kim", None);
        table
    }

    fn dealt() -> Self {
        let mut table = Self::seated(true);
        table.deal(None);
        table
    }

    fn ranked(house: bool) -> Self {
        let mut table = Self::seated(house);
        table.order(Order::Duplicate(Some(Method::CrossImps)));
        let ranked = Ranked { play_id: "1".to_owned(), board_id: "1".to_owned(), expires_at: 0 };
        let (dealer, vulnerability) = (Seat::North, Vulnerability::None);
        table.deal(Some(Heading { number: 1, dealer, vulnerability, ranked: Some(ranked) }));
        table
    }

    fn deal(&mut self, heading: Option<Heading>) {
        self.input(Input::Game(bridge::Input::Deal(DEAL.parse().unwrap(), heading)));
    }

    fn order(&mut self, order: Order) {
        self.act("nora", Command::Host(order));
    }

    /// Each call or card is made by whoever is due.
    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let board = self.whole.game.live().unwrap();
            let made = match board.play {
                Some(_) => card(text),
                None => Move::Call(text.parse().unwrap()),
            };
            self.act(NAMES[board.player_of(board.turn()) as usize], Command::Move(made, None));
        }
    }

    fn view(&self, name: &str) -> TableView {
        TableView::of_bridge(self.known_to(name), None)
    }

    fn bridge(&self, name: &str) -> BridgeView {
        self.view(name).bridge().unwrap().clone()
    }

    fn prompts(&self) -> [Prompt; 5] {
        NAMES.map(|name| self.view(name).prompt)
    }

    fn stage(&self, name: &str) -> Stage {
        self.bridge(name).board.unwrap().stage
    }
}

fn card(text: &str) -> Move {
    Move::Card(text.parse().unwrap())
}

/// The trick that is shown and the one before it, each as its cards.
fn tricks(view: &TableView) -> (String, Option<String>) {
    let board = view.bridge().unwrap().board.clone().unwrap();
    let Stage::Play { trick, previous_trick, .. } = board.stage else { panic!("not in play") };
    let text = |trick: crate::table::Trick| {
        trick.iter().map(|(_, card)| card.to_string()).collect::<Vec<_>>().join(" ")
    };
    (text(trick), previous_trick.map(text))
}

#[test]
fn an_observer_is_offered_the_empty_seats_that_are_not_kept_for_another() {
    let mut table = TestTable::<Bridge>::new(true, "1");
    table.enter("nora", Some(Seat::North));
    table.command("nora", TableCommand::Reserve(None, Some("SUE".to_owned())));
    table.enter("sue", None);
    table.enter("kim", None);
    assert_eq!(table.bridge("sue").actions.free_seats, [Seat::East, Seat::South, Seat::West]);
    assert_eq!(table.bridge("kim").actions.free_seats, [Seat::East, Seat::West]);
    let host = table.bridge("nora");
    assert_eq!(host.actions.free_seats, []);
    assert_eq!(host.seats[Seat::South].sitter, Sitter::ReservedFor("SUE".to_owned()));
    assert_eq!(host.waiting, Waiting::Players(3));
    assert_eq!(host.observers, ["sue", "kim"]);
}

#[test]
fn the_host_is_offered_robots_unless_a_self_hosted_table_plays_ranked_boards() {
    for house in [true, false] {
        let mut table = TestTable::<Bridge>::new(house, "1");
        table.enter("nora", Some(Seat::North));
        table.enter("ed", Some(Seat::East));
        let offers = |table: &TestTable<Bridge>, name| {
            let actions = table.bridge(name).actions;
            (actions.may_add_robots, actions.may_practise)
        };
        assert_eq!([offers(&table, "nora"), offers(&table, "ed")], [(true, true), (false, false)]);
        table.order(Order::Duplicate(Some(Method::CrossImps)));
        assert_eq!(offers(&table, "nora"), (house, false));
    }
}

#[test]
fn only_the_player_on_turn_has_calls_and_each_sees_one_hand() {
    let mut table = TestTable::dealt();
    table.play("1S");
    let [due, not_due] = [true, false].map(|is_due| Prompt::Call { is_due });
    assert_eq!(table.prompts(), [not_due, due, not_due, not_due, Prompt::Watch]);
    assert_eq!(table.bridge("ed").actions.default_move, Some(Move::Call(Call::Pass)));
    assert_eq!(table.bridge("sue").actions.moves, []);

    let offered = |name, call: &str| match table.stage(name) {
        Stage::Auction { bidding_box } => Some(bidding_box?.contains(&call.parse().unwrap())),
        other => panic!("{other:?}"),
    };
    assert_eq!(["X", "1NT", "1H"].map(|call| offered("ed", call)), [true, true, false].map(Some));
    assert_eq!(["X", "1NT"].map(|call| offered("sue", call)), [false, true].map(Some));
    assert_eq!(offered("kim", "1NT"), None);

    let seen = |name| table.bridge(name).seats.0.map(|seat| seat.cards.is_some());
    assert_eq!([seen("ed"), seen("kim")], [[false, true, false, false], [false; 4]]);
}

#[test]
fn an_alert_shows_to_the_opponents_and_not_to_partner() {
    let mut table = TestTable::dealt();
    let call = Move::Call("1C".parse().unwrap());
    table.act("nora", Command::Move(call, Some("may be short".to_owned())));
    let [opponent, partner] = ["ed", "sue"].map(|name| table.bridge(name).board.unwrap().auction);
    assert!(opponent.calls[0].is_alerted && !partner.calls[0].is_alerted);
    assert_eq!(opponent.explanations[0].text, "may be short");
    assert_eq!(partner.explanations, []);
}

#[test]
fn declarer_plays_from_dummy_and_a_default_card_must_follow_suit() {
    let mut table = TestTable::dealt();
    table.play("1NT P P P");
    assert_eq!(table.bridge("ed").actions.default_move, None);
    assert!(matches!(table.bridge("ed").waiting, Waiting::Move { is_lead: true, .. }));
    table.play("H2");
    let [due, not_due] = [true, false].map(|is_due| Prompt::Play { is_due });
    assert_eq!(table.prompts(), [due, not_due, Prompt::Watch, not_due, Prompt::Watch]);

    let declarer = table.bridge("nora");
    assert_eq!(declarer.actions.moves, ["H5", "H9", "HK"].map(card));
    assert_eq!(declarer.actions.default_move, Some(card("H5")));
    assert_eq!(declarer.seats.0.map(|seat| seat.is_playable), [false, false, true, false]);
    let player = Awaited { seat: Seat::North, name: Some("nora".to_owned()) };
    assert_eq!(
        declarer.waiting,
        Waiting::Move { from: Seat::South, is_from_dummy: true, player, is_lead: false }
    );
    let actions = NAMES.map(|name| table.bridge(name).actions);
    assert_eq!(actions.each_ref().map(|a| a.may_claim), [true, true, false, true, false]);
    assert_eq!(actions.each_ref().map(|a| a.may_spectate), [false, false, true, false, true]);
}

#[test]
fn a_finished_trick_stays_until_the_next_lead_or_until_dummy_has_seen_it() {
    let (first, mut table) = ("H2 H5 HQ H3".to_owned(), TestTable::dealt());
    table.play("1NT P P P H2 H5 HQ H3");
    assert_eq!(tricks(&table.view("ed")), (first.clone(), None));
    table.play("C2");
    let next = ("C2".to_owned(), Some(first.clone()));
    assert_eq!(tricks(&table.view("sue")), next);

    let holding = |name, seen| TableView::of_bridge(table.known_to(name), Some(seen));
    assert_eq!(holding("sue", 0).prompt, Prompt::NextTrick);
    assert_eq!(tricks(&holding("sue", 0)), (first, None));
    assert_eq!(tricks(&holding("sue", 1)), next);
    assert_eq!(tricks(&holding("ed", 0)), next);
}

#[test]
fn a_claim_asks_both_defenders_and_its_result_is_each_side_s_own() {
    let mut table = TestTable::dealt();
    table.play("1NT P P P H2 H5 HQ H3");
    let before = table.bridge("ed").progress;
    table.act("nora", Command::Claim(Some(7)));
    assert_ne!(table.bridge("ed").progress, before);
    let stopped = Prompt::Play { is_due: false };
    let watch = Prompt::Watch;
    assert_eq!(table.prompts(), [stopped, Prompt::Answer, watch, Prompt::Answer, watch]);

    table.act("ed", Command::Answer(true));
    let Waiting::Answer(request) = table.bridge("kim").waiting else { panic!("no request") };
    assert_eq!(request.proposal, Proposal::Claim("7".parse().unwrap()));
    assert_eq!(request.awaited, [Awaited { seat: Seat::West, name: Some("will".to_owned()) }]);
    let reviewed = |table: &TestTable<Bridge>| {
        tricks_for_review(table.known_to("ed").game.board.as_ref().unwrap()).len()
    };
    assert_eq!(reviewed(&table), 0);

    table.act("will", Command::Answer(true));
    assert_eq!(reviewed(&table), 1);
    let scores = ["nora", "ed", "kim"].map(|name| match table.stage(name) {
        Stage::Ended(HandResult::Played { score, .. }) => score,
        other => panic!("{other:?}"),
    });
    assert_eq!(scores, [40, -40, 40]);
    assert!(matches!(table.bridge("ed").score, Score::Rubber { below: BySide([40, 0]), .. }));
}

#[test]
fn an_undo_names_the_moves_that_would_go() {
    let mut table = TestTable::dealt();
    table.play("1S 2H");
    table.act("nora", Command::Undo);
    let Waiting::Answer(request) = table.bridge("ed").waiting else { panic!("no request") };
    let calls = ["1S", "2H"].map(|call| Move::Call(call.parse().unwrap()));
    assert_eq!(request.proposal, Proposal::TakeBack(calls.into()));
}

#[test]
fn the_next_hand_waits_for_each_player_who_is_not_ready_or_is_away() {
    let mut table = TestTable::seated(true);
    table.order(Order::Score(Scoring::Mp));
    assert_eq!(table.bridge("kim").waiting, Waiting::Board);
    table.deal(None);
    table.play("P P P P");
    assert_eq!(table.stage("kim"), Stage::Ended(HandResult::PassedOut));
    assert_eq!(table.bridge("kim").score, Score::MeanPercent(BySide([50.0; 2])));
    ["nora", "ed", "sue"].into_iter().for_each(|name| table.act(name, Command::Ready));
    table.go_away("ed");
    assert_eq!(table.bridge("kim").waiting, Waiting::Ready(vec!["ed".into(), "will".into()]));
    let watch = Prompt::Watch;
    assert_eq!(table.prompts(), [watch, watch, watch, Prompt::NextHand, watch]);
}

#[test]
fn a_hand_that_was_thrown_in_leaves_the_table() {
    let mut table = TestTable::dealt();
    table.order(Order::Skip(1));
    let view = table.bridge("nora");
    assert_eq!((view.board, view.seats[Seat::North].cards), (None, None));
}

#[test]
fn a_ranked_board_is_at_stake_for_its_players_even_once_ranked_play_is_ended() {
    assert_eq!(TestTable::dealt().view("ed").stake, None);
    assert_eq!(TestTable::ranked(false).view("ed").stake, Some(Stake::UnfinishedBoard));
    let mut table = TestTable::ranked(true);
    assert_eq!(table.bridge("ed").ranking, Ranking::Ranked(Method::CrossImps));
    assert_eq!(table.bridge("ed").clock, Some(120));
    assert!(!table.bridge("kim").actions.may_spectate);
    table.order(Order::Duplicate(None));
    let view = table.bridge("ed");
    assert_eq!((view.ranking, view.score), (Ranking::LastBoard, Score::Suspended));
    assert_eq!(["ed", "kim"].map(|name| table.view(name).stake), [Some(Stake::AverageMinus), None]);
}

#[test]
fn an_unranked_table_says_what_keeps_it_so() {
    let mut table = TestTable::<Bridge>::new(false, "");
    table.enter("nora", None);
    let list = |listing: &str| Input::Listed { house: false, listing: listing.to_owned() };
    assert_eq!(table.bridge("nora").ranking, Ranking::Unlisted);
    table.input(list("1"));
    assert_eq!(table.bridge("nora").ranking, Ranking::NotChosen);
    table.order(Order::Duplicate(Some(Method::Matchpoints)));
    table.input(list(""));
    assert_eq!(table.bridge("nora").ranking, Ranking::AwaitingListing);
    table.order(Order::Duplicate(None));
    table.command("nora", TableCommand::AllRobots);
    assert_eq!(table.bridge("nora").ranking, Ranking::SelfHostedRobots);
}

#[test]
fn a_call_says_who_may_ask_about_it_and_who_has_been_asked() {
    let mut table = TestTable::dealt();
    table.play("1C");
    let call =
        |table: &TestTable<Bridge>, name| table.bridge(name).board.unwrap().auction.calls.remove(0);
    assert_eq!(NAMES.map(|name| call(&table, name).may_ask), [false, true, false, true, false]);
    assert_eq!(
        NAMES.map(|name| call(&table, name).may_explain),
        [true, false, false, false, false]
    );
    table.act("ed", Command::Ask(0));
    assert!(call(&table, "nora").is_asked && call(&table, "ed").awaits_answer);
    assert_eq!(table.last_line("nora"), "ed asks what your 1♣ means.");
    table.act("nora", Command::Explain(0, "short".to_owned()));
    assert!(!call(&table, "nora").is_asked && !call(&table, "ed").awaits_answer);
    assert_eq!(NAMES.map(|name| call(&table, name).explanations.len()), [1, 1, 0, 1, 0]);
}

#[test]
fn a_defender_s_claim_is_told_in_the_defenders_tricks_and_either_may_withdraw_it() {
    let mut table = TestTable::dealt();
    table.play("1NT P P P H2 H5 HQ H3");
    let actions = table.bridge("ed").actions;
    assert_eq!((actions.may_claim, actions.tricks_left, actions.may_undo), (true, 12, true));
    table.act("ed", Command::Claim(Some(3)));
    assert_eq!(table.last_line("kim"), "ed claims 3 more tricks, leaving declarer 9.");
    let actions = NAMES.map(|name| table.bridge(name).actions);
    assert_eq!(actions.each_ref().map(|a| a.may_withdraw), [false, true, false, true, false]);
    assert!(actions.iter().all(|actions| !actions.may_claim && !actions.may_undo));

    table.act("will", Command::Answer(false));
    table.act("nora", Command::Claim(Some(0)));
    assert_eq!(table.last_line("kim"), "nora concedes the rest, for 0 tricks in all.");
}

#[test]
fn a_robot_is_offered_for_a_player_who_is_away_and_its_partner_plays_the_hand() {
    let mut table = TestTable::dealt();
    table.order(Order::PlayForRobot(true));
    table.play("1NT P P P H2");
    table.go_away("nora");
    assert_eq!(table.last_line("sue"), "nora is away; the seat is held for three minutes.");
    let offered = NAMES.map(|name| table.bridge(name).seats[Seat::North].may_seat_robot);
    assert_eq!(offered, [false, true, true, true, false]);

    table.command("ed", TableCommand::Robot(Some(Seat::North)));
    let (view, north) = (table.bridge("sue"), table.bridge("kim").seats[Seat::North].clone());
    assert!(matches!(north.sitter, Sitter::Player { is_robot: true, .. }) && north.may_take);
    assert_eq!(north.held_for.as_deref(), Some("nora"));
    assert!(view.plays_for_robot && view.actions.may_claim && !view.actions.may_spectate);
    assert_eq!(table.view("sue").prompt, Prompt::Play { is_due: true });
    assert_eq!(table.last_line("sue"), "Your robot partner declares, so you play the hand.");
}

#[test]
fn the_count_and_dummy_s_cards_wait_with_a_trick_that_dummy_holds() {
    let mut table = TestTable::dealt();
    table.play("1NT P P P H2 H5 HQ H3 C2 CK C4 C3");
    let view = TableView::of_bridge(table.known_to("sue"), Some(0)).bridge().unwrap().clone();
    assert!(matches!(view.board.unwrap().stage, Stage::Play { tricks_won: BySide([0, 1]), .. }));
    assert_eq!(view.seats[Seat::South].cards.unwrap().len(), 12);
}
