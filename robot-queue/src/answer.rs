//! Working out the answer to a question.

use std::fmt::Display;
use std::str::FromStr;

use gps_bridge::{BySide, Call, Card, parse_list};
use gps_bridge_robot::{
    Claim, Effort, System, Thinking, View, accepts_claim, choose_call, choose_card, claims_the_rest,
};
use gps_proto::inner::robot_question::Game;
use gps_proto::inner::{BridgeQuestion, RobotAnswer, RobotQuestion, YahtzeeQuestion};
use gps_proto::limits;
use gps_proto::v1::TableCommand;
use gps_proto::v1::table_command::Command;
use tonic::Status;

use crate::LazySolver;

/// Only [`Effort::FULL`] bounds the search, which counts positions and not time. `is_dropped` cuts it
/// short, but then nobody receives the answer.
pub(crate) fn answer(
    question: &RobotQuestion,
    solver: &mut LazySolver,
    is_dropped: &dyn Fn() -> bool,
) -> Result<RobotAnswer, Status> {
    let thinking = Thinking { effort: Effort::FULL, seed: question.seed, stop: is_dropped };
    let (command, work) = match &question.game {
        Some(Game::Bridge(question)) => bridge(question, solver, thinking)?,
        Some(Game::Yahtzee(question)) => (yahtzee(question)?, 0),
        None => return Err(invalid("it names no game")),
    };
    Ok(RobotAnswer { command: Some(command), work })
}

fn bridge(
    question: &BridgeQuestion,
    solver: &mut LazySolver,
    thinking: Thinking,
) -> Result<(TableCommand, u64), Status> {
    let calls: Vec<Call> = parse_list(&question.calls).map_err(invalid)?;
    let cards: Vec<Card> = parse_list(&question.cards).map_err(invalid)?;
    let view = View {
        seat: parse(&question.seat)?,
        dealer: parse(&question.dealer)?,
        vulnerability: parse(&question.vulnerable)?,
        scoring: question.scoring().method().ok_or_else(|| invalid("it names no scoring"))?,
        systems: BySide([&question.card_ns, &question.card_ew].map(|card| System::of_card(card))),
        hand: parse(&question.hand)?,
        dummy: question.dummy.as_deref().map(parse).transpose()?,
        calls: &calls,
        cards: &cards,
    };
    if let Some(chosen) = choose_call(&view) {
        let explanation = Some(chosen.meaning.chars().take(limits::LINE_CHARS).collect());
        let call = Command::Move(chosen.call.to_string());
        return Ok((TableCommand { explanation, ..call.into() }, 0));
    }

    let work_before = solver.work();
    let command = match &question.claim {
        Some(claim) => {
            let claim = Claim {
                by: parse(&claim.by)?,
                tricks: claim.tricks.try_into().map_err(invalid)?,
                shown: claim.shown.as_deref().map(parse).transpose()?,
            };
            Command::Answer(accepts_claim(&view, claim, solver, thinking))
        }
        None if question.may_claim && claims_the_rest(&view) => Command::ClaimRest(true),
        None => {
            let card = choose_card(&view, solver, thinking);
            Command::Move(card.ok_or_else(|| invalid("it is not this seat's turn"))?.to_string())
        }
    };
    Ok((command.into(), solver.work() - work_before))
}

fn yahtzee(question: &YahtzeeQuestion) -> Result<TableCommand, Status> {
    let rules = parse(&question.rules)?;
    let game = gps_yahtzee::Game::resume(rules, &question.game).map_err(invalid)?;
    let best = gps_yahtzee::Solver::shared(rules).best_move(&game);
    Ok(Command::Move(best.ok_or_else(|| invalid("no dice have been rolled"))?.to_string()).into())
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Status> {
    text.parse().map_err(invalid)
}

fn invalid(cause: impl Display) -> Status {
    Status::invalid_argument(format!("a robot cannot answer this question: {cause}"))
}
