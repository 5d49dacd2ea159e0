//! Reporting a player, and the admins' list of reports.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Redirect;
use gps_proto::limits::{LINE_CHARS, TALK_CHARS};
use gps_proto::v1::*;
use gps_views::lobby::place;
use maud::{Markup, html};

use super::person;
use super::talk::ago;
use crate::layout::{Answer, Page};
use crate::parts::{account, older, player};
use crate::visit::{Visit, ask, field};

pub(super) async fn form(visit: Visit, Path(name): Path<String>) -> Answer {
    visit.account()?;
    let player = ask!(visit, players.get_player(GetPlayerRequest { name }))?;
    let path = person::path(&player.id);
    let content = html! {
        section.narrow {
            p {
                "The admins will see your report, with what " bdi { (player.name) } " has lately said to you or in the lobby. "
                "If it happened at a table, say here what was said or done."
            }
            p { bdi { (player.name) } " is not told who made the report." }
            form.say method="post" action={ (path) "/report" } {
                label for="reason" { "What happened?" }
                input id="reason" type="text" name="reason" maxlength=(TALK_CHARS) autocomplete="off";
                button.main { "Send the report" }
            }
            p.jumps { a.button href=(path) { "Cancel" } }
        }
    };
    Ok(Page::new(format!("Report {}", player.name), content).style("/lobby.css"))
}

pub(super) async fn send(visit: Visit, Path(name): Path<String>, form: Bytes) -> Answer {
    let made = ask!(
        visit,
        lobby.report_player(ReportPlayerRequest { name, reason: field(&form, "reason") })
    )?;
    let content = html! {
        section.narrow {
            p { "The admins have your report about " bdi { (made.player) } ". You can also block them, so that you hear no more from them in the lobby." }
            form.jumps method="post" action={ "/lobby/people/" (made.player) } {
                a.button.main href="/lobby" { "Back to the lobby" }
                button name="blocked" value="true" { "Block " bdi { (made.player) } }
            }
        }
    };
    Ok(Page::new("Thank you", content).style("/lobby.css"))
}

/// For an admin, the way to the reports, which says whether any is open.
pub(super) async fn link(visit: &Visit) -> Answer<Option<Markup>> {
    if visit.me.as_ref().is_none_or(|me| me.role() != Role::Admin) {
        return Ok(None);
    }
    let request = ListReportsRequest { page_size: 1, ..Default::default() };
    let is_any_open = !ask!(visit, lobby.list_reports(request))?.reports.is_empty();
    Ok(Some(html! {
        a.button.due[is_any_open] href="/reports" { @if is_any_open { "Reports are waiting" } @else { "Reports" } }
    }))
}

pub(super) async fn list(visit: Visit) -> Answer {
    let shown = visit.query("show");
    let closed = shown == "closed";
    let request =
        ListReportsRequest { closed, page_token: visit.query("after"), ..Default::default() };
    visit.account()?;
    let page = ask!(visit, lobby.list_reports(request))?;
    let content = html! {
        nav.tabs aria-label="Kinds of report" {
            a href="/reports" aria-current=[(!closed).then_some("page")] { "Open" }
            a href="/reports?show=closed" aria-current=[closed.then_some("page")] { "Closed" }
        }
        @if page.reports.is_empty() { section { p { "There are none." } } }
        @for one in &page.reports { (report(one)) }
        (older("/reports", &[("show", &shown)], &page.next_page_token))
    };
    let lead = html! { "To stop a player, use " code { "gps admin mute" } " or " code { "gps admin ban" } "." };
    Ok(Page::new("Reports", content).lead(lead).style("/lobby.css"))
}

fn report(report: &PlayerReport) -> Markup {
    let id = &report.id;
    html! {
        section {
            h2 { "Report " (id) " about " (player(&report.player, &report.player_id)) }
            p.note { "From " (account(&report.reporter)) ", " (ago(report.at.map(|at| at.seconds))) }
            @if !report.reason.is_empty() { p { q { bdi { (report.reason) } } } }
            @if report.words.is_empty() { p.note { "They had said nothing in the lobby or to the reporter." } } @else {
                h3 { "What they had said, the latest first" }
                ul.words tabindex="0" { @for words in report.words.iter().rev() {
                    li { bdi { (words.text) } " " small { (place(words)) ", " (ago(words.at.map(|at| at.seconds))) } }
                } }
            }
            @if let Some(admin) = &report.closed_by {
                p { "Closed by " (account(admin)) ". " bdi { (report.outcome) } }
            } @else {
                form.say method="post" action={ "/reports/" (id) "/close" } {
                    label for={ "outcome-" (id) } { "What was done about it?" }
                    input id={ "outcome-" (id) } type="text" name="outcome" maxlength=(LINE_CHARS) autocomplete="off";
                    button { "Close report " (id) }
                }
            }
        }
    }
}

pub(super) async fn close(visit: Visit, Path(id): Path<String>, form: Bytes) -> Answer<Redirect> {
    ask!(visit, lobby.close_report(CloseReportRequest { id, outcome: field(&form, "outcome") }))?;
    Ok(Redirect::to("/reports"))
}
