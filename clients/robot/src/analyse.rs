//! `gps analyse`.

use std::path::Path;

use anyhow::Result;
use gps_bridge::{BySeat, Deal, Outcome, Seat};
use gps_bridge_files::{Record, readable};
use gps_bridge_robot::{Makeable, STRAINS, Solver};
use gps_console::Output;
use gps_text::analysis;
use gps_views::analysis::{Analysis, Slip};
use serde_json::{Value, json};

use crate::cores;

struct Analysed<'a> {
    board: &'a Record,
    deal: Deal,
    analysis: Analysis,
    /// The games whose cards are recorded.
    games: Vec<(&'a Record, &'a [Slip])>,
}

pub(crate) fn run(out: Output, path: &Path) -> Result<()> {
    let file = crate::read(path)?;
    let mut boards = file.games_by_board();
    boards.retain(|games| file.records[games[0]].deal.is_some());
    let deals: Vec<Deal> = boards.iter().filter_map(|games| file.records[games[0]].deal).collect();
    let tables = cores::map("Solving deals", &deals, |deal, solver| solver.makeable(deal))?;
    let reviews = cores::map("Reviewing the play", &file.records, slips)?;

    let analysed = boards.iter().zip(deals).zip(tables).map(|((games, deal), makeable)| {
        let board = &file.records[games[0]];
        let games =
            games.iter().filter_map(|&game| Some((&file.records[game], reviews[game].as_deref()?)));
        Analysed { board, deal, analysis: with_par(board, &makeable), games: games.collect() }
    });
    let analysed: Vec<_> = analysed.collect();
    out.either(
        || json!({"boards": Vec::from_iter(analysed.iter().map(Analysed::json))}),
        || Vec::from_iter(analysed.iter().map(Analysed::text)).join(&String::new()),
    )
}

/// A solved deal, with par for the board's dealer and vulnerability.
pub(crate) fn with_par(board: &Record, makeable: &Makeable) -> Analysis {
    let (dealer, vulnerability) = board.terms();
    let par = makeable.par(dealer, vulnerability);
    let row = |seat| STRAINS.map(|strain| makeable.tricks(seat, strain));
    Analysis {
        makeable: BySeat(Seat::ALL.map(row)),
        par_ns: par.score_ns,
        par_contracts: par.contracts,
    }
}

/// The cards of a game that gave up tricks, if it has any cards.
pub(crate) fn slips(record: &Record, solver: &mut Solver) -> Option<Vec<Slip>> {
    let (contract, declarer) = record.contract().filter(|_| !record.cards.is_empty())?;
    let review = solver.review(&record.deal?, contract.bid.strain(), declarer, &record.cards);
    let shown = |gps_bridge_robot::Slip { index, seat, card, cost, better }| Slip {
        index,
        seat,
        card,
        cost,
        better,
    };
    Some(review.slips.into_iter().map(shown).collect())
}

impl Analysed<'_> {
    fn text(&self) -> Vec<String> {
        let mut lines = vec![readable::heading(self.board)];
        lines.extend(readable::diagram(BySeat(Seat::ALL.map(|seat| self.deal.hand(seat)))));
        lines.push(String::new());
        lines.extend(analysis::makeable(&self.analysis));
        for (game, slips) in &self.games {
            let name = game.contract().and_then(|(_, declarer)| game.players[declarer].as_ref());
            let name = name.map(|name| format!("{name}: ")).unwrap_or_default();
            lines.extend([String::new(), name + &readable::result(game).unwrap_or_default()]);
            lines.extend(analysis::slips(slips));
        }
        lines
    }

    fn json(&self) -> Value {
        let tricks = Seat::ALL.map(|seat| {
            let row = STRAINS.into_iter().zip(self.analysis.makeable[seat]);
            let row = row.map(|(strain, tricks)| (strain.to_string(), tricks.count()));
            (seat.to_string(), Value::from_iter(row))
        });
        let games = self.games.iter().map(|(game, slips)| {
            json!({
                "contract": game.bidding.map(|bidding| bidding.to_string()),
                "declarer": game.contract().map(|(_, declarer)| declarer.to_string()),
                "tricks": game.tricks.map(|tricks| tricks.count()),
                "slips": Value::from_iter(slips.iter().map(slip_json)),
            })
        });
        let (dealer, vulnerability) = self.board.terms();
        json!({
            "number": self.board.number,
            "dealer": dealer.to_string(),
            "vulnerable": vulnerability.to_string(),
            "deal": self.deal.to_string(),
            "tricks": Value::from_iter(tricks),
            "parNs": self.analysis.par_ns,
            "parContracts": Value::from_iter(self.analysis.par_contracts.iter().map(contract_json)),
            "results": Value::from_iter(games),
        })
    }
}

fn contract_json(outcome: &Outcome) -> Value {
    json!({
        "contract": outcome.contract_text(),
        "declarer": outcome.declarer().map(|seat| seat.to_string()),
        "tricks": outcome.tricks().map(|tricks| tricks.count()),
    })
}

fn slip_json(slip: &Slip) -> Value {
    json!({
        "index": slip.index,
        "seat": slip.seat.to_string(),
        "card": slip.card.to_string(),
        "cost": slip.cost,
        "better": Value::from_iter(slip.better.cards().map(|card| card.to_string())),
    })
}
