//! The world as one ship finds it at the start of a step.

use std::cell::Cell;

use super::Side;
use super::world::{Deed, Object, TOP_SPEED, World};
use crate::SHIP_RADIUS;
use crate::chance::Chance;
use crate::language::{Action, Condition, Count, Identity};

/// The number of no ship.
const NOBODY: u8 = u8::MAX;

pub(super) struct Senses<'a> {
    pub(super) world: &'a World,
    pub(super) side: Side,
    pub(super) ship: &'a Object,
    /// How many objects its side's conditions have looked at.
    pub(super) looks: &'a Cell<u64>,
}

impl<'a> Senses<'a> {
    pub(super) fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    fn holds(&self, condition: &Condition) -> bool {
        let (near, far) = (*condition.range.start(), *condition.range.end());
        let objects = self.objects(condition.identity);
        self.looks.set(self.looks.get() + objects.size_hint().1.unwrap_or(0) as u64);
        let mut in_range =
            objects.filter(|object| (near..=far).contains(&(object.at - self.ship.at).square()));
        let passes = |object: &Object| {
            condition.rate.contains(&object.speed)
                && condition.bearing.is_none_or(|bearing| {
                    object.speed > 0 && bearing.admits(self.side.turn(object.course))
                })
        };
        match condition.count {
            Count::MoreThan(count) => in_range.filter(|object| passes(object)).nth(count).is_some(),
            Count::AtMost(count) => {
                in_range.enumerate().all(|(before, object)| before < count && passes(object))
            }
            Count::Collision => in_range.any(|object| self.will_touch(condition.identity, object)),
        }
    }

    fn will_touch(&self, identity: Identity, object: &Object) -> bool {
        let reach = match identity {
            Identity::Own => return false,
            Identity::AllyMissile if object.number == self.ship.number => return false,
            Identity::AllyMissile | Identity::EnemyMissile => SHIP_RADIUS,
            _ => 2 * SHIP_RADIUS,
        };
        (object.at - self.ship.at).will_come_within(object.velocity - self.ship.velocity, reach)
    }

    /// Ships in the order of their fleet's file, or missiles from the oldest.
    fn objects(&self, identity: Identity) -> impl Iterator<Item = &'a Object> + use<'a> {
        let World { ships, missiles, .. } = self.world;
        let (own, other) = (self.side as usize, self.side.other() as usize);
        let mothership = |side: usize| {
            let is_alive = ships[side].first().is_some_and(|first| first.number == 0);
            &ships[side][..usize::from(is_alive)]
        };
        let (objects, left_out): (&[Object], u8) = match identity {
            Identity::Enemy => (&ships[other], NOBODY),
            Identity::EnemyMissile => (&missiles[other], NOBODY),
            Identity::EnemyMothership => (mothership(other), NOBODY),
            Identity::Ally => (&ships[own], self.ship.number),
            Identity::AllyMissile => (&missiles[own], NOBODY),
            Identity::AllyMothership => (mothership(own), self.ship.number),
            Identity::Own => (std::slice::from_ref(self.ship), NOBODY),
        };
        objects.iter().filter(move |object| object.number != left_out)
    }

    /// What an action comes to, here and now.
    pub(super) fn resolve(&self, action: Action, chance: &mut Chance) -> Deed {
        match action {
            Action::Angle(361..)
            | Action::Seek { offset: 361.., .. }
            | Action::Seek { identity: Identity::Own, is_parallel: false, .. } => {
                Deed::Face(self.side.turn(chance.below(360)))
            }
            Action::Angle(angle) => Deed::Face(self.side.turn(angle)),
            Action::Seek { identity, is_parallel, offset } => self
                .aim(identity, is_parallel)
                .map_or(Deed::Nothing, |angle| Deed::Face((angle + offset) % 360)),
            Action::Speed(speed @ ..=TOP_SPEED) => Deed::Go(speed),
            Action::Speed(_) => Deed::Go(chance.below(TOP_SPEED + 1)),
            Action::DeadStop => Deed::Go(0),
            Action::Delay(_) => Deed::Nothing,
            Action::Fire => Deed::Fire,
            Action::SelfDestruct => Deed::Explode,
        }
    }

    /// The way to the nearest such object, or the way that it is going.
    fn aim(&self, identity: Identity, is_parallel: bool) -> Option<u16> {
        let nearest =
            self.objects(identity).min_by_key(|object| (object.at - self.ship.at).square())?;
        match is_parallel {
            false => (nearest.at - self.ship.at).angle(),
            true if nearest.speed == 0 => Some(nearest.facing),
            true => Some(nearest.course),
        }
    }
}
