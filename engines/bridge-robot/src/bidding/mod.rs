//! Bidding, by the rules in the folder `system`.
//!
//! At each turn the rules that apply become a list of *choices*: a call, and what it needs of a
//! hand. The list comes from the calls so far and no hand at all. So the one list picks the robot's
//! call, says what anyone's call means, and tests the hands that the robot imagines in the play.

mod choices;
mod facts;
mod pattern;
mod reading;
mod shown;
mod system;
mod terms;
mod valuation;

use gps_bridge::{Call, Seat, Vulnerability};

pub(crate) use reading::Reading;

use crate::{Temper, View};

/// A call and what it means in the robot's system.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// The call.
    pub call: Call,
    /// One line that anyone may be shown: it follows from the auction, and not from the hand.
    pub meaning: String,
}

/// The robot's call. `None` if it is not this seat's turn, or the view holds an illegal call.
pub fn choose_call(view: &View) -> Option<Explained> {
    view.auction().filter(|auction| !auction.is_over() && auction.turn() == view.seat)?;
    let mut reading = Reading::of(view.dealer, view.vulnerability, view.calls);
    reading.hear(reading.choose(view.hand, Temper::Even));
    reading.explained().last()
}

/// What the robot takes each call to mean, whoever made it, up to the first that is illegal.
pub fn explain(dealer: Seat, vulnerability: Vulnerability, calls: &[Call]) -> Vec<Explained> {
    Reading::of(dealer, vulnerability, calls).explained().collect()
}

/// What the robot would take each call to mean that is legal after these.
pub fn explain_next(dealer: Seat, vulnerability: Vulnerability, calls: &[Call]) -> Vec<Explained> {
    Reading::of(dealer, vulnerability, calls).explain_next()
}
