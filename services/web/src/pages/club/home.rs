//! A club's home page: the latest result, what is on next, the leaders and the news.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use gps_proto::limits::NEWS_CHARS;
use gps_proto::v1::*;
use gps_views::words::count;
use maud::{Markup, html};

use super::{calendar, finish, path};
use crate::form::{self, Form, button};
use crate::layout::{Answer, ways_in};
use crate::pages::{event, ladders};
use crate::parts::{self, day, headings};
use crate::visit::{Visit, ask};

/// How many pairs of each field of the latest event are shown, beside the visitor's own.
const TOP: i32 = 5;

const DONE: &[(&str, &str)] = &[
    ("create", "The club is made, and you are its manager."),
    ("accept", "Welcome. You are a member."),
    ("news", "The news is posted."),
    ("remove-news", "The news is taken off."),
    ("mail", "Your choice is saved."),
];

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    fetch(&visit, id, Form::default()).await
}

async fn fetch(visit: &Visit, id: String, form: Form) -> Answer {
    draw(visit, ask!(visit, clubs.get_club_home(ClubRequest { id }))?, &form).await
}

pub(in crate::pages) async fn draw(visit: &Visit, home: ClubHome, form: &Form) -> Answer {
    let club = &home.club.clone().unwrap_or_default();
    let (here, directs) = (&path(club, ""), club.role() >= ClubRole::Director);
    let mut results = EventResults::default();
    if let Some(latest) = home.events.first() {
        // The page is worth having without a ranking that is too large to fetch.
        results = ask!(visit, duplicate.get_event(GetEventRequest { id: latest.id.clone() }))
            .unwrap_or_default();
    }
    let content = html! {
        (form.outcome(visit, DONE))
        @if club.invited {
            section id="invited" {
                p { bdi { (club.name) } " invites you to join." }
                div.actions { (button(here, "accept", &[], html! { "Accept" })) (button(here, "leave", &[], html! { "No, thank you" })) }
            }
        }
        @if home.claims > 0 {
            p.caution { a href=(path(club, "/members")) { (count(home.claims, "claim")) " to old results" } " to approve." }
        }
        div.columns {
            div {
                section id="latest" {
                    h2 { "Latest result" }
                    @if let Some(event) = home.events.first() {
                        (latest(visit, event, &results))
                        @if home.events.len() > 1 {
                            h3 { "Before that" }
                            ul.rows { @for event in &home.events[1..] { li { (heading(event)) } } }
                        }
                    } @else if club.members_only && club.role() == ClubRole::Unspecified {
                        p { "This club's results are for its members only." }
                        @if visit.me.is_none() { (ways_in(visit)) }
                    } @else {
                        p { "No event has been published yet." }
                    }
                    @if directs { p.actions { a.button.main href={ "/events/upload?club=" (club.id) } { "Upload a night" } } }
                }
            }
            div {
                section id="next" {
                    h2 { "On next" }
                    @if home.next.is_empty() { p { "Nothing is on the calendar." } }
                    ul.rows { @for entry in &home.next { li { (calendar::entry(entry)) } } }
                }
                @for page in &home.leaders {
                    @let ladder = page.ladder.clone().unwrap_or_default();
                    section.leaders {
                        h2 { a href={ "/ladders/" (ladder.id) } { bdi { (ladder.title) } } }
                        (ladders::table(visit, &ladder, page, ""))
                    }
                }
                @if directs || !home.news.is_empty() { (news(here, &home.news, directs, form)) }
                @if club.role() >= ClubRole::Member { (membership(club)) }
            }
        }
    };
    Ok(super::page(club, "Home", form, content))
}

fn heading(event: &Event) -> Markup {
    html! { (parts::event(event)) @if let Some(date) = &event.date { span.by { " · " (day(date)) } } }
}

fn latest(visit: &Visit, event: &Event, results: &EventResults) -> Markup {
    let is_mine =
        |members: &[PairMember]| members.iter().any(|member| visit.is_me(member.player_id()));
    let pairs = results.ranking.iter().filter(|_| results.teams.is_empty());
    let pairs = pairs.map(|pair| {
        let figure =
            if pair.rank_only { String::new() } else { event.scoring().figure(pair.average) };
        (pair.rank, pair.direction(), &pair.members, figure)
    });
    let teams = results.teams.iter().map(|team| {
        (
            team.rank,
            team.name.as_str(),
            &team.members,
            team.total.map(|total| format!("{total:.2}")).unwrap_or_default(),
        )
    });
    let rows = Vec::from_iter(
        pairs.chain(teams).filter(|(rank, _, members, _)| *rank <= TOP || is_mine(members)),
    );
    html! {
        p { (heading(event)) }
        @if !rows.is_empty() {
            table {
                (headings(&["Rank", "<Players", "Score"]))
                tbody {
                    @for (rank, label, members, figure) in &rows {
                        tr.first[*rank == 1].own[is_mine(members)] {
                            td { (rank) }
                            th.text.name.pair.abreast scope="row" { (event::members(members)) bdi.mark { (label) } }
                            td.strong { (figure) }
                        }
                    }
                }
            }
        }
        p { a href={ "/events/" (event.id) } { "The whole ranking, and every board" } }
    }
}

fn news(here: &str, all: &[News], directs: bool, form: &Form) -> Markup {
    html! {
        section id="news" {
            h2 { "News" }
            @for news in all {
                article.news {
                    p.note { (day(&news.day)) }
                    p.lines { bdi { (news.text) } }
                    @if directs { (button(here, "remove-news", &[("news", &news.id)], html! { "Take it off" })) }
                }
            }
            @if directs {
                form.fields method="post" action=(here) {
                    label { "A few words for the home page" textarea name="text" rows="3" required maxlength=(NEWS_CHARS) { (form.value("news", "text", "")) } }
                    button name="do" value="news" { "Post the news" }
                }
            }
        }
    }
}

fn membership(club: &Club) -> Markup {
    let here = &path(club, "");
    html! {
        section id="membership" {
            h2 { "You and the club" }
            div.actions {
                a.button href=(path(club, "/names?mine=yes")) { "Find my old results" }
                @if club.mail_results {
                    (button(here, "mail", &[], html! { "Stop mailing me my results" }))
                } @else if club.sends_mail {
                    (button(here, "mail", &[("wanted", "yes")], html! { "Mail me my results" }))
                }
            }
            p.note { "In " a href="/account" { "your account" } " you can ask not to be named in public." }
            details {
                summary { "Leave the club" }
                p { "Your results stay. To come back you will need a new invitation." }
                (button(here, "leave", &[], html! { "Yes, leave it" }))
            }
        }
    }
}

pub(super) async fn send(visit: Visit, Path(club): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, id) = (Form::sent(body), club.clone());
    let done = match form.get("do").as_str() {
        "accept" => ask!(
            visit,
            clubs.accept_invitation(AcceptInvitationRequest { id, token: String::new() })
        )
        .map(drop),
        "leave" => {
            let player = format!("~{}", visit.account()?.id);
            match ask!(visit, clubs.remove_member(MemberRequest { id, player })) {
                Ok(_) => return Ok(form.done("/clubs")),
                refused => refused.map(drop),
            }
        }
        "mail" => ask!(
            visit,
            clubs.update_membership(UpdateMembershipRequest {
                id,
                mail_results: form.has("wanted")
            })
        )
        .map(drop),
        "news" => {
            ask!(visit, clubs.post_news(PostNewsRequest { id, text: form.get("text") })).map(drop)
        }
        "remove-news" => {
            ask!(visit, clubs.remove_news(RemoveNewsRequest { id, news: form.get("news") }))
                .map(drop)
        }
        _ => Err(form::unknown()),
    };
    finish(done, form, (&club, ""), |form| fetch(&visit, club.clone(), form)).await
}
