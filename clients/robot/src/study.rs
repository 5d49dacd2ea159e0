//! Analysing the game that is on a screen, without making the screen wait.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::{Context, Result};
use gps_bridge_files::Record;
use gps_bridge_robot::Solver;
use gps_text::analysis;
use gps_views::analysis::Slip;

use crate::analyse::{slips, with_par};

/// What analysis says of one game. Both parts are empty if it has no deal.
#[derive(Default)]
pub struct Studied {
    /// The makeable contracts and par, as lines of text.
    pub makeable: Vec<String>,
    /// The cards that gave up tricks.
    pub slips: Vec<Slip>,
}

/// A thread that analyses games, which the caller numbers. It ends when this is dropped.
pub struct Study {
    questions: Sender<(usize, Record)>,
    answers: Receiver<(usize, Studied)>,
    known: HashMap<usize, Studied>,
    is_busy: bool,
}

impl Study {
    pub fn start() -> Result<Self> {
        let ((questions, asked), (answer, answers)) = (channel(), channel());
        let work = move || {
            let solver = &mut Solver::new();
            asked
                .iter()
                .try_for_each(|(game, record)| answer.send((game, study(&record, solver))).ok())
        };
        let thread = thread::Builder::new().stack_size(Solver::STACK_BYTES);
        thread.spawn(work).context("cannot start a thread")?;
        Ok(Self { questions, answers, known: HashMap::new(), is_busy: false })
    }

    /// Takes in what has been found, and begins on this game if it is new. One game is begun at a
    /// time, so that those which the user has paged past are left alone.
    pub fn attend_to(&mut self, game: usize, record: &Record) {
        if let Ok((game, studied)) = self.answers.try_recv() {
            self.known.insert(game, studied);
            self.is_busy = false;
        }
        if !self.is_busy && !self.known.contains_key(&game) {
            self.is_busy = self.questions.send((game, record.clone())).is_ok();
        }
    }

    /// A game's analysis, once it is ready.
    pub fn of(&self, game: usize) -> Option<&Studied> {
        self.known.get(&game)
    }
}

fn study(record: &Record, solver: &mut Solver) -> Studied {
    let Some(deal) = &record.deal else { return Studied::default() };
    Studied {
        makeable: analysis::makeable(&with_par(record, &solver.makeable(deal))),
        slips: slips(record, solver).unwrap_or_default(),
    }
}
