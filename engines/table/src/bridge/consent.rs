//! Claims, undos, and whatever else the other players must agree to.

use gps_bridge::{Outcome, Seat, Side, Tricks};

use super::{
    Ask, Board, Event, Occupant, Request, Step, Table, announce, dealing, hosting, live, not_now,
    seat_of,
};
use crate::Refusal;

/// Claims between one card and the next. Each stops the play, and starts the clock again.
const CLAIMS: u8 = 3;

impl Table {
    /// The hand that the open claim is made from. Whoever plays for a robot claims as declarer.
    pub fn claimer(&self) -> Option<Seat> {
        let board = self.game.live()?;
        let request = board.request.as_ref().filter(|open| matches!(open.ask, Ask::Claim(_)))?;
        let seat = self.room.person(request.by)?.seat?;
        Some(if board.dummy() == Some(seat) { seat.after(2) } else { seat })
    }

    /// The seats that would have to agree to someone's claim.
    pub fn may_claim(&self, by: &Occupant) -> Result<Vec<Seat>, Refusal> {
        let (seat, board) = (seat_of(by)?, live(self)?);
        if board.play.is_none() {
            return not_now("tricks can be claimed only once the auction is over");
        }
        if !board.makes_choices(by.seat) && !self.game.rules.practice {
            return Err(Refusal::Forbidden("dummy may not claim".to_owned()));
        }
        if board.claims >= CLAIMS {
            return not_now(&format!(
                "after {CLAIMS} claims, a card must be played before the next"
            ));
        }
        self.opponents_to_ask(seat, |opponent| board.makes_choices(Some(opponent)))
    }

    /// The request that would take back someone's last call or card, and all since.
    pub fn may_undo(&self, by: &Occupant) -> Result<Request, Refusal> {
        let (seat, board) = (seat_of(by)?, live(self)?);
        if board.heading.ranked.is_some() {
            let cause = match self.game.tournament {
                Some(_) => "in a tournament only the director allows an undo",
                None => "nothing can be taken back on a ranked board",
            };
            return Err(Refusal::Forbidden(cause.to_owned()));
        }
        let plays_any = self.game.rules.practice && board.play.is_some();
        let ask = Ask::Undo(board.last_choice(|player| plays_any || player == seat)?);
        Ok(Request { by: by.id, ask, waiting: self.opponents_to_ask(seat, |_| true)? })
    }

    /// Whoever made the open request may withdraw it. So may a defender whose partner claims, since
    /// it may concede a trick that they would win (Law 68B2).
    pub fn may_withdraw(&self, by: &Occupant) -> bool {
        let Some(board) = self.game.live() else { return false };
        let defender = self.claimer().filter(|&claimer| board.is_defender(claimer));
        board.request.as_ref().is_some_and(|request| request.by == by.id)
            || defender.is_some_and(|claimer| by.seat == Some(claimer.after(2)))
    }

    /// In practice nobody is asked.
    fn opponents_to_ask(
        &self,
        seat: Seat,
        has_a_say: impl Fn(Seat) -> bool,
    ) -> Result<Vec<Seat>, Refusal> {
        if self.game.rules.practice {
            return Ok(Vec::new());
        }
        let mut waiting = vec![seat.after(1), seat.after(3)];
        waiting.retain(|&opponent| self.room.sitter(opponent).is_some() && has_a_say(opponent));
        if waiting.is_empty() {
            return not_now("no opponent is seated to agree to that");
        }
        require_no_request(self).map(|()| waiting)
    }
}

impl Board {
    /// How many moves came before the last that one of these players chose.
    pub(super) fn last_choice(&self, is_own: impl Fn(Seat) -> bool) -> Result<usize, Refusal> {
        // Once the auction is over dummy may have been seen, so it stays over.
        let first = if self.play.is_some() { self.calls().len() } else { 0 };
        match self.moves()[first..].iter().rposition(|&(from, _)| is_own(self.player_of(from))) {
            Some(last) => Ok(first + last),
            None if first == 0 => not_now("you have made no call to take back"),
            None => not_now("you have played no card to take back, and the auction is over"),
        }
    }

    /// Declarer's total, if this seat's side takes so many more tricks; if that is negative, all but
    /// so many; and with none, all.
    pub fn claimed_total(&self, seat: Seat, more: Option<i32>) -> Option<Tricks> {
        let (won, left) =
            (self.play.as_ref()?.tricks_won(self.dummy()?.side()), self.tricks_left());
        let more = match more {
            None => left,
            Some(more @ 0..) => u8::try_from(more).ok().filter(|&more| more <= left)?,
            Some(fewer) => u8::try_from(fewer + i32::from(left)).ok()?,
        };
        Tricks::new(won + if self.is_defender(seat) { left - more } else { more })
    }
}

pub(super) fn claim(step: &mut Step, by: &Occupant, more: Option<i32>) -> Result<(), Refusal> {
    let (waiting, board) = (step.table.may_claim(by)?, live(&step.table)?);
    // In practice everyone plays every hand, so nobody has a side of their own.
    let seat = board.dummy().filter(|_| step.table.game.rules.practice).unwrap_or(seat_of(by)?);
    let too_many = || Refusal::Invalid(format!("only {} tricks are left", board.tricks_left()));
    let total = board.claimed_total(seat, more).ok_or_else(too_many)?;
    put(step, Request { by: by.id, ask: Ask::Claim(total), waiting });
    Ok(())
}

pub(super) fn undo(step: &mut Step, by: &Occupant) -> Result<(), Refusal> {
    put(step, step.table.may_undo(by)?);
    Ok(())
}

fn put(step: &mut Step, request: Request) {
    if request.waiting.is_empty() {
        grant(step, request.ask);
    } else {
        announce(step, Event::Asked(request));
    }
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
    require_no_request(&step.table)?;
    announce(step, Event::Asked(Request { by, ask, waiting }));
    Ok(())
}

fn require_no_request(table: &Table) -> Result<(), Refusal> {
    match live(table)?.request {
        Some(_) => not_now("another request must be answered first"),
        None => Ok(()),
    }
}

/// A request is withdrawn by answering no.
pub(super) fn answer(step: &mut Step, by: &Occupant, agrees: bool) -> Result<(), Refusal> {
    let request = step.table.game.live().and_then(|board| board.request.clone());
    let is_asked = |request: &Request| by.seat.is_some_and(|seat| request.waiting.contains(&seat));
    let request =
        request.filter(|request| is_asked(request) || !agrees && step.table.may_withdraw(by));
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
