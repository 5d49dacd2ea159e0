//! A player: whois, ranks, form, boards and partners.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use axum::extract::Path;
use gps_proto::v1::*;
use gps_text::count;
use maud::{Markup, html};

use super::{ladders, yahtzee};
use crate::layout::{Answer, Page};
use crate::parts::results::{Played, mean, scorecard};
use crate::parts::{self, address, capitalised, chart, day, headings, older};
use crate::visit::{Visit, ask};

/// The boards from which form and partners are worked out.
const RECENT: i32 = 300;
/// The most rows in each of the short lists.
const ROWS: usize = 8;

pub(super) async fn page(visit: Visit, Path(name): Path<String>) -> Answer {
    let player = ask!(visit, players.get_player(GetPlayerRequest { name }))?;
    let (id, reference) = (player.id.as_str(), format!("~{}", player.id));
    let ladders = ladders::all(&visit).await?;
    let request =
        ListResultsRequest { name: reference.clone(), page_size: RECENT, ..Default::default() };
    let results = ask!(visit, duplicate.list_results(request))?;
    let request =
        ListGamesRequest { owner: reference, page_size: ROWS as i32, ..Default::default() };
    // The rest of the page is worth having while the archive is busy.
    let games = ask!(visit, archive.list_games(request)).unwrap_or_default().games;

    let boards = Played::by(id, &results.boards);
    let sessions = sessions(&boards);
    let open: Vec<Played> = boards.iter().copied().filter(|own| own.board.open).collect();
    let charts = [Scoring::Mp, Scoring::Imp].map(|scoring| chart::form(&boards, scoring));
    let content = html! {
        @if boards.is_empty() && games.is_empty() && player.standings.is_empty() {
            section { p { "There are no results to show yet." } }
        }
        div.columns {
            @if !player.standings.is_empty() || !boards.is_empty() {
                div {
                    @if !player.standings.is_empty() {
                        section { h2 { "Ranks" } (ranks(&player, &ladders)) }
                    }
                    (partners(id, &boards))
                }
            }
            @if charts.iter().any(Option::is_some) {
                section { h2 { "Form" } @for chart in charts.iter().flatten() { (chart) } }
            }
        }
        @if let Some(last) = sessions.first() {
            section id="last" {
                h2 { "Last session, costliest boards first" }
                p { (heading(id, last)) }
                (scorecard(&costliest_first(last)))
            }
        }
        @if visit.is_me(id) && !open.is_empty() {
            section id="open" {
                h2 { "Your open boards" }
                p.note { "Others have still to play these, so keep them to yourself. Their points may change." }
                (scorecard(&open))
            }
        }
        @if !sessions.is_empty() {
            section {
                h2 { "Recent boards" }
                ul.sessions { @for session in sessions.iter().take(ROWS) {
                    li {
                        (heading(id, session))
                        div.strip { @for own in session.iter().rev() { (chip(own)) } }
                    }
                } }
                p.note { a href={ "/players/~" (id) "/boards" } { "Every board" } }
            }
        }
        @if !games.is_empty() {
            section {
                h2 { "Yahtzee" }
                (yahtzee::table(&games))
                p.note { a href={ "/yahtzee?owner=~" (id) } { "Every game" } }
            }
        }
    };
    Ok(Page::new(&player.name, content).lead(whois(&player)))
}

pub(super) async fn boards(visit: Visit, Path(name): Path<String>) -> Answer {
    let partner = visit.query("partner");
    let request = ListResultsRequest {
        name,
        partner: partner.clone(),
        page_size: 100,
        page_token: visit.query("after"),
        ..Default::default()
    };
    let page = ask!(visit, duplicate.list_results(request))?;
    let id = &page.player_id;
    let mut sessions = sessions(&Played::by(id, &page.boards));
    sessions.iter_mut().for_each(|session| session.reverse());
    let content = html! {
        @if page.boards.is_empty() { section { p { "There are no boards to show." } } }
        @for session in &sessions {
            section { p { (heading(id, session)) } (scorecard(session)) }
        }
        (older(&format!("/players/~{id}/boards"), &[("partner", &partner)], &page.next_page_token))
    };
    let lead =
        html! { "Played by " (parts::player(&page.player, id)) ", the latest session first." };
    Ok(Page::new(format!("{}: boards", page.player), content).lead(lead))
}

fn whois(player: &Player) -> Markup {
    let kind = match player {
        Player { deleted: true, .. } => "a deleted account",
        Player { guest: true, .. } => "guest, named in an imported event",
        Player { bot: true, .. } => "bot",
        _ => player.role().name(),
    };
    let since = player.created_at.filter(|_| !player.guest).map(|time| time.to_string());
    html! {
        @if !player.full_name.is_empty() && player.full_name != player.name { bdi { (player.full_name) } " · " }
        (capitalised(kind))
        @if let Some((date, _)) = since.as_ref().and_then(|time| time.split_once('T')) { " · joined " (day(date)) }
        @if !player.email().is_empty() { " · " (player.email()) }
        @if player.unfinished_boards > 0 { " · left " (count(player.unfinished_boards, "board")) " unfinished" }
        @if player.banned { " · banned" }
    }
}

fn ranks(player: &Player, ladders: &[Ladder]) -> Markup {
    html! {
        table {
            (headings(&["<Ladder", "Rank", "Average", "Played"]))
            tbody { @for ladder in ladders {
                @if let Some(own) = player.standings.iter().find(|own| own.ladder == ladder.id) {
                    tr {
                        th.text.name scope="row" {
                            a href={ "/ladders/" (ladder.id) "?around=~" (player.id) } { bdi { (ladder.title) } }
                            @if own.provisional { " " span.mark { "provisional" } }
                        }
                        td { b { (own.rank) } " of " (ladder.players) }
                        td.strong { (ladder.figure(own.average)) }
                        td { (own.played) }
                    }
                }
            } }
        }
    }
}

/// The boards of each session, in the order given.
fn sessions<'a>(boards: &[Played<'a>]) -> Vec<Vec<Played<'a>>> {
    let mut sessions: Vec<Vec<Played<'a>>> = Vec::new();
    for &own in boards {
        match sessions.iter_mut().rfind(|session| session[0].shares_session(&own)) {
            Some(session) => session.push(own),
            None => sessions.push(vec![own]),
        }
    }
    sessions
}

fn costliest_first<'a>(session: &[Played<'a>]) -> Vec<Played<'a>> {
    let mut boards: Vec<Played> = session.iter().rev().copied().collect();
    let points = |own: &Played| own.points().unwrap_or(f64::INFINITY);
    boards.sort_by(|a, b| points(a).total_cmp(&points(b)));
    boards
}

/// When and where a session was, with whom, and how it went.
fn heading(id: &str, session: &[Played]) -> Markup {
    let (first, points) = (&session[0], Vec::from_iter(session.iter().filter_map(Played::points)));
    let partner =
        first.partner(id).filter(|&one| session.iter().all(|own| own.partner(id) == Some(one)));
    let scoring = first.board.scoring();
    html! {
        @if let Some(date) = first.day() { (day(&date)) " · " }
        @if let Some(event) = &first.board.event { (parts::event(event)) } @else { "At the tables" }
        @if let Some((name, id)) = partner { " with " (parts::player(name, id)) }
        @if let Some(mean) = mean(&points) {
            " · " b { (scoring.figure(mean)) } @if scoring != Scoring::Mp { " IMPs a board" }
            " over " (count(points.len(), "board"))
        }
    }
}

fn chip(own: &Played) -> Markup {
    let (scoring, points) = (own.board.scoring(), own.points());
    let swing = points.map_or(0.0, |points| parts::results::swing(scoring, points));
    let figure = points.map(|points| scoring.figure(points));
    html! {
        a.number.good[swing >= 1.0].bad[swing <= -1.0] href={ "/boards/" (own.board.id) } title=[figure] {
            span.unseen { "Board " } (own.board.number)
        }
    }
}

fn partners(id: &str, boards: &[Played]) -> Markup {
    // Each partner's points at matchpoints, and at IMPs.
    let mut partners: BTreeMap<(&str, &str), [Vec<f64>; 2]> = BTreeMap::new();
    for own in boards {
        if let Some((partner, points)) = own.partner(id).zip(own.points()) {
            partners.entry(partner).or_default()[usize::from(own.board.scoring() != Scoring::Mp)]
                .push(points);
        }
    }
    let mut partners = Vec::from_iter(partners);
    partners.sort_by_key(|(_, [mp, imp])| Reverse(mp.len() + imp.len()));
    let figure = |scoring: Scoring, points: &[f64]| {
        mean(points).map_or("–".to_owned(), |mean| scoring.figure(mean))
    };
    html! {
        @if !partners.is_empty() {
            section {
                h2 { "Partners" }
                table {
                    (headings(&["<Partner", "Boards", "MP", "IMPs"]))
                    tbody { @for ((name, partner), [mp, imp]) in partners.iter().take(ROWS) {
                        @let together = address(&format!("/players/~{id}/boards"), &[("partner", &format!("~{partner}"))]);
                        tr {
                            th.text.name scope="row" { (parts::player(name, partner)) }
                            td { a href=(together) { (mp.len() + imp.len()) } }
                            td { (figure(Scoring::Mp, mp)) }
                            td { (figure(Scoring::Imp, imp)) }
                        }
                    } }
                }
                p.note { "Over the last " (count(boards.len(), "board")) "." }
            }
        }
    }
}
