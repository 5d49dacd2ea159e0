//! Watching a battle: the keys, the clock, and giving the terminal back.

mod field;
mod screen;

use std::io::{IsTerminal, stdin, stdout};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gps_skirmish::{Battle, ShipId};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tokio::signal::unix::{SignalKind, signal};

/// Steps a second.
const SPEEDS: [u32; 7] = [1, 2, 5, 10, 25, 100, 500];
const TICK: Duration = Duration::from_millis(20);

struct Viewer<'a> {
    /// The battle after each step, from its start to its end.
    moments: Vec<Battle<'a>>,
    step: usize,
    seed: u64,
    /// Every ship that started, and which of them has its program shown.
    roster: Vec<ShipId>,
    chosen: usize,
    /// A place in `SPEEDS`.
    speed: usize,
    /// When the next step is due, unless it is paused.
    due: Option<Instant>,
}

pub(crate) async fn watch(mut battle: Battle<'_>, seed: u64) -> Result<()> {
    ensure!(stdin().is_terminal() && stdout().is_terminal(), "--watch needs a terminal");
    let roster = Vec::from_iter(battle.ships().map(|ship| ship.id));
    let mut moments = vec![battle.clone()];
    while battle.step() {
        moments.push(battle.clone());
    }
    // The starting places stay for a moment.
    let due = Some(Instant::now() + Duration::from_secs(1));
    let mut viewer = Viewer { moments, step: 0, seed, roster, chosen: 1, speed: 3, due };

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminal = ratatui::try_init().context("cannot use this terminal")?;
    let outcome = tokio::select! {
        outcome = viewer.interact(&mut terminal) => outcome,
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    // Its drop would panic if the terminal has gone.
    let _ = terminal.show_cursor();
    std::mem::forget(terminal);
    let _ = ratatui::try_restore();
    outcome
}

impl<'a> Viewer<'a> {
    fn battle(&self) -> &Battle<'a> {
        &self.moments[self.step]
    }

    async fn interact(&mut self, terminal: &mut DefaultTerminal) -> Result<()> {
        loop {
            terminal.draw(|frame| screen::draw(frame, self))?;
            while !self.keep_time() && !event::poll(Duration::ZERO)? {
                tokio::time::sleep(TICK).await;
            }
            while event::poll(Duration::ZERO)? {
                if let Event::Key(key) = event::read()?
                    && key.kind != KeyEventKind::Release
                    && !self.press(key)
                {
                    return Ok(());
                }
            }
            tokio::time::sleep(TICK).await;
        }
    }

    /// Takes the steps that are due, and says whether there were any.
    fn keep_time(&mut self) -> bool {
        let (before, now, last) = (self.step, Instant::now(), self.moments.len() - 1);
        while let Some(due) = self.due.filter(|&due| due <= now) {
            self.step = last.min(self.step + 1);
            self.due =
                (self.step < last).then(|| due + Duration::from_secs(1) / SPEEDS[self.speed]);
        }
        self.step != before
    }

    /// Says whether to go on.
    fn press(&mut self, key: KeyEvent) -> bool {
        let (last, ships) = (self.moments.len() - 1, self.roster.len());
        let step = self.step;
        let mut pause_at = |step: usize| (self.step, self.due) = (step.min(last), None);
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return false,
            KeyCode::Home | KeyCode::Char('0') => pause_at(0),
            KeyCode::End | KeyCode::Char('$') => pause_at(last),
            KeyCode::Right | KeyCode::Char('.') => pause_at(step + 1),
            KeyCode::Left | KeyCode::Char(',') => pause_at(step.saturating_sub(1)),
            KeyCode::Char(' ') if self.due.is_some() => self.due = None,
            KeyCode::Char(' ') => (self.step, self.due) = (step % last, Some(Instant::now())),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Down | KeyCode::Tab => self.chosen = (self.chosen + 1) % ships,
            KeyCode::Up | KeyCode::BackTab => self.chosen = (self.chosen + ships - 1) % ships,
            _ => {}
        }
        true
    }
}
