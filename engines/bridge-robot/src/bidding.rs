//! A seat's next call.

use gps_bidding::{Explained, Reading, Temper};
use gps_bridge::Call;

use crate::View;

/// The robot's call. `None` if it is not this seat's turn, or the view holds an illegal call.
pub fn choose_call(view: &View) -> Option<Explained> {
    call(view, |reading| reading.judge(view.hand, view.scoring))
}

/// The same, with no search.
pub fn call_by_rules(view: &View) -> Option<Explained> {
    call(view, |reading| reading.choose(view.hand, Temper::Even))
}

fn call(view: &View, choose: impl Fn(&Reading) -> Call) -> Option<Explained> {
    view.auction().filter(|auction| !auction.is_over() && auction.turn() == view.seat)?;
    let reading = Reading::of(view.setting(), view.calls);
    Some(reading.explain(choose(&reading)))
}
