//! Knowing a file that has been imported before, however it was saved.

use std::fmt::Display;

use gps_bridge::{Points, join_list};
use gps_bridge_files::{Event, Kind, Person, Published, fold_name};
use sha2::{Digest, Sha256};

/// Digests of what a file says. Stored events are found by them, so what goes in must never change.
pub(crate) struct Fingerprint {
    /// Its heading, boards, results and players.
    pub(crate) results: Vec<u8>,
    /// Those, and any rulings, teams, sessions, master points and ranking that stands for boards.
    pub(crate) whole: Vec<u8>,
}

struct Lines(Sha256);

impl Fingerprint {
    pub(crate) fn of(event: &Event) -> Self {
        let mut lines = Lines(Sha256::new());
        lines.results(event);
        let results = lines.0.clone().finalize().to_vec();
        lines.rulings(event);
        lines.entries(event);
        lines.teams(event);
        Self { results, whole: lines.0.finalize().to_vec() }
    }
}

impl Lines {
    fn add(&mut self, parts: &[&dyn Display]) {
        parts.iter().for_each(|part| self.0.update(format!("{part}\n")));
    }

    fn person(&mut self, person: Option<&Person>) {
        let identity = person.map(|person| match person.issuer {
            None => person.identity(),
            Some(_) => Person::named(&person.name).identity(),
        });
        self.add(&[&or_blank(identity), &or_blank(person.map(|person| fold_name(&person.name)))]);
    }

    fn results(&mut self, event: &Event) {
        // A recap's title may be only the name of its file.
        let title = if event.field() == 0 { "" } else { &event.title };
        self.add(&[&title, &or_blank(event.date), &event.session]);
        for board in &event.boards {
            let deal = or_blank(board.deal);
            self.add(&[
                &board.number,
                &board.dealer,
                &board.vulnerability,
                &deal,
                &board.lines.len(),
            ]);
            for line in &board.lines {
                for person in line.players.0 {
                    self.person(person.map(|person| &event.people[person]));
                }
                let awards = line.score.awards().map(|awards| join_list(&awards.0));
                self.add(&[&or_blank(line.score.real()), &or_blank(awards), &line.tables]);
                self.add(&[
                    &or_blank(line.outcome.map(|outcome| outcome.contract_text())),
                    &or_blank(line.outcome.and_then(|outcome| outcome.declarer())),
                    &or_blank(line.outcome.and_then(|outcome| outcome.tricks())),
                ]);
                self.add(&[&or_blank(line.lead), &join_list(&line.calls), &join_list(&line.cards)]);
            }
        }
    }

    fn rulings(&mut self, event: &Event) {
        for (place, line) in event.boards.iter().flat_map(|board| &board.lines).enumerate() {
            if let Some(ruling) = &line.ruling {
                self.add(&[&"ruling", &place, ruling]);
            }
            if let Some(table) = line.table {
                self.add(&[&"table", &place, &table.of_match, &table.home]);
            }
        }
        for (place, board) in event.boards.iter().enumerate().filter(|(_, b)| b.session > 0) {
            self.add(&[&"session", &place, &board.session]);
        }
    }

    fn entries(&mut self, event: &Event) {
        if event.kind == Kind::Individual {
            self.add(&[&"individual"]);
        }
        let is_recap = event.field() == 0;
        for (place, pair) in event.pairs.iter().enumerate() {
            if is_recap {
                self.add(&[&"pair", &or_blank(pair.direction)]);
                pair.members.iter().for_each(|&member| self.person(Some(&event.people[member])));
                self.published(&pair.published);
            } else if let Some(master_points) = &pair.published.master_points {
                self.add(&[&"master points", &place, master_points]);
            }
        }
    }

    fn teams(&mut self, event: &Event) {
        for team in &event.teams {
            self.add(&[&"team", &team.id, &team.name]);
            team.members.iter().for_each(|&member| self.person(Some(&event.people[member])));
            self.published(&team.published);
        }
        for one in &event.matches {
            let [home, away] = one.teams;
            self.add(&[&"match", &or_blank(one.round), &home, &away, &or_blank(one.boards)]);
            for figures in [one.imps, one.victory_points, Some(one.carry_over)] {
                self.add(&[&or_blank(figures.map(|both| join_list(&both.map(Points::units))))]);
            }
        }
    }

    fn published(&mut self, published: &Published) {
        self.add(&[
            &or_blank(published.rank),
            &or_blank(published.figure.map(Points::units)),
            &or_blank(published.boards),
            &or_blank(published.master_points.as_ref()),
        ]);
    }
}

pub(crate) fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
