//! Running a ship's programs: which action comes next.

use super::Slot;
use super::senses::Senses;
use crate::fleet::Design;
use crate::language::{Action, Order, Program};

#[derive(Clone, Copy, Default)]
pub(super) struct Pilot {
    /// In the Absolute program, or else the Default one.
    main: Cursor,
    /// The Contingency that is under way.
    contingency: Option<(usize, Cursor)>,
    /// The slot, file and line of the last step's action.
    pub(super) running: Option<(Slot, u8, u16)>,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    next: usize,
    /// Steps spent so far on the DELAY that is next.
    waited: u16,
}

impl Pilot {
    pub(super) fn choose(&mut self, design: &Design, senses: &Senses) -> Option<Action> {
        self.running = None;
        if let Some(program) = &design.absolute {
            return self.go_round(Slot::Absolute, program, senses);
        }
        if let Some((slot, cursor)) = self.contingency.take()
            && let Some(action) = self.go_through(slot, cursor, design, senses)
        {
            return Some(action);
        }
        let is_true = |program: &Program| match &program.statements[0].order {
            Order::If { conditions, .. } => senses.all_hold(conditions),
            Order::Act(_) => false,
        };
        match design.contingencies.iter().position(|program| is_true(program)) {
            Some(slot) => self.go_through(slot, Cursor { next: 1, waited: 0 }, design, senses),
            None => self.go_round(Slot::Default, design.default.as_ref()?, senses),
        }
    }

    fn go_through(
        &mut self,
        slot: usize,
        mut cursor: Cursor,
        design: &Design,
        senses: &Senses,
    ) -> Option<Action> {
        let (action, file, line) = cursor.advance(&design.contingencies[slot], senses)?;
        self.contingency = Some((slot, cursor));
        self.running = Some((Slot::Contingency(slot as u8 + 1), file, line));
        Some(action)
    }

    fn go_round(&mut self, slot: Slot, program: &Program, senses: &Senses) -> Option<Action> {
        loop {
            let is_whole_pass = self.main.next == 0;
            if let Some((action, file, line)) = self.main.advance(program, senses) {
                self.running = Some((slot, file, line));
                return Some(action);
            }
            self.main.next = 0;
            if is_whole_pass {
                return None;
            }
        }
    }
}

impl Cursor {
    /// The next action before the program's end, with its file and line.
    fn advance(&mut self, program: &Program, senses: &Senses) -> Option<(Action, u8, u16)> {
        loop {
            let statement = program.statements.get(self.next)?;
            match statement.order {
                Order::If { ref conditions, end } => {
                    self.next = if senses.all_hold(conditions) { self.next + 1 } else { end };
                }
                Order::Act(action) => {
                    self.waited += 1;
                    if !matches!(action, Action::Delay(steps) if self.waited < steps) {
                        *self = Self { next: self.next + 1, waited: 0 };
                    }
                    return Some((action, statement.file, statement.line));
                }
            }
        }
    }
}
