//! LIN, as Bridge Base Online writes it for one hand, for several, and for a vugraph match.
//!
//! `fields` finds the keys and values, this file groups them into games, and `game` reads each.

mod fields;
mod game;
mod line;

use gps_bridge::{BySeat, Method, Seat};

use self::fields::{Field, Fields};
use self::game::Game;
use crate::problem::Problems;
use crate::text::short_text;
use crate::{ReadError, Record, RecordFile, limits, roster, score};

/// The order of LIN's hands and names.
const SEATS: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];

/// What holds for game after game.
#[derive(Default)]
struct Match<'a> {
    heading: Record,
    /// In the open room and the closed one.
    players: [BySeat<Option<String>>; 2],
    first_board: u32,
    /// Both rooms' results, board by board, until their games take them.
    results: Vec<Option<Field<'a>>>,
}

pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<RecordFile, ReadError> {
    let mut fields = Fields::new(text);
    let (mut records, mut session, mut game) = (Vec::new(), Match::default(), Game::default());
    loop {
        let field = fields.next(problems);
        if game.has_begun() && field.is_none_or(|field| game.ends_at(field)) {
            records.push(session.record(std::mem::take(&mut game), problems));
            problems.board = None;
            problems.limit(records.len(), limits::GAMES, "games")?;
        }
        match field {
            Some(field) if &field.key == b"vg" => session.open(field, problems),
            Some(field) if &field.key == b"rs" && field.value.contains(',') => {
                session.close(problems);
                let results = field.value.split(',').take(limits::GAMES);
                session.results = results.map(|value| Some(Field { value, ..field })).collect();
            }
            Some(field) => game.add(field),
            None => break,
        }
    }
    session.close(problems);
    if records.is_empty() {
        return Err(problems.refuse("this is not a LIN file: it has no md or mb field"));
    }
    Ok(records.into())
}

impl<'a> Match<'a> {
    /// `vg|title,segment,scoring,first board,...|`
    fn open(&mut self, field: Field, problems: &mut Problems) {
        self.close(problems);
        let mut parts = field.value.split(',').map(str::trim);
        let mut text = || short_text(parts.next().unwrap_or(""), field.line, problems);
        (self.heading.title, self.heading.session) = (text(), text());
        self.heading.scoring = match text().to_ascii_uppercase().as_str() {
            "I" => Some(Method::CrossImps),
            "P" | "B" => Some(Method::Matchpoints),
            _ => None,
        };
        self.first_board = score::board_number(&text()).unwrap_or(0);
    }

    fn close(&mut self, problems: &mut Problems) {
        let left = self.results.drain(..).flatten().filter(|field| !field.value.trim().is_empty());
        if let left @ [first, ..] = &left.collect::<Vec<_>>()[..] {
            let cause = format!("the rs field lists results that have no game: {}", left.len());
            problems.warn(first.line, format_args!("{cause}; they are left out"));
        }
    }

    fn record(&mut self, mut game: Game<'a>, problems: &mut Problems) -> Record {
        let (number, room) = (game.number(), usize::from(game.is_in_closed_room()));
        problems.board = number;
        if let Some(field) = game.names {
            let names: Vec<&str> = field.value.splitn(9, ',').collect();
            for (room, players) in self.players.iter_mut().enumerate() {
                let names = &names[if names.len() >= 8 { 4 * room } else { 0 }..];
                *players = BySeat::default();
                for (&seat, name) in SEATS.iter().zip(names) {
                    players[seat] =
                        roster::person(name, None, field.line, problems).map(|p| p.name);
                }
            }
        }
        let place = number.and_then(|number| number.checked_sub(self.first_board.max(1)));
        let listed =
            place.and_then(|place| self.results.get_mut(2 * place as usize + room)?.take());
        game.result = game.result.or(listed);
        let record = Record { number, players: self.players[room].clone(), ..self.heading.clone() };
        game.read(record, problems)
    }
}
