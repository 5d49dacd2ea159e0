//! The form for a new tournament.

use std::time::SystemTime;

use axum::body::Bytes;
use axum::response::Redirect;
use gps_proto::limits;
use gps_proto::v1::tournament::{Format, Movement, Repeat};
use gps_proto::v1::{ClubRole, CreateTournamentRequest, ListClubsRequest, Scoring};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use maud::{Markup, html};
use tonic::Status;

use crate::layout::Answer;
use crate::visit::{Visit, ask, field};

fn choice(label: &str, name: &str, options: &[(i32, &str)]) -> Markup {
    html! { label { (label) select name=(name) { @for (value, text) in options { option value=(value) { (text) } } } } }
}

fn number(label: &str, name: &str, usual: i32, most: i32) -> Markup {
    html! { label { (label) input type="number" name=(name) value=(usual) min="1" max=(most) required; } }
}

fn tick(label: &str, name: &str) -> Markup {
    html! { label.tick { input type="checkbox" name=(name); (label) } }
}

pub(super) async fn form(visit: Visit) -> Answer {
    visit.account()?;
    let mine = ListClubsRequest { mine: true, ..Default::default() };
    let mut clubs = ask!(visit, clubs.list_clubs(mine))?.clubs;
    clubs.retain(|club| {
        matches!(club.role(), ClubRole::Director | ClubRole::Manager) && !club.invited
    });
    if clubs.is_empty() && !visit.is_organiser() {
        let cause = "only an organiser or a club's director makes a tournament; anyone may challenge a friend";
        return Err(Status::permission_denied(cause).into());
    }
    let formats = Format::ALL.map(|format| (format as i32, gps_views::tournament::format(format)));
    let scorings =
        [(Scoring::Mp, "Matchpoints"), (Scoring::Imp, "IMPs"), (Scoring::Butler, "Butler")];
    let repeats = [
        (Repeat::Unspecified, "Once"),
        (Repeat::Weekly, "Every week"),
        (Repeat::Daily, "Every day"),
    ];
    let movements = [
        (Movement::Unspecified, "Whichever suits"),
        (Movement::Howell, "Howell"),
        (Movement::Mitchell, "Mitchell"),
    ];
    let content = html! {
        div.alerts role="alert" { p id="problem" hidden {} }
        section.narrow { form.fields method="post" action="/tournaments/new" data-send {
            label { "Title" input type="text" name="title" required maxlength=(limits::TITLE_CHARS); }
            @if !clubs.is_empty() { label { "Club" select name="club" {
                @for club in &clubs { option value=(club.id) selected[club.id == visit.query("club")] { (club.name) } }
                @if visit.is_organiser() { option value="" { "None" } }
            } } }
            div.row { (choice("Format", "format", &formats)) (choice("Scoring", "scoring", &scorings.map(|(value, text)| (value as i32, text)))) }
            p.note { "Teams at IMPs play for victory points, and at matchpoints point-a-board." }
            div.row { (number("Rounds", "rounds", 6, limits::TOURNAMENT_ROUNDS)) (number("Boards a round", "boards", 3, limits::BOARDS_A_ROUND)) }
            label { "Start, or leave it empty to start by hand" input type="datetime-local" name="starts"; }
            div.row {
                label { "Time zone" input type="text" name="time_zone" autocapitalize="none"; }
                (choice("How often", "repeat", &repeats.map(|(value, text)| (value as i32, text))))
            }
            details { summary { "More choices" } div.fields {
                div.row { (number("Minutes a board", "minutes", 7, 30)) (choice("Movement, for pairs", "movement", &movements.map(|(value, text)| (value as i32, text)))) }
                (tick("Two winners: North-South and East-West", "two_winners"))
                (tick("Seed a Swiss by rating", "seeded"))
                (tick("An odd pair meets robots", "robots_fill"))
                (tick("Show no standings before the end", "hide_standings"))
                (tick("For the club's members only", "members_only"))
                label { "Deadline, for a solo game" input type="datetime-local" name="ends"; }
                label { "A file of hands. You cannot play if you give one." input type="file" id="hands-file"; }
                input type="hidden" name="hands";
            } }
            p.actions { button.main { "Make the tournament" } }
        } }
    };
    Ok(super::page("Make a tournament", content))
}

pub(super) async fn send(visit: Visit, form: Bytes) -> Answer<Redirect> {
    visit.account()?;
    let text = |name| field(&form, name).trim().to_owned();
    let (number, is_ticked) =
        (|name| text(name).parse().unwrap_or(0), |name| !text(name).is_empty());
    let time = |name| local_time(&text(name), &text("time_zone"));
    let request = CreateTournamentRequest {
        title: text("title"),
        club: text("club"),
        format: number("format"),
        scoring: number("scoring"),
        rounds: number("rounds"),
        boards_per_round: number("boards"),
        starts_at: time("starts")?.map(Into::into),
        ends_at: time("ends")?.map(Into::into),
        minutes_per_board: number("minutes"),
        movement: number("movement"),
        two_winners: is_ticked("two_winners"),
        seeded: is_ticked("seeded"),
        robots_fill: is_ticked("robots_fill"),
        hide_standings: is_ticked("hide_standings"),
        members_only: is_ticked("members_only"),
        repeat: number("repeat"),
        time_zone: text("time_zone"),
        hands: text("hands"),
    };
    let made = ask!(visit, tournaments.create_tournament(request))?;
    Ok(Redirect::to(&format!("/tournaments/{}/director", made.id)))
}

fn local_time(time: &str, zone: &str) -> Result<Option<SystemTime>, Status> {
    if time.is_empty() {
        return Ok(None);
    }
    let zone = TimeZone::get(zone)
        .map_err(|_| Status::invalid_argument("give a time zone such as Europe/London"))?;
    let time = time.parse::<DateTime>().and_then(|time| zone.to_timestamp(time)?.try_into());
    time.map(Some).map_err(|_| Status::invalid_argument("give a time such as 2027-01-05T19:30"))
}
