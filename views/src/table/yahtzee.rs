//! A Yahtzee table as one person sees it.

use gps_ids::PlayerId;
use gps_table::yahtzee::{Player, Table, Yahtzee};
use gps_yahtzee::{Card, Category, Dice};

use super::lineup::Lineup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YahtzeeView {
    /// Of the round in play, or the last one. The viewer comes first.
    pub players: Vec<YahtzeePlayer>,
    /// The viewer's dice, or for someone with no card those of the first who is still playing.
    pub roll: Option<Roll>,
    /// What the viewer may do, while they have a card to fill.
    pub choices: Option<Choices>,
    /// Those with the best full card, once a round with several players has ended.
    pub winners: Vec<String>,
    pub lineup: Lineup,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YahtzeePlayer {
    pub id: PlayerId,
    pub name: String,
    pub is_viewer: bool,
    /// They left before their card was full.
    pub has_abandoned: bool,
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    pub name: String,
    pub dice: Dice,
    /// From 1 to 13.
    pub turn: usize,
    /// From 1 to 3.
    pub number: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    /// Each box that the dice may go in, with what they would score there.
    pub boxes: Vec<(Category, u8)>,
    pub may_roll: bool,
}

impl YahtzeeView {
    pub(super) fn of(table: &Table) -> Self {
        let mut players: Vec<&Player> = table.game.players.iter().collect();
        players.sort_by_key(|player| player.id != table.you);
        let own = table.game.player(table.you);
        let roller = own.or_else(|| players.iter().copied().find(|player| player.is_playing()));
        let roll = roller.filter(|roller| roller.is_playing()).and_then(|roller| {
            Some(Roll {
                name: roller.name.clone(),
                dice: roller.game.dice()?,
                turn: roller.game.turns().len() + 1,
                number: 3 - roller.game.rolls_left(),
            })
        });
        let choices = own.filter(|own| own.is_playing()).map(|own| Choices {
            boxes: own.game.options().collect(),
            may_roll: own.game.rolls_left() > 0,
        });
        let players = players.into_iter().map(|player| YahtzeePlayer {
            id: player.id,
            name: player.name.clone(),
            is_viewer: player.id == table.you,
            has_abandoned: player.abandoned,
            card: *player.game.card(),
        });
        Self {
            players: players.collect(),
            roll,
            choices,
            winners: winners(&table.game),
            lineup: Lineup::of(table),
        }
    }
}

pub(super) fn winners(round: &Yahtzee) -> Vec<String> {
    if round.is_live() || round.players.len() < 2 {
        return Vec::new();
    }
    let full = round.players.iter().filter(|player| !player.abandoned);
    let best = full.clone().map(|player| player.game.card().total()).max();
    full.filter(|p| Some(p.game.card().total()) == best).map(|p| p.name.clone()).collect()
}
