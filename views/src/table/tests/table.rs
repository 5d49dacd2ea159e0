//! A real table in memory, and what each person has been sent of it.

use gps_table::{Command, Input, Moment, Occupant, PlayerId, Table};

use crate::table::{Narrated, narrate};

pub(super) const NAMES: [&str; 5] = ["nora", "ed", "sue", "will", "kim"];

pub(super) struct TestTable<G: Narrated> {
    pub(super) whole: Table<G>,
    known: [Table<G>; 5],
    last_lines: [String; 5],
    /// Milliseconds since 1970.
    pub(super) time: i64,
}

fn index(name: &str) -> usize {
    NAMES.iter().position(|&known| known == name).unwrap()
}

fn id(name: &str) -> PlayerId {
    PlayerId(index(name) as i64 + 1)
}

impl<G: Narrated> TestTable<G> {
    /// The first to enter is the host.
    pub(super) fn new(house: bool, listing: &str) -> Self {
        let mut table = Self {
            whole: Table::default(),
            known: Default::default(),
            last_lines: Default::default(),
            time: 0,
        };
        table.input(Input::Listed { house, listing: listing.to_owned() });
        table
    }

    pub(super) fn input(&mut self, input: Input<G>) {
        for entry in self.whole.decide(input, Moment { time: self.time, luck: [7; 32] }).unwrap() {
            self.whole.record(&entry).unwrap();
            for name in NAMES.into_iter().filter(|name| entry.audience.contains(&id(name))) {
                if let Some(line) = narrate(&self.known[index(name)], &entry.event) {
                    self.last_lines[index(name)] = line.text;
                }
                self.known[index(name)].learn(entry.number, &entry.event).unwrap();
            }
        }
    }

    pub(super) fn enter(&mut self, name: &str, seat: Option<G::Seat>) {
        let person = Occupant::new(id(name), name.to_owned());
        self.input(Input::Enter(Occupant { seat, registered: true, ..person }));
    }

    pub(super) fn go_away(&mut self, name: &str) {
        self.input(Input::Away(id(name), true));
    }

    pub(super) fn command(&mut self, name: &str, command: Command<G>) {
        self.input(Input::Command(id(name), command));
    }

    pub(super) fn act(&mut self, name: &str, command: G::Command) {
        self.command(name, Command::Game(command));
    }

    pub(super) fn last_line(&self, name: &str) -> &str {
        &self.last_lines[index(name)]
    }

    pub(super) fn known_to(&self, name: &str) -> &Table<G> {
        &self.known[index(name)]
    }
}
