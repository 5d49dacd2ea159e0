//! The layout of a Set table.

use gps_set::{Card, Facet};
use gps_table::set::Set;
use gps_views::table::words::minutes;
use gps_views::table::{GameView, TableView};
use gps_views::words::count;
use maud::{Markup, html};

use super::stay::Stay;
use super::{Drawn, Screen, lineup};

const COLOURS: [&str; 3] = ["red", "green", "purple"];
const FILLS: [&str; 3] = ["solid", "striped", "open"];
/// Each with its outline, in a box of 30 by 60.
const SHAPES: [(&str, &str); 3] = [
    ("diamond", "M15 4 27 30 15 56 3 30Z"),
    ("oval", "M4 16a11 11 0 0 1 22 0v28a11 11 0 0 1-22 0Z"),
    ("bar", "M5 6h20v48H5Z"),
];

impl Drawn for Set {
    type Fetched = ();

    fn draw(stay: &Stay<Self>) -> Screen {
        let view = TableView::of_set(&stay.table);
        let GameView::Set(game) = &view.game else { unreachable!("it is a view of Set") };
        let live = game.round.as_ref().filter(|round| round.length.is_none());
        let centre = html! {
            div id="centre" {
                @if let Some(round) = live {
                    div.layout role="group" aria-label="The cards" { @for &one in &round.layout { (card(one)) } }
                } @else {
                    div.panel {
                        @if let Some((round, length)) = game.round.as_ref().and_then(|round| Some((round, round.length?))) {
                            h2 { "The game took " (minutes(length)) }
                            ol { @for score in &round.scores { li { bdi { (score.name) } ": " (count(score.sets, "set")) } } }
                        }
                        (lineup::players(&game.lineup, &stay.id))
                    }
                }
            }
        };
        let status = html! {
            @if let Some(round) = live {
                p {
                    "Tap three cards that are alike or all different in each way"
                    @if round.claim_joins_rated_game { ". That enters you in a rated game" }
                }
                button form="moves" name="move" value="" data-picks="3" data-direct { "Set!" }
            } @else { (lineup::status(&game.lineup)) }
        };
        let summary = html! {
            @if let Some(round) = live {
                span.fact { "Cards left" b { (round.deck) } }
                @for score in round.scores.iter().take(3) { span.fact { bdi { (score.name) } b { (score.sets) } } }
            } @else { span.fact { b { "Set" } } }
        };
        let (menu, dialogs, hearers) = Default::default();
        Screen { summary, surface: vec![("centre", centre)], status, menu, dialogs, hearers, view }
    }
}

fn card(card: Card) -> Markup {
    let (colour, fill) = (COLOURS[card.value(Facet::Colour)], FILLS[card.value(Facet::Fill)]);
    let (number, (shape, outline)) =
        (card.value(Facet::Number) + 1, SHAPES[card.value(Facet::Shape)]);
    html! {
        label.pick id={ "card-" (card) } data-colour=(colour) data-fill=(fill) {
            input.unseen type="checkbox" form="moves" name="pick" value=(card) aria-label=(count(number, &format!("{fill} {colour} {shape}")));
            svg viewBox={ (15 * number as i32 - 48) " 0 96 60" } aria-hidden="true" {
                @for place in 0..number {
                    g transform={ "translate(" (30 * place) ")" } { path.shade d=(outline) {} path d=(outline) {} }
                }
            }
        }
    }
}
