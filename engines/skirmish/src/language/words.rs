//! Reading one line, word by word.

use crate::fault::quoted;

/// What is wrong, at which byte of the line.
pub(super) type Slip = (usize, String);

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    line: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        Self { line, rest: line.trim_start() }
    }

    /// Where the next word starts.
    pub(super) fn offset(&self) -> usize {
        self.line.len() - self.rest.len()
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// A bracket, `>` or `*`, or else all up to the next space or sign. Empty at the end.
    fn peek(&self) -> &'a str {
        let is_sign = |c| matches!(c, '(' | ')' | '>' | '*');
        match self.rest.find(|c: char| c.is_whitespace() || is_sign(c)) {
            Some(length) => &self.rest[..length.max(1)],
            None => self.rest,
        }
    }

    fn skip(&mut self) {
        self.rest = self.rest[self.peek().len()..].trim_start();
    }

    /// Passes over the next word if it is this one, in any letter case.
    pub(super) fn take(&mut self, word: &str) -> bool {
        self.one_of(&[(word, ())]).is_some()
    }

    /// Passes over the next word if it is one of these, and gives its meaning.
    pub(super) fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let next = self.peek();
        let &(_, meaning) = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(next))?;
        self.skip();
        Some(meaning)
    }

    pub(super) fn number(&mut self, what: &str) -> Result<u16, Slip> {
        let digits = self.peek();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.expected(what));
        }
        let Some(number) = digits.parse().ok().filter(|_| digits.len() <= 3) else {
            return Err((self.offset(), format!("{} has more than three digits", quoted(digits))));
        };
        self.skip();
        Ok(number)
    }

    pub(super) fn expected(&self, what: &str) -> Slip {
        let cause = match self.peek() {
            "" => format!("expected {what}, but the line ends"),
            word => format!("expected {what}, but found {}", quoted(word)),
        };
        (self.offset(), cause)
    }
}
