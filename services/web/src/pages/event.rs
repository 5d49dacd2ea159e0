//! Imported events: the list, a ranking, a pair's scorecard and the travellers.

use axum::extract::Path;
use axum::response::Response;
use gps_proto::v1::*;
use gps_views::player::known_as;
use gps_views::scorecard::Scorecard;
use gps_views::words::{self, count, title};
use maud::{Markup, html};

use super::{board, teams};
use crate::delivery::attachment;
use crate::form::Form;
use crate::layout::{Answer, Page, missing};
use crate::parts::results::scorecard;
use crate::parts::{self, day, headings, older, player, some_headings};
use crate::visit::{Visit, ask};

pub(super) async fn list(visit: Visit) -> Answer {
    let request = ListEventsRequest {
        page_size: 50,
        page_token: visit.query("after"),
        by_date: true,
        ..Default::default()
    };
    let page = ask!(visit, duplicate.list_events(request))?;
    let content = html! {
        p.actions { a.button.main[visit.is_organiser()] href="/events/upload" { "Upload an event" } }
        section {
            (table(&page.events, true))
        }
        (older("/events", &[], &page.next_page_token))
    };
    Ok(Page::new("Events", content))
}

/// A list of events, perhaps each with its club.
pub(super) fn table(events: &[Event], has_clubs: bool) -> Markup {
    html! {
        @if events.is_empty() {
            p { "No event has been published yet." }
        } @else {
            table {
                (headings(&["<Date", "<Event", "<Scoring?", "Boards"]))
                tbody {
                    @for event in events {
                        tr {
                            td.text { @if let Some(date) = &event.date { (day(date)) } @else { "–" } }
                            th.text.name scope="row" {
                                (parts::event(event)) " " bdi.mark { (event.session) }
                                @if has_clubs && !event.club.is_empty() { " " a.mark href={ "/clubs/" (event.club) } { (event.club) } }
                            }
                            td.text.wide { (words::scoring(event)) }
                            td { @if event.boards > 0 { (event.boards) } @else { "–" } }
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn fetch(visit: &Visit, id: String) -> Answer<(Event, EventResults)> {
    let mut results = ask!(visit, duplicate.get_event(GetEventRequest { id }))?;
    Ok((results.event.take().unwrap_or_default(), results))
}

/// An event's boards, session by session.
fn sessions(boards: &[Board]) -> Vec<&[Board]> {
    boards.chunk_by(|a, b| a.event == b.event).collect()
}

/// The name and date of a session, in an event that has several.
fn session_name(boards: &[Board]) -> Markup {
    let Some(Event { session, date, .. }) = &boards[0].event else { return html! {} };
    html! {
        @if session.chars().all(|c| c.is_ascii_digit()) { "Session " } bdi { (session) }
        @if let Some(date) = date { span.by { " · " (day(date)) } }
    }
}

pub(super) fn facts(event: &Event, boards: &[Board]) -> Markup {
    let sessions = sessions(boards).len();
    html! {
        @if let Some(date) = &event.date { (day(date)) " · " }
        @if sessions > 1 { (count(sessions, "session")) " · " }
        @else if !event.session.is_empty() { bdi { (event.session) } " · " }
        (words::scoring(event)) " · "
        @if event.boards == 0 { "ranking only" } @else {
            (count(event.boards, "board")) " · " (count(event.results, "result"))
        }
    }
}

pub(super) fn tabs(event: &Event, results: &EventResults, here: &str) -> Markup {
    let mut tabs = vec![("Ranking", "")];
    tabs.extend((!results.matches.is_empty()).then_some(("Matches", "/matches")));
    tabs.extend((event.boards > 0).then_some(("Travellers", "/travellers")));
    html! {
        @if tabs.len() > 1 {
            nav.tabs aria-label="Event" { @for (label, tail) in tabs {
                a href={ "/events/" (event.id) (tail) } aria-current=[(label == here).then_some("page")] { (label) }
            } }
        }
    }
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(visit, id, &Form::default()).await
}

pub(super) async fn draw(visit: Visit, id: String, form: &Form) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    let club = match event.club.clone() {
        id if id.is_empty() => None,
        id => Some(ask!(visit, clubs.get_club(ClubRequest { id }))?),
    };
    let sessions = sessions(&results.boards);
    let expected = super::rating::of_event(&visit, &event).await;
    let content = html! {
        (form.outcome(&visit, &[("series", "The series is saved.")]))
        (tabs(&event, &results, "Ranking"))
        (rankings(&visit, &event, &results.teams, &results.ranking))
        @if let Some(expected) = expected { (expected) }
        @if !results.notes.is_empty() {
            section id="notes" {
                h2 { "About these figures" }
                @for note in &results.notes { p { bdi { (parts::sentence(note.trim_end_matches('.'))) } } }
            }
        }
        @if !sessions.is_empty() {
            section {
                h2 { "Boards" }
                @for boards in &sessions {
                    @if sessions.len() > 1 { h3 { (session_name(boards)) } }
                    (board::strip(boards, ""))
                }
            }
        }
        p.actions { @for (format, name) in [("pbn", "PBN"), ("usebio", "USEBIO"), ("csv", "CSV")] {
            a.button href={ "/events/" (event.id) "/file?format=" (format) } { "Download as " (name) }
        } }
        @if club.as_ref().is_some_and(|club| club.role() >= ClubRole::Director) { (super::event_upkeep::section(&event, form)) }
    };
    let lead = html! {
        @if let Some(club) = &club { a href={ "/clubs/" (club.id) } { bdi { (club.name) } } " · " }
        (facts(&event, &results.boards))
    };
    Ok(Page::new(title(&event), content).lead(lead).after(form.refusal.as_ref()))
}

pub(super) async fn file(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    let request = DownloadEventRequest { id, format: visit.query("format") };
    let mut pieces = ask!(visit, duplicate.download_event(request))?;
    let mut file = pieces.message().await?.unwrap_or_default();
    while let Some(piece) = pieces.message().await? {
        file.data.extend(piece.data);
    }
    Ok(attachment(&file.file_name, &file.content_type, file.data))
}

/// The teams if there are any, and a table for each field of pairs or players.
pub(super) fn rankings(
    visit: &Visit,
    event: &Event,
    teams: &[RankedTeam],
    pairs: &[RankedPair],
) -> Markup {
    html! {
        div.columns id="ranking" {
            @if !teams.is_empty() { (teams::ranking(visit, event, teams)) }
            @for pairs in pairs.chunk_by(|a, b| a.direction == b.direction) { (field(visit, event, pairs)) }
        }
    }
}

/// Once the event is published, an average leads to its scorecard.
fn field(visit: &Visit, event: &Event, pairs: &[RankedPair]) -> Markup {
    let who = if event.kind() == EventKind::Individual { "Player" } else { "Pair" };
    let has_scorecards = !event.id.is_empty() && event.results > 0;
    let has_boards = pairs.iter().any(|pair| pair.boards > 0);
    let has_master_points = pairs.iter().any(|pair| pair.master_points.is_some());
    let names = [
        "Rank",
        &format!("<{who}"),
        if has_boards { "Boards?" } else { "" },
        if has_master_points { "Master points?" } else { "" },
        if event.scoring() == Scoring::Mp { "Score" } else { "IMPs a board" },
    ];
    let heading = if event.kind() == EventKind::Teams { "Pairs" } else { "Ranking" };
    html! {
        section {
            h2 { (field_name(&pairs[0]).unwrap_or(heading)) }
            table {
                (some_headings(&names))
                tbody { @for pair in pairs {
                    @let is_mine = pair.members.iter().any(|member| visit.is_me(member.player_id()));
                    @let average = if pair.rank_only { "–".to_owned() } else { event.scoring().figure(pair.average) };
                    tr.first[pair.rank == 1].own[is_mine] {
                        td { (pair.rank) }
                        th.text.name.pair.abreast scope="row" {
                            (names_of(event, pair)) (master_points_mark(pair.master_points.as_deref()))
                        }
                        @if has_boards { td.wide { (pair.boards) } }
                        @if has_master_points { td.wide { bdi { (pair.master_points()) } } }
                        td.strong {
                            @if has_scorecards {
                                a href={ "/events/" (event.id) "/pairs/" (pair.number) } title="Scorecard" { (average) }
                            } @else { (average) }
                        }
                    }
                } }
            }
            @if has_scorecards {
                p.note { @if who == "Pair" { "A pair's score leads to its scorecard." } @else { "A score leads to its scorecard." } }
            }
        }
    }
}

/// What a phone shows under the names, in place of the column that it leaves out.
pub(super) fn master_points_mark(master_points: Option<&str>) -> Markup {
    html! { @if let Some(awarded) = master_points { span.mark.phone { "Master points: " bdi { (awarded) } } } }
}

fn field_name(pair: &RankedPair) -> Option<&'static str> {
    Some(if pair.direction.as_ref()? == "NS" { "North-South" } else { "East-West" })
}

fn names_of(event: &Event, pair: &RankedPair) -> Markup {
    let who = if event.kind() == EventKind::Individual { "Player " } else { "Pair " };
    html! { @if pair.members.is_empty() { (who) bdi { (pair.id) } } @else { (members(&pair.members)) } }
}

pub(super) fn members(members: &[PairMember]) -> Markup {
    html! {
        @for member in members {
            span.member { (player(known_as(&member.name, &member.full_name), member.player_id())) }
            " "
        }
    }
}

pub(super) async fn pair(visit: Visit, Path((id, number)): Path<(String, String)>) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    let pair = results.ranking.iter().find(|pair| pair.number.to_string() == number);
    let pair =
        pair.filter(|_| event.results > 0).ok_or_else(|| missing("this event has no such pair"))?;
    let field = results.ranking.iter().filter(|other| other.direction == pair.direction).count();
    let others = if event.kind() == EventKind::Individual { "players" } else { "pairs" };
    let card = Scorecard::of_pair(pair, &results.boards);
    let is_factored = card.total().is_some_and(|total| (total.mean() - pair.average).abs() > 1e-4);
    let content = html! {
        (tabs(&event, &results, ""))
        section {
            h2.abreast { (names_of(&event, pair)) }
            p {
                "Rank " b { (pair.rank) } " of " (field) " " (field_name(pair).unwrap_or(others)) ", with "
                b { (event.scoring().figure(pair.average)) }
                @if event.scoring() != Scoring::Mp { " IMPs a board" }
                " over " (count(pair.boards, "board")) "."
            }
            (scorecard(&card))
            @if is_factored {
                p.note {
                    "In the ranking, average-plus is worth the mean of the session's other boards if that is over 60%, "
                    "and average-minus if it is under 40% (Law 12C2)."
                }
            }
        }
    };
    Ok(Page::new(format!("{}: scorecard", title(&event)), content)
        .lead(facts(&event, &results.boards)))
}

pub(super) async fn travellers(mut visit: Visit, Path(id): Path<String>) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    visit.may_rule = super::correct::may_rule(&visit, &event).await;
    let sessions = sessions(&results.boards);
    let content = html! {
        (tabs(&event, &results, "Travellers"))
        @for boards in &sessions { @for one in *boards {
            article {
                h2 {
                    a href={ "/boards/" (one.id) } { "Board " (one.number) }
                    @if sessions.len() > 1 { span.by { " · " (session_name(boards)) } }
                }
                (board::sheet(&visit, one))
            }
        } }
    };
    Ok(Page::new(format!("{}: travellers", title(&event)), content)
        .lead(facts(&event, &results.boards)))
}
