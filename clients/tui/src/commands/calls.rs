//! The commands about what calls mean.

use anyhow::{Context as _, Result, ensure};
use gps_sdk::v1::CallExplanation;
use gps_sdk::v1::table_command::Command as Sent;
use gps_text::columns;
use gps_views::table::{AuctionView, CallView};

use super::command::{Outcome, Usage};
use super::context::Context;
use crate::message::{news, show, to_table};
use crate::words;

/// The calls so far, newest first, each with its place in the auction.
fn calls(cx: &Context) -> Result<Vec<(i32, CallView)>> {
    let table = cx.bridge()?;
    let board = table.game.live().context("no hand is being played")?;
    let calls = AuctionView::of(table, board).calls.into_iter().enumerate();
    Ok(calls.map(|(place, call)| (place as i32, call)).rev().collect())
}

pub(super) fn ask(cx: &Context, call: &str) -> Outcome {
    let seat = cx.session()?.seat().context("only a player with a seat may ask")?;
    let wanted = if call.is_empty() { None } else { Some(words::typed_call(call).ok_or(Usage)?.0) };
    let is_wanted = |made: &CallView| {
        wanted.map_or(made.call != gps_bridge::Call::Pass, |call| call == made.call)
    };
    let mut theirs = calls(cx)?.into_iter().filter(|(_, made)| made.seat.side() != seat.side());
    let (place, made) =
        theirs.find(|(_, made)| is_wanted(made)).context("the opponents have made no such call")?;
    // A robot cannot be asked, and has said what it would answer.
    Ok(vec![match made.explanations.last().filter(|_| !made.may_ask && !made.awaits_answer) {
        Some(text) => news(format!("{}'s {}: {text}", made.seat.name(), words::bid(made.call))),
        None => to_table(Sent::Ask(place)),
    }])
}

/// The first word names the call only if it is one of ours.
pub(super) fn explain(cx: &Context, arguments: &str) -> Outcome {
    ensure!(!arguments.is_empty(), Usage);
    let (mut own, seat) = (calls(cx)?, cx.session()?.seat());
    own.retain(|(_, made)| Some(made.seat) == seat);
    own.sort_by_key(|(_, made)| !made.is_asked);
    let (first, rest) = words::split(arguments);
    let named = words::typed_call(first)
        .and_then(|(call, _)| own.iter().find(|(_, made)| made.call == call));
    let (&(call, _), text) = match named {
        Some(named) => (named, rest),
        None => (own.first().context("you have made no call")?, arguments),
    };
    Ok(vec![to_table(Sent::Explain(CallExplanation { call, text: text.to_owned() }))])
}

pub(super) fn meanings(cx: &Context, _: &str) -> Outcome {
    let meanings = cx.session()?.meanings();
    ensure!(!meanings.is_empty(), "that is for your turn to call, with a robot for a partner");
    let rows = meanings.iter().map(|one| [words::bid(&one.call), one.meaning.clone()]);
    Ok(vec![show("Meanings", columns(["Call", "Your partner will take it as"], rows))])
}
