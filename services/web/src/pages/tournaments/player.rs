//! A tournament as a player sees it. It takes them to their seat whenever they have one, unless
//! `stay` names that table, or is `here`.

use std::time::Duration;

use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::limits::{TALK_CHARS, TITLE_CHARS};
use gps_proto::v1::tournament::{Format, State};
use gps_proto::v1::*;
use gps_views::tournament::terms;
use gps_views::words::count;
use maud::{Markup, html};
use tonic::Status;

use super::{
    form, has_ended, is_in_round, members, name_field, names, polled, request, time, when,
};
use crate::layout::{Answer, ways_in};
use crate::live::{self, Part};
use crate::parts::{self, address, headings};
use crate::visit::{Visit, ask};

/// The rest between two drawings of the page, which is longer the more entries it lists.
fn rest(tournament: &Tournament) -> Duration {
    Duration::from_secs(2 + u64::from(tournament.entries.unsigned_abs()) / 20)
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    let (tournament, stay) =
        (ask!(visit, tournaments.get_tournament(request(&id)))?, visit.query("stay"));
    if is_in_round(&tournament)
        && tournament.entered
        && stay.is_empty()
        && let Some(table) = ask!(visit, tournaments.get_seat(request(&id)))?.table
    {
        return Ok(Redirect::to(&format!("/tables/{table}")).into_response());
    }
    let parts = draw(&visit, &tournament).await?;
    let content = html! {
        (live::connection(&address(&format!("/tournaments/{}/stream", tournament.id), &[("stay", &stay)])))
        @for (_, part) in parts { (part) }
        @if tournament.state() == State::Open { (members(&visit, &tournament).await) }
    };
    let lead = html! {
        (terms(&tournament))
        @if let Some(club) = &tournament.club { " · " a href={ "/clubs/" (club) } { (club) } }
        @if !tournament.director.is_empty() { " · directed by " (parts::account(&tournament.director)) }
    };
    Ok(super::page(&tournament.title, content).lead(lead).into_response())
}

pub(super) async fn changes(visit: Visit, Path(id): Path<String>) -> Response {
    let stay = visit.query("stay");
    let summons = live::summons_from(visit.clone(), stay != "here", stay);
    let redraw = async |visit: Visit, id: String| {
        let tournament = ask!(visit, tournaments.get_tournament(request(&id)))?;
        Ok((draw(&visit, &tournament).await?, (!has_ended(&tournament)).then(|| rest(&tournament))))
    };
    live::events_until(polled(move || redraw(visit.clone(), id.clone())), summons)
}

async fn draw(visit: &Visit, tournament: &Tournament) -> Result<Vec<Part>, Status> {
    let field = ask!(visit, tournaments.list_entries(request(&tournament.id)))?;
    let (mut standings, mut result) = (None, None);
    match tournament.state() {
        State::Running => {
            standings = ask!(visit, tournaments.get_standings(request(&tournament.id))).ok()
        }
        State::Finished => {
            let event = GetEventRequest { id: tournament.event_id().to_owned() };
            result = ask!(visit, duplicate.get_event(event)).ok();
        }
        _ => {}
    }
    let now = html! {
        section id="now" {
            p.now role="status" { (when(tournament)) }
            @if !tournament.note.is_empty() { p { bdi { (tournament.note) } } }
            @if !tournament.announcement.is_empty() { p.caution { "The director says: " bdi { (tournament.announcement) } } }
            @if let Some(result) = &result { (placing(visit, tournament, result)) }
            @else if !has_ended(tournament) { (own_part(visit, tournament, &field, standings.is_some())) }
            @if tournament.may_direct { p.actions { a.button href={ "/tournaments/" (tournament.id) "/director" } { "The director's page" } } }
        }
    };
    let ranked = match (standings, result) {
        (Some(TournamentStandings { rounds, ranking, teams }), _) if !ranking.is_empty() => {
            let title = if rounds == 0 {
                "Standings so far".to_owned()
            } else {
                format!("Standings after {}", count(rounds, "round"))
            };
            Some((title, ranking, teams))
        }
        (_, Some(result)) => Some(("Result".to_owned(), result.ranking, result.teams)),
        _ => None,
    };
    let ranking = html! {
        section id="standings" hidden[ranked.is_none()] { @if let Some((title, pairs, teams)) = &ranked {
            h2 { (title) } (self::ranking(visit, tournament.scoring(), pairs, teams))
        } }
    };
    Ok(vec![("now", now), ("standings", ranking), ("entries", entries(visit, tournament, &field))])
}

fn is_own(visit: &Visit, members: &[PairMember]) -> bool {
    let is_me = |member: &PairMember| {
        visit.is_me(member.player_id())
            || visit.me.as_ref().is_some_and(|me| me.name == member.name)
    };
    members.iter().any(is_me)
}

fn placing(visit: &Visit, tournament: &Tournament, result: &EventResults) -> Markup {
    let pair = result.ranking.iter().find(|pair| is_own(visit, &pair.members));
    let team = result.teams.iter().find(|team| is_own(visit, &team.members));
    let event = format!("/events/{}", tournament.event_id());
    let provisional = tournament
        .provisional_until
        .filter(|until| until.seconds > jiff::Timestamp::now().as_second());
    html! {
        @if let Some(team) = team { p.now { "Your team's place is " (team.rank) " of " (result.teams.len()) "." } }
        @else if let Some(pair) = pair {
            @let field = result.ranking.iter().filter(|other| other.direction == pair.direction).count();
            p.now { "Your place is " (pair.rank) " of " (field) ", with " (tournament.scoring().figure(pair.average)) "." }
        }
        @if let Some(until) = provisional { p { "The result is provisional until " (time(until.seconds)) "." } }
        p.actions {
            @if let Some(pair) = pair { a.button.main href={ (event) "/pairs/" (pair.number) } { "Your scorecard" } }
            a.button href=(event) { "The full result" }
            a.button href={ (event) "/travellers" } { "Review every board" }
        }
    }
}

/// What the visitor can do about playing. In a solo game only those who have finished have standings.
fn own_part(
    visit: &Visit,
    tournament: &Tournament,
    field: &ListEntriesResponse,
    has_standings: bool,
) -> Markup {
    let Some(me) = &visit.me else { return html! { p { "Log in to enter." } (ways_in(visit)) } };
    let (is_solo, is_open) =
        (tournament.format() == Format::Solo, tournament.state() == State::Open);
    let own = || field.entries.iter().filter(|entry| entry.own && !entry.withdrawn);
    let accepted = own().find(|entry| !entry.waiting.contains(&me.name));
    let about = |entry: &TournamentEntry, what, button: Markup| {
        form(
            tournament,
            what,
            html! { input type="hidden" name="entry" value=(entry.id); (button) },
        )
    };
    let wants_partner = field.partners_wanted.contains(&me.name);
    html! {
        @for entry in own().filter(|entry| entry.waiting.contains(&me.name)) {
            div id={ "invitation-" (entry.id) } {
                p { @if let Some(rival) = field.entries.iter().find(|entry| is_solo && !entry.own) { bdi { (rival.players.join(" & ")) } " has challenged you." } @else { "You are invited to play: " bdi { (entry.players.join(" & ")) } "." } }
                div.row { (about(entry, "accept", html! { button.main { "Accept" } })) (about(entry, "withdraw", html! { button { "Decline" } })) }
            }
        }
        @if is_solo && has_standings {
            p { "You have played every board. The result comes when the game ends." }
        } @else if is_solo && !is_open && (accepted.is_some() || !tournament.invited) {
            p { "Play at your own pace. You may leave and come back, but a board that you never play counts as average-minus." }
            (form(tournament, "play", html! { button.main { "Play" } }))
        } @else if let Some(entry) = accepted { div id="own-entry" {
            p {
                @if !entry.waiting.is_empty() { "Your entry waits for " (entry.waiting.join(" and ")) " to accept, on this page." }
                @else if is_solo { "You have entered." }
                @else if is_open { "You have entered. Keep this page open, and you will be taken to your seat." }
                @else if visit.query("stay").is_empty() { "You have no table just now. Keep this page open, and you will be taken to your next." }
                @else if visit.query("stay") != "here" { "Keep this page open, and you will be taken to your next table." }
            }
            @if is_in_round(tournament) && !visit.query("stay").is_empty() {
                p.actions { a.button.main href={ "/tournaments/" (tournament.id) } { "Go to your table" } }
            }
            @if !is_solo {
                @if !entry.convention_card.is_empty() { p { "Your opponents are shown: " bdi { (entry.convention_card) } } }
                (form(tournament, "card", html! {
                    label { "Your convention card" input type="text" name="text" maxlength=(TALK_CHARS) placeholder="Acol, weak no trump"; } button { "Save" }
                }))
            }
            details { summary { "Withdraw" }
                @if !is_open { p { "Your side gets average-minus at best on every board that it misses." } }
                (about(entry, "withdraw", html! { button { "Withdraw the entry" } }))
            }
        } } @else if is_open { div id="entering" {
            (form(tournament, "enter", html! {
                input type="hidden" name="player" value=(me.name);
                @match tournament.format().players() {
                    1 => {}
                    2 => { (name_field("Your partner's name", "player", true)) }
                    _ => {
                        (name_field("Your partner", "player", true)) (name_field("A team-mate", "player", true)) (name_field("Their partner", "player", true))
                        label { "The team's name" input type="text" name="name" maxlength=(TITLE_CHARS); }
                    }
                }
                button.main { "Enter" }
            }))
            @if !is_solo { (form(tournament, "partner", html! {
                button name="wanted" value=(!wants_partner) { @if wants_partner { "I no longer need a partner" } @else { "I need a partner" } }
            })) }
        } }
    }
}

fn ranking(visit: &Visit, scoring: Scoring, pairs: &[RankedPair], teams: &[RankedTeam]) -> Markup {
    let names = |members: &[PairMember]| {
        Vec::from_iter(members.iter().map(|one| one.name.as_str())).join(" & ")
    };
    html! {
        @if teams.is_empty() { @for field in pairs.chunk_by(|one, other| one.direction == other.direction) {
            @if let Some(side) = &field[0].direction { h3 { "Sitting " (side) } }
            table { (headings(&["Place", "<Players", "Score"])) tbody { @for pair in field {
                tr.own[is_own(visit, &pair.members)] { td { (pair.rank) } td.text.name { bdi { (names(&pair.members)) } } td { (scoring.figure(pair.average)) } }
            } } }
        } } @else {
            table { (headings(&["Place", "<Team", "Total"])) tbody { @for team in teams {
                tr.own[is_own(visit, &team.members)] {
                    td { (team.rank) }
                    td.text.name { @if !team.name.is_empty() { b { bdi { (team.name) } } " " } bdi { (names(&team.members)) } }
                    td { (format!("{:.2}", team.total())) }
                }
            } } }
        }
    }
}

fn entries(visit: &Visit, tournament: &Tournament, field: &ListEntriesResponse) -> Markup {
    let may_ask = visit.me.is_some() && !tournament.entered && tournament.format().players() == 2;
    html! {
        section id="entries" hidden[tournament.state() == State::Finished] {
            @if !field.partners_wanted.is_empty() {
                h2 { "Partner wanted" }
                ul.listing { @for name in &field.partners_wanted { li {
                    span { bdi { (name) } }
                    @if let Some(me) = visit.me.as_ref().filter(|me| may_ask && me.name != *name) { (form(tournament, "enter", html! {
                        input type="hidden" name="player" value=(me.name); input type="hidden" name="player" value=(name);
                        button { "Ask " bdi { (name) } }
                    })) }
                } } }
            }
            h2 { "Entries: " (tournament.entries) }
            ul.listing { @for entry in &field.entries { li.own[entry.own] { div { (names(entry)) } } } }
        }
    }
}
