//! The calls of a hand, and what the viewer has been told of them.

use gps_bridge::{Call, Seat};
use gps_table::bridge::{Board, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuctionView {
    pub dealer: Seat,
    /// Commands name a call by its index here.
    pub calls: Vec<CallView>,
    /// Another call is to come.
    pub is_open: bool,
    /// In the order in which they were given.
    pub explanations: Vec<Explanation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallView {
    pub seat: Seat,
    pub call: Call,
    /// A robot explains each of its calls, and that does not count as an alert.
    pub is_alerted: bool,
    /// What the viewer has been told of it, oldest first.
    pub explanations: Vec<String>,
    /// The viewer may ask its bidder what it means.
    pub may_ask: bool,
    /// The viewer has asked, and has had no answer.
    pub awaits_answer: bool,
    /// It is the viewer's own, and they may alert or explain it.
    pub may_explain: bool,
    /// An opponent waits for the viewer to explain it.
    pub is_asked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub seat: Seat,
    pub call: Call,
    pub text: String,
    /// A robot's account of a pass, which is worth showing only in a review.
    pub is_routine_pass: bool,
}

impl AuctionView {
    pub fn of(table: &Table, board: &Board) -> Self {
        let (dealer, alerts) = (board.heading.dealer, board.alerts.iter().map(|(alert, _)| alert));
        let explained = alerts.clone().filter(|alert| !alert.explanation.is_empty());
        let me = table.me().filter(|_| board.ending.is_none());
        let calls = board.calls().iter().enumerate().map(|(index, &call)| {
            let mut questions = board.questions.iter().filter(|(open, _)| open.call == index);
            let may_explain = me.is_some_and(|me| table.may_explain(me, index).is_ok());
            let told = explained.clone().filter(|alert| alert.call == index);
            CallView {
                seat: dealer.after(index),
                call,
                is_alerted: alerts.clone().any(|alert| alert.call == index && !alert.routine),
                explanations: told.map(|alert| alert.explanation.clone()).collect(),
                may_ask: me.is_some_and(|me| table.may_ask(me, index).is_ok()),
                is_asked: may_explain && questions.clone().next().is_some(),
                awaits_answer: questions
                    .any(|(open, _)| me.is_some_and(|me| me.seat == Some(open.from))),
                may_explain,
            }
        });
        let explanations = explained.clone().filter_map(|alert| {
            let call = *board.calls().get(alert.call)?;
            Some(Explanation {
                seat: dealer.after(alert.call),
                call,
                text: alert.explanation.clone(),
                is_routine_pass: alert.routine && call == Call::Pass,
            })
        });
        Self {
            dealer,
            calls: calls.collect(),
            is_open: board.ending.is_none() && !board.auction.is_over(),
            explanations: explanations.collect(),
        }
    }
}
