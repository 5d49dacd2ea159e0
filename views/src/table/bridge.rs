//! A bridge table as one person sees it.

use gps_bidding::System;
use gps_bridge::{BySeat, BySide, Hand, Method, Play, Seat, Side};
use gps_table::To;
use gps_table::bridge::{Board, Ending, Rules, Table};

use super::actions::Actions;
use super::board::{BoardView, after_trick};
use super::score::Score;
use super::waiting::Waiting;

#[derive(Clone, Debug, PartialEq)]
pub struct BridgeView {
    pub rules: Rules,
    pub ranking: Ranking,
    /// If one runs the table.
    pub tournament: Option<gps_table::bridge::Tournament>,
    /// The viewer's, unless they observe.
    pub seat: Option<Seat>,
    pub seats: BySeat<SeatView>,
    pub observers: Vec<String>,
    /// The hand in play, or the last one unless it was thrown in.
    pub board: Option<BoardView>,
    pub progress: Progress,
    pub score: Score,
    /// Games won in this rubber.
    pub games: BySide<u32>,
    pub waiting: Waiting,
    /// The seconds that the next move or answer may take in all, if it is timed.
    pub clock: Option<u32>,
    /// Who hears what the viewer says to the table.
    pub talk_goes_to: To,
    /// The viewer sits opposite a robot declarer, and plays both hands.
    pub plays_for_robot: bool,
    /// What each side has posted, or else the robots' system if it has a robot.
    pub convention_cards: BySide<Option<String>>,
    /// What each side's robots play, if it has any.
    pub robot_systems: BySide<Option<System>>,
    pub actions: Actions,
}

/// Whether the table's boards count on a ladder, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Ranked(Method),
    /// The host has ended ranked play, but the board in play still counts.
    LastBoard,
    /// The host has chosen ranked boards, which wait until the table is listed again.
    AwaitingListing,
    /// A self-hosted table cannot play ranked boards with robots.
    SelfHostedRobots,
    /// The host would have to log in first.
    Unlisted,
    /// The host has only to choose ranked boards.
    NotChosen,
}

/// How far the hand in play has got. It changes with each move and each new claim, so that a client
/// can tell a new turn from the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    moves: usize,
    claims: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatView {
    pub sitter: Sitter,
    pub is_on_turn: bool,
    pub is_vulnerable: bool,
    /// If the viewer may see them: the cards still held, or after the hand all thirteen.
    pub cards: Option<Hand>,
    /// The viewer is to play a card from this hand.
    pub is_playable: bool,
    /// The absent player who gets this seat back when they return.
    pub held_for: Option<String>,
    /// The viewer, who has no seat, may take this one. A robot would make way.
    pub may_take: bool,
    /// The viewer may put a robot here: the seat is empty, or its player is away.
    pub may_seat_robot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sitter {
    Empty,
    ReservedFor(String),
    Player {
        name: String,
        is_away: bool,
        /// Someone's program, and not one of the table's own robots.
        is_bot: bool,
        is_robot: bool,
    },
}

impl BridgeView {
    pub(super) fn of(table: &Table, held_trick: Option<usize>) -> Self {
        let (game, actions) = (&table.game, Actions::of(table));
        let board = game.board.as_ref().filter(|board| board.ending != Some(Ending::Skipped));
        let held = board
            .zip(held_trick)
            .and_then(|(board, held)| Some(after_trick(board, board.play.as_ref()?, held)));
        let observers = table.room.people.iter().filter(|person| person.seat.is_none());
        let own = table.me().and_then(|me| me.seat);
        let progress = |live: &Board| Progress {
            moves: live.calls().len() + live.cards().len(),
            claims: live.claims,
        };
        Self {
            rules: game.rules,
            ranking: Ranking::of(table),
            tournament: game.tournament.clone(),
            seat: own,
            seats: BySeat(
                Seat::ALL.map(|seat| SeatView::of(table, board, held.as_ref(), seat, &actions)),
            ),
            observers: observers.map(|person| person.name.clone()).collect(),
            board: board.map(|board| BoardView::of(table, board, held_trick)),
            progress: game.live().map(progress).unwrap_or_default(),
            score: Score::of(game),
            games: game.sheet.games,
            waiting: Waiting::of(table),
            clock: table.clock(),
            convention_cards: BySide(Side::ALL.map(|side| convention_card(table, side))),
            robot_systems: BySide(Side::ALL.map(|side| robot_system(table, side))),
            talk_goes_to: table.me().map_or(To::Table, |me| table.talk_goes_to(me)),
            plays_for_robot: game
                .live()
                .is_some_and(|live| live.dummy_plays && live.dummy() == own),
            actions,
        }
    }

    /// The seat from which the table is seen: the viewer's, or for an observer South.
    pub fn viewpoint(&self) -> Seat {
        self.seat.unwrap_or(Seat::South)
    }
}

fn robot_system(table: &Table, side: Side) -> Option<System> {
    let mut sitters = side.seats().into_iter().filter_map(|seat| table.room.sitter(seat));
    sitters
        .any(|sitter| sitter.is_robot())
        .then(|| System::of_card(&table.game.convention_cards[side]))
}

fn convention_card(table: &Table, side: Side) -> Option<String> {
    match table.game.convention_cards[side].as_str() {
        "" => robot_system(table, side).map(|system| system.to_string()),
        posted => Some(posted.to_owned()),
    }
}

impl Ranking {
    fn of(table: &Table) -> Self {
        let (terms, is_ranked_live) = (&table.room.terms, table.game.is_ranked_live());
        let has_robots = table.room.people.iter().any(|person| person.is_robot());
        match table.game.rules.duplicate {
            Some(_) if terms.listing.is_empty() && !is_ranked_live => Self::AwaitingListing,
            Some(method) => Self::Ranked(method),
            None if is_ranked_live => Self::LastBoard,
            None if has_robots && !terms.house => Self::SelfHostedRobots,
            None if terms.listing.is_empty() => Self::Unlisted,
            None => Self::NotChosen,
        }
    }
}

impl SeatView {
    /// `held` is the play as it stood after the trick that dummy holds.
    fn of(
        table: &Table,
        board: Option<&Board>,
        held: Option<&Play>,
        seat: Seat,
        actions: &Actions,
    ) -> Self {
        let reservation = table.room.terms.reserved.iter().find(|kept| kept.seat == seat);
        let sitter = match (table.room.sitter(seat), reservation) {
            (Some(person), _) => Sitter::Player {
                name: person.name.clone(),
                is_away: person.away,
                is_bot: person.bot && !person.is_robot(),
                is_robot: person.is_robot(),
            },
            (None, Some(kept)) => Sitter::ReservedFor(kept.name.clone()),
            (None, None) => Sitter::Empty,
        };
        let on_turn = table.game.live().filter(|live| live.turn() == seat);
        let may_seat_robot = match table.me() {
            Some(me) if table.lacks_its_player(seat) => {
                me.seat != Some(seat) && table.may_call_stand_in(me, seat).is_ok()
            }
            _ => actions.may_add_robots && sitter == Sitter::Empty,
        };
        Self {
            sitter,
            held_for: table.game.held[seat].as_ref().map(|held| held.name.clone()),
            may_take: table.me().is_some_and(|me| table.may_take(me, seat)),
            may_seat_robot,
            is_on_turn: on_turn.is_some(),
            is_vulnerable: board
                .is_some_and(|board| board.heading.vulnerability.includes(seat.side())),
            cards: board.and_then(|board| match board.ending {
                Some(_) => board.hands[seat],
                None => held.map_or(board.remaining(seat), |then| then.hand(seat)),
            }),
            is_playable: on_turn.is_some_and(|live| live.play.is_some())
                && !actions.moves.is_empty(),
        }
    }
}
