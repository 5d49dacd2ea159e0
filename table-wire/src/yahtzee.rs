//! Yahtzee's commands, events and view, as messages.

use gps_proto::v1::table_command::Command as SentCommand;
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::table_view::Phase;
use gps_proto::v1::{self, TableCommand, TableView};
use gps_table::PlayerId;
use gps_table::yahtzee::{Command, Event, Player, Table, Yahtzee};
use gps_yahtzee::{Dice, Keep};
use tonic::Status;

use crate::{Result, Wire, count, each, line, name, parse, texts};

impl Wire for Yahtzee {
    const GAME: v1::Game = v1::Game::Yahtzee;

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
}

fn player(id: PlayerId, name: String) -> v1::YahtzeePlayer {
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
