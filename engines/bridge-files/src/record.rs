//! One game of a file: a board, and what happened to it at one table.

use std::fmt;

use gps_bridge::{
    Auction, BySeat, BySide, Call, Card, Contract, Deal, Irregularity, Method, Outcome, Play,
    ReplayError, Ruling, Score, Seat, Side, Tricks, Vulnerability,
};

use crate::problem::At;
use crate::roster::names_cell;
use crate::row::{Extra, Row, RowResult};
use crate::teams::Origin;
use crate::text::tidy;
use crate::who::Who;
use crate::{Line, limits};

/// A board, and as much as is known of its play at one table.
///
/// ```
/// use gps_bridge::{Seat, Vulnerability, parse_list};
/// use gps_bridge_files::Record;
///
/// let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse()?;
/// let mut record = Record::new(1, Seat::North, Vulnerability::None, deal);
/// record.set_moves(parse_list("7S Pass Pass Pass")?, parse_list("H2")?, Some(13))?;
/// record.alert(0, "all of them");
/// assert!(record.to_lin().unwrap().ends_with("mb|7S!|an|all of them|mb|p|mb|p|mb|p|pg||pc|H2|mc|13|"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What the event is called. It may be empty.
    pub title: String,
    /// The day of play.
    pub date: Option<time::Date>,
    /// The session, stage or round. It may be empty.
    pub session: String,
    /// How the board's results are compared.
    pub scoring: Option<Method>,
    /// The board's number.
    pub number: Option<u32>,
    /// Who calls first. Where a file gives only the number, it follows from that.
    pub dealer: Option<Seat>,
    /// Who is vulnerable. Where a file gives only the number, it follows from that.
    pub vulnerability: Option<Vulnerability>,
    /// The cards.
    pub deal: Option<Deal>,
    /// Who sat where.
    pub players: BySeat<Option<String>>,
    /// The auction from the dealer on, as far as it is recorded.
    pub calls: Vec<Call>,
    /// The calls that were alerted or explained, in order. [`Record::alert`] adds one.
    pub alerts: Vec<Alert>,
    /// The cards in the order played, as far as they are recorded. A lead out of turn or a revoke
    /// may stand among them.
    pub cards: Vec<Card>,
    /// How the auction ended.
    pub bidding: Option<Bidding>,
    /// Declarer's total. With fewer than 52 cards, it was claimed.
    pub tricks: Option<Tricks>,
    /// The score that stands. With none, the game is not a result.
    pub score: Option<Score>,
    /// A ruling that `score` cannot hold. It stands in the place of that.
    pub ruling: Option<Box<Ruling>>,
    /// Every table's result, where the game has them. Its own is then one of them.
    pub(crate) traveller: Vec<Row>,
    /// Further PBN tags, by name. Other formats fill them in too.
    pub(crate) carried: Vec<(&'static str, String)>,
    pub(crate) at: At,
}

/// A call that was alerted or explained.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alert {
    /// The call's place in the auction, from 0.
    pub call: usize,
    /// It may be empty.
    pub explanation: String,
}

/// How an auction ended. It prints as the contract, or `Pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bidding {
    /// Nobody bid.
    PassedOut,
    /// In this contract, with this declarer.
    Contract(Contract, Seat),
}

impl From<Option<(Contract, Seat)>> for Bidding {
    fn from(contract: Option<(Contract, Seat)>) -> Self {
        contract.map_or(Self::PassedOut, |(contract, declarer)| Self::Contract(contract, declarer))
    }
}

impl fmt::Display for Bidding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PassedOut => Call::Pass.fmt(f),
            Self::Contract(contract, _) => contract.fmt(f),
        }
    }
}

impl Record {
    /// A board that nobody has played.
    pub fn new(number: u32, dealer: Seat, vulnerability: Vulnerability, deal: Deal) -> Self {
        Self {
            number: Some(number),
            dealer: Some(dealer),
            vulnerability: Some(vulnerability),
            deal: Some(deal),
            ..Self::default()
        }
    }

    /// The same board and heading, with no players, moves, result or traveller.
    pub fn unplayed(&self) -> Self {
        let Self { number, dealer, vulnerability, deal, .. } = *self;
        let mut board = Self { number, dealer, vulnerability, deal, ..Self::default() };
        board.take_heading(self);
        board
    }

    /// The dealer and vulnerability to play by: North and none, where they are not known.
    pub fn terms(&self) -> (Seat, Vulnerability) {
        (self.dealer.unwrap_or(Seat::North), self.vulnerability.unwrap_or(Vulnerability::None))
    }

    /// Puts in the calls and cards, and the contract, tricks and score as far as they follow.
    ///
    /// The moves may stop anywhere. `claimed` is declarer's total for the hand. Moves that are not
    /// legal change nothing.
    pub fn set_moves(
        &mut self,
        calls: Vec<Call>,
        cards: Vec<Card>,
        claimed: Option<u8>,
    ) -> Result<(), ReplayError> {
        // With no deal no card can be checked, but any deal will do for the calls.
        let (deal, cards) = match self.deal {
            Some(deal) => (deal, cards),
            None => (Deal::shuffled(|_| {}), Vec::new()),
        };
        let outcome = match Outcome::replay(&deal, self.terms().0, &calls, &cards, claimed) {
            Ok(outcome) => Some(outcome),
            Err(ReplayError::AuctionUnfinished(_)) if cards.is_empty() && claimed.is_none() => None,
            Err(ReplayError::PlayUnfinished(_)) => None,
            Err(cause) => return Err(cause),
        };
        (self.calls, self.cards) = (calls, cards);
        let auction = self.auction();
        self.alerts.retain(|alert| alert.call < auction.calls().len());
        self.bidding = auction.is_over().then(|| auction.contract().into());
        (self.tricks, self.score, self.ruling) = (None, None, None);
        outcome.into_iter().for_each(|outcome| self.set_outcome(outcome));
        Ok(())
    }

    /// Puts in the contract and tricks, and the score that they earn.
    pub fn set_outcome(&mut self, outcome: Outcome) {
        self.bidding = Some(match outcome {
            Outcome::PassedOut => Bidding::PassedOut,
            Outcome::Played { contract, declarer, .. } => Bidding::Contract(contract, declarer),
        });
        (self.tricks, self.ruling) = (outcome.tricks(), None);
        self.score = Some(Score::Real(outcome.score_ns(self.terms().1)));
    }

    /// Alerts one of the calls, counted from 0. An explanation takes the place of a bare alert,
    /// and the same one is kept once.
    pub fn alert(&mut self, call: usize, explanation: &str) {
        let end = explanation.char_indices().nth(limits::EXPLANATION_CHARS);
        let explanation = tidy(end.map_or(explanation, |(end, _)| &explanation[..end]));
        let is_known = |known: &str| explanation.is_empty() || known == explanation;
        if call < self.calls.len() && !self.explanations(call).any(is_known) {
            self.alerts.retain(|alert| alert.call != call || !alert.explanation.is_empty());
            let place = self.alerts.partition_point(|alert| alert.call <= call);
            self.alerts.insert(place, Alert { call, explanation });
        }
    }

    /// What was said of one of the calls. A bare alert is one empty explanation.
    pub fn explanations(&self, call: usize) -> impl Iterator<Item = &str> {
        let alerts = self.alerts.iter().filter(move |alert| alert.call == call);
        alerts.map(|alert| alert.explanation.as_str())
    }

    /// The contract and declarer, unless they are unknown or nobody bid.
    pub fn contract(&self) -> Option<(Contract, Seat)> {
        match self.bidding? {
            Bidding::PassedOut => None,
            Bidding::Contract(contract, declarer) => Some((contract, declarer)),
        }
    }

    /// How the board ended, if that is known.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self.bidding? {
            Bidding::PassedOut => Outcome::PassedOut,
            Bidding::Contract(contract, declarer) => {
                Outcome::Played { contract, declarer, tricks: self.tricks? }
            }
        })
    }

    /// The auction after the calls.
    pub fn auction(&self) -> Auction {
        let mut auction = Auction::new(self.terms().0);
        let _ = self.calls.iter().try_for_each(|&call| auction.call(call));
        auction
    }

    /// The position after the cards, if the deal and the contract are known.
    pub fn play(&self) -> Option<Play> {
        self.play_after(self.cards.len())
    }

    /// The position after so many of the cards, or after those that could have been played.
    pub fn play_after(&self, cards: usize) -> Option<Play> {
        self.marked_play(cards).map(|(play, _)| play)
    }

    /// The same, with what was irregular about each card.
    pub(crate) fn marked_play(&self, cards: usize) -> Option<(Play, Vec<Option<Irregularity>>)> {
        let (contract, declarer) = self.contract()?;
        let mut play = Play::new(self.deal.as_ref()?, contract.bid.strain(), declarer);
        // Where a director has changed the contract, the cards are those of another.
        let is_doubtful = || {
            let bid = Some(self.auction()).filter(Auction::is_over).and_then(|own| own.contract());
            let is_other =
                |(own, seat): (Contract, Seat)| own != contract || seat.side() != declarer.side();
            bid.is_some_and(is_other)
        };
        let marks = self.cards.iter().take(cards).map_while(|&card| match play.play(card) {
            Ok(()) => Some(None),
            Err(_) if is_doubtful() => None,
            Err(_) => play.play_as_recorded(card).ok(),
        });
        let marks = marks.collect();
        Some((play, marks))
    }

    /// Gives the game a traveller: each table's result, this one's too, and how many tables had it.
    pub fn set_traveller<'a>(&mut self, results: impl IntoIterator<Item = (&'a Self, u32)>) {
        self.traveller = results.into_iter().filter_map(|(own, tables)| own.row(tables)).collect();
    }

    /// Whether the game is a bare board, with no call, result or traveller.
    pub fn is_unplayed(&self) -> bool {
        self.calls.is_empty()
            && self.bidding.is_none()
            && self.score.is_none()
            && !self.has_traveller()
    }

    /// Whether the game has a traveller.
    pub fn has_traveller(&self) -> bool {
        !self.traveller.is_empty()
    }

    /// One of the further PBN tags.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.carried.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    /// The result without its moves or players.
    pub(crate) fn line(&self) -> Option<Line> {
        let score = self.score?;
        let line = Line::new(self.outcome().filter(|_| score.real().is_some()), score);
        let (ruling, origin) = (self.ruling.clone(), Origin::of_record(self));
        Some(Line { lead: self.cards.first().copied(), ruling, origin, ..line })
    }

    pub(crate) fn row(&self, tables: u32) -> Option<Row> {
        let names = |side: Side| names_cell(side.seats().map(|seat| self.players[seat].as_deref()));
        let Line { outcome, score, lead, ruling, origin, .. } = self.line()?;
        let names = Side::ALL.map(names);
        Some(Row {
            at: self.at,
            result: RowResult { outcome, score, tables, lead },
            stated: None,
            extra: Extra { ruling, origin, ..Extra::default() }.boxed(),
            who: Who::new(None, BySide::default(), BySide(names.each_ref().map(Option::as_deref))),
        })
    }

    /// Fills in what this record does not say of the event.
    pub(crate) fn take_heading(&mut self, other: &Self) {
        for (own, others) in [(&mut self.title, &other.title), (&mut self.session, &other.session)]
        {
            if own.is_empty() {
                own.clone_from(others);
            }
        }
        self.date = self.date.or(other.date);
        self.scoring = self.scoring.or(other.scoring);
    }
}
