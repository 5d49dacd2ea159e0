//! What the readers of all formats check as they fill in a record.

use gps_bridge::{Play, Seat, Tricks, Vulnerability};

use crate::problem::Problems;
use crate::text::cut;
use crate::{Record, limits};

impl Record {
    /// Takes what is not stated of the dealer and vulnerability from the board's number.
    pub(crate) fn complete_terms(&mut self, is_scored: bool, problems: &mut Problems) {
        self.dealer = self.dealer.or(self.number.map(Seat::dealer_of));
        self.vulnerability = self.vulnerability.or(self.number.map(Vulnerability::of_board));
        if self.vulnerability.is_none() && is_scored {
            problems.warn(
                self.at.0,
                "the game has no vulnerability or board number; nobody is taken to be vulnerable",
            );
        }
    }

    /// Calls mean nothing without a first caller.
    pub(crate) fn require_dealer(&mut self, problems: &mut Problems) {
        if self.dealer.is_none() && !self.calls.is_empty() {
            problems
                .warn(self.at.0, "the game has no dealer or board number; North is taken to deal");
            self.dealer = Some(Seat::North);
        }
    }

    /// Adds an alert. False, with a warning, if the game has had its limit of them.
    pub(crate) fn read_alert(
        &mut self,
        call: usize,
        explanation: &str,
        line: usize,
        problems: &mut Problems,
    ) -> bool {
        // Spaces apart, no more than this can be kept, however often a long note is referred to.
        let end = explanation.floor_char_boundary(limits::TAG_BYTES);
        let before = self.alerts.len();
        let kept = (before == limits::ALERTS).then(|| self.alerts.clone());
        self.alert(call, &cut(&explanation[..end], limits::EXPLANATION_CHARS, line, problems));
        let Some(kept) = kept.filter(|_| self.alerts.len() > before) else { return true };
        self.alerts = kept;
        problems.warn(line, format_args!("alerts after the first {before} are left out"));
        false
    }

    /// Puts in the cards, and the tricks that are recorded on some line or else were won.
    pub(crate) fn read_play(
        &mut self,
        play: Option<Play>,
        recorded: Option<(Tricks, usize)>,
        problems: &mut Problems,
    ) {
        self.tricks = recorded.map(|(tricks, _)| tricks);
        let Some((play, (_, declarer))) = play.zip(self.contract()) else { return };
        let least = play.tricks_won(declarer.side());
        let most = 13 - play.tricks_won(declarer.after(1).side());
        if let Some((tricks, line)) = recorded
            && !(least..=most).contains(&tricks.count())
        {
            let won = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let cause = format!("the play gives declarer {won} tricks, but {tricks} are recorded");
            problems.warn(line, format_args!("{cause}; the record stands"));
        }
        self.tricks = self.tricks.or(Tricks::new(least).filter(|_| play.is_over()));
        self.cards = play.cards().to_vec();
    }
}
