//! What only our client knows of a game of Set: the cards that we have picked, and its times by our
//! own clock.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use gps_sdk::v1::TableEvent;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::table_event::Event;
use gps_table::set::{Claim, LOCKOUT, Table};
use gps_views::table::Selection;

#[derive(Clone, Copy)]
pub(crate) enum Pick {
    /// Picks the card at this index of the layout, or puts it back.
    Toggle(usize),
    PutBackLast,
    PutBackAll,
}

#[derive(Default)]
pub(crate) struct SetPlay {
    pub(crate) selection: Selection,
    began: Option<Instant>,
    last_wrong_claim: Option<Instant>,
}

impl SetPlay {
    /// `table` has had the event applied.
    pub(super) fn follow(&mut self, table: &Table, message: &TableEvent, now: Instant) {
        self.selection.follow(table);
        let Some(round) = &table.game.round else { return };
        match &message.event {
            Some(Event::SetBegan(_)) => {
                // Only for a game that began before we came must the host's clock be trusted.
                let began = UNIX_EPOCH + Duration::from_millis(round.began.unsigned_abs());
                let ago = SystemTime::now().duration_since(began).ok().filter(|_| message.recap);
                self.began = now.checked_sub(ago.unwrap_or_default());
                self.last_wrong_claim = None;
            }
            Some(Event::SetClaimed(_)) => {
                let is_our_miss = |claim: Claim| claim.by == table.you && claim.fault.is_some();
                if round.last_claim.is_some_and(is_our_miss) {
                    self.last_wrong_claim = Some(now);
                }
            }
            _ => {}
        }
    }

    /// Seconds since the game began.
    pub(crate) fn seconds(&self, now: Instant) -> u64 {
        self.began.map_or(0, |began| (now - began).as_secs())
    }

    /// How long we must still wait after a wrong claim.
    pub(crate) fn lockout(&self, now: Instant) -> Option<Duration> {
        Duration::from_millis(LOCKOUT.unsigned_abs()).checked_sub(now - self.last_wrong_claim?)
    }

    /// The claim, if this picks a third card.
    pub(super) fn pick(&mut self, table: &Table, pick: Pick, now: Instant) -> Option<Command> {
        match pick {
            Pick::PutBackLast => self.selection.put_back_last(),
            Pick::PutBackAll => self.selection.clear(),
            Pick::Toggle(_) if self.lockout(now).is_some() => {}
            Pick::Toggle(index) => {
                let card = *table.game.live()?.layout.get(index)?;
                let [first, second, third] = self.selection.toggle(card)?;
                return Some(Command::Move(format!("{first} {second} {third}")));
            }
        }
        None
    }
}
