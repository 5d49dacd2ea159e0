//! What an import did, or in a dry run would do.

use gps_bridge::Method;
use gps_sdk::v1::{Doubt, Event, EventKind, ImportEventRequest, ImportEventResponse, Scoring};
use gps_text::boards::title;
use gps_text::{count, events, wrapped};
use gps_views::words;

pub(super) struct Summary<'a> {
    pub(super) request: &'a ImportEventRequest,
    pub(super) answer: &'a ImportEventResponse,
}

impl Summary<'_> {
    pub(super) fn lines(&self) -> Vec<String> {
        let (answer, is_dry_run) = (self.answer, self.request.dry_run);
        let event = answer.event.clone().unwrap_or_default();
        let is_recap = !answer.events.is_empty();
        let mut lines = if is_recap { self.of_recap() } else { self.of_event(&event) };
        if is_dry_run && !is_recap {
            lines.extend(events::preview(&event, &answer.teams, &answer.ranking));
        }
        if !answer.new_guests.is_empty() {
            lines.push(format!("{}:", count(answer.new_guests.len(), "new guest")));
            lines.extend(wrapped(" ", answer.new_guests.iter().map(String::as_str)));
        }
        if !answer.doubts.is_empty() {
            lines.push(format!("{} in doubt:", count(answer.doubts.len(), "name")));
            lines.extend(answer.doubts.iter().flat_map(doubt));
        }
        if is_dry_run {
            lines.push("This was a dry run; nothing changed.".to_owned());
        } else if !answer.unchanged {
            lines.push(self.next_step(&event));
        }
        lines
    }

    fn of_event(&self, event: &Event) -> Vec<String> {
        let (id, name, size) = (&event.id, title(event), events::size(event));
        let (add_to, is_dry_run) = (&self.request.add_to, self.request.dry_run);
        let mut lines = vec![match (self.answer.unchanged, add_to.is_empty()) {
            (true, true) => format!("{name} is event {id} already; nothing changed."),
            (true, false) => {
                format!("Event {id}, {name}, has these hands already; nothing changed.")
            }
            (false, true) if is_dry_run => format!("Would import {name}: {size}."),
            (false, true) => format!("Imported {name} as event {id}: {size}."),
            (false, false) if is_dry_run => {
                format!("Would add the hands to event {add_to}, {name}.")
            }
            (false, false) => format!("Added the hands to event {id}, {name}: {size}."),
        }];
        if let Some(old) = self.answer.replaced.as_ref().filter(|_| add_to.is_empty()) {
            let replaces = if is_dry_run { "would replace" } else { "replaces" };
            lines.push(format!(
                "It {replaces} the earlier results of event {}, {}.",
                old.id,
                title(old)
            ));
        }
        lines
    }

    fn of_recap(&self) -> Vec<String> {
        let held = count(self.answer.events.len(), "event");
        let news = match (self.answer.unchanged, self.request.dry_run) {
            (true, _) => format!("The recap's {held} are there already; nothing changed."),
            (false, true) => format!("Would import a recap of {held}:"),
            (false, false) => format!("Imported a recap of {held}:"),
        };
        [news].into_iter().chain(events::list(&self.answer.events)).collect()
    }

    fn next_step(&self, event: &Event) -> String {
        let ladder =
            if event.scoring() == Scoring::Mp { Method::Matchpoints } else { Method::CrossImps };
        if !self.answer.events.is_empty() {
            "See an event's ranking with `gps events ID`.".to_owned()
        } else if event.results == 0 || !event.club.is_empty() || event.kind() == EventKind::Teams {
            format!("See the ranking with `gps events {}`.", event.id)
        } else {
            format!("See the ranks with `gps scoreboard {ladder}`.")
        }
    }
}

/// The doubt, and what would settle it the other way.
fn doubt(doubt: &Doubt) -> [String; 2] {
    let guest = &doubt.guest_id;
    let remedy = match &doubt.own_id {
        _ if doubt.matched => {
            "If they are two, correct the name or number in the file, and --replace the event."
                .to_owned()
        }
        Some(own) => format!("If they are one: gps guests merge '~{own}' '~{guest}'"),
        None => format!("If they are one, after the import: gps guests merge '~ID' '~{guest}'"),
    };
    [format!("  {}", words::doubt(doubt)), format!("    {remedy}")]
}
