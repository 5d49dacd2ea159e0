//! What a tournament tells its tables, from and as messages.

use gps_bridge::{BySide, Method};
use gps_proto::inner::table_order::Order;
use gps_proto::inner::{self, Sitter};
use gps_proto::v1;
use gps_table::bridge::{self, Bridge, Direction, Occupant, Opening, Tournament, Upcoming};
use gps_table::{Input, PlayerId};

use super::{reading, writing};
use crate::{Result, count, each, name, parse, seat, words};

/// An order for the table that has this id in the directory.
pub fn order(listing: &str, sent: &Order) -> Result<Input<Bridge>> {
    let direction = match sent {
        Order::Open(sent) => Direction::Open(Box::new(opening(listing, sent)?)),
        Order::Terms(sent) => Direction::Terms(read_tournament(sent)?),
        Order::Boards(sent) => Direction::Boards(read_upcoming(sent)?),
        Order::EndBoard(number) => Direction::EndBoard(Some(count(*number)?).filter(|&n| n > 0)),
        Order::Substitute(sent) => {
            let person = (sent.player != 0).then(|| occupant(sent)).transpose()?;
            Direction::Substitute(parse(&sent.seat)?, person)
        }
        Order::Admit(sent) => Direction::Admit(occupant(sent)?),
        Order::Undo(seat) => Direction::Undo(parse(seat)?),
        Order::Withdraw(id) => return Ok(Input::Remove(PlayerId(*id), "has withdrawn".to_owned())),
        Order::Notice(text) => return Ok(Input::Notice(words(text)?)),
        Order::Close(reason) => return Ok(Input::Close(words(reason)?)),
    };
    Ok(Input::Game(bridge::Input::Direction(direction)))
}

fn opening(listing: &str, sent: &inner::Opening) -> Result<Opening> {
    let card = |side: usize| words(sent.convention_cards.get(side).map_or("", String::as_str));
    let is_matchpoints = sent.scoring() == v1::Scoring::Mp;
    Ok(Opening {
        listing: listing.to_owned(),
        tournament: read_tournament(&sent.terms.clone().unwrap_or_default())?,
        method: if is_matchpoints { Method::Matchpoints } else { Method::CrossImps },
        people: each(&sent.sitters, occupant)?,
        convention_cards: BySide([card(0)?, card(1)?]),
        upcoming: read_upcoming(&sent.boards.clone().unwrap_or_default())?,
        moves: sent.moves.iter().map(|made| reading::call_or_card(made)).collect::<Result<_>>()?,
    })
}

fn occupant(sent: &Sitter) -> Result<Occupant> {
    let person = Occupant::new(PlayerId(sent.player), name(&sent.name)?);
    let (bot, away) = (sent.bot, sent.absent);
    Ok(Occupant { seat: seat(&sent.seat)?, registered: true, bot, away, ..person })
}

pub(super) fn read_tournament(sent: &v1::TournamentTable) -> Result<Tournament> {
    Ok(Tournament {
        id: words(&sent.tournament_id)?,
        title: words(&sent.title)?,
        round: count(sent.round)?,
        rounds: count(sent.rounds)?,
        table: count(sent.number)?,
        last_board: count(sent.last_board)?,
        is_solo: sent.solo,
        is_paused: sent.paused,
        ends_at: sent.ends_at.map_or(0, |time| time.seconds),
    })
}

pub(super) fn write_tournament(own: Tournament) -> v1::TournamentTable {
    v1::TournamentTable {
        tournament_id: own.id,
        title: own.title,
        round: own.round as i32,
        rounds: own.rounds as i32,
        number: own.table as i32,
        last_board: own.last_board as i32,
        solo: own.is_solo,
        paused: own.is_paused,
        ends_at: Some(prost_types::Timestamp { seconds: own.ends_at, nanos: 0 }),
    }
}

pub(super) fn read_upcoming(sent: &v1::UpcomingBoards) -> Result<Upcoming> {
    let board = |sent: &v1::UpcomingBoard| {
        Ok((parse(&sent.deal)?, reading::heading(&sent.heading.clone().unwrap_or_default())?))
    };
    Ok(Upcoming { boards: each(&sent.boards, board)?, robot_seed: parse(&sent.robot_seed)? })
}

pub(super) fn write_upcoming(own: &Upcoming) -> v1::UpcomingBoards {
    let boards = own.boards.iter().map(|(deal, heading)| v1::UpcomingBoard {
        heading: Some(writing::heading(heading)),
        deal: deal.to_string(),
    });
    v1::UpcomingBoards { boards: boards.collect(), robot_seed: own.robot_seed.to_string() }
}
