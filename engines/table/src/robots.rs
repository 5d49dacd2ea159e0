//! Seating robots. A robot is an occupant like any other, and knows only what its events tell it.
//! Whoever runs the table chooses its moves.

use crate::{Game, Occupant, PlayerId, Refusal, Step};

/// The robots' numbers, from which their names and ids follow.
const ROBOTS: std::ops::RangeInclusive<u8> = 1..=8;

impl<Seat> Occupant<Seat> {
    pub fn is_robot(&self) -> bool {
        self.id.is_robot()
    }
}

impl<G: Game> Step<G> {
    /// Only the host seats robots, except where the game lets one stand in for an absent player.
    pub(crate) fn call_robot(
        &mut self,
        by: &Occupant<G::Seat>,
        seat: Option<G::Seat>,
    ) -> Result<(), Refusal> {
        if let Some(seat) = seat
            && G::make_way_for_robot(self, by, seat)?
        {
            return self.stand_in(seat);
        }
        self.table.room.require_host(by.id)?;
        self.add_robot(seat)
    }

    /// With no seat, in the first that is free.
    fn add_robot(&mut self, seat: Option<G::Seat>) -> Result<(), Refusal> {
        let seat = seat.map_or_else(|| self.free_seat(""), Ok)?;
        let robot = self.spare_robot(seat)?;
        G::may_enter(&self.table, &robot)?;
        self.welcome(robot.clone());
        self.seat(&robot, Some(seat))
    }

    pub(crate) fn fill_with_robots(&mut self) -> Result<(), Refusal> {
        self.add_robot(None)?;
        while let Ok(seat) = self.free_seat("") {
            self.add_robot(Some(seat))?;
        }
        Ok(())
    }

    pub(crate) fn dismiss_robots(&mut self) -> Result<(), Refusal> {
        let robots = self.table.room.those(Occupant::is_robot);
        if robots.is_empty() {
            return Err(Refusal::NotNow("there is no robot at this table".to_owned()));
        }
        robots.into_iter().try_for_each(|id| self.dismiss(&self.person(id)?))
    }

    /// Sends a robot away, if the game would let it get up.
    pub(crate) fn dismiss(&mut self, robot: &Occupant<G::Seat>) -> Result<(), Refusal> {
        G::before_seating(self, robot, None)?;
        self.leave(robot, String::new());
        Ok(())
    }

    /// Puts a robot in an empty seat, whatever the game's rules on changing seats.
    pub(crate) fn stand_in(&mut self, seat: G::Seat) -> Result<(), Refusal> {
        let robot = self.spare_robot(seat)?;
        self.welcome(robot.clone());
        self.change_person(robot.id, |robot| robot.seat = Some(seat));
        Ok(())
    }

    fn spare_robot(&self, seat: G::Seat) -> Result<Occupant<G::Seat>, Refusal> {
        if !G::HAS_ROBOTS {
            return Err(Refusal::Invalid("this game has no robots".to_owned()));
        }
        let room = &self.table.room;
        let mut robots =
            ROBOTS.map(|number| Occupant::new(PlayerId::robot(number), format!("robot-{number}")));
        let robot = robots
            .find(|robot| {
                room.named(&robot.name).is_err() && !G::knows_too_much(&self.table, robot.id, seat)
            })
            .ok_or_else(|| {
                Refusal::PastLimit("no robot is free before the next hand".to_owned())
            })?;
        Ok(Occupant { registered: room.terms.house, bot: true, ..robot })
    }
}
