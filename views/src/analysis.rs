//! Double-dummy analysis, whether it came from the service or from a solver on this machine.

use gps_bridge::{BySeat, Card, Contract, Hand, Outcome, Seat, Tricks};
use gps_proto::v1;

/// What a deal is worth with all four hands in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Each declarer's tricks in each strain, from clubs up to no trump.
    pub makeable: BySeat<[Tricks; 5]>,
    /// North-South's score at par.
    pub par_ns: i32,
    /// The contracts that give par. There are none if the board should be passed out.
    pub par_contracts: Vec<Outcome>,
}

/// A card that gave up tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// How many cards were played before it.
    pub index: usize,
    pub seat: Seat,
    pub card: Card,
    /// How many tricks it cost its side.
    pub cost: u8,
    /// The cards that would have cost nothing.
    pub better: Hand,
}

impl Analysis {
    /// `None` if the message is incomplete.
    pub(crate) fn read(message: &v1::Analysis) -> Option<Self> {
        let row = |seat: Seat| {
            let row = message.makeable.iter().find(|row| row.declarer.parse() == Ok(seat))?;
            let counts = [row.clubs, row.diamonds, row.hearts, row.spades, row.no_trump];
            counts.into_iter().map(tricks).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let [north, east, south, west] = Seat::ALL.map(row);
        let par = message.par_contracts.iter();
        Some(Self {
            makeable: BySeat([north?, east?, south?, west?]),
            par_ns: message.par_ns,
            par_contracts: par
                .map(|par| outcome(&par.contract, &par.declarer, par.tricks))
                .collect::<Option<_>>()?,
        })
    }
}

impl Slip {
    pub(crate) fn read(message: &v1::Slip) -> Option<Self> {
        Some(Self {
            index: message.index.try_into().ok()?,
            seat: message.seat.parse().ok()?,
            card: message.card.parse().ok()?,
            cost: message.cost.try_into().ok()?,
            better: message.better.iter().map(|c| c.parse::<Card>().ok()).collect::<Option<_>>()?,
        })
    }

    /// The trick in which it was played, counted from 1.
    pub fn trick(&self) -> usize {
        self.index / 4 + 1
    }
}

/// The tricks over the contract, which are negative if it went down.
pub fn overtricks(contract: Contract, tricks: Tricks) -> i32 {
    i32::from(tricks.count()) - i32::from(contract.tricks_needed())
}

/// A contract that was played, as the API writes it.
pub(crate) fn outcome(contract: &str, declarer: &str, count: i32) -> Option<Outcome> {
    Some(Outcome::Played {
        contract: contract.parse().ok()?,
        declarer: declarer.parse().ok()?,
        tricks: tricks(count)?,
    })
}

fn tricks(count: i32) -> Option<Tricks> {
    Tricks::new(count.try_into().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> v1::Analysis {
        let row = |(declarer, no_trump): (&str, i32)| v1::Makeable {
            declarer: declarer.to_owned(),
            clubs: 1,
            diamonds: 2,
            hearts: 3,
            spades: 4,
            no_trump,
        };
        let par = v1::ParContract { contract: "3NT".into(), declarer: "S".into(), tricks: 10 };
        v1::Analysis {
            makeable: [("S", 10), ("N", 9), ("E", 3), ("W", 2)].map(row).into(),
            par_ns: 430,
            par_contracts: vec![par],
        }
    }

    #[test]
    fn a_row_belongs_to_the_declarer_that_it_names() {
        let analysis = Analysis::read(&message()).unwrap();
        assert_eq!(analysis.makeable[Seat::South].map(Tricks::count), [1, 2, 3, 4, 10]);
        assert_eq!(analysis.makeable[Seat::North][4].count(), 9);
        let [Outcome::Played { contract, declarer, tricks }] = analysis.par_contracts[..] else {
            panic!("par is one contract");
        };
        assert_eq!(
            (analysis.par_ns, declarer, overtricks(contract, tricks)),
            (430, Seat::South, 1)
        );
    }

    #[test]
    fn an_impossible_analysis_is_not_shown() {
        let (mut short, mut wrong) = (message(), message());
        short.makeable.pop();
        wrong.makeable[0].clubs = 14;
        assert_eq!([short, wrong].each_ref().map(Analysis::read), [None, None]);
    }
}
