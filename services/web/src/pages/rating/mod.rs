//! The rating: a player's over time, an event's pairs against it, and the page that explains it.

mod chart;
mod explanation;

use axum::Router;
use axum::extract::Path;
use axum::routing::get;
use gps_proto::v1::*;
use gps_views::rating::{self, how_sure, signed};
use maud::{Markup, html};

use crate::layout::{Answer, Page};
use crate::parts::{self, address, day, headings};
use crate::visit::{Visit, ask};

/// The nights and the partners on a player's own page.
const ROWS: usize = 8;

pub(super) fn router() -> Router {
    Router::new()
        .route("/rating", get(async || explanation::page()))
        .route("/players/{name}/rating", get(whole))
}

/// The rating that the address asks for. By default it is the service's, or else a club's.
async fn fetch(visit: &Visit, name: String) -> Answer<PlayerRating> {
    let request = GetPlayerRatingRequest { name, club: visit.query("club") };
    let own = ask!(visit, ratings.get_player_rating(request.clone()))?;
    match own.scopes.first().filter(|_| own.rating.is_none() && request.club.is_empty()) {
        Some(RatingScope { club, .. }) => {
            let request = GetPlayerRatingRequest { club: club.clone(), ..request };
            Ok(ask!(visit, ratings.get_player_rating(request))?)
        }
        None => Ok(own),
    }
}

/// What a player's page has of their rating. The rest of that page is worth having without it.
pub(super) async fn of_player(visit: &Visit, id: &str) -> Option<Markup> {
    let own = fetch(visit, format!("~{id}")).await.ok().filter(|own| own.rating.is_some())?;
    Some(sections(&own, &format!("/players/~{id}"), ROWS))
}

async fn whole(visit: Visit, Path(name): Path<String>) -> Answer {
    let own = fetch(&visit, name).await?;
    let content = match own.rating {
        Some(_) => sections(&own, &format!("/players/~{}/rating", own.player_id), usize::MAX),
        None => html! { section { p { "There is no rating to show yet." } } },
    };
    let lead = html! { "Every rated night of " (parts::player(&own.player, &own.player_id)) "." };
    Ok(Page::new(format!("{}: rating", own.player), content).lead(lead))
}

fn sections(own: &PlayerRating, path: &str, rows: usize) -> Markup {
    let all = address(&format!("/players/~{}/rating", own.player_id), &[("club", &own.club)]);
    html! {
        div.columns id="rating" {
            div {
                section {
                    h2 { "Rating" }
                    @if own.scopes.len() > 1 || !own.club.is_empty() { (scopes(own, path)) }
                    p { b.figure { (format!("{:.1}%", own.rating())) } " with an equal partner, in an average field" }
                    @for sentence in how_sure(own) { p { bdi { (sentence) } } }
                    @if let Some(chart) = chart::of(own) { (chart) }
                    p.note { a href="/rating" { "How the rating works" } }
                }
                @if !own.partnerships.is_empty() { (partnerships(&own.partnerships, rows)) }
            }
            section {
                h2 { "Night by night" }
                ul.nights { @for one in own.nights.iter().take(rows) { (night(one)) } }
                @if own.nights.len().max(own.partnerships.len()) > rows {
                    p.note { a href=(all) { "Every night and partner" } }
                }
            }
        }
    }
}

fn scopes(own: &PlayerRating, path: &str) -> Markup {
    html! {
        nav.tabs aria-label="Whose rating" { @for RatingScope { club, club_name } in &own.scopes {
            a href={ (address(path, &[("club", club)])) "#rating" } aria-current=[(*club == own.club).then_some("page")] {
                @if club.is_empty() { "Everywhere" } @else { bdi { (club_name) } }
            }
        } }
    }
}

fn night(night: &RatedNight) -> Markup {
    let change = night.after - night.before;
    html! {
        li.rose[change >= 0.05].fell[change <= -0.05] {
            (day(&night.date)) " · "
            @match &night.event_id {
                Some(id) => a href={ "/events/" (id) } {
                    @if night.title.is_empty() { "Event " (id) } @else { bdi { (night.title) } }
                },
                None => (night.title),
            }
            @if let Some(partner) = &night.partner { " with " (player(partner)) }
            br;
            b { (rating::night(night)) }
        }
    }
}

fn partnerships(all: &[RatedPartnership], rows: usize) -> Markup {
    html! {
        section {
            h2 { "Partnerships against expectation" }
            table {
                (headings(&["<Partner", "Nights?", "Expected", "Scored", "Difference"]))
                tbody { @for one in all.iter().take(rows) {
                    tr {
                        th.text.name scope="row" { @if let Some(partner) = &one.partner { (player(partner)) } }
                        td.wide { (one.nights) }
                        (figures(one.score))
                    }
                } }
            }
            p.note { (BOLD) }
        }
    }
}

/// What an event's page has of the rating, once the event is rated.
pub(super) async fn of_event(visit: &Visit, event: &Event) -> Option<Markup> {
    let request = GetEventRatingRequest { id: event.id.clone() };
    let EventRating { club, strength, pairs } =
        ask!(visit, ratings.get_event_rating(request)).ok()?;
    let who = if event.kind() == EventKind::Individual { "<Player" } else { "<Pair" };
    let strength = strength?;
    Some(html! {
        section id="expected" {
            h2 { "Against expectation" }
            p {
                "The strength of the field was " b { (format!("{strength:.1}%")) }
                ", which is its players' average " a href="/rating" { "rating" }
                @if !club.is_empty() { " in the club" } " before the event."
            }
            table {
                (headings(&[who, "Expected", "Scored", "Difference"]))
                tbody { @for pair in &pairs {
                    tr.own[pair.members.iter().any(|member| visit.is_me(member.player_id()))] {
                        th.text.name.pair.abreast scope="row" {
                            @for member in &pair.members { span.member { (player(member)) } " " }
                        }
                        (figures(pair.score))
                    }
                } }
            }
            p.note {
                (BOLD)
                @if event.scoring() != Scoring::Mp { " An IMP a board counts as 6 points above 50%." }
            }
        }
    })
}

const BOLD: &str = "A difference in bold is more than luck gives nine times in ten.";

fn figures(score: Option<Expectation>) -> Markup {
    let Expectation { expected, low, high, actual, .. } = score.unwrap_or_default();
    let (is_good, is_bad) = (actual > high, actual < low);
    html! {
        td { (format!("{expected:.1}%")) }
        td { (format!("{actual:.1}%")) }
        td { span.points.good[is_good].bad[is_bad].strong[is_good || is_bad] { (signed(actual - expected)) } }
    }
}

fn player(player: &RatedPlayer) -> Markup {
    match &player.player_id {
        Some(id) => parts::player(&player.name, id),
        None => html! { bdi { (player.name) } },
    }
}
