//! LIN, as Bridge Base Online writes it for one hand, for several, and for a vugraph match.
//!
//! `fields` finds the keys and values, this file groups them into games, and `game` reads each.
//! `vugraph` has what holds for a whole match. A pasted link is first turned into LIN.

mod fields;
mod game;
mod line;
mod link;
mod query;
mod vugraph;

use gps_bridge::Seat;

use self::fields::Fields;
use self::game::Game;
pub(crate) use self::line::write;
pub(crate) use self::link::{SHORT_LINK, has_link, has_short_link};
use self::vugraph::Games;
use crate::problem::Problems;
use crate::{ReadError, Record, RecordFile};

/// The order of LIN's hands and names.
const SEATS: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];

pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<RecordFile, ReadError> {
    let unlinked = has_link(text).then(|| link::as_lin(text, problems)).transpose()?;
    let mut fields = Fields::new(unlinked.as_deref().unwrap_or(text), 1);
    let (mut games, mut game) = (Games::default(), Game::default());
    loop {
        let field = fields.next(problems);
        if game.has_begun() && field.is_none_or(|field| game.ends_at(field)) {
            games.add(std::mem::take(&mut game), problems)?;
        }
        let Some(field) = field else { break };
        match &field.key {
            b"vg" => games.open(field, problems)?,
            b"rs" if field.value.contains(',') => games.list_results(field, problems)?,
            b"pn" if field.value.split(',').nth(7).is_some() => {
                games.seat_both_rooms(field, problems);
                game.names = None;
            }
            _ => game.add(field),
        }
    }
    let records = games.finish(problems)?;
    if records.is_empty() {
        return Err(problems.refuse(match unlinked {
            Some(_) => "the link has no deal or auction; it may be cut short",
            None => "the LIN file has no deal, auction or result",
        }));
    }
    Ok(records.into())
}

/// The game of a board with this number, from LIN that another format carries on this line.
pub(crate) fn read_embedded(
    text: &str,
    line: usize,
    number: u32,
    problems: &mut Problems,
) -> Option<Record> {
    let lin = link::embedded(text).map_err(|cause| format!("the LIN_DATA {cause}; it is left out"));
    let lin = problems.or_warn(line, lin)?;
    let (mut fields, mut game) = (Fields::new(&lin, line), Game::default());
    while let Some(field) = fields.next(problems) {
        if game.has_begun() && game.ends_at(field) {
            problems.warn(line, "the LIN_DATA has more than one game; the first counts");
            break;
        }
        game.add(field);
    }
    let cause = "the LIN_DATA has no deal or auction; it is left out";
    problems.or_warn(line, game.has_begun().then_some(()).ok_or(cause))?;
    let players = game.names.map(|names| vugraph::players(names, 0, problems)).unwrap_or_default();
    Some(game.read(Record { number: Some(number), players, ..Record::default() }, problems))
}
