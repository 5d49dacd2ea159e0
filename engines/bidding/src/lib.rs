//! Bidding, by the rules in the folder `system` and by search. It needs no solver, so pages and terminals
//! can use it to show what a robot plays.
//!
//! At each turn the rules that apply become a list of `choices`: a call, and what it needs of a
//! hand. The list comes from the calls so far and no hand at all. So the one list picks the robot's
//! call, says what anyone's call means, and tests the hands that the robot imagines. A call's `promise`
//! is what the table is told, and no robot breaks it; what it has `shown` is what partner counts on.
//! `search` weighs the rules' call against the others whose promises the hand keeps.

mod card;
mod choices;
pub mod estimate;
mod facts;
pub mod holdings;
pub mod layouts;
mod pattern;
mod promise;
mod reading;
mod rules;
mod search;
mod shown;
mod terms;
mod turn;
mod valuation;

pub use card::{CARDING, Convention, System};
use gps_bridge::{BySide, Call, Seat, Vulnerability};
pub use reading::Reading;

/// All but the calls that bears on what a call means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Who calls first.
    pub dealer: Seat,
    /// Who is vulnerable.
    pub vulnerability: Vulnerability,
    /// Each side's calls are read by its own system.
    pub systems: BySide<System>,
}

/// A call and what it means in its side's system.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// The call.
    pub call: Call,
    /// One line that anyone may be shown: it follows from the auction, and not from the hand.
    pub meaning: String,
    /// Whether it is a bid that does not offer to play in its strain, and so is alerted.
    pub is_artificial: bool,
}

/// How a pair judges a close decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// It counts a point less.
    Cautious = -1,
    /// It counts by the book.
    Even = 0,
    /// It counts a point more.
    Bold = 1,
}

/// What the robot takes each call to mean, whoever made it, up to the first that is illegal.
pub fn explain(setting: Setting, calls: &[Call]) -> Vec<Explained> {
    Reading::of(setting, calls).turns().iter().map(|turn| turn.explained()).collect()
}

/// What the robot would take each call to mean that is legal after these.
pub fn explain_next(setting: Setting, calls: &[Call]) -> Vec<Explained> {
    let reading = Reading::of(setting, calls);
    let legal = reading.auction().legal_calls();
    legal.into_iter().map(|call| reading.explain(call)).collect()
}
