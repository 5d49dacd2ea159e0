//! The test of a set, as two state tables: an evaluator of one facet, and a controller that runs it
//! over all four.

use self::Evaluator::*;
use crate::{Card, Facet};

/// S0 to S8 of the published state model.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evaluator {
    Start,
    Saw0,
    Saw1,
    Saw2,
    Needs0,
    Needs2,
    Needs1,
    Pass,
    Fail,
}

/// The next state, by state and then by value. The published table sends 0 and then 1 to `Fail`,
/// which would refuse 0, 1, 2.
const EVALUATOR: [[Evaluator; 3]; 9] = [
    [Saw0, Saw1, Saw2],
    [Needs0, Needs2, Needs1],
    [Needs2, Needs1, Needs0],
    [Needs1, Needs0, Needs2],
    [Pass, Fail, Fail],
    [Fail, Fail, Pass],
    [Fail, Pass, Fail],
    [Pass, Pass, Pass],
    [Fail, Fail, Fail],
];

#[derive(Clone, Copy)]
enum Controller {
    Testing(Facet),
    Done(Result<(), Facet>),
}

/// The next state, by the facet under test and then by whether it failed.
const CONTROLLER: [[Controller; 2]; 4] = [
    [Controller::Testing(Facet::Shape), Controller::Done(Err(Facet::Colour))],
    [Controller::Testing(Facet::Number), Controller::Done(Err(Facet::Shape))],
    [Controller::Testing(Facet::Fill), Controller::Done(Err(Facet::Number))],
    [Controller::Done(Ok(())), Controller::Done(Err(Facet::Fill))],
];

/// Whether three different cards are a set, and if not, the first facet in which two are alike and
/// the third differs.
pub fn check(cards: [Card; 3]) -> Result<(), Facet> {
    let mut state = Controller::Testing(Facet::Colour);
    loop {
        match state {
            Controller::Done(verdict) => return verdict,
            Controller::Testing(facet) => {
                let next = |state, card: &Card| EVALUATOR[state as usize][card.value(facet)];
                let has_failed = cards.iter().fold(Start, next) == Fail;
                state = CONTROLLER[facet as usize][usize::from(has_failed)];
            }
        }
    }
}
