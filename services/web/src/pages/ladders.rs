//! The top ten, each ladder in full, and the search for a player.

use axum::extract::Path;
use axum::response::Response;
use gps_bridge_files::spreadsheet;
use gps_proto::limits;
use gps_proto::v1::{
    ClubRequest, GetPlayerRequest, GetScoreboardRequest, GetSeasonRequest, Ladder,
    ListLaddersRequest, Scoreboard,
};
use gps_views::player::known_as;
use gps_views::rating::is_rating;
use gps_views::standing;
use gps_views::words::{capitalised, count};
use maud::{Markup, html};

use tonic::Code;

use super::{club, season};
use crate::delivery::attachment;
use crate::form::Form;
use crate::layout::{Answer, Page};
use crate::parts::{address, headings, holders, player, search_form};
use crate::visit::{Visit, ask};

/// In the order shown. Any other ladder is an organiser's, and counts a part of `imp` or `mp`.
const BUILT_IN: [&str; 8] =
    ["rating", "imp", "mp", "imp-robots", "mp-robots", "yahtzee", "set", "skirmish"];
const PAGE: i32 = 50;

/// Every ladder, in the order shown.
pub(super) async fn all(visit: &Visit) -> Answer<Vec<Ladder>> {
    let mut ladders = ask!(visit, scoreboards.list_ladders(ListLaddersRequest {}))?.ladders;
    ladders.retain(|ladder| visit.site.offers(&ladder.id));
    ladders.sort_by_key(|ladder| {
        BUILT_IN.iter().position(|&id| id == ladder.id).unwrap_or(usize::MAX)
    });
    Ok(ladders)
}

fn is_built_in(ladder: &Ladder) -> bool {
    BUILT_IN.contains(&ladder.id.as_str()) || ladder.id.starts_with("solo_")
}

async fn first(visit: &Visit, ladder: &Ladder, page_size: i32, search: &str) -> Answer<Scoreboard> {
    let (ladder, search) = (ladder.id.clone(), search.to_owned());
    let request = GetScoreboardRequest { ladder, page_size, search, ..Default::default() };
    Ok(ask!(visit, scoreboards.get_scoreboard(request))?)
}

/// The home page of the club that the server is for, or else the top ten.
pub(super) async fn front(visit: Visit) -> Answer {
    let Some(id) = visit.site.front_club.clone() else { return top_ten(visit).await };
    match ask!(visit, clubs.get_club_home(ClubRequest { id })) {
        // It has still to be made.
        Err(refusal) if refusal.code() == Code::NotFound => top_ten(visit).await,
        home => club::home::draw(&visit, home?, &Form::default()).await,
    }
}

pub(super) async fn top_ten(visit: Visit) -> Answer {
    let (ladders, clubs): (Vec<_>, Vec<_>) = all(&visit).await?.into_iter().partition(is_built_in);
    let mut tens = Vec::new();
    for (place, ladder) in ladders.iter().enumerate() {
        if place < 3 || ladder.players > 0 {
            let mut ten = first(&visit, ladder, 10, "").await?;
            ten.entries.retain(|entry| !(entry.provisional && is_rating(ladder)));
            tens.push((ladder, ten));
        }
    }
    tens.sort_by_key(|(_, ten)| ten.entries.is_empty());
    let content = html! {
        p.actions { a.button.main href="/play" { "Play bridge" } }
        (search_form("/players", ""))
        div id="live" data-live data-follow {
            @if ladders.iter().all(|ladder| ladder.players == 0) { (first_steps()) } @else {
                div.columns { @for (ladder, ten) in &tens { (section(&visit, ladder, ten)) } }
            }
            @if !clubs.is_empty() {
                section { h2 { "Club ladders" } (tabs(clubs.iter(), "")) }
            }
        }
    };
    Ok(Page::new("Top ten", content).script("/live.js"))
}

fn section(visit: &Visit, ladder: &Ladder, ten: &Scoreboard) -> Markup {
    html! {
        section id=(ladder.id) {
            h2 { (ladder.title) }
            @if ten.entries.is_empty() && ladder.players > 0 {
                p.note { "So far " a href={ "/ladders/" (ladder.id) } { "every rating" } " is provisional." }
            } @else if ten.entries.is_empty() { p.note { "Nobody has a result here yet." } } @else {
                (table(visit, ladder, ten, ""))
                p.note {
                    a href={ "/ladders/" (ladder.id) } { "The whole ladder" } " has "
                    (count(ladder.players, "player")) ". " (terms(ladder, ten))
                }
            }
        }
    }
}

fn terms(ladder: &Ladder, page: &Scoreboard) -> Markup {
    html! {
        @if !ladder.figure_shows_unit() && ladder.unit != "rating" { "The average is of " (ladder.unit) ". " }
        @if let Some(note) = standing::provisional_note(ladder, &page.entries) { (note) " " }
        @if is_rating(ladder) { a href="/rating" { "How the rating works" } }
    }
}

pub(super) fn table(visit: &Visit, ladder: &Ladder, page: &Scoreboard, sought: &str) -> Markup {
    let figure = match ladder.unit.as_str() {
        "rating" => "Rating",
        "slams" => "Slams",
        _ if is_rating(ladder) => "Rating",
        _ => "Average",
    };
    let beside = standing::further_figures(ladder).map(|name| capitalised(&name) + "?");
    let more: Vec<String> =
        [capitalised(ladder.counts()) + "s"].into_iter().chain(beside).collect();
    let names: Vec<&str> =
        ["Rank", "<Player", figure].into_iter().chain(more.iter().map(String::as_str)).collect();
    html! {
        table {
            (headings(&names))
            tbody { @for entry in &page.entries {
                @let is_sought = sought.strip_prefix('~') == Some(entry.player_id.as_str())
                    || sought.to_lowercase() == entry.player.to_lowercase();
                tr.first[entry.rank == 1].own[is_sought || visit.is_me(&entry.player_id)] {
                    td { (entry.rank) }
                    th.text.name scope="row" {
                        (holders(entry))
                            @if !entry.full_name.is_empty() && entry.partner.is_none() { " " bdi.mark.wide { (entry.player) } }
                            @if entry.provisional { " " span.mark { "provisional" } }
                    }
                    td.strong {
                        (ladder.figure(entry.average))
                        @if is_rating(ladder) { @for figure in &entry.beside { span.mark.phone { (format!("±{figure:.1}")) } } }
                    }
                    td { (entry.played) }
                    @for figure in &entry.beside {
                        @let figure = format!("{figure:.1}");
                        td.wide { @if is_rating(ladder) { "±" (figure) } @else { (figure.trim_end_matches(".0")) } }
                    }
                }
            } }
        }
    }
}

fn tabs<'a>(ladders: impl Iterator<Item = &'a Ladder>, here: &str) -> Markup {
    html! {
        nav.tabs aria-label="Ladders" { @for ladder in ladders {
            a href={ "/ladders/" (ladder.id) } aria-current=[(ladder.id == here).then_some("page")] {
                bdi { (ladder.title) }
            }
        } }
    }
}

pub(super) async fn whole(visit: Visit, Path(id): Path<String>) -> Answer {
    let (search, around) = (visit.query("search"), visit.query("around"));
    let request = GetScoreboardRequest {
        ladder: id,
        page_size: PAGE,
        offset: visit.query("from").parse::<i32>().map_or(0, |from| from.max(1) - 1),
        search: search.clone(),
        around: around.clone(),
        ..Default::default()
    };
    let page = ask!(visit, scoreboards.get_scoreboard(request))?;
    let ladder = page.ladder.clone().unwrap_or_default();
    if ladder.season {
        return season::draw(&visit, ladder.id, &Form::default()).await;
    }
    let ladders = match ladder.club.clone() {
        id if id.is_empty() => all(&visit).await?,
        id => ask!(visit, clubs.list_seasons(ClubRequest { id }))?.ladders,
    };
    let path = format!("/ladders/{}", ladder.id);
    let from = |offset: i32| {
        address(&path, &[("search", &search), ("from", &(offset.max(0) + 1).to_string())])
    };
    let content = html! {
        (tabs(ladders.iter().filter(|other| other.players > 0 || !other.club.is_empty() || other.id == ladder.id), &ladder.id))
        (search_form(&path, &search))
        section {
            @if !page.entries.is_empty() {
                (table(&visit, &ladder, &page, &around))
            } @else if search.is_empty() {
                p { "Nobody is here yet." }
            } @else {
                p { "Nobody on this ladder has “" bdi { (search) } "” in their name." }
            }
        }
        nav.pager aria-label="Pages" {
            @if page.offset > 0 { a.button rel="prev" href=(from(page.offset - PAGE)) { "← Higher" } }
            @if !page.next_page_token.is_empty() { a.button rel="next" href=(from(page.offset + PAGE)) { "Lower →" } }
        }
        p.actions {
            @if ladder.players > 0 { a.button href={ (path) "/csv" } { "Download as CSV" } }
            @if !ladder.club.is_empty() { a.button href={ "/clubs/" (ladder.club) } { "The club's page" } }
        }
    };
    let lead = html! { (count(ladder.players, "player")) ". " (terms(&ladder, &page)) };
    Ok(Page::new(ladder.title, content).lead(lead))
}

pub(super) async fn csv(visit: Visit, Path(ladder): Path<String>) -> Answer<Response> {
    let page_size = limits::PAGE_SIZE as i32;
    let mut request = GetScoreboardRequest { ladder, page_size, ..Default::default() };
    let mut entries = Vec::new();
    let ladder = loop {
        let page = ask!(visit, scoreboards.get_scoreboard(request.clone()))?;
        entries.extend(page.entries);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break page.ladder.unwrap_or_default();
        }
    };
    let rows = match ladder.season {
        true => gps_views::season::csv(&ask!(
            visit,
            clubs.get_season(GetSeasonRequest { id: ladder.id.clone() })
        )?),
        false => standing::csv(&ladder, &entries),
    };
    let text = format!("{}{rows}", spreadsheet::BYTE_ORDER_MARK);
    Ok(attachment(&format!("{}.csv", ladder.id), "text/csv; charset=utf-8", text.into()))
}

pub(super) async fn search(visit: Visit) -> Answer {
    let search = visit.query("search");
    let (mut found, mut exact) = (Vec::new(), None);
    if !search.is_empty() {
        for ladder in all(&visit).await?.into_iter().filter(is_built_in) {
            let page = first(&visit, &ladder, 20, &search).await?;
            found.extend((!page.entries.is_empty()).then_some((ladder, page)));
        }
        if found.is_empty() {
            exact = ask!(visit, players.get_player(GetPlayerRequest { name: search.clone() })).ok();
        }
    }
    let content = html! {
        (search_form("/players", &search))
        div.columns { @for (ladder, page) in &found {
            section {
                h2 { (ladder.title) }
                (table(&visit, ladder, page, ""))
                @if !page.next_page_token.is_empty() {
                    p.note { a href=(address(&format!("/ladders/{}", ladder.id), &[("search", &search)])) { "There are more." } }
                }
            }
        } }
        @if let Some(one) = exact {
            section { p {
                (player(known_as(&one.name, &one.known_as), &one.id))
                @if one.standings.is_empty() { " is on no ladder." } @else { " is on a club's ladder." }
            } }
        } @else if found.is_empty() && !search.is_empty() {
            section { p { "Nobody on a ladder has “" bdi { (search) } "” in their name. Try a part of it." } }
        }
    };
    Ok(Page::new("Players", content))
}

fn first_steps() -> Markup {
    html! {
        section {
            h2 { "No results yet" }
            p { "The first result puts its players here. The quickest way is to import an event:" }
            ol {
                li { a href="/register" { "Make an account" } "." }
                li {
                    "On the server's machine, make it an organiser."
                    pre { "gps-server grant NAME organiser" }
                }
                li {
                    a href="/events/upload" { "Upload" }
                    " the file from your scoring program, or import this made-up evening."
                    pre { "gps import examples/club-night.pbn" }
                }
            }
            p { "Boards that are " a href="/play" { "played here" } " count too." }
        }
    }
}
