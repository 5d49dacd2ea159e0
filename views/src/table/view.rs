//! What is shown of a table of any game.

use gps_table::{Game, Table, bridge, set, yahtzee};

use super::bridge::BridgeView;
use super::prompt::Prompt;
use super::set::SetView;
use super::yahtzee::YahtzeeView;

#[derive(Clone, Debug, PartialEq)]
pub struct TableView {
    /// The host's name, while they are there.
    pub host: Option<String>,
    pub is_host: bool,
    /// The service runs the table. Only there are Set and Yahtzee ranked.
    pub is_house: bool,
    pub is_private: bool,
    pub prompt: Prompt,
    pub stake: Option<Stake>,
    pub game: GameView,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameView {
    Bridge(Box<BridgeView>),
    Set(SetView),
    Yahtzee(YahtzeeView),
}

/// What the viewer would lose by leaving now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// A robot would finish the ranked board, and their side would get average-minus at best.
    AverageMinus,
    /// The ranked board, at a self-hosted table, would count as unfinished.
    UnfinishedBoard,
    /// They would be rated on the sets that they have now.
    SetRating,
    /// The game would count against them on the ladder.
    YahtzeeGame,
}

impl TableView {
    /// With `tricks_seen`, a viewer who is dummy is shown no trick past the one after so many.
    pub fn of_bridge(table: &bridge::Table, tricks_seen: Option<usize>) -> Self {
        let prompt = Prompt::at_bridge(table, tricks_seen);
        let view = BridgeView::of(table, tricks_seen.filter(|_| prompt == Prompt::NextTrick));
        let stake =
            if table.room.terms.house { Stake::AverageMinus } else { Stake::UnfinishedBoard };
        // A solo game's board waits for its player.
        let is_solo = view.tournament.as_ref().is_some_and(|own| own.is_solo);
        let stake = view.seat.filter(|_| !is_solo).map(|_| stake);
        Self::new(table, prompt, stake, GameView::Bridge(Box::new(view)))
    }

    pub fn of_set(table: &set::Table) -> Self {
        let live = table.game.live();
        let prompt = prompt_in_lineup(table, live.map(|_| Prompt::FindSet));
        let stake = live.and_then(|round| round.score(table.you)).map(|_| Stake::SetRating);
        Self::new(table, prompt, stake, GameView::Set(SetView::of(table)))
    }

    pub fn of_yahtzee(table: &yahtzee::Table) -> Self {
        let is_playing = table.game.is_playing(table.you);
        let prompt = prompt_in_lineup(table, is_playing.then_some(Prompt::Dice));
        let stake = is_playing.then_some(Stake::YahtzeeGame);
        Self::new(table, prompt, stake, GameView::Yahtzee(YahtzeeView::of(table)))
    }

    /// `stake` holds only if the game that is being played counts.
    fn new<G: Game>(
        table: &Table<G>,
        prompt: Prompt,
        stake: Option<Stake>,
        game: GameView,
    ) -> Self {
        let terms = &table.room.terms;
        Self {
            host: table.room.person(terms.host).map(|host| host.name.clone()),
            is_host: terms.host == table.you,
            is_house: terms.house,
            is_private: terms.invitation_only,
            prompt,
            stake: stake.filter(|_| G::is_at_stake(table)),
            game,
        }
    }

    pub fn bridge(&self) -> Option<&BridgeView> {
        if let GameView::Bridge(view) = &self.game { Some(view) } else { None }
    }
}

/// `playing` is the prompt while the viewer has a game to play.
fn prompt_in_lineup<G: Game>(table: &Table<G>, playing: Option<Prompt>) -> Prompt {
    let Some(me) = table.me() else { return Prompt::Watch };
    playing.unwrap_or(if me.ready { Prompt::Watch } else { Prompt::NextGame })
}
