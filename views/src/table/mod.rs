//! A table as one person sees it, and what they may do there now.
//!
//! A [`TableView`] is made from what that person has been sent, so it cannot show more. It reads no
//! clock, and the table still decides on every command.

mod actions;
mod auction;
mod board;
mod bridge;
mod lineup;
mod narration;
mod prompt;
mod score;
mod set;
#[cfg(test)]
mod tests;
mod view;
mod waiting;
pub mod words;
mod yahtzee;

pub use actions::Actions;
pub use auction::{AuctionView, CallView, Explanation};
pub use board::{BoardView, HandResult, Stage, Trick, tricks_for_review};
pub use bridge::{BridgeView, Progress, Ranking, SeatView, Sitter};
pub use lineup::{Lineup, LineupPlayer, LineupWait};
pub use narration::{Line, Narrated, Tone, narrate};
pub use prompt::Prompt;
pub use score::Score;
pub use set::{Selection, SetRound, SetScore, SetView};
pub use view::{GameView, Stake, TableView};
pub use waiting::{Awaited, Proposal, RequestView, Waiting};
pub use yahtzee::{Choices, Roll, YahtzeePlayer, YahtzeeView};
