//! `/REVIEW`: the record of a hand of bridge with its double-dummy analysis, or the mistakes in a
//! game of Yahtzee.

use std::time::Duration;

use anyhow::{Context, Result};
use gps_bridge_files::Record;
use gps_robot_cli::Study;
use gps_table::bridge::Table;
use gps_table::yahtzee::RULES;
use gps_text::{analysis, columns};
use gps_yahtzee::{Game, Review, Solver};

use crate::message::{Effect, OutputMessage, later, show, show_later};
use crate::talk::Tone;
use crate::{boards, hand_text};

const ANALYSIS_TIMEOUT: Duration = Duration::from_secs(120);

/// Shows the record at once, and for a hand that has been scored adds its analysis when that is done.
pub(crate) fn bridge(table: &Table) -> Result<Vec<Effect>> {
    let record =
        hand_text::record(table, table.game.board.as_ref().context("no hand has been dealt")?);
    let Some(hand) = boards::record(table) else { return Ok(vec![show("Review", record)]) };
    let page = move |end: Vec<String>| [record.clone(), vec![String::new()], end].concat();
    let waiting = page(vec!["Working out the double-dummy analysis.".to_owned()]);
    let first = show("Review", waiting.clone());
    let analysed = later(async move {
        let analysis = tokio::time::timeout(ANALYSIS_TIMEOUT, analyse(hand)).await??;
        Ok(OutputMessage::ReplacePage { old: waiting, new: page(analysis) })
    });
    Ok(vec![first, analysed])
}

async fn analyse(hand: Record) -> Result<Vec<String>> {
    let mut study = Study::start()?;
    loop {
        study.attend_to(0, &hand);
        if let Some(studied) = study.of(0) {
            let mut lines = studied.makeable.clone();
            lines.extend(hand.contract().iter().flat_map(|_| analysis::slips(&studied.slips)));
            return Ok(lines);
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// Says in one line how well a finished game was played.
pub(crate) fn sum_up_yahtzee(game: Game) -> Effect {
    later(async { Ok(OutputMessage::Say(Tone::News, summary(&review_game(game).await?))) })
}

pub(crate) fn yahtzee(game: Game) -> Effect {
    show_later("Review", async {
        let review = review_game(game).await?;
        let rows = review.mistakes().map(|choice| {
            let (turn, roll) = (choice.turn.to_string(), choice.roll.to_string());
            let (made, best) = (choice.made.to_string(), choice.best.to_string());
            [turn, roll, choice.dice.to_string(), made, best, format!("{:.2}", choice.cost)]
        });
        let mut lines = vec![summary(&review), String::new()];
        match review.mistakes().next() {
            Some(_) => lines
                .extend(columns([">Turn", ">Roll", "Dice", "You chose", "Best", ">Cost"], rows)),
            None => lines.push("You made no mistake.".to_owned()),
        }
        Ok(lines)
    })
}

/// On a thread that may block, since the first review waits until the game has been solved.
async fn review_game(game: Game) -> Result<Review> {
    Ok(tokio::task::spawn_blocking(move || Solver::shared(RULES).review(&game)).await?)
}

fn summary(review: &Review) -> String {
    format!(
        "Best play averages {:.1}. Your choices gave away {:.1} points, and your luck was {:+.1}.",
        review.expected(),
        review.given_away(),
        review.luck()
    )
}
