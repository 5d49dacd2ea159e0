//! Claims, undos, and whatever else the other players must agree to.

use gps_bridge::{Outcome, Seat, Side, Tricks};

use super::{
    Ask, Event, Occupant, Request, Step, announce, dealing, hosting, live, not_now, seat_of,
};
use crate::{Id, Refusal};

/// Claims between one card and the next. Each stops the play, and starts the clock again.
const CLAIMS: u8 = 3;

pub(super) fn claim(step: &mut Step, by: &Occupant, more: Option<i32>) -> Result<(), Refusal> {
    let (seat, board) = (seat_of(by)?, live(step)?);
    let Some(((_, declarer), play)) = board.contract().zip(board.play.as_ref()) else {
        return not_now("tricks can be claimed only once the auction is over");
    };
    if seat != declarer && !step.table.game.rules.practice {
        return Err(Refusal::Forbidden("only declarer may claim".to_owned()));
    }
    if board.claims >= CLAIMS {
        return not_now(&format!("after {CLAIMS} claims, a card must be played before the next"));
    }
    let left = 13 - play.cards().len() as i32 / 4;
    let more = more.map_or(left, |more| if more < 0 { more.saturating_add(left) } else { more });
    let total = u8::try_from(more).ok().filter(|_| more <= left);
    let total = total.and_then(|more| Tricks::new(play.tricks_won(declarer.side()) + more));
    let total = total.ok_or_else(|| Refusal::Invalid(format!("only {left} tricks are left")))?;
    ask_opponents(step, by.id, declarer, Ask::Claim(total))
}

/// Asks to take back the player's last call or card, and all since.
pub(super) fn undo(step: &mut Step, by: &Occupant) -> Result<(), Refusal> {
    let (seat, board) = (seat_of(by)?, live(step)?);
    if board.heading.ranked.is_some() {
        return Err(Refusal::Forbidden("nothing can be taken back on a ranked board".to_owned()));
    }
    // Once the auction is over dummy may have been seen, so it stays over.
    let first = if board.play.is_some() { board.calls().len() } else { 0 };
    let plays_any = step.table.game.rules.practice && board.play.is_some();
    let is_own = |&(from, _): &(Seat, _)| plays_any || board.player_of(from) == seat;
    match board.moves()[first..].iter().rposition(is_own) {
        Some(last) => ask_opponents(step, by.id, seat, Ask::Undo(first + last)),
        None if first == 0 => not_now("you have made no call to take back"),
        None => not_now("you have played no card to take back, and the auction is over"),
    }
}

fn ask_opponents(step: &mut Step, by: Id, seat: Seat, ask: Ask) -> Result<(), Refusal> {
    if step.table.game.rules.practice {
        grant(step, ask);
        return Ok(());
    }
    let opponents = [seat.after(1), seat.after(3)].into_iter();
    let waiting: Vec<Seat> = opponents.filter(|&s| step.table.room.sitter(s).is_some()).collect();
    if waiting.is_empty() {
        return not_now("no opponent is seated to agree to that");
    }
    open(step, Request { by, ask, waiting })
}

/// The host asks to end a ranked board. Everyone who can answer must agree, and someone of each side.
pub(super) fn ask_both_sides(step: &mut Step, ask: Ask) -> Result<(), Refusal> {
    let room = &step.table.room;
    let by = room.terms.host;
    let has_a_say =
        |&seat: &Seat| room.sitter(seat).is_some_and(|p| !p.away && ask != Ask::Disconnect(p.id));
    if !Side::ALL.iter().all(|side| side.seats().iter().any(has_a_say)) {
        return not_now("both sides must agree to end a ranked board, and one is away");
    }
    let is_asked = |&seat: &Seat| room.sitter(seat).is_some_and(|person| person.id != by);
    let waiting = Seat::ALL.into_iter().filter(has_a_say).filter(is_asked).collect();
    open(step, Request { by, ask, waiting })
}

fn open(step: &mut Step, request: Request) -> Result<(), Refusal> {
    if live(step)?.request.is_some() {
        return not_now("another request must be answered first");
    }
    announce(step, Event::Asked(request));
    Ok(())
}

/// Whoever asked may withdraw by answering no.
pub(super) fn answer(step: &mut Step, by: &Occupant, agrees: bool) -> Result<(), Refusal> {
    let request = step.table.game.live().and_then(|board| board.request.clone());
    let is_asked = |request: &Request| by.seat.is_some_and(|seat| request.waiting.contains(&seat));
    let request = request.filter(|request| is_asked(request) || request.by == by.id && !agrees);
    let Some(mut request) = request else { return not_now("nothing waits for your answer") };
    request.waiting.retain(|&seat| Some(seat) != by.seat);
    if agrees && !request.waiting.is_empty() {
        announce(step, Event::Asked(request));
    } else {
        announce(step, Event::Settled { granted: agrees });
        if agrees {
            grant(step, request.ask);
        }
    }
    Ok(())
}

/// Drops any request, as when one of those concerned gets up.
pub(super) fn lapse(step: &mut Step) {
    if step.table.game.live().is_some_and(|board| board.request.is_some()) {
        announce(step, Event::Settled { granted: false });
    }
}

pub(super) fn grant(step: &mut Step, ask: Ask) {
    match ask {
        Ask::Claim(tricks) => {
            if let Some((contract, declarer)) = step.table.game.live().and_then(|b| b.contract()) {
                dealing::score(step, Outcome::Played { contract, declarer, tricks });
            }
        }
        Ask::Undo(moves) => announce(step, Event::Undone(moves)),
        Ask::Skip => dealing::skip(step, 1),
        Ask::Reset => hosting::start_afresh(step, |rules| *rules = Default::default()),
        // A file's board would not come round again.
        Ask::Score(scoring) if step.table.game.rules.host_deals => {
            hosting::change_rules(step, |rules| rules.scoring = scoring);
            announce(step, Event::Sheet(Default::default()));
        }
        Ask::Score(scoring) => {
            hosting::start_afresh(step, |rules| (rules.scoring, rules.duplicate) = (scoring, None));
        }
        Ask::Disconnect(id) => {
            dealing::skip(step, 1);
            if let Some(who) = step.table.room.person(id).cloned() {
                step.send_away(&who);
            }
        }
    }
}
