//! Running a Yahtzee table.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt};
use gps_proto::v1::table_command::Command as SentCommand;
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::table_view::Phase;
use gps_proto::v1::{self, TableCommand, TableView};
use gps_table::yahtzee::{Command, Event, Player, RULES, Table, Yahtzee};
use gps_table::{Id, Input};
use gps_yahtzee::{Dice, Keep, Solver};
use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;

use crate::robots::Thought;
use crate::wire::{Result, count, each, line, name, parse, texts};
use crate::{Finished, Hosted, Running};

const PACE: Duration = Duration::from_millis(300);

/// How long a move may take at a house table. Else a bad game could be left open, and never count.
const PATIENCE: Duration = Duration::from_secs(600);

/// A player, and their round, turn and rolls left.
type Progress = (Id, u32, usize, u8);

impl Hosted for Yahtzee {
    const GAME: v1::Game = v1::Game::Yahtzee;

    /// How far each player had got, and since when.
    type Notes = Mutex<HashMap<Progress, Instant>>;

    fn read_command(sent: &SentCommand, _: &TableCommand) -> Result<Option<Command>> {
        Ok(match sent {
            SentCommand::Ready(_) => Some(Command::Ready),
            SentCommand::Start(_) => Some(Command::Start),
            SentCommand::Move(text) => Some(Command::Move(parse(&line("the move", text, 40)?)?)),
            _ => None,
        })
    }

    fn write_event(event: Event) -> Sent {
        match event {
            Event::Began { number, players } => Sent::YahtzeeBegan(v1::YahtzeeBeginning {
                number: number as i32,
                players: players.into_iter().map(|(id, name)| player(id, name)).collect(),
            }),
            Event::Rolled(id, keep, dice) => Sent::YahtzeeRolled(v1::YahtzeeRoll {
                id: id.to_string(),
                kept: faces(keep),
                dice: faces(dice.into()),
            }),
            Event::Scored(id, category) => Sent::YahtzeeScored(v1::YahtzeeEntry {
                id: id.to_string(),
                r#box: category.name().to_lowercase(),
            }),
            Event::Abandoned(id) => {
                Sent::YahtzeeAbandoned(v1::YahtzeeAbandonment { id: id.to_string() })
            }
        }
    }

    fn read_event(sent: &Sent) -> Result<Option<Event>> {
        let not_dice = || Status::invalid_argument("a roll is not of five dice");
        Ok(Some(match sent {
            Sent::YahtzeeBegan(sent) => Event::Began {
                number: count(sent.number)?,
                players: each(&sent.players, |one| Ok((parse(&one.id)?, name(&one.name)?)))?,
            },
            Sent::YahtzeeRolled(sent) => {
                let [kept, dice] =
                    [&sent.kept, &sent.dice].map(|all| each(all, |&face| count(face)));
                let keep = Keep::new(&kept?).map_err(|_| not_dice())?;
                let dice = dice?.try_into().ok().and_then(|faces| Dice::new(faces).ok());
                Event::Rolled(parse(&sent.id)?, keep, dice.ok_or_else(not_dice)?)
            }
            Sent::YahtzeeScored(sent) => Event::Scored(parse(&sent.id)?, parse(&sent.r#box)?),
            Sent::YahtzeeAbandoned(sent) => Event::Abandoned(parse(&sent.id)?),
            _ => return Ok(None),
        }))
    }

    fn view(Table { game, you, .. }: &Table) -> TableView {
        let phase = match game.number {
            0 => Phase::Waiting,
            _ if game.is_live() => Phase::Play,
            _ => Phase::Review,
        };
        let cards = game.players.iter().map(card).collect();
        let moves = texts(game.player(*you).iter().flat_map(|own| own.legal_moves()));
        TableView {
            phase: phase.into(),
            legal_moves: moves.iter().map(|chosen| chosen.to_lowercase()).collect(),
            yahtzee: Some(v1::YahtzeeView { number: game.number as i32, cards }),
            ..TableView::default()
        }
    }

    fn changes_turn(sight: &Table, event: &Event) -> bool {
        matches!(event, Event::Rolled(id, ..) if *id == sight.you)
    }

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        let were_playing = before.game.players.iter().filter(|p| p.id > 0 && p.is_playing());
        // The step in which the last player leaves may begin the next round too.
        let ended = were_playing.map(|was| match after.game.player(was.id) {
            Some(now) if after.game.number == before.game.number => now.clone(),
            _ => Player { abandoned: true, ..was.clone() },
        });
        ended.filter(|player| !player.is_playing()).map(Finished::Yahtzee).collect()
    }

    fn tick(running: &Running, afresh: bool) -> BoxFuture<'_, Result<()>> {
        remove_the_idle(running, afresh).boxed()
    }

    fn thought(sight: &Table) -> Option<Thought> {
        let own = sight.game.player(sight.you).filter(|own| sight.game.is_due(own))?;
        let game = own.game.clone();
        Some(Thought::new(PACE, sight.last_event, move |_| {
            Some(SentCommand::Move(Solver::shared(RULES).best_move(&game)?.to_string()).into())
        }))
    }
}

fn progress(table: &Table) -> Vec<Progress> {
    let people = table.game.players.iter().filter(|p| p.id > 0 && p.is_playing());
    let timed = people.filter(|_| table.room.terms.house);
    timed.map(|p| (p.id, table.game.number, p.game.turns().len(), p.game.rolls_left())).collect()
}

async fn remove_the_idle(running: &Running, afresh: bool) -> Result<()> {
    let now = running.inspect_game(progress).unwrap_or_default();
    let notes = running.notes::<Yahtzee>();
    notes.lock().retain(|known, _| !afresh && now.contains(known));
    for stage in now {
        let since = *notes.lock().entry(stage).or_insert_with(Instant::now);
        if since.elapsed() >= PATIENCE {
            let removal = Input::Remove(stage.0, "made no move for ten minutes".to_owned());
            running
                .commit_game(|table| progress(table).contains(&stage).then(|| removal.clone()))
                .await?;
        }
    }
    Ok(())
}

fn player(id: Id, name: String) -> v1::YahtzeePlayer {
    v1::YahtzeePlayer { id: id.to_string(), name }
}

fn faces(dice: Keep) -> Vec<i32> {
    dice.faces().iter().map(|&face| face.into()).collect()
}

fn card(Player { id, name, game, abandoned }: &Player) -> v1::YahtzeeCard {
    let boxes = game.turns().iter().map(|turn| v1::YahtzeeBox {
        r#box: turn.category().name().to_lowercase(),
        points: game.card().get(turn.category()).unwrap_or(0).into(),
    });
    v1::YahtzeeCard {
        player: Some(player(*id, name.clone())),
        boxes: boxes.collect(),
        total: game.card().total().into(),
        dice: game.dice().map_or(Vec::new(), |dice| faces(dice.into())),
        rolls_left: game.rolls_left().into(),
        abandoned: *abandoned,
    }
}
