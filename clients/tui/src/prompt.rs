//! A table's prompt at the input line: how typed text is read, and what is offered.

use anyhow::{Result, anyhow};
use gps_sdk::v1::TableCommand;
use gps_sdk::v1::table_command::Command;
use gps_table::bridge::Move;
use gps_views::table::{GameView, Prompt, TableView};

use crate::{words, yahtzee};

/// Whether what is typed is a move or an answer, unless the user has switched to talk.
pub(crate) fn takes_move(prompt: Prompt) -> bool {
    matches!(
        prompt,
        Prompt::Call { .. } | Prompt::Play { .. } | Prompt::Answer | Prompt::FindSet | Prompt::Dice
    )
}

pub(crate) fn legal_moves(view: &TableView) -> &[Move] {
    view.bridge().map_or(&[], |bridge| &bridge.actions.moves)
}

/// The moves that Left and Right go through, from left to right as the screen has them.
pub(crate) fn choices(view: &TableView) -> Vec<String> {
    let mut choices: Vec<String> = legal_moves(view).iter().map(Move::to_string).collect();
    if let GameView::Yahtzee(game) = &view.game {
        let boxes = game.choices.iter().flat_map(|choices| &choices.boxes);
        choices.extend(boxes.map(|&(open, _)| yahtzee::code(open).to_owned()));
    }
    // A hand is drawn from its highest card down.
    if matches!(view.prompt, Prompt::Play { .. }) {
        choices.reverse();
    }
    choices
}

/// The move or answer that Return offers on an empty line.
pub(crate) fn default_move(view: &TableView) -> Option<String> {
    match view.prompt {
        Prompt::Answer => Some("no".to_owned()),
        Prompt::Call { .. } | Prompt::Play { .. } => {
            view.bridge()?.actions.default_move.map(|made| made.to_string())
        }
        _ => None,
    }
}

pub(crate) fn read_move(view: &TableView, text: &str) -> Result<TableCommand> {
    let unread = |what| anyhow!("that is not {what}; type again, or Tab and Return to say it");
    Ok(match view.prompt {
        Prompt::Answer => {
            Command::Answer(words::on_or_off(text).map_err(|_| unread("yes or no"))?).into()
        }
        Prompt::Dice => {
            let chosen = yahtzee::typed_move(text)
                .ok_or_else(|| unread("dice or a box, such as 225 or fh"))?;
            Command::Move(chosen.to_string()).into()
        }
        Prompt::Call { .. } => {
            let (call, explanation) =
                words::typed_call(text).ok_or_else(|| unread("a call, such as 1h or p"))?;
            TableCommand { explanation, ..Command::Move(call.to_string()).into() }
        }
        _ => {
            let card = words::typed_card(text, legal_moves(view))
                .ok_or_else(|| unread("a card, such as sa or h2"))?;
            Command::Move(card.to_string()).into()
        }
    })
}
