//! The input line, and what each key does.

use std::time::Instant;

use anyhow::{Result, ensure};
use gps_sdk::v1::table_command::Command;
use gps_views::table::{Progress, Prompt, TableView};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::tables::Tables;
use crate::line::Line;
use crate::message::{
    Effect, Exit, InputMessage, LoginMessage, Message, OutputMessage, TableMessage, error, now,
    to_table,
};
use crate::question::Question;
use crate::session::Pick;
use crate::settings::Settings;
use crate::{prompt, set, words};

/// Rows that Page Up and Page Down move by.
const PAGE: isize = 16;

#[derive(Default)]
pub(crate) struct Input {
    line: Line,
    /// Typing is talk, though a move could be made.
    is_talking: bool,
    question: Option<Question>,
    /// What the table last asked of the user, and at which move.
    prompted: Option<(Prompt, Progress)>,
}

/// What the meaning of a key depends on, beyond the input line.
struct Situation<'a> {
    settings: &'a Settings,
    tables: &'a Tables,
    view: Option<TableView>,
    is_page_open: bool,
}

impl Situation<'_> {
    fn prompt(&self) -> Prompt {
        self.view.as_ref().map_or(Prompt::Watch, |view| view.prompt)
    }
}

impl Input {
    pub(crate) fn line(&self) -> &Line {
        &self.line
    }

    pub(crate) fn is_talking(&self) -> bool {
        self.is_talking
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub(crate) fn update(&mut self, message: InputMessage) {
        match message {
            InputMessage::Ask(question @ Question::Login(_)) => self.question = Some(question),
            InputMessage::Ask(question) => {
                self.line.clear();
                self.question = Some(question);
            }
            InputMessage::DropQuestion => self.question = None,
            InputMessage::SetLine(text) => self.line.set(&text),
            InputMessage::Suggest(text) => self.line.suggest(&text),
            InputMessage::StopTalking => self.is_talking = false,
        }
    }

    /// If the table asks something new: rings, drops a stale suggestion, and offers a forced card.
    pub(crate) fn follow_prompt(&mut self, settings: &Settings, tables: &Tables) -> Vec<Effect> {
        let view = tables.session().map(|session| session.view(settings));
        let prompt = view.as_ref().map_or(Prompt::Watch, |view| view.prompt);
        let bridge = view.as_ref().and_then(TableView::bridge);
        let asked = (prompt, bridge.map(|bridge| bridge.progress).unwrap_or_default());
        if self.question.is_some() || self.prompted.replace(asked) == Some(asked) {
            return Vec::new();
        }
        // The rest of a sentence that was being typed must not pick cards.
        let is_mid_sentence = !self.line.is_untouched() && !self.line.text().starts_with('/');
        self.is_talking |= prompt == Prompt::FindSet && is_mid_sentence;
        // A yes that was typed but not sent was meant for an earlier request.
        let is_old_answer = prompt == Prompt::Answer && words::on_or_off(self.line.text()).is_ok();
        if self.line.is_untouched() || is_old_answer {
            self.line.clear();
            if let Some([only]) = view.as_ref().map(prompt::legal_moves)
                && matches!(prompt, Prompt::Play { .. })
                && self.offers_defaults(settings)
            {
                self.line.suggest(&only.to_string());
            }
        }
        let rings = settings.bell && prompt.is_due() && prompt != Prompt::NextTrick;
        let is_timed = prompt.is_due() && bridge.is_some_and(|bridge| bridge.clock.is_some());
        let effects = [(rings, OutputMessage::Ring), (is_timed, OutputMessage::ClosePage)];
        effects.into_iter().filter(|(is_due, _)| *is_due).map(|(_, message)| now(message)).collect()
    }

    pub(crate) fn press(
        &mut self,
        key: KeyEvent,
        settings: &Settings,
        tables: &Tables,
        is_page_open: bool,
    ) -> Vec<Effect> {
        let view = tables.session().map(|session| session.view(settings));
        let situation = Situation { settings, tables, view, is_page_open };
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        let is_picking = situation.prompt() == Prompt::FindSet
            && !(self.is_talking || is_page_open)
            && self.question.is_none()
            && self.line.text().is_empty();
        let message = match key.code {
            KeyCode::Enter => return self.enter(&situation),
            KeyCode::Char('j' | 'm') if is_control => return self.enter(&situation),
            KeyCode::Char(letter) if is_control => self.control(letter, &situation),
            KeyCode::Char(letter) if is_picking && letter != '/' => set::KEYS
                .find(letter.to_ascii_lowercase())
                .map(|index| TableMessage::Pick(Pick::Toggle(index)).into()),
            KeyCode::Backspace if is_picking => Some(TableMessage::Pick(Pick::PutBackLast).into()),
            KeyCode::Esc if is_picking => Some(TableMessage::Pick(Pick::PutBackAll).into()),
            code => self.edit(code, &situation),
        };
        message.into_iter().map(now).collect()
    }

    fn control(&mut self, letter: char, situation: &Situation) -> Option<Message> {
        let command = |name: &str| Some(Message::Command(name.to_owned()));
        match letter {
            'c' => {
                return Some(match self.question {
                    Some(Question::Quit) => Exit::GiveUpSeat.into(),
                    // While logging in, with no table, there is nothing to lose.
                    Some(_) if situation.view.is_none() => Exit::GiveUpSeat.into(),
                    _ => Message::Confirm(Question::Quit),
                });
            }
            'x' => return Some(Exit::KeepSeat.into()),
            'r' => return Some(OutputMessage::Redraw.into()),
            'u' => self.line.clear(),
            'h' => self.line.erase(false),
            _ if self.question.is_some() => {}
            't' => self.switch_talking(situation.prompt()),
            'a' => return command("ALERT"),
            'b' => return command("REVIEW"),
            'd' => return command("DEFAULT"),
            'g' => return command("BELL"),
            'p' => return command("PROMPT"),
            'w' => return command("WAKEUP"),
            _ => {}
        }
        None
    }

    fn switch_talking(&mut self, prompt: Prompt) {
        self.is_talking = !self.is_talking && prompt::takes_move(prompt);
        self.line.mark_refused(false);
        if self.line.is_suggested() {
            self.line.clear();
        }
    }

    fn edit(&mut self, code: KeyCode, situation: &Situation) -> Option<Message> {
        let (is_asked, is_page_open) = (self.question.is_some(), situation.is_page_open);
        let scroll = |rows| Some(OutputMessage::Scroll(rows).into());
        match code {
            KeyCode::Char(c) => self.line.insert(c),
            KeyCode::Backspace | KeyCode::Delete => self.line.erase(code == KeyCode::Delete),
            KeyCode::Esc if !self.line.is_untouched() => self.line.clear(),
            KeyCode::Esc if is_page_open => return Some(OutputMessage::ClosePage.into()),
            KeyCode::Esc => {
                self.line.clear();
                match &self.question {
                    Some(Question::Login(step)) => {
                        return Some(LoginMessage::Back(step.clone()).into());
                    }
                    _ => self.question = None,
                }
            }
            KeyCode::Up if is_page_open => return scroll(-1),
            KeyCode::Down if is_page_open => return scroll(1),
            KeyCode::PageUp if is_page_open => return scroll(-PAGE),
            KeyCode::PageDown if is_page_open => return scroll(PAGE),
            KeyCode::Left | KeyCode::Right if !is_asked && self.line.is_untouched() => {
                self.choose_move(situation.view.as_ref()?, code == KeyCode::Right);
            }
            KeyCode::Left | KeyCode::Right => drop(self.line.step(code == KeyCode::Right)),
            KeyCode::Home | KeyCode::End => while self.line.step(code == KeyCode::End) {},
            _ if is_asked => {}
            KeyCode::PageUp => return Some(OutputMessage::ShowTalk.into()),
            KeyCode::Up | KeyCode::Down => self.line.recall(code == KeyCode::Up),
            KeyCode::Tab if self.line.text().starts_with('/') && !self.line.is_suggested() => {
                return Some(Message::Complete);
            }
            KeyCode::Tab => self.switch_talking(situation.prompt()),
            _ => {}
        }
        None
    }

    /// Puts the next legal move on the line, or the one before.
    fn choose_move(&mut self, view: &TableView, rightwards: bool) {
        let mut choices = prompt::choices(view);
        if !rightwards {
            choices.reverse();
        }
        let current = choices.iter().position(|choice| choice == self.line.text());
        if let Some(choice) = choices.get(current.map_or(0, |index| index + 1)).or(choices.first())
        {
            self.is_talking = false;
            self.line.suggest(choice);
        }
    }

    fn enter(&mut self, situation: &Situation) -> Vec<Effect> {
        let text = self.line.text().to_owned();
        let close_page = (situation.is_page_open && self.question.is_none())
            .then(|| now(OutputMessage::ClosePage));
        let outcome = match self.question.clone() {
            Some(question) => self.answer(question, text),
            // Return only closes a page, since the user could not see what else it would do.
            None if situation.is_page_open && self.line.is_untouched() => Ok(None),
            None if text.trim().is_empty() => Ok(self.offer_default(situation)),
            None => self.submit(text.trim(), situation).map(Some),
        };
        close_page.into_iter().chain(outcome.unwrap_or_else(|cause| Some(error(cause)))).collect()
    }

    fn answer(&mut self, question: Question, text: String) -> Result<Option<Effect>> {
        self.line.clear();
        let if_agreed = match question {
            Question::Login(step) => return Ok(Some(now(LoginMessage::Answered(step, text)))),
            Question::Quit => now(Exit::GiveUpSeat),
            Question::Leave => now(TableMessage::Leave),
        };
        let agrees =
            !text.is_empty() && words::on_or_off(text.trim()).map_err(anyhow::Error::msg)?;
        self.question = None;
        Ok(agrees.then_some(if_agreed))
    }

    fn offers_defaults(&self, settings: &Settings) -> bool {
        settings.defaults && !self.is_talking
    }

    /// Return on an empty line.
    fn offer_default(&mut self, situation: &Situation) -> Option<Effect> {
        let (session, view) = situation.tables.session().zip(situation.view.as_ref())?;
        let default = match view.prompt {
            Prompt::NextTrick => return Some(now(TableMessage::DismissTrick)),
            Prompt::NextHand if session.awaits_confirmation(Instant::now()) => return None,
            Prompt::NextHand | Prompt::NextGame => "/READY".to_owned(),
            _ => prompt::default_move(view).filter(|_| self.offers_defaults(situation.settings))?,
        };
        self.line.suggest(&default);
        None
    }

    /// Return on a line that holds a command, a move or talk.
    fn submit(&mut self, text: &str, situation: &Situation) -> Result<Effect> {
        if let Some(command) = text.strip_prefix('/') {
            if !self.line.is_suggested() {
                self.line.remember(text);
            }
            self.line.clear();
            return Ok(now(Message::Command(command.to_owned())));
        }
        // At Set, moves are single keys, so a line of text is always talk.
        let reads_move = |view: &&TableView| {
            !self.is_talking && prompt::takes_move(view.prompt) && view.prompt != Prompt::FindSet
        };
        let command = match situation.view.as_ref().filter(reads_move) {
            // Text that is no move stays on the line, so that Tab can make it talk.
            Some(view) => {
                prompt::read_move(view, text).inspect_err(|_| self.line.mark_refused(true))?
            }
            None => {
                self.line.remember(text);
                Command::Say(text.to_owned()).into()
            }
        };
        self.line.clear();
        self.is_talking = false;
        if situation.tables.current().is_some() {
            return Ok(to_table(command));
        }
        ensure!(!situation.tables.is_joining(), "you are on the way to a table; say it there");
        Ok(now(Message::Command(format!("LOBBY {text}"))))
    }
}
