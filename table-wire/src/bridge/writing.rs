//! Bridge's events and views, as they are sent.

use gps_bridge::{Deal, Hand, Seat, Side};
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::table_view::Phase;
use gps_proto::v1::{self, consent_request};
use gps_table::bridge::{
    Alert, Ask, Board, Ending, Event, Heading, Held, Question, Request, Rules, Scoring, Sheet,
    Table,
};

use super::{KIBITZERS, SCORINGS, tournament};
use crate::{text, texts};

pub(super) fn event(event: Event) -> Sent {
    match event {
        Event::Rules(own) => Sent::Rules(rules(own)),
        Event::Sheet(own) => Sent::Sheet(sheet(own)),
        Event::ConventionCard(side, text) => {
            Sent::ConventionCard(v1::ConventionCard { side: side.to_string(), text })
        }
        Event::Reviewing(ids) => Sent::Reviewing(v1::Reviewers { ids: texts(ids) }),
        Event::Dealt(own) => Sent::Dealt(heading(&own)),
        Event::Shown(seat, hand) => Sent::Shown(shown(seat, hand)),
        Event::Moved { seat, made, by_clock } => Sent::Moved(v1::BridgeMove {
            seat: seat.to_string(),
            r#move: made.to_string(),
            by_clock,
        }),
        Event::Alerted(own) => Sent::Alerted(alert(&own)),
        Event::Questioned { question: own, answered } => Sent::Questioned(question(own, answered)),
        Event::DummyPlays(on) => Sent::DummyPlays(v1::DummyPlays { on }),
        Event::Held(seat, own) => Sent::Held(held(seat, own)),
        Event::Asked(own) => Sent::Asked(request(&own)),
        Event::Settled { granted } => Sent::Settled(v1::Settlement { granted }),
        Event::Undone(moves) => Sent::Undone(v1::Undoing { moves: moves as i32 }),
        Event::Deserted(seat, id) => {
            Sent::Deserted(v1::Desertion { seat: seat.to_string(), id: id.to_string() })
        }
        Event::Ended(own) => Sent::Ended(ending(own)),
        Event::Tournament(own) => Sent::Tournament(tournament::write_tournament(own)),
        Event::Upcoming(own) => Sent::Upcoming(tournament::write_upcoming(&own)),
    }
}

pub(super) fn view(sight: &Table) -> v1::TableView {
    let (game, seat) = (&sight.game, sight.me().and_then(|me| me.seat));
    let card = |side: Side| v1::ConventionCard {
        side: side.to_string(),
        text: game.convention_cards[side].clone(),
    };
    let held_seats = Seat::ALL.into_iter().filter(|&seat| game.held[seat].is_some());
    let mut view = v1::TableView {
        legal_moves: texts(sight.legal_moves(seat)),
        rules: Some(rules(game.rules)),
        sheet: Some(sheet(game.sheet)),
        convention_cards: Side::ALL.map(card).into(),
        reviewing: texts(&game.reviewing),
        tournament: game.tournament.clone().map(tournament::write_tournament),
        held_seats: held_seats.map(|seat| held(seat, game.held[seat].clone())).collect(),
        ..game.board.as_ref().map(|board| board_view(board, seat)).unwrap_or_default()
    };
    view.set_phase(match &game.board {
        _ if game.live().is_none() && game.reviewing.contains(&sight.you) => Phase::Review,
        None | Some(Board { ending: Some(Ending::Skipped), .. }) => Phase::Waiting,
        Some(Board { ending: Some(_), .. }) => Phase::Review,
        Some(Board { play: Some(_), .. }) => Phase::Play,
        Some(_) => Phase::Auction,
    });
    view
}

fn board_view(board: &Board, seat: Option<Seat>) -> v1::TableView {
    let is_live = board.ending.is_none();
    let hand = |seat| if is_live { board.remaining(seat) } else { board.hands[seat] };
    let [tricks_ns, tricks_ew] =
        Side::ALL.map(|side| board.play.as_ref().map_or(0, |play| play.tricks_won(side).into()));
    v1::TableView {
        turn: text(is_live.then(|| board.turn())),
        hand: texts(seat.and_then(|seat| board.remaining(seat)).unwrap_or_default().cards()),
        heading: Some(heading(&board.heading)),
        calls: texts(board.calls()),
        cards: texts(board.cards()),
        contract: text(board.contract().map(|(contract, _)| contract)),
        declarer: text(board.contract().map(|(_, declarer)| declarer)),
        tricks_ns,
        tricks_ew,
        hands: Seat::ALL.into_iter().filter_map(|seat| Some(shown(seat, hand(seat)?))).collect(),
        alerts: board.alerts.iter().map(|(own, _)| alert(own)).collect(),
        questions: board.questions.iter().map(|&(own, _)| question(own, false)).collect(),
        dummy_plays: board.dummy_plays,
        request: board.request.as_ref().map(request),
        ending: board.ending.map(ending),
        ..Default::default()
    }
}

/// What the service is told of a ranked board that has ended. It has no calls unless it was scored.
pub fn report(board: &Board) -> Option<v1::ReportResultRequest> {
    let play_id = board.heading.ranked.as_ref()?.play_id.clone();
    Some(match board.ending? {
        Ending::Scored(outcome) => v1::ReportResultRequest {
            play_id,
            calls: texts(board.calls()),
            cards: texts(board.cards()),
            claimed_tricks: outcome.tricks().map(|tricks| tricks.count().into()),
            alerts: board.alerts_to_keep().map(alert).collect(),
            bare: false,
        },
        _ => v1::ReportResultRequest { play_id, ..Default::default() },
    })
}

/// A board, as a host sends it to the table.
pub fn host_board(deal: &Deal, board: &Heading) -> v1::HostBoard {
    let v1::BoardHeading { number, dealer, vulnerable, .. } = heading(board);
    v1::HostBoard { number, dealer, vulnerable, deal: deal.to_string() }
}

pub fn scoring(scoring: Scoring) -> i32 {
    SCORINGS.iter().find(|(ours, _)| *ours == scoring).map_or(0, |&(_, theirs)| theirs.into())
}

fn rules(rules: Rules) -> v1::BridgeRules {
    let kibitzers = KIBITZERS.iter().find(|(ours, _)| *ours == rules.kibitzers);
    v1::BridgeRules {
        scoring: scoring(rules.scoring),
        duplicate: rules.duplicate.map(|method| v1::Scoring::from(method).into()),
        host_deals: rules.host_deals,
        formal: rules.formal,
        practice: rules.practice,
        autopass: rules.autopass,
        clock: rules.clock as i32,
        play_for_robot: rules.play_for_robot,
        kibitzers: kibitzers.map_or(0, |&(_, theirs)| theirs.into()),
    }
}

fn sheet(sheet: Sheet) -> v1::BridgeScores {
    let [ns, ew] = Side::ALL.map(|side| {
        Some(v1::SideScore {
            total: sheet.total[side],
            last: sheet.last[side],
            above: sheet.above[side],
            below: sheet.below[side],
            games: sheet.games[side] as i32,
        })
    });
    v1::BridgeScores { hands: sheet.hands as i32, scored: sheet.scored as i32, ns, ew }
}

pub(super) fn heading(heading: &Heading) -> v1::BoardHeading {
    let ranked = heading.ranked.as_ref();
    v1::BoardHeading {
        number: heading.number as i32,
        dealer: heading.dealer.to_string(),
        vulnerable: heading.vulnerability.to_string(),
        board_id: ranked.map(|ranked| ranked.board_id.clone()),
        play_id: ranked.map(|ranked| ranked.play_id.clone()),
        expires_at: ranked
            .map(|ranked| prost_types::Timestamp { seconds: ranked.expires_at, nanos: 0 }),
    }
}

fn shown(seat: Seat, hand: Hand) -> v1::ShownHand {
    v1::ShownHand { seat: seat.to_string(), cards: texts(hand.cards()) }
}

fn alert(alert: &Alert) -> v1::Alert {
    let explanation = alert.explanation.clone();
    v1::Alert {
        call: alert.call as i32,
        explanation,
        hidden_from: text(alert.hidden_from),
        routine: alert.routine,
    }
}

fn question(Question { call, from }: Question, answered: bool) -> v1::CallQuestion {
    v1::CallQuestion { call: call as i32, seat: from.to_string(), answered }
}

fn held(seat: Seat, held: Option<Held>) -> v1::HeldSeat {
    let (id, name) = held.map(|held| (held.id.to_string(), held.name)).unzip();
    v1::HeldSeat { seat: seat.to_string(), id, name: name.unwrap_or_default() }
}

fn request(request: &Request) -> v1::ConsentRequest {
    use consent_request::Ask as Sent;
    let ask = match request.ask {
        Ask::Claim(tricks) => Sent::Claim(tricks.count().into()),
        Ask::Undo(moves) => Sent::Undo(moves as i32),
        Ask::Skip => Sent::Skip(true),
        Ask::Reset => Sent::Reset(true),
        Ask::Score(own) => Sent::Score(scoring(own)),
        Ask::Disconnect(id) => Sent::Disconnect(id.to_string()),
    };
    v1::ConsentRequest {
        by_id: request.by.to_string(),
        waiting: texts(&request.waiting),
        ask: Some(ask),
    }
}

fn ending(ending: Ending) -> v1::HandEnding {
    match ending {
        Ending::Skipped => v1::HandEnding::default(),
        Ending::Scored(outcome) => v1::HandEnding {
            contract: Some(outcome.contract_text()),
            declarer: text(outcome.declarer()),
            tricks: outcome.tricks().map(|tricks| tricks.count().into()),
            forfeited: Vec::new(),
        },
        Ending::Forfeited(sides) => {
            let forfeited = texts(Side::ALL.into_iter().filter(|&side| sides[side]));
            v1::HandEnding { forfeited, ..Default::default() }
        }
    }
}
