//! Imported events: the list, a ranking, a pair's scorecard and the travellers.

use std::collections::HashMap;

use axum::extract::Path;
use gps_bridge::Side;
use gps_proto::v1::{Event, EventResults, GetEventRequest, ListEventsRequest, RankedPair, Scoring};
use gps_text::count;
use maud::{Markup, html};

use super::board;
use crate::layout::{Answer, Page, missing};
use crate::parts::results::{Played, scorecard};
use crate::parts::{self, day, headings, method, older, player, title};
use crate::visit::{Visit, ask};

pub(super) async fn list(visit: Visit) -> Answer {
    let request = ListEventsRequest { page_size: 50, page_token: visit.query("after") };
    let page = ask!(visit, duplicate.list_events(request))?;
    let content = html! {
        p.actions { a.button.main[visit.is_organiser()] href="/events/upload" { "Upload an event" } }
        section {
            @if page.events.is_empty() { p { "No event has been published yet." } } @else {
                table {
                    (headings(&["<Date", "<Event", "<Scoring?", "Boards"]))
                    tbody { @for event in &page.events {
                        tr {
                            td.text { @if let Some(date) = &event.date { (day(date)) } @else { "–" } }
                            th.text.name scope="row" { (parts::event(event)) " " bdi.mark { (event.session) } }
                            td.text.wide { (method(event.scoring())) }
                            td { (event.boards) }
                        }
                    } }
                }
            }
        }
        (older("/events", &[], &page.next_page_token))
    };
    Ok(Page::new("Events", content))
}

async fn fetch(visit: &Visit, id: String) -> Answer<(Event, EventResults)> {
    let mut results = ask!(visit, duplicate.get_event(GetEventRequest { id }))?;
    Ok((results.event.take().unwrap_or_default(), results))
}

pub(super) fn facts(event: &Event) -> Markup {
    html! {
        @if let Some(date) = &event.date { (day(date)) " · " }
        @if !event.session.is_empty() { bdi { (event.session) } " · " }
        (method(event.scoring())) " · " (count(event.boards, "board")) " · " (count(event.results, "result"))
    }
}

fn tabs(event: &Event, here: &str) -> Markup {
    html! {
        nav.tabs aria-label="Event" { @for (label, tail) in [("Ranking", ""), ("Travellers", "/travellers")] {
            a href={ "/events/" (event.id) (tail) } aria-current=[(label == here).then_some("page")] { (label) }
        } }
    }
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    let content = html! {
        (tabs(&event, "Ranking"))
        (ranking(&visit, &event, &results.ranking))
        section { h2 { "Boards" } (board::strip(&results.boards, "")) }
    };
    Ok(Page::new(title(&event), content).lead(facts(&event)))
}

/// A table for each field. Once the event is published, a pair's average leads to its scorecard.
pub(super) fn ranking(visit: &Visit, event: &Event, pairs: &[RankedPair]) -> Markup {
    let figure = if event.scoring() == Scoring::Mp { "Score" } else { "IMPs a board" };
    html! {
        div.columns id="ranking" { @for field in pairs.chunk_by(|a, b| a.direction == b.direction) {
            section {
                h2 { (field_name(&field[0]).unwrap_or("Ranking")) }
                table {
                    (headings(&["Rank", "<Pair", "Boards?", figure]))
                    tbody { @for pair in field {
                        @let is_mine = pair.members.iter().any(|member| visit.is_me(member.player_id()));
                        @let average = event.scoring().figure(pair.average);
                        tr.first[pair.rank == 1].own[is_mine] {
                            td { (pair.rank) }
                            th.text.name.pair.abreast scope="row" { (members(pair)) }
                            td.wide { (pair.boards) }
                            td.strong {
                                @if event.id.is_empty() { (average) } @else {
                                    a href={ "/events/" (event.id) "/pairs/" (pair.number) } title="Scorecard" { (average) }
                                }
                            }
                        }
                    } }
                }
                @if !event.id.is_empty() { p.note { "A pair's score leads to its scorecard." } }
            }
        } }
    }
}

fn field_name(pair: &RankedPair) -> Option<&'static str> {
    Some(if pair.direction.as_ref()? == "NS" { "North-South" } else { "East-West" })
}

fn members(pair: &RankedPair) -> Markup {
    html! {
        @if pair.members.is_empty() { "Pair " bdi { (pair.id) } }
        @for member in &pair.members {
            span.member { @if let Some(id) = &member.player_id { (player(&member.name, id)) } @else { bdi { (member.name) } } }
            " "
        }
    }
}

pub(super) async fn pair(visit: Visit, Path((id, number)): Path<(String, String)>) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    let pair = results.ranking.iter().find(|pair| pair.number.to_string() == number);
    let pair = pair.ok_or_else(|| missing("this event has no such pair"))?;
    let sides = Side::ALL.into_iter().zip([&pair.results_ns, &pair.results_ew]);
    let sides: HashMap<&String, Side> =
        sides.flat_map(|(side, ids)| ids.iter().map(move |id| (id, side))).collect();
    let lines =
        results.boards.iter().flat_map(|board| board.results.iter().map(move |line| (board, line)));
    let own =
        lines.filter_map(|(board, line)| Some(Played { board, line, side: *sides.get(&line.id)? }));
    let field = results.ranking.iter().filter(|other| other.direction == pair.direction).count();
    let content = html! {
        (tabs(&event, ""))
        section {
            h2.abreast { (members(pair)) }
            p {
                "Rank " b { (pair.rank) } " of " (field) " " (field_name(pair).unwrap_or("pairs")) ", with "
                b { (event.scoring().figure(pair.average)) }
                @if event.scoring() != Scoring::Mp { " IMPs a board" }
                " over " (count(pair.boards, "board")) "."
            }
            (scorecard(&Vec::from_iter(own)))
        }
    };
    Ok(Page::new(format!("{}: scorecard", title(&event)), content).lead(facts(&event)))
}

pub(super) async fn travellers(visit: Visit, Path(id): Path<String>) -> Answer {
    let (event, results) = fetch(&visit, id).await?;
    let content = html! {
        (tabs(&event, "Travellers"))
        @for one in &results.boards {
            article {
                h2 { a href={ "/boards/" (one.id) } { "Board " (one.number) } }
                (board::sheet(&visit, one))
            }
        }
    };
    Ok(Page::new(format!("{}: travellers", title(&event)), content).lead(facts(&event)))
}
