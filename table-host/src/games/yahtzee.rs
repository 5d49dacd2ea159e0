//! Running a Yahtzee table.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt};
use gps_proto::inner::{YahtzeeQuestion, robot_question};
use gps_table::yahtzee::{Event, Player, RULES, Table, Yahtzee};
use gps_table::{Input, PlayerId};
use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;

use crate::robots::{Action, RobotTurn};
use crate::{Finished, Hosted, RunningTable};

const PACE: Duration = Duration::from_millis(300);

/// How long a move may take at a house table. Else a bad game could be left open, and never count.
const MOVE_LIMIT: Duration = Duration::from_secs(600);

/// A player, and their round, turn and rolls left.
type Progress = (PlayerId, u32, usize, u8);

impl Hosted for Yahtzee {
    /// How far each player had got, and since when.
    type Transient = Mutex<HashMap<Progress, Instant>>;

    fn changes_turn(sight: &Table, event: &Event) -> bool {
        matches!(event, Event::Rolled(id, ..) if *id == sight.you)
    }

    fn begins_afresh(event: &Event) -> bool {
        matches!(event, Event::Began { .. })
    }

    fn pace(table: &Table, _: &Self::Transient) -> Option<Duration> {
        table.game.is_live().then_some(MOVE_LIMIT / 60)
    }

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        let were_playing =
            before.game.players.iter().filter(|p| !p.id.is_robot() && p.is_playing());
        // The step in which the last player leaves may begin the next round too.
        let ended = were_playing.map(|was| match after.game.player(was.id) {
            Some(now) if after.game.number == before.game.number => now.clone(),
            _ => Player { abandoned: true, ..was.clone() },
        });
        ended.filter(|player| !player.is_playing()).map(Finished::Yahtzee).collect()
    }

    fn tick(running: &RunningTable, restart: bool) -> BoxFuture<'_, Result<(), Status>> {
        remove_the_idle(running, restart).boxed()
    }

    fn robot_turn(sight: &Table) -> Option<RobotTurn> {
        let own = sight.game.player(sight.you).filter(|own| sight.game.is_due(own))?;
        let question =
            YahtzeeQuestion { rules: RULES.name().to_owned(), game: own.game.to_string() };
        Some(RobotTurn { pace: PACE, action: Action::Ask(robot_question::Game::Yahtzee(question)) })
    }
}

fn progress(table: &Table) -> Vec<Progress> {
    let people = table.game.players.iter().filter(|p| !p.id.is_robot() && p.is_playing());
    let timed = people.filter(|_| table.room.terms.house);
    timed.map(|p| (p.id, table.game.number, p.game.turns().len(), p.game.rolls_left())).collect()
}

async fn remove_the_idle(running: &RunningTable, restart: bool) -> Result<(), Status> {
    let now = running.inspect_game(progress).unwrap_or_default();
    let transient = running.transient::<Yahtzee>();
    transient.lock().retain(|known, _| !restart && now.contains(known));
    for stage in now {
        let since = *transient.lock().entry(stage).or_insert_with(Instant::now);
        if since.elapsed() >= MOVE_LIMIT {
            let removal = Input::Remove(stage.0, "made no move for ten minutes".to_owned());
            running
                .commit_game(|table| progress(table).contains(&stage).then(|| removal.clone()))
                .await?;
        }
    }
    Ok(())
}
