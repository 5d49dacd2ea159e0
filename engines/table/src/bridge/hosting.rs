//! The host's commands.

use std::ops::RangeInclusive;

use gps_bridge::Method;

use super::{
    Ask, Event, Heading, Occupant, Order, Rules, Scoring, Sheet, Step, Table, announce, consent,
    dealing, not_now, seating,
};
use crate::Refusal;

const CLOCK_SECONDS: RangeInclusive<u32> = 10..=600;
const SKIPS: RangeInclusive<u32> = 1..=1000;

pub(super) fn obey(step: &mut Step, order: Order) -> Result<(), Refusal> {
    let (rules, is_ranked) = (step.table.game.rules, step.table.game.is_ranked_live());
    let ask = match order {
        Order::Skip(hands) if !is_ranked => {
            dealing::skip(step, within("the hands to skip", hands, SKIPS)?);
            return Ok(());
        }
        Order::Skip(_) => Ask::Skip,
        Order::Reset => Ask::Reset,
        Order::Score(scoring) if scoring == rules.scoring && rules.duplicate.is_none() => {
            return Ok(());
        }
        Order::Score(Scoring::Rubber | Scoring::Rubber1992 | Scoring::Chicago)
            if rules.host_deals =>
        {
            return not_now("boards from a file are scored by DUPLICATE, IMP or MP");
        }
        Order::Score(scoring) => Ask::Score(scoring),
        order => return set(step, order),
    };
    if is_ranked {
        return consent::ask_both_sides(step, ask);
    }
    consent::grant(step, ask);
    Ok(())
}

fn set(step: &mut Step, order: Order) -> Result<(), Refusal> {
    let rules = step.table.game.rules;
    match order {
        Order::Duplicate(method) => return duplicate(step, method),
        Order::HostDeals(true) => {
            require_no_ranked_board(&step.table)?;
            start_afresh(step, |rules| {
                // These two would give each board a vulnerability of their own.
                if rules.scoring.is_rubber() || rules.scoring == Scoring::Chicago {
                    rules.scoring = Scoring::Duplicate;
                }
                (rules.host_deals, rules.duplicate) = (true, None);
            });
        }
        Order::HostDeals(false) => change_rules(step, |rules| rules.host_deals = false),
        Order::Deal(deal, heading) => {
            return dealing::deal(step, &deal, Some(Heading { ranked: None, ..heading }));
        }
        Order::ClearScore => {
            // The hand in play keeps its vulnerability, which a new rubber would not have.
            if rules.scoring.is_rubber() && !step.table.game.is_ranked_live() {
                dealing::skip(step, 0);
            }
            announce(
                step,
                Event::Sheet(Sheet { hands: step.table.game.sheet.hands, ..Sheet::default() }),
            );
        }
        Order::Formal(on) => {
            if !on && rules.formal {
                require_no_ranked_board(&step.table)?;
            }
            change_rules(step, |rules| rules.formal = on);
        }
        Order::Autopass(on) => change_rules(step, |rules| rules.autopass = on),
        Order::PlayForRobot(on) if on != rules.play_for_robot => {
            // Else a host could take the hand away from an opponent who is playing it.
            if step.table.game.live().is_some_and(|board| board.play.is_some()) {
                require_no_ranked_board(&step.table)?;
            }
            change_rules(step, |rules| rules.play_for_robot = on);
        }
        Order::Kibitzers(kibitzers) => change_rules(step, |rules| rules.kibitzers = kibitzers),
        Order::Practice(on) if on != rules.practice => {
            require_no_ranked_board(&step.table)?;
            start_afresh(step, |rules| (rules.practice, rules.duplicate) = (on, None));
        }
        Order::Clock(seconds) => {
            require_no_ranked_board(&step.table)?;
            if seconds != 0 {
                within("the clock's seconds", seconds, CLOCK_SECONDS)?;
            }
            change_rules(step, |rules| rules.clock = seconds);
        }
        _ => {}
    }
    Ok(())
}

/// A ranked board that is being played is finished first. Any other hand is thrown in.
fn duplicate(step: &mut Step, method: Option<Method>) -> Result<(), Refusal> {
    let (room, game) = (&step.table.room, &step.table.game);
    if method.is_some() {
        if !room.terms.house && room.people.iter().any(Occupant::is_robot) {
            return not_now(seating::ROBOTS_UNRANKED);
        }
        if room.terms.listing.is_empty() {
            return not_now(
                "ranked boards come from the service, and this table is not listed there",
            );
        }
        if let Some(stranger) = room.people.iter().find(|person| !person.registered) {
            return not_now(&format!(
                "ranked boards need everyone logged in, and {} is not",
                stranger.name
            ));
        }
    }
    let set = |rules: &mut Rules| {
        rules.duplicate = method;
        rules.practice &= method.is_none();
        rules.host_deals &= method.is_none();
    };
    if game.is_ranked_live() || method.is_none() {
        change_rules(step, set);
    } else if game.rules.duplicate == method {
        dealing::skip(step, 1);
    } else {
        start_afresh(step, set);
    }
    Ok(())
}

/// Throws in any hand, changes the rules, and clears the score.
pub(super) fn start_afresh(step: &mut Step, change: impl FnOnce(&mut Rules)) {
    dealing::skip(step, 0);
    change_rules(step, change);
    announce(step, Event::Sheet(Sheet::default()));
}

pub(super) fn change_rules(step: &mut Step, change: impl FnOnce(&mut Rules)) {
    let mut rules = step.table.game.rules;
    change(&mut rules);
    if rules != step.table.game.rules {
        announce(step, Event::Rules(rules));
    }
}

fn require_no_ranked_board(table: &Table) -> Result<(), Refusal> {
    if table.game.is_ranked_live() { not_now("finish this ranked board first") } else { Ok(()) }
}

fn within(what: &str, number: u32, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let (least, most) = (range.start(), range.end());
    let refusal = || Refusal::Invalid(format!("{what} must be from {least} to {most}"));
    Some(number).filter(|number| range.contains(number)).ok_or_else(refusal)
}
