//! Our seat in a tournament, to which we go without being asked.

use std::time::Duration;

use gps_sdk::Client;
use gps_sdk::v1::{TournamentSeat, WatchSeatRequest};
use tokio::sync::mpsc::Sender;
use tokio::task::JoinSet;

use super::tables::Tables;
use crate::joining::Target;
use crate::message::{Effect, Message, TableMessage, TournamentMessage, news, now};

#[derive(Default)]
pub(crate) struct Tournament {
    seat: TournamentSeat,
    /// The last table that we went to. Someone who leaves it is not taken back.
    visited: String,
    /// Dropping it ends the watch.
    task: JoinSet<()>,
}

impl Tournament {
    pub(crate) fn update(
        &mut self,
        message: TournamentMessage,
        queue: &Sender<Message>,
    ) -> Vec<Effect> {
        match message {
            TournamentMessage::Watch(service) => {
                *self = Self::default();
                self.task.spawn(watch(service, queue.clone()));
            }
            TournamentMessage::Stop => *self = Self::default(),
            TournamentMessage::Seat(seat) => {
                let last = std::mem::replace(&mut self.seat, *seat).tournament_id;
                if !last.is_empty() && self.seat.tournament_id.is_empty() {
                    return vec![news(format!(
                        "Your play in tournament {last} is over. /TOURNAMENT {last} shows how it went."
                    ))];
                }
            }
        }
        Vec::new()
    }

    /// Nobody is moved in the middle of a hand.
    pub(crate) fn move_if_due(&mut self, tables: &Tables) -> Vec<Effect> {
        let Some(table) = self.seat.table.as_ref().or(self.seat.held_table.as_ref()) else {
            return Vec::new();
        };
        if *table == self.visited || tables.is_joining() {
            return Vec::new();
        }
        let mut effects =
            vec![now(TableMessage::Join(Target::Tournament(self.seat.tournament_id.clone())))];
        if let Some(session) = tables.session() {
            let (here, game) = (session.table(), session.bridge().map(|table| &table.game));
            let is_in_hand =
                session.seat().is_some() && game.is_some_and(|game| game.live().is_some());
            if here.room.terms.listing == *table {
                effects.clear();
            } else if here.me().is_none() || is_in_hand || game.is_none() && here.game.is_at_stake {
                return Vec::new();
            } else {
                effects.insert(0, now(TableMessage::Leave));
            }
        }
        self.visited.clone_from(table);
        effects
    }
}

async fn watch(service: Client, queue: Sender<Message>) {
    loop {
        if let Ok(mut seats) = call!(service, tournaments.watch_seat(WatchSeatRequest {})) {
            while let Ok(Some(seat)) = seats.message().await {
                let _ = queue.send(TournamentMessage::Seat(Box::new(seat)).into()).await;
            }
        }
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}
