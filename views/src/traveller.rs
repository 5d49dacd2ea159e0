//! A board, with every table's result.

use std::cmp::Reverse;

use gps_bridge::{BySeat, BySide, Card, Deal, Outcome, Ruling, Seat, Side, SideScore};
use gps_proto::v1::{Board, TableResult};

use crate::analysis::{self, Analysis, Slip};
use crate::player::{Kind, Player, known_as};

pub struct Traveller<'a> {
    /// For its number, dealer, vulnerability, scoring and event.
    pub board: &'a Board,
    /// An imported file need not give the cards.
    pub deal: Option<Deal>,
    /// Once the service has worked it out.
    pub analysis: Option<Analysis>,
    /// In the service's order.
    pub lines: Vec<Line<'a>>,
}

/// One table's result.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// For its id, and for [`record`](crate::record) to read its calls and cards from.
    pub result: &'a TableResult,
    pub players: BySeat<Option<Player<'a>>>,
    /// A file may give only the score.
    pub outcome: Option<Outcome>,
    pub lead: Option<Card>,
    pub score: BySide<Score<'a>>,
    /// A director's ruling, such as `NS -50; EW -420`. An award to each side is none.
    pub ruling: Option<&'a str>,
    /// IMPs or percent, unless the line counts for nothing.
    pub points: BySide<Option<f64>>,
    /// How many tables had this result. It is 0 for one that has been made void.
    pub tables: u32,
    /// Whether the side left a robot to finish the hand.
    pub deserted: BySide<bool>,
    /// The cards that gave up tricks, once the service has looked for them.
    pub slips: Option<Vec<Slip>>,
}

/// What one side scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score<'a> {
    /// Negative if the other side scored.
    Real(i32),
    /// A director's award as the service spells it, such as `A+` or `65%`, or else `weighted`.
    Artificial(&'a str),
}

impl<'a> Traveller<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            deal: board.deal.as_deref().and_then(|deal| deal.parse().ok()),
            analysis: board.analysis.as_ref().and_then(Analysis::read),
            lines: board.results.iter().map(Line::new).collect(),
        }
    }

    /// The lines by North-South's score, with artificial scores last.
    pub fn best_first(&self) -> Vec<&Line<'a>> {
        let mut lines = Vec::from_iter(&self.lines);
        lines.sort_by_key(|line| Reverse(line.result.score_ns));
        lines
    }
}

impl<'a> Line<'a> {
    pub fn new(result: &'a TableResult) -> Self {
        let player = |seat: Seat| {
            let name = [&result.north, &result.east, &result.south, &result.west][seat as usize]
                .as_ref()?;
            let id = result.player(seat).map_or("", |(_, id)| id);
            let name = known_as(name, result.full_names.get(seat as usize).map_or("", |full| full));
            let is_bot = result.bots.iter().any(|bot| bot.parse() == Ok(seat));
            Some(Player { name, id, kind: Kind::new(name, is_bot) })
        };
        let score = |side: Side| match (ruled_score(result, side), result.score_ns) {
            (Some(score), _) => score,
            (None, Some(score)) => Score::Real(side.signed(score)),
            (None, None) => Score::Artificial(BySide([result.award_ns(), result.award_ew()])[side]),
        };
        let slips = result.review.as_ref().map(|review| &review.slips);
        Self {
            result,
            players: BySeat(Seat::ALL.map(player)),
            outcome: result.contract.as_deref().and_then(|contract| match contract {
                "Pass" => Some(Outcome::PassedOut),
                _ => analysis::outcome(contract, result.declarer(), result.tricks?),
            }),
            lead: result.lead.as_ref().or(result.cards.first()).and_then(|card| card.parse().ok()),
            score: BySide(Side::ALL.map(score)),
            ruling: result.ruling.as_deref(),
            points: BySide(Side::ALL.map(|side| result.points(side))),
            tables: result.count.unsigned_abs(),
            deserted: BySide(Side::ALL.map(|side| result.deserted.contains(&side.to_string()))),
            slips: slips.map(|slips| slips.iter().filter_map(Slip::read).collect()),
        }
    }

    /// Those of a side's players who are known.
    pub fn pair(&self, side: Side) -> impl Iterator<Item = Player<'a>> {
        side.seats().into_iter().filter_map(|seat| self.players[seat])
    }

    /// What a director has done to the line, other than make it void: such as `corrected`, or
    /// `ruling: NS -50; EW -420`.
    pub fn director_note(&self) -> Option<String> {
        let ruling = self.ruling.map(|ruling| format!("ruling: {ruling}"));
        let is_awarded = self.result.ruled && self.result.score_ns.is_none();
        let ruling = ruling.or(is_awarded.then(|| "awarded".to_owned()));
        let parts = [self.result.corrected.then(|| "corrected".to_owned()), ruling];
        parts.into_iter().flatten().reduce(|first, second| format!("{first}, {second}"))
    }

    pub fn is_void(&self) -> bool {
        self.tables == 0
    }

    /// Whether any call or card is recorded, so that there is something to step through.
    pub fn has_moves(&self) -> bool {
        !self.result.calls.is_empty() || !self.result.cards.is_empty()
    }
}

fn ruled_score(result: &TableResult, side: Side) -> Option<Score<'_>> {
    let text = result.ruling.as_deref()?;
    Some(match text.parse::<Ruling>().ok()?.scores[side] {
        SideScore::Table(score) | SideScore::ScoredAs(score, _) => Score::Real(score),
        SideScore::Weighted(_) => Score::Artificial("weighted"),
        _ => {
            let (_, own) = text.split("; ").nth(side as usize)?.split_once(' ')?;
            Score::Artificial(own.split(", ").next()?)
        }
    })
}

/// Where a player sat, if they played this result.
pub fn seat(result: &TableResult, player_id: &str) -> Option<Seat> {
    let ids = BySeat([&result.north_id, &result.east_id, &result.south_id, &result.west_id]);
    Seat::ALL.into_iter().find(|&seat| ids[seat].as_deref() == Some(player_id))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{board, result};

    #[test]
    fn each_side_has_its_own_score() {
        let real = result("1", ["ann", "bob", "cat", "dan"], 420, 75.0);
        assert_eq!(Line::new(&real).score.0, [Score::Real(420), Score::Real(-420)]);
        let (award_ns, award_ew) = (Some("A+".to_owned()), Some("A-".to_owned()));
        let ruled = TableResult { score_ns: None, award_ns, award_ew, ..real };
        assert_eq!(Line::new(&ruled).score.0, [Score::Artificial("A+"), Score::Artificial("A-")]);
    }

    #[test]
    fn a_ruling_gives_each_side_its_score() {
        for (ruling, scores) in [
            ("NS -50; EW -420", [Score::Real(-50), Score::Real(-420)]),
            ("NS 65%, fined 5%; EW A-", [Score::Artificial("65%"), Score::Artificial("A-")]),
            (
                "NS 50% of 420 and 50% of -50; EW -2 IMPs",
                ["weighted", "-2 IMPs"].map(Score::Artificial),
            ),
        ] {
            let ruled = TableResult { ruling: Some(ruling.to_owned()), ..TableResult::default() };
            assert_eq!(Line::new(&ruled).score.0, scores);
        }
    }

    #[test]
    fn a_pass_is_an_outcome_and_a_bare_score_is_not() {
        let outcome = |contract: Option<&str>| {
            let contract = contract.map(str::to_owned);
            Line::new(&TableResult { contract, ..TableResult::default() }).outcome
        };
        assert_eq!([outcome(Some("Pass")), outcome(None)], [Some(Outcome::PassedOut), None]);
    }

    #[test]
    fn a_line_names_its_bots_its_deserters_and_its_lead() {
        let mut played = result("1", ["ann", "ben", "cat", "robot-1"], 420, 75.0);
        (played.bots, played.deserted) = (vec!["E".into(), "W".into()], vec!["EW".into()]);
        (played.south, played.cards) = (None, vec!["SA".into(), "S2".into()]);
        let line = Line::new(&played);
        let kinds = |side| Vec::from_iter(line.pair(side).map(|player| player.kind));
        assert_eq!(kinds(Side::NorthSouth), [Kind::Person]);
        assert_eq!(kinds(Side::EastWest), [Kind::Bot, Kind::Robot]);
        assert_eq!((line.deserted.0, line.lead), ([false, true], Some("SA".parse().unwrap())));
    }

    #[test]
    fn artificial_scores_come_after_the_worst_real_one() {
        let names = ["ann", "bob", "cat", "dan"];
        let ruled = TableResult { score_ns: None, ..result("1", names, 0, 60.0) };
        let results = vec![ruled, result("2", names, -50, 0.0), result("3", names, 420, 100.0)];
        let board = board("7", "2026-01-06", results);
        let traveller = Traveller::new(&board);
        let ids = Vec::from_iter(traveller.best_first().iter().map(|line| &line.result.id));
        assert_eq!(ids, ["3", "2", "1"]);
    }
}
