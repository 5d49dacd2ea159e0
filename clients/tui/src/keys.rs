//! What each key does.

use anyhow::{Context, Result, anyhow};
use gps_sdk::v1::TableCommand;
use gps_sdk::v1::table_command::Command;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::app::App;
use crate::felt::Felt;
use crate::prompt::Prompt;
use crate::welcome::Question;
use crate::{commands, words, yahtzee};

/// Rows that Page Up and Page Down move by.
const PAGE: usize = 16;

impl App {
    pub(crate) fn press(&mut self, key: KeyEvent) {
        let outcome = match key.code {
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => self.control(letter),
            KeyCode::Enter => self.enter(),
            code if self.pick_card(code) => Ok(()),
            code => {
                self.edit(code);
                Ok(())
            }
        };
        outcome.unwrap_or_else(|cause| self.talk.trouble(cause));
    }

    /// True if the key was for the cards of Set.
    fn pick_card(&mut self, code: KeyCode) -> bool {
        let is_free =
            self.question.is_none() && self.pager.is_none() && self.line.text().is_empty();
        let is_picking = is_free && !self.is_talking && self.prompt() == Prompt::Pick;
        let Some(sitting) = self.sitting.as_mut().filter(|_| is_picking) else { return false };
        let Felt::Set(felt) = &mut sitting.felt else { return false };
        match code {
            KeyCode::Char(key) if key != '/' => {
                felt.press(key).into_iter().for_each(|claim| sitting.send(claim))
            }
            KeyCode::Backspace => drop(felt.picked.pop()),
            KeyCode::Esc => felt.picked.clear(),
            _ => return false,
        }
        true
    }

    fn control(&mut self, letter: char) -> Result<()> {
        match letter {
            'c' if matches!(self.question, Some(Question::Quit)) => self.is_done = true,
            // Nothing is lost before there is a login or a table.
            'c' if self.question.is_some() && self.sitting.is_none() => self.is_done = true,
            'c' => self.confirm(Question::Quit),
            'x' => (self.is_done, self.is_leaving) = (true, false),
            'r' => self.needs_redraw = true,
            'u' => self.line.clear(),
            'h' => self.line.erase(false),
            'j' | 'm' => return self.enter(),
            _ if self.question.is_some() => {}
            't' => self.switch(),
            'a' => return commands::run(self, "ALERT"),
            'b' => return commands::run(self, "REVIEW"),
            'd' => return commands::run(self, "DEFAULT"),
            'g' => return commands::run(self, "BELL"),
            'p' => return commands::run(self, "PROMPT"),
            'w' => return commands::run(self, "WAKEUP"),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn confirm(&mut self, question: Question) {
        self.line.clear();
        let cost = self.cost_of_leaving(matches!(question, Question::Quit));
        (self.question, self.pager) = (Some(question), None);
        if let Some(cost) = cost {
            self.talk.add(crate::talk::Tone::Urgent, cost);
        }
    }

    fn switch(&mut self) {
        self.is_talking = !self.is_talking && self.prompt().takes_text();
        self.line.mark_refused(false);
        if self.line.is_suggested() {
            self.line.clear();
        }
    }

    fn edit(&mut self, code: KeyCode) {
        let is_asked = self.question.is_some();
        match (code, &mut self.pager) {
            (KeyCode::Char(c), _) => self.line.insert(c),
            (KeyCode::Backspace | KeyCode::Delete, _) => self.line.erase(code == KeyCode::Delete),
            (KeyCode::Esc, _) if !self.line.is_untouched() => self.line.clear(),
            (KeyCode::Esc, Some(_)) => self.pager = None,
            (KeyCode::Esc, None) => {
                self.line.clear();
                self.withdraw_question();
            }
            (KeyCode::Up, Some(pager)) => pager.top = pager.top.saturating_sub(1),
            (KeyCode::Down, Some(pager)) => pager.top = pager.top.saturating_add(1),
            (KeyCode::PageUp, Some(pager)) => pager.top = pager.top.saturating_sub(PAGE),
            (KeyCode::PageDown, Some(pager)) => pager.top = pager.top.saturating_add(PAGE),
            (KeyCode::Left | KeyCode::Right, _) if !is_asked && self.line.is_untouched() => {
                self.pick(code == KeyCode::Right)
            }
            (KeyCode::Left | KeyCode::Right, _) => drop(self.line.step(code == KeyCode::Right)),
            (KeyCode::Home | KeyCode::End, _) => while self.line.step(code == KeyCode::End) {},
            _ if is_asked => {}
            (KeyCode::PageUp, None) => self.show_talk(),
            (KeyCode::Up | KeyCode::Down, None) => self.line.recall(code == KeyCode::Up),
            (KeyCode::Tab, _) if self.line.text().starts_with('/') && !self.line.is_suggested() => {
                commands::complete(self)
            }
            (KeyCode::Tab, _) => self.switch(),
            _ => {}
        }
    }

    /// Puts the next legal move on the line, or the one before.
    fn pick(&mut self, forward: bool) {
        let legal = self.sitting.iter().flat_map(|sitting| sitting.legal_moves());
        let mut choices: Vec<String> = legal.map(|choice| choice.to_string()).collect();
        if let Some(Felt::Yahtzee(table)) = self.sitting.as_ref().map(|sitting| &sitting.felt) {
            let boxes = yahtzee::own_game(table).into_iter().flat_map(|game| game.options());
            choices.extend(boxes.map(|(open, _)| yahtzee::code(open).to_owned()));
        }
        // Calls are listed as the bidding box has them, and cards the other way from a hand.
        if forward == matches!(self.prompt(), Prompt::Play { .. }) {
            choices.reverse();
        }
        let next = choices
            .iter()
            .position(|choice| choice == self.line.text())
            .map_or(0, |place| place + 1);
        if let Some(choice) = choices.get(next).or(choices.first()) {
            self.is_talking = false;
            self.line.suggest(choice);
        }
    }

    fn enter(&mut self) -> Result<()> {
        let text = self.line.text().to_owned();
        if let Some(question) = self.question.clone() {
            self.line.clear();
            return self.answer(question, text);
        }
        let (text, prompt) = (text.trim(), self.prompt());
        // Return closes a page, and does nothing that the page was hiding.
        if self.pager.take().is_some() && self.line.is_untouched() {
            return Ok(());
        }
        if text.is_empty() {
            match (self.default_input(), &mut self.sitting) {
                (Some(default), _) => self.line.suggest(&default),
                (None, Some(sitting)) if prompt == Prompt::NextTrick => sitting.tricks_seen += 1,
                _ => {}
            }
            return Ok(());
        }
        if let Some(command) = text.strip_prefix('/') {
            if !self.line.is_suggested() {
                self.line.remember(text);
            }
            self.line.clear();
            return commands::run(self, command);
        }
        let command = if self.is_talking || !prompt.takes_text() || prompt == Prompt::Pick {
            self.line.remember(text);
            Command::Say(text.to_owned()).into()
        } else {
            // Text that is no move stays for Tab to make it talk, and typing replaces it.
            self.read_move(text, prompt).inspect_err(|_| self.line.mark_refused(true))?
        };
        self.line.clear();
        self.is_talking = false;
        self.sitting().context("nobody hears that")?.send(command);
        Ok(())
    }

    fn read_move(&self, text: &str, prompt: Prompt) -> Result<TableCommand> {
        let unread = |what| anyhow!("that is not {what}; type again, or Tab and Return to say it");
        Ok(match prompt {
            Prompt::Answer => {
                Command::Answer(words::on_or_off(text).map_err(|_| unread("yes or no"))?).into()
            }
            Prompt::Dice => {
                let chosen = yahtzee::typed_move(text)
                    .ok_or_else(|| unread("dice or a box, such as 225 or fh"))?;
                Command::Move(chosen.to_string()).into()
            }
            Prompt::Bid { .. } => {
                let (call, explanation) =
                    words::typed_call(text).ok_or_else(|| unread("a call, such as 1h or p"))?;
                TableCommand { explanation, ..Command::Move(call.to_string()).into() }
            }
            _ => {
                let card = words::typed_card(text, &self.sitting()?.legal_moves());
                Command::Move(card.ok_or_else(|| unread("a card, such as sa or h2"))?.to_string())
                    .into()
            }
        })
    }

    /// Shows all the talk that is kept, from its end.
    pub(crate) fn show_talk(&mut self) {
        self.show("Talk", self.talk.0.iter().map(|(_, text)| text.clone()).collect());
        self.pager.iter_mut().for_each(|pager| pager.top = usize::MAX);
    }
}
