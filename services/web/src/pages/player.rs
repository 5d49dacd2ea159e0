//! A player: whois, ranks, form, boards and partners.

use axum::extract::Path;
use gps_proto::v1::*;
use gps_views::scorecard::{Grade, Row, Scorecard, Total};
use gps_views::words::{capitalised, count};
use gps_views::{dates, standing};
use maud::{Markup, html};

use super::{ladders, lobby, yahtzee};
use crate::layout::{Answer, Page};
use crate::parts::results::scorecard;
use crate::parts::{self, address, chart, day, headings, older};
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

    let card = Scorecard::of_player(id, &results.boards);
    let (sessions, open) = (card.sessions(), card.only(|row| row.board.open));
    let charts = [Scoring::Mp, Scoring::Imp].map(|scoring| chart::form(&card, scoring));
    let rating = super::rating::of_player(&visit, id).await;
    let actions = lobby::person::actions(&visit, &player).await;
    let content = html! {
        @if let Some(actions) = actions { (actions) }
        @if card.rows.is_empty() && games.is_empty() && player.standings.is_empty() {
            section { p { "There are no results to show yet." } }
        }
        @if let Some(rating) = rating { (rating) }
        div.columns {
            @if !player.standings.is_empty() || !card.rows.is_empty() {
                div {
                    @if !player.standings.is_empty() {
                        section { h2 { "Ranks" } (ranks(&player, &ladders)) }
                    }
                    (partners(id, &card))
                }
            }
            @if charts.iter().any(Option::is_some) {
                section { h2 { "Form" } @for chart in charts.iter().flatten() { (chart) } }
            }
        }
        @if let Some(last) = sessions.first() {
            section id="last" {
                h2 { "Last session, costliest boards first" }
                p { (heading(last)) }
                (scorecard(&last.costliest_first()))
            }
        }
        @if visit.is_me(id) && !open.rows.is_empty() {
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
                        (heading(session))
                        div.strip { @for row in session.rows.iter().rev() { (chip(row)) } }
                    }
                } }
                p.note { a href={ "/players/~" (id) "/boards" } { "Every board" } }
            }
        }
        @if !games.is_empty() && visit.site.offers("yahtzee") {
            section {
                h2 { "Yahtzee" }
                (yahtzee::table(&games))
                p.note { a href={ "/yahtzee?owner=~" (id) } { "Every game" } }
            }
        }
    };
    Ok(Page::new(&player.name, content).lead(whois(&player)).style("/lobby.css"))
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
    let sessions = Scorecard::of_player(id, &page.boards).sessions();
    let content = html! {
        @if page.boards.is_empty() { section { p { "There are no boards to show." } } }
        @for session in sessions.iter().map(Scorecard::reversed) {
            section { p { (heading(&session)) } (scorecard(&session)) }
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
        Player { guest: true, .. } => "player with no account",
        Player { bot: true, .. } => "bot",
        _ => player.role().name(),
    };
    let joined = dates::joined(player).filter(|_| !player.guest);
    html! {
        @if !player.known_as.is_empty() && player.known_as != player.name { bdi { (player.known_as) } " · " }
        (capitalised(kind))
        @if let Some(date) = joined { " · joined " (day(&date.to_string())) }
        @if !player.email().is_empty() { " · " (player.email()) }
        @if player.unfinished_boards > 0 { " · left " (count(player.unfinished_boards, "board")) " unfinished" }
        @if player.banned { " · banned" }
        @if !player.club.is_empty() { " · " a href={ "/clubs/" (player.club) } { "Their club" } }
    }
}

fn ranks(player: &Player, ladders: &[Ladder]) -> Markup {
    html! {
        table {
            (headings(&["<Ladder", "Rank", "Average", "Played"]))
            tbody { @for (ladder, own) in standing::of_player(player, ladders) {
                tr {
                    th.text.name scope="row" {
                        a href={ "/ladders/" (ladder.id) "?around=~" (player.id) } { bdi { (ladder.title) } }
                        @if own.provisional { " " span.mark { "provisional" } }
                    }
                    td { b { (own.rank) } " of " (ladder.players) }
                    td.strong { (ladder.figure(own.average)) }
                    td { (own.played) }
                }
            } }
        }
    }
}

/// When and where a session was, with whom, and how it went.
fn heading(session: &Scorecard) -> Markup {
    let first = &session.rows[0];
    html! {
        @if let Some(date) = first.day { (day(&date.to_string())) " · " }
        @if let Some(event) = &first.board.event { (parts::event(event)) } @else { "At the tables" }
        @if let Some(partner) = session.only_partner() { " with " (parts::player(partner.name, partner.id)) }
        @if let Some(total) = session.total() {
            " · " b { (first.board.scoring().figure(total.mean())) }
            @if !first.is_matchpoints() { " IMPs a board" }
            " over " (count(total.boards, "board"))
        }
    }
}

fn chip(row: &Row) -> Markup {
    let (scoring, points) = (row.board.scoring(), row.points());
    let grade = points.map_or(Grade::Ordinary, |points| Grade::of(scoring, points));
    let figure = points.map(|points| scoring.figure(points));
    html! {
        a.number.good[grade == Grade::Good].bad[grade == Grade::Bad] href={ "/boards/" (row.board.id) } title=[figure] {
            span.unseen { "Board " } (row.board.number)
        }
    }
}

fn partners(id: &str, card: &Scorecard) -> Markup {
    let mut partnerships = card.partnerships();
    partnerships.retain(|one| !one.partner.id.is_empty());
    let figure = |scoring: Scoring, total: Option<Total>| {
        total.map_or("–".to_owned(), |total| scoring.figure(total.mean()))
    };
    html! {
        @if !partnerships.is_empty() {
            section {
                h2 { "Partners" }
                table {
                    (headings(&["<Partner", "Boards", "MP", "IMPs"]))
                    tbody { @for one in partnerships.iter().take(ROWS) {
                        @let together = address(&format!("/players/~{id}/boards"), &[("partner", &format!("~{}", one.partner.id))]);
                        tr {
                            th.text.name scope="row" { (parts::player(one.partner.name, one.partner.id)) }
                            td { a href=(together) { (one.boards()) } }
                            td { (figure(Scoring::Mp, one.matchpoints)) }
                            td { (figure(Scoring::Imp, one.imps)) }
                        }
                    } }
                }
                p.note { "Over the last " (count(card.rows.len(), "board")) "." }
            }
        }
    }
}
