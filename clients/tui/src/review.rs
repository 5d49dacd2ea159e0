//! `/REVIEW` at bridge: the record of a hand, and once it has ended its double-dummy analysis.

use std::time::Duration;

use anyhow::{Context, Result};
use gps_bridge_files::Record;
use gps_robot_cli::Study;
use gps_table::bridge::Table;
use gps_text::analysis;

use crate::app::App;
use crate::{draw, files};

const PATIENCE: Duration = Duration::from_secs(120);

impl App {
    pub(crate) fn review_hand(&mut self, table: &Table) -> Result<()> {
        let record = draw::record(table.game.board.as_ref().context("no hand has been dealt")?);
        let Some(hand) = files::record(table) else {
            self.show("Review", record);
            return Ok(());
        };
        let page = move |end: Vec<String>| [record.clone(), vec![String::new()], end].concat();
        let waiting = page(vec!["Working out the double-dummy analysis.".to_owned()]);
        self.show("Review", waiting.clone());
        let work = async { tokio::time::timeout(PATIENCE, analyse(hand)).await? };
        self.later(work, move |app, lines| {
            if let Some(pager) = app.pager.as_mut().filter(|pager| pager.lines == waiting) {
                pager.lines = page(lines);
            }
        });
        Ok(())
    }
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
