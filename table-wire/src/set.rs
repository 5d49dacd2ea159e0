//! Set's commands, events and view, as messages.

use gps_proto::v1::table_command::Command as SentCommand;
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::table_view::Phase;
use gps_proto::v1::{self, TableCommand, TableView};
use gps_set::{Card, Facet};
use gps_table::set::{Claim, Command, Event, Round, Score, Set, Table};
use prost_types::Timestamp;
use tonic::Status;

use crate::{Result, Wire, count, each, line, name, parse, texts};

impl Wire for Set {
    const GAME: v1::Game = v1::Game::Set;

    fn read_command(sent: &SentCommand, _: &TableCommand) -> Result<Option<Command>> {
        Ok(match sent {
            SentCommand::Ready(_) => Some(Command::Ready),
            SentCommand::Start(_) => Some(Command::Start),
            SentCommand::Move(text) => {
                let text = line("the claim", text, 40)?;
                let cards: Vec<_> =
                    text.split([' ', ',']).filter(|card| !card.is_empty()).collect();
                Some(Command::Claim(three(&cards)?))
            }
            _ => None,
        })
    }

    fn write_event(event: Event) -> Sent {
        match event {
            Event::Began { number, time } => Sent::SetBegan(beginning(number, time)),
            Event::Laid { layout, deck } => Sent::SetLaid(laid(&layout, deck)),
            Event::Claimed(own) => Sent::SetClaimed(claim(own)),
            Event::Scored(own) => Sent::SetScored(score(own)),
            Event::Ended { time } => Sent::SetEnded(v1::SetEnding { time: timestamp(time) }),
        }
    }

    fn read_event(sent: &Sent) -> Result<Option<Event>> {
        Ok(Some(match sent {
            Sent::SetBegan(sent) => {
                Event::Began { number: count(sent.number)?, time: milliseconds(sent.time) }
            }
            Sent::SetLaid(sent) => Event::Laid {
                layout: each(&sent.cards, |card| parse(card))?,
                deck: count(sent.deck)?,
            },
            Sent::SetClaimed(sent) => {
                let cards = three(&sent.cards)?;
                Event::Claimed(Claim {
                    by: parse(&sent.by_id)?,
                    cards,
                    fault: gps_set::check(cards).err(),
                })
            }
            Sent::SetScored(sent) => Event::Scored(Score {
                id: parse(&sent.id)?,
                name: name(&sent.name)?,
                sets: count(sent.sets)?,
                misses: count(sent.misses)?,
                locked_until: milliseconds(sent.locked_until),
            }),
            Sent::SetEnded(sent) => Event::Ended { time: milliseconds(sent.time) },
            _ => return Ok(None),
        }))
    }

    fn view(sight: &Table) -> TableView {
        let phase = match &sight.game.round {
            None => Phase::Waiting,
            Some(Round { ended: None, .. }) => Phase::Play,
            Some(_) => Phase::Review,
        };
        let set = sight.game.round.as_ref().map(|round| v1::SetView {
            began: Some(beginning(round.number, round.began)),
            layout: Some(laid(&round.layout, round.deck)),
            scores: round.scores.iter().cloned().map(score).collect(),
            last_claim: round.last_claim.map(claim),
            ended: round.ended.map(|time| v1::SetEnding { time: timestamp(time) }),
        });
        TableView { phase: phase.into(), set, ..TableView::default() }
    }
}

fn three(cards: &[impl AsRef<str>]) -> Result<[Card; 3]> {
    let not_three = |_| Status::invalid_argument("a set is three cards, as in 0000 0111 0222");
    each(cards, |card| parse(card.as_ref()))?.try_into().map_err(not_three)
}

/// Time 0 stands for none.
fn timestamp(time: i64) -> Option<Timestamp> {
    (time > 0)
        .then_some(Timestamp { seconds: time / 1000, nanos: (time % 1000) as i32 * 1_000_000 })
}

fn milliseconds(time: Option<Timestamp>) -> i64 {
    let Timestamp { seconds, nanos } = time.unwrap_or_default();
    seconds.clamp(0, 1 << 40) * 1000 + i64::from(nanos / 1_000_000)
}

fn beginning(number: u32, time: i64) -> v1::SetBeginning {
    v1::SetBeginning { number: number as i32, time: timestamp(time) }
}

fn laid(layout: &[Card], deck: usize) -> v1::SetLayout {
    v1::SetLayout { cards: texts(layout), deck: deck as i32 }
}

fn claim(Claim { by, cards, fault }: Claim) -> v1::SetClaim {
    let fault = fault.map(Facet::name).map(str::to_owned);
    v1::SetClaim { by_id: by.to_string(), cards: texts(cards), fault }
}

fn score(Score { id, name, sets, misses, locked_until }: Score) -> v1::SetScore {
    let (sets, misses, locked_until) = (sets as i32, misses as i32, timestamp(locked_until));
    v1::SetScore { id: id.to_string(), name, sets, misses, locked_until }
}
