//! The dice and the cards of a Yahtzee table.

use gps_table::yahtzee::Yahtzee;
use gps_views::table::{GameView, Roll, TableView, YahtzeeView};
use gps_views::words::capitalised;
use gps_yahtzee::{Card, Category};
use maud::{Markup, html};

use super::frame::button;
use super::stay::Stay;
use super::{Drawn, Screen, lineup};

/// The spots of each face, by their places in three rows of three.
const SPOTS: [&[u8]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

impl Drawn for Yahtzee {
    type Fetched = ();

    fn draw(stay: &Stay<Self>) -> Screen {
        let view = TableView::of_yahtzee(&stay.table);
        let GameView::Yahtzee(game) = &view.game else { unreachable!("it is a view of Yahtzee") };
        let status = html! {
            @match &game.choices {
                Some(choices) if choices.may_roll => {
                    p { "Tap the dice to keep, or choose a box" }
                    button.main form="moves" name="move" value="keep none" data-direct data-due { "Roll" }
                }
                Some(_) => { p { "Choose a box" } }
                None => { (lineup::status(&game.lineup)) }
            }
        };
        let centre = html! {
            div id="centre" {
                @if let Some(roll) = &game.roll { (dice(roll, game)) } @else {
                    div.panel {
                        @if !game.winners.is_empty() { h2 { (game.winners.join(" and ")) " won" } }
                        (lineup::players(&game.lineup, &stay.id))
                        @if view.is_host { p { (button("robot", "ANY", "Add a robot")) } }
                    }
                }
                @if !game.players.is_empty() { (cards(game)) }
            }
        };
        let summary = html! {
            span.fact { b { "Yahtzee" } }
            @if let Some(roll) = &game.roll {
                span.fact { "Turn" b { (roll.turn) " of 13" } } span.fact { "Roll" b { (roll.number) " of 3" } }
            }
        };
        let (menu, dialogs, hearers) = Default::default();
        Screen { summary, surface: vec![("centre", centre)], status, menu, dialogs, hearers, view }
    }
}

fn dice(roll: &Roll, game: &YahtzeeView) -> Markup {
    let may_roll = game.choices.as_ref().is_some_and(|choices| choices.may_roll);
    html! {
        div.roll id={ "roll-" (roll.turn) "-" (roll.number) } role="group" aria-label={ (roll.name) "'s dice" } {
            @for face in roll.dice.faces() {
                label.pick {
                    input.unseen type="checkbox" form="moves" name="pick" value=(face) disabled[!may_roll] aria-label={ "Keep the " (face) };
                    svg viewBox="-1 -1 4 4" aria-hidden="true" {
                        @for spot in SPOTS[usize::from(face) - 1] { circle cx=(spot % 3) cy=(spot / 3) r="0.36" {} }
                    }
                }
            }
        }
    }
}

fn cards(game: &YahtzeeView) -> Markup {
    let offered = |category| {
        let mut boxes = game.choices.iter().flat_map(|choices| &choices.boxes);
        boxes.find(|(own, _)| *own == category).map(|(_, points)| points)
    };
    let boxes = |is_upper: bool| {
        html! {
            @for category in Category::ALL.into_iter().filter(|own| own.is_upper() == is_upper) {
                tr {
                    th.text scope="row" { (capitalised(category.name())) }
                    @for player in &game.players { td {
                        @if let Some(points) = offered(category).filter(|_| player.is_viewer) {
                            button form="moves" name="move" value={ "score " (category.name()) } aria-label={ "Score " (points) " in " (category.name()) } { (points) }
                        } @else if let Some(points) = player.card.get(category) { (points) }
                    } }
                }
            }
        }
    };
    let sum = |name: &str, points: fn(&Card) -> u16| {
        html! {
            tr.sum { th.text scope="row" { (name) } @for player in &game.players { td { (points(&player.card)) } } }
        }
    };
    html! {
        div.panel.boxes tabindex="0" role="group" aria-label="Score cards" { table {
            thead { tr { th.text scope="col" { "Box" } @for player in &game.players { th scope="col" { bdi { (player.name) } } } } }
            tbody {
                (boxes(true)) (sum("Upper bonus", Card::upper_bonus))
                (boxes(false)) (sum("Yahtzee bonus", Card::yahtzee_bonus))
                (sum("Total", Card::total))
            }
        } }
    }
}
