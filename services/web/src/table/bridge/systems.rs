//! Convention cards, and choosing what a robot partner plays.

use gps_bidding::{CARDING, Convention, System};
use gps_bridge::Side;
use gps_views::table::BridgeView;
use maud::{Markup, html};

use crate::visit::{field, fields};

pub(super) fn entries(table: &str, game: &BridgeView) -> Markup {
    let own = game.seat.and_then(|seat| game.robot_systems[seat.side()]);
    html! {
        @for side in Side::ALL { @if let Some(card) = &game.convention_cards[side] {
            details id={ "system-" (side) } {
                summary { "What " (side) " play" }
                p { bdi { (card) } }
                @if let Some(system) = game.robot_systems[side] { (in_full(system)) }
            }
        } }
        @if let Some(system) = own { (choosing(table, system)) }
    }
}

/// What a robot's calls mean.
pub(super) fn in_full(system: System) -> Markup {
    html! { dl.system {
        @for (auction, meaning) in system.card() { dt { (auction) } dd { (meaning) } }
        dt { "In defence" } dd { "It plays " (CARDING) "." }
    } }
}

fn choosing(table: &str, system: System) -> Markup {
    html! { details id="choosing-system" {
        summary { "Choose what your robot partner plays" }
        form.system id="system" method="post" action={ "/tables/" (table) } data-send {
            fieldset { legend { "System" }
                @for (is_two_over_one, name) in [(false, "Standard American"), (true, "2/1 game forcing")] {
                    label { input type="radio" name="two_over_one" value=(is_two_over_one) checked[system.is_two_over_one == is_two_over_one]; (name) }
                }
            }
            fieldset { legend { "Conventions" }
                @for one in Convention::all() {
                    label { input type="checkbox" name="plays" value=(one.name()) checked[system.plays(one)]; span { (one.name()) } }
                }
            }
            p.note { "During a ranked board, a change counts from the next." }
            button name="system" value="true" { "Play this" }
        }
    } }
}

/// The card that the form of choices comes to.
pub(crate) fn chosen(form: &[u8]) -> String {
    let (mut system, ticked) = (System::default(), fields(form, "plays"));
    system.is_two_over_one = field(form, "two_over_one") == "true";
    let dropped = Convention::all().filter(|one| !ticked.iter().any(|name| name == one.name()));
    dropped.fold(system, System::without).to_string()
}
