use gps_table::Command;
use gps_table::set::{self, Set};
use gps_table::yahtzee::{self, Yahtzee};
use gps_yahtzee::{Keep, Move};

use super::table::TestTable;
use crate::table::{
    GameView, LineupWait, Narrated, Prompt, Selection, SetView, Stake, TableView, YahtzeeView,
};

/// Nora hosts, Ed sits too, and Kim observes.
fn house_table<G: Narrated>() -> TestTable<G> {
    let mut table = TestTable::new(true, "1");
    table.enter("nora", Some(G::SEATS[0]));
    table.enter("ed", Some(G::SEATS[1]));
    table.enter("kim", None);
    table
}

fn at_set(table: &TestTable<Set>, name: &str) -> (Prompt, Option<Stake>, SetView) {
    let view = TableView::of_set(table.known_to(name));
    let GameView::Set(game) = view.game else { panic!("not Set") };
    (view.prompt, view.stake, game)
}

fn at_yahtzee(table: &TestTable<Yahtzee>, name: &str) -> (Prompt, Option<Stake>, YahtzeeView) {
    let view = TableView::of_yahtzee(table.known_to(name));
    let GameView::Yahtzee(game) = view.game else { panic!("not Yahtzee") };
    (view.prompt, view.stake, game)
}

fn first_set(table: &TestTable<Set>) -> Option<[gps_set::Card; 3]> {
    gps_set::sets(&table.whole.game.live()?.layout).next()
}

fn set_in_play() -> TestTable<Set> {
    let mut table = house_table();
    ["nora", "ed"].into_iter().for_each(|name| table.act(name, set::Command::Ready));
    table
}

#[test]
fn only_the_host_may_start_without_those_who_are_not_ready() {
    for (ready, late, may_start) in [("nora", "ed", true), ("ed", "nora", false)] {
        let mut table = house_table::<Set>();
        table.act(ready, set::Command::Ready);
        let (prompt, _, view) = at_set(&table, ready);
        let wait = LineupWait::Players { names: vec![late.to_owned()], may_start };
        assert_eq!((prompt, view.lineup.wait), (Prompt::Watch, wait));
        let (prompt, _, view) = at_set(&table, late);
        assert_eq!((prompt, view.lineup.wait), (Prompt::NextGame, LineupWait::Viewer));
    }
}

#[test]
fn anyone_may_claim_a_set_and_the_leader_is_listed_first() {
    let mut table = set_in_play();
    table.act("ed", set::Command::Claim(first_set(&table).unwrap()));
    let (prompt, stake, view) = at_set(&table, "nora");
    assert_eq!((prompt, stake), (Prompt::FindSet, Some(Stake::SetRating)));
    let round = view.round.unwrap();
    let scores: Vec<_> = round.scores.iter().map(|s| (&*s.name, s.sets, s.is_viewer)).collect();
    assert_eq!(scores, [("ed", 1, false), ("nora", 0, true)]);
    assert!(!round.claim_joins_rated_game);

    let (prompt, stake, view) = at_set(&table, "kim");
    assert_eq!((prompt, stake), (Prompt::FindSet, None));
    assert!(view.round.unwrap().claim_joins_rated_game);

    table.time = 65_900;
    while let Some(cards) = first_set(&table) {
        table.act("ed", set::Command::Claim(cards));
    }
    let (prompt, stake, view) = at_set(&table, "nora");
    assert_eq!((prompt, stake, view.round.unwrap().length), (Prompt::NextGame, None, Some(65)));
}

#[test]
fn the_third_card_picked_is_a_claim_and_a_card_that_was_taken_is_dropped() {
    let (mut table, mut selection) = (set_in_play(), Selection::default());
    let [a, b, c] = first_set(&table).unwrap();
    assert_eq!([a, b, a, c].map(|card| selection.toggle(card)), [None; 4]);
    assert_eq!(selection.toggle(a), Some([b, c, a]));
    assert_eq!(selection, Selection::default());

    let layout = &table.whole.game.live().unwrap().layout;
    let other = *layout.iter().find(|card| ![a, b, c].contains(card)).unwrap();
    assert_eq!([a, other].map(|card| selection.toggle(card)), [None; 2]);
    table.act("ed", set::Command::Claim([a, b, c]));
    selection.follow(table.known_to("nora"));
    assert!(selection.contains(other) && !selection.contains(a));
}

#[test]
fn a_yahtzee_player_has_three_rolls_and_an_observer_watches_the_first_player() {
    let mut table = house_table::<Yahtzee>();
    table.command("nora", Command::Robot(None));
    ["nora", "ed"].into_iter().for_each(|name| table.act(name, yahtzee::Command::Ready));
    let (prompt, stake, view) = at_yahtzee(&table, "ed");
    assert_eq!((prompt, stake), (Prompt::Dice, Some(Stake::YahtzeeGame)));
    let players: Vec<_> = view.players.iter().map(|p| (&*p.name, p.id.is_robot())).collect();
    assert_eq!(players, [("ed", false), ("nora", false), ("robot-1", true)]);
    assert!(view.choices.is_some_and(|choices| choices.may_roll && choices.boxes.len() == 13));

    (0..2).for_each(|_| table.act("ed", yahtzee::Command::Move(Move::Keep(Keep::NONE))));
    let (_, _, view) = at_yahtzee(&table, "ed");
    assert_eq!((view.roll.unwrap().number, view.choices.unwrap().may_roll), (3, false));
    let (prompt, stake, view) = at_yahtzee(&table, "kim");
    assert_eq!((prompt, stake, view.choices), (Prompt::NextGame, None, None));
    assert_eq!(view.roll.unwrap().name, "nora");
}

#[test]
fn a_full_yahtzee_card_shows_no_dice_and_waits_for_the_round_to_end() {
    let mut table = house_table::<Yahtzee>();
    table.command("ed", Command::Sit(None));
    table.command("nora", Command::Robot(None));
    table.act("nora", yahtzee::Command::Ready);
    while let Some(choices) = at_yahtzee(&table, "nora").2.choices {
        table.act("nora", yahtzee::Command::Move(Move::Score(choices.boxes[0].0)));
    }
    table.act("nora", yahtzee::Command::Ready);
    let (prompt, stake, view) = at_yahtzee(&table, "nora");
    assert_eq!((prompt, stake, view.roll), (Prompt::Watch, None, None));
    assert_eq!(view.lineup.wait, LineupWait::RoundToEnd);
}

#[test]
fn the_last_box_of_a_round_of_yahtzee_names_its_winner() {
    let mut table = house_table::<Yahtzee>();
    ["nora", "ed"].into_iter().for_each(|name| table.act(name, yahtzee::Command::Ready));
    for (name, sign) in [("nora", -1), ("ed", 1)] {
        assert_eq!(at_yahtzee(&table, "kim").2.winners, [""; 0]);
        while let Some(choices) = at_yahtzee(&table, name).2.choices {
            let best = choices.boxes.iter().max_by_key(|(_, points)| sign * i32::from(*points));
            table.act(name, yahtzee::Command::Move(Move::Score(best.unwrap().0)));
        }
    }
    let view = at_yahtzee(&table, "kim").2;
    let best = view.players.iter().map(|player| player.card.total()).max();
    let winners = view.players.iter().filter(|player| Some(player.card.total()) == best);
    assert_eq!(view.winners, Vec::from_iter(winners.map(|player| player.name.clone())));
    let result = crate::table::words::winners(&view.winners).unwrap();
    assert!(table.last_line("kim").ends_with(&result), "{}", table.last_line("kim"));
}
