//! An event for teams: their ranking, the matches, and a match's card.

use axum::extract::Path;
use gps_bridge::Side;
use gps_proto::v1::{Event, RankedTeam};
use gps_views::teams::{self, MatchCard, Row};
use gps_views::words::{count, title};
use maud::{Markup, html};

use super::event::{self, facts, tabs};
use crate::layout::{Answer, Page, missing};
use crate::parts::results::{outcome, pair, score};
use crate::parts::{headings, some_headings};
use crate::visit::Visit;

pub(super) fn ranking(visit: &Visit, event: &Event, ranking: &[RankedTeam]) -> Markup {
    let places = teams::decimals(ranking.iter().filter_map(|team| team.total));
    let has_master_points = ranking.iter().any(|team| team.master_points.is_some());
    let master_points = if has_master_points { "Master points?" } else { "" };
    html! {
        section id="teams" {
            h2 { "Teams" }
            table {
                (some_headings(&["Rank", "<Team", master_points, teams::unit(event.team_scoring())]))
                tbody { @for team in ranking {
                    @let is_mine = team.members.iter().any(|member| visit.is_me(member.player_id()));
                    tr.first[team.rank == 1].own[is_mine] {
                        td { (team.rank) }
                        th.text.name scope="row" {
                            bdi.strong { (teams::name(team)) }
                            div.squad { (event::members(&team.members)) }
                            (event::master_points_mark(team.master_points.as_deref()))
                        }
                        @if has_master_points { td.wide { bdi { (team.master_points()) } } }
                        td.strong {
                            @if let Some(total) = team.total { (format!("{total:.places$}").replace('-', "−")) } @else { "–" }
                        }
                    }
                } }
            }
        }
    }
}

fn both(figures: Option<[f64; 2]>) -> String {
    figures.map_or("–".to_owned(), teams::score)
}

pub(super) async fn matches(visit: Visit, Path(id): Path<String>) -> Answer {
    let (event, results) = event::fetch(&visit, id).await?;
    let mut cards = MatchCard::all(&results);
    if cards.is_empty() {
        return Err(missing("this event has no matches"));
    }
    cards.sort_by_key(|card| card.summary.round);
    let has_victory_points = cards.iter().any(|card| card.victory_points().is_some());
    let names = [
        "<Match",
        teams::board_unit(event.team_scoring()),
        if has_victory_points { "VPs" } else { "" },
    ];
    let content = html! {
        (tabs(&event, &results, "Matches"))
        div.columns { @for round in cards.chunk_by(|a, b| a.summary.round == b.summary.round) {
            section {
                h2 { @if let Some(number) = round[0].summary.round { "Round " (number) } @else { "Matches" } }
                table {
                    (some_headings(&names))
                    tbody { @for card in round {
                        tr {
                            th.text.name scope="row" {
                                @if card.rows.is_empty() { (opponents(card)) } @else {
                                    a href={ "/events/" (event.id) "/matches/" (card.summary.number) } { (opponents(card)) }
                                }
                            }
                            td.strong[!has_victory_points] { (both(card.imps())) }
                            @if has_victory_points { td.strong { (both(card.victory_points())) } }
                        }
                    } }
                }
            }
        } }
    };
    Ok(Page::new(format!("{}: matches", title(&event)), content)
        .lead(facts(&event, &results.boards)))
}

fn opponents(card: &MatchCard) -> Markup {
    html! { bdi { (card.names[0]) } span.by { " v " } bdi { (card.names[1]) } }
}

pub(super) async fn card(visit: Visit, Path((id, number)): Path<(String, String)>) -> Answer {
    let (event, results) = event::fetch(&visit, id).await?;
    let cards = MatchCard::all(&results);
    let card = cards.iter().find(|card| card.summary.number.to_string() == number);
    let card = card.ok_or_else(|| missing("this event has no such match"))?;
    let (unit, [home, away]) = (teams::board_unit(event.team_scoring()), &card.names);
    let content = html! {
        (tabs(&event, &results, ""))
        section {
            h2 { @if let Some(round) = card.summary.round { "Round " (round) ": " } (opponents(card)) }
            p {
                (unit) " " b { (both(card.imps())) }
                @if let Some(boards) = card.summary.boards { " over " (count(boards, "board")) }
                @if let Some(carried) = card.carry_over() { ", with a carry-over of " (teams::score(carried)) }
                @if let Some(points) = card.victory_points() { ". Victory points " b { (teams::score(points)) } }
                "."
            }
            @if card.rows.is_empty() { p.note { "Its boards are not known." } } @else {
                table.results.card {
                    thead {
                        tr {
                            td {}
                            th.text colspan="2" scope="colgroup" { "Open room" (line_up(card, 0)) }
                            th.text colspan="2" scope="colgroup" { "Closed room" (line_up(card, 1)) }
                            th colspan="2" scope="colgroup" { (unit) }
                        }
                    }
                    (headings(&["Board", "<Contract", "NS", "<Contract", "NS", "Home", "Away"]))
                    tbody { @for row in &card.rows { (board(row)) } }
                }
                p.note { bdi { (home) } " are at home, and sit North-South in the open room. " bdi { (away) } " sit North-South in the closed room." }
            }
        }
    };
    Ok(Page::new(format!("{}: match", title(&event)), content).lead(facts(&event, &results.boards)))
}

/// The pairs in a room, each once.
fn line_up(card: &MatchCard, room: usize) -> Markup {
    let lines =
        Vec::from_iter(card.rows.iter().filter_map(|row| Some(&row.tables[room].as_ref()?.1)));
    html! { @for side in Side::ALL {
        @let known = |line: &&&gps_views::traveller::Line| line.pair(side).next().is_some();
        @let named = Vec::from_iter(lines.iter().filter(known));
        @for (place, line) in named.iter().enumerate() {
            @if named[..place].iter().all(|earlier| earlier.pair(side).ne(line.pair(side))) {
                div.seated.abreast { span.by { (side) " " } (pair(line, side)) }
            }
        }
    } }
}

fn board(row: &Row) -> Markup {
    let played = row.tables.iter().flatten().next();
    html! {
        tr {
            th scope="row" {
                @if let Some((board, _)) = played {
                    a.number href={ "/boards/" (board.id) } { span.unseen { "Board " } (row.number) }
                } @else { (row.number) }
            }
            @for table in &row.tables {
                @if let Some((board, line)) = table {
                    td.text { (outcome(board, line)) }
                    td { (score(line.score[Side::NorthSouth])) }
                } @else { td.text { "–" } td {} }
            }
            @if let Some(imps) = row.imps {
                @for won in imps { td.strong { @if won != 0.0 { (format!("{won:.*}", teams::decimals(imps))) } } }
            } @else { td colspan="2" { span.mark { "not counted" } } }
        }
    }
}
