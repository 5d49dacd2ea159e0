//! A bridge table: its `seats` and their `cards`, the `auction`, the `review` after each hand, the
//! `status` of the table, its `menu`, and any `tournament` that runs it.

mod auction;
mod cards;
mod menu;
mod review;
mod seats;
mod status;
pub(super) mod systems;
mod tournament;

use std::time::Duration;

use gps_bridge::{Call, Seat};
use gps_proto::v1::{self, CallMeaning, GetBoardRequest, GetViewRequest, ListResultsRequest};
use gps_table::To;
use gps_table::bridge::{Bridge, Event, Move, Table};
use gps_views::table::{BridgeView, Stage, TableView};
use maud::{Markup, html};

use super::stay::Stay;
use super::{Drawn, Screen};
use crate::visit::ask;

/// Robots answer at once, which would be too quick to follow.
const ROBOTS_MOVE: Duration = Duration::from_millis(350);
const FINISHED_TRICK: Duration = Duration::from_millis(1200);
/// The result reaches the traveller a moment after the hand, and other tables' results later.
const AWAITING_RESULT: Duration = Duration::from_millis(250);
const AWAITING_OTHERS: Duration = Duration::from_secs(4);
/// A tournament's clock shows whole minutes.
const CLOCK_TICK: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(in crate::table) struct Fetched {
    /// What a robot partner will take each call to mean.
    meanings: Vec<CallMeaning>,
    /// The calls that they follow.
    after_calls: Vec<Call>,
    /// The ranked board that has just ended.
    board: Option<v1::Board>,
    /// The visitor's latest boards, as of the end of the board with this id.
    results: (String, Vec<v1::Board>),
}

impl Drawn for Bridge {
    type Fetched = Fetched;

    fn draw(stay: &Stay<Self>) -> Screen {
        let view = TableView::of_bridge(&stay.table, None);
        let game = view.bridge().expect("it is a view of bridge");
        let centre = match game.board.as_ref().map(|board| (board, &board.stage)) {
            None => html! { div.waiting id="centre" { (status::empty_table(stay, game)) } },
            Some((board, Stage::Auction { .. })) => html! {
                div.bidding id="centre" { (auction::table(game, board)) (auction::bidding_box(game, &stay.fetched.meanings)) }
            },
            Some((_, Stage::Play { trick, .. })) => {
                html! { div.playing id="centre" { (cards::trick(game, trick)) } }
            }
            Some((_, &Stage::Ended(result))) => {
                html! { div.ended id="centre" { (review::result(stay, game, result)) } }
            }
        };
        let mut surface = seats::all(stay, game);
        surface.insert(3, ("centre", centre));
        surface.push(("review", review::traveller(stay, game)));
        let hearers = match game.talk_goes_to {
            To::Table => None,
            To::Spectators => Some("Only the other spectators hear you during this hand."),
            _ => Some("Your partner does not hear you during this hand."),
        };
        Screen {
            summary: status::summary(game),
            surface,
            status: status::status(stay, &view, game),
            menu: menu::entries(stay, &view, game),
            dialogs: html! { (auction::dialogs(stay, game)) (menu::claim(game)) },
            hearers,
            view,
        }
    }

    fn banner(table: &Table) -> Option<Markup> {
        table.game.tournament.as_ref().map(|own| tournament::banner(table, own))
    }

    fn holds_visitor(table: &Table) -> bool {
        let is_seated = table.me().is_some_and(|me| me.seat.is_some());
        let is_in_round = table.game.tournament.as_ref().is_some_and(|own| !own.is_solo);
        is_in_round || is_seated && table.game.live().is_some()
    }

    fn pause(before: &Table, event: &Event) -> Duration {
        let Some(board) = before.game.live() else { return Duration::ZERO };
        let is_trick_over = !board.cards().is_empty() && board.cards().len() % 4 == 0;
        let is_robot = |seat: Seat| before.room.sitter(seat).is_some_and(|one| one.is_robot());
        let is_mine = !before.legal_moves(before.me().and_then(|me| me.seat)).is_empty();
        match event {
            Event::Moved { seat, made, .. } if !is_mine && is_robot(board.player_of(*seat)) => {
                let is_lead = matches!(made, Move::Card(_)) && board.cards().len() % 4 == 0;
                if is_lead { FINISHED_TRICK } else { ROBOTS_MOVE }
            }
            Event::Ended(_) if is_trick_over && board.cards().len() == 52 => FINISHED_TRICK,
            _ => Duration::ZERO,
        }
    }

    async fn fetch(stay: &mut Stay<Self>) -> Option<Duration> {
        let Stay { visit, table, fetched, id, .. } = stay;
        let view = TableView::of_bridge(table, None);
        let calls = table.game.live().map_or(&[][..], |board| board.calls());
        if !view.bridge().is_some_and(|game| game.actions.has_call_meanings) {
            fetched.meanings.clear();
        } else if fetched.meanings.is_empty() || fetched.after_calls != calls {
            fetched.after_calls = calls.to_vec();
            let asked = ask!(visit, tables.get_call_meanings(GetViewRequest { id: id.clone() }));
            fetched.meanings = asked.unwrap_or_default().meanings;
        }
        if table.game.tournament.is_some() {
            return Some(CLOCK_TICK);
        }
        let ended = table.game.board.as_ref().filter(|board| board.ending.is_some());
        let Some(ranked) = ended.and_then(|board| board.heading.ranked.as_ref()) else {
            fetched.board = None;
            return None;
        };
        let request = GetBoardRequest { id: ranked.board_id.clone() };
        fetched.board = ask!(visit, duplicate.get_board(request)).ok().or(fetched.board.take());
        if view.bridge().and_then(|game| review::own_line(fetched.board.as_ref()?, game)).is_none()
        {
            let is_awaited = matches!(ended?.ending, Some(gps_table::bridge::Ending::Scored(_)))
                && table.me()?.seat.is_some();
            return Some(if is_awaited { AWAITING_RESULT } else { AWAITING_OTHERS });
        }
        if fetched.results.0 != ranked.board_id {
            let request =
                ListResultsRequest { name: format!("~{}", table.you), ..Default::default() };
            let boards = ask!(visit, duplicate.list_results(request)).unwrap_or_default().boards;
            fetched.results = (ranked.board_id.clone(), boards);
        }
        Some(AWAITING_OTHERS)
    }
}

/// Where a seat is on the screen.
fn position(game: &BridgeView, seat: Seat) -> &'static str {
    let turns = (0..4).find(|&turns| game.viewpoint().after(turns) == seat).unwrap_or(0);
    ["bottom", "left", "top", "right"][turns]
}
