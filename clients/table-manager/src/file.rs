//! Programs against robots, or each other, on a file of boards.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gps_bridge::{Auction, BySeat, BySide, Method, Seat, Side};
use gps_bridge_files::{Record, RecordFile};
use gps_console::{Output, files, games};

use crate::Options;
use crate::game::{Game, Move};
use crate::programs::{Programs, until_stopped};

/// However the session ends, the boards that were finished are printed.
pub(crate) async fn run(out: Output, path: &Path, options: &Options) -> Result<()> {
    let boards = games::read(path)?.boards();
    ensure!(!boards.is_empty(), "{}: the file has no deal with all four hands", files::name(path));
    let (mut programs, mut finished) = (Programs::new(options), Vec::new());
    let outcome = until_stopped(async {
        programs.gather(options).await?;
        for (place, board) in (1..).zip(&boards) {
            let number = board.number.unwrap_or(place);
            finished.push(
                play(&mut programs, board, number, options)
                    .await
                    .with_context(|| format!("board {number}"))?,
            );
            programs.end_board().await;
        }
        Ok(())
    })
    .await;
    let printed = if finished.is_empty() {
        Ok(())
    } else {
        games::print(out, &RecordFile::from(finished), options.to)
    };
    programs.dismiss(&outcome).await;
    outcome.and(printed)
}

async fn play(
    programs: &mut Programs,
    unplayed: &Record,
    number: u32,
    options: &Options,
) -> Result<Record> {
    let ((dealer, vulnerability), deal) =
        (unplayed.terms(), unplayed.deal.context("it has no deal")?);
    let has_program = |side: Side| side.seats().iter().any(|seat| options.seats.0.contains(seat));
    let mut game = Game {
        number,
        dealer,
        vulnerability,
        scoring: unplayed.scoring.unwrap_or(Method::CrossImps),
        systems: BySide(Side::ALL.map(|side| options.system(has_program(side)))),
        hands: BySeat(Seat::ALL.map(|seat| Some(deal.hand(seat)))),
        auction: Auction::new(dealer),
        cards: Vec::new(),
    };
    programs.begin(&game).await?;
    let mut explanations = Vec::new();
    while game.turn().is_some() && !(options.bid_only && game.auction.is_over()) {
        let made = match programs.ask(&game).await? {
            Some(made) => made,
            None => game.think(options.effort()).await?,
        };
        if let Move::Call { explanation: Some(text), .. } = &made {
            explanations.push((game.auction.calls().len(), text.clone()));
        }
        programs.make(&mut game, &made).await?;
    }

    let mut record = unplayed.clone();
    (record.dealer, record.vulnerability) = (Some(dealer), Some(vulnerability));
    let name = |seat: Seat| {
        programs.team_at(seat).map_or(format!("robot-{}", seat as usize + 1), str::to_owned)
    };
    record.players = BySeat(Seat::ALL.map(|seat| Some(name(seat))));
    record.set_moves(game.auction.calls().to_vec(), game.cards, None)?;
    explanations.iter().for_each(|(call, text)| record.alert(*call, text));
    Ok(record)
}
