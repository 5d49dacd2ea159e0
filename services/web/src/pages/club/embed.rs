//! A club's public results, for a frame on its own site.

use axum::Extension;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::*;
use gps_views::player::known_as;
use gps_views::words::{full_title, title};
use gps_views::{standing, teams};
use maud::{Markup, html};

use super::path;
use crate::delivery::Framed;
use crate::layout::{Answer, Page, missing};
use crate::parts::{address, day, headings};
use crate::visit::{Visit, ask};

/// It shows the latest event, or the `event` or `season` that the address names.
pub(super) async fn page(mut visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    // The site around it must learn nothing that a stranger could not.
    (visit.cookie, visit.me) = (None, None);
    let home = ask!(visit, clubs.get_club_home(ClubRequest { id }))?;
    let (club, season) = (home.club.unwrap_or_default(), visit.query("season"));
    let event = Some(visit.query("event")).filter(|id| !id.is_empty());
    let shown = match event.or(home.events.first().map(|event| event.id.clone())) {
        _ if club.members_only => html! { p { "This club's results are for its members only." } },
        _ if !season.is_empty() => ladder(&visit, &club, season).await?,
        Some(id) => ranking(&visit, &club, id).await?,
        None => html! { p { "No event has been published yet." } },
    };
    let here = &path(&club, "/embed");
    let content = html! {
        main.embedded {
            (shown)
            nav.tabs aria-label="Other results" {
                @for event in &home.events { a href=(address(here, &[("event", &event.id)])) { bdi { (full_title(event)) } } }
                @for ladder in home.leaders.iter().filter_map(|page| page.ladder.as_ref()) {
                    a href=(address(here, &[("season", &ladder.id)])) { bdi { (ladder.title) } }
                }
            }
            p { a href=(path(&club, "")) target="_blank" { "More from " bdi { (club.name) } } }
        }
    };
    Ok((Extension(Framed(club.origins)), Page::new(club.name, content).bare()).into_response())
}

fn table(rows: impl Iterator<Item = (i32, String, String)>) -> Markup {
    html! {
        table {
            (headings(&["Rank", "<Players", "Score"]))
            tbody {
                @for (rank, names, figure) in rows {
                    tr.first[rank == 1] { td { (rank) } th.text.name scope="row" { bdi { (names) } } td.strong { (figure) } }
                }
            }
        }
    }
}

async fn ranking(visit: &Visit, club: &Club, id: String) -> Answer<Markup> {
    let all = ask!(visit, duplicate.get_event(GetEventRequest { id }))?;
    let event = all.event.filter(|event| event.club == club.id);
    let event = event.ok_or_else(|| missing("the club has no such event"))?;
    let pair = |pair: &RankedPair| {
        let names =
            Vec::from_iter(pair.members.iter().map(|one| known_as(&one.name, &one.full_name)));
        let figure =
            if pair.rank_only { String::new() } else { event.scoring().figure(pair.average) };
        (pair.rank, names.join(" & "), figure)
    };
    let team = |team: &RankedTeam| {
        (
            team.rank,
            teams::name(team),
            team.total.map(|total| format!("{total:.2}")).unwrap_or_default(),
        )
    };
    Ok(html! {
        h1 { a href={ "/events/" (event.id) } target="_blank" { bdi { (title(&event)) } } }
        @if let Some(date) = &event.date { p.lead { (day(date)) } }
        @if all.teams.is_empty() {
            @for field in all.ranking.chunk_by(|a, b| a.direction == b.direction) {
                section { @if let Some(side) = &field[0].direction { h2 { (side) } } (table(field.iter().map(pair))) }
            }
        } @else {
            section { (table(all.teams.iter().map(team))) }
        }
    })
}

async fn ladder(visit: &Visit, club: &Club, ladder: String) -> Answer<Markup> {
    let request = GetScoreboardRequest {
        ladder,
        club: club.id.clone(),
        page_size: i32::MAX,
        ..Default::default()
    };
    let page = ask!(visit, scoreboards.get_scoreboard(request))?;
    let ladder = page.ladder.unwrap_or_default();
    let row = |own: &Standing| {
        let mark = if own.provisional { " (provisional)" } else { "" };
        (own.rank, standing::names(own) + mark, ladder.figure(own.average))
    };
    Ok(html! {
        h1 { a href={ "/ladders/" (ladder.id) } target="_blank" { bdi { (ladder.title) } } }
        section { (table(page.entries.iter().map(row))) }
    })
}
