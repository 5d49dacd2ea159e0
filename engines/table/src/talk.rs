//! Words and wake-up calls. The game says who may hear whom.

use crate::{Event, Game, Occupant, Refusal, Step, To};

const OUT_OF_EARSHOT: &str =
    "in a ranked hand, partners hear each other only if a human opponent does too";

impl<G: Game> Step<G> {
    pub(crate) fn say(
        &mut self,
        by: &Occupant<G::Seat>,
        to: To,
        text: String,
    ) -> Result<(), Refusal> {
        if text.is_empty() {
            return Err(Refusal::Invalid("there is nothing to say".to_owned()));
        }
        let misses_partner =
            to == To::Table && G::partner_out_of_earshot(&self.table, by).is_some();
        let (mut hearers, to) = G::hearers(&self.table, by, to)?;
        if !hearers.contains(&by.id) {
            hearers.push(by.id);
        }
        self.tell(hearers, Event::Said { from: by.name.clone(), to, text });
        if misses_partner {
            self.tell(
                vec![by.id],
                Event::Notice(format!("Your partner did not hear that: {OUT_OF_EARSHOT}.")),
            );
        }
        Ok(())
    }

    pub(crate) fn wake(
        &mut self,
        by: &Occupant<G::Seat>,
        name: Option<&str>,
    ) -> Result<(), Refusal> {
        let room = &self.table.room;
        let mut sleepers = match name {
            Some(name) if name.eq_ignore_ascii_case("all") => room.those(|other| other.id != by.id),
            Some(name) => vec![room.named(name)?.id],
            None => {
                let partner = by.seat.and_then(G::partner).and_then(|seat| room.sitter(seat));
                let alone = || Refusal::NotNow("you have no partner; name whom to wake".to_owned());
                vec![partner.ok_or_else(alone)?.id]
            }
        };
        // A bell is a signal too.
        if let (spectators, To::Spectators) = G::hearers(&self.table, by, To::Table)? {
            sleepers.retain(|sleeper| spectators.contains(sleeper));
            if sleepers.is_empty() {
                return Err(Refusal::Forbidden("a spectator may wake only spectators".to_owned()));
            }
        }
        if G::partner_out_of_earshot(&self.table, by).is_some_and(|id| sleepers.contains(&id)) {
            return Err(Refusal::Forbidden(OUT_OF_EARSHOT.to_owned()));
        }
        // So the opponents know of it.
        if let Ok((mut opponents, _)) = G::hearers(&self.table, by, To::Opponents) {
            opponents.retain(|opponent| !sleepers.contains(opponent));
            self.tell(
                opponents,
                Event::Notice(format!("{} woke {}.", by.name, name.unwrap_or("partner"))),
            );
        }
        self.tell(sleepers, Event::Woke { from: by.name.clone() });
        Ok(())
    }
}
