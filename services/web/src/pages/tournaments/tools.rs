//! The forms on the director's page that act on any table or player.

use gps_bridge::Seat;
use gps_proto::limits::{LINE_CHARS, TITLE_CHARS};
use gps_proto::v1::tournament::{Format, Repeat, State};
use gps_proto::v1::{ListEntriesResponse, Tournament, TournamentProgress};
use maud::{Markup, html};

use super::{form, has_ended, is_in_round, name_field};

const AWARDS: [(&str, &str); 6] = [
    ("", "None"),
    ("NS A; EW A", "Average to both"),
    ("NS A+; EW A-", "NS average-plus, EW minus"),
    ("NS A-; EW A+", "EW average-plus, NS minus"),
    ("NS A+; EW A+", "Average-plus to both"),
    ("NS A-; EW A-", "Average-minus to both"),
];

pub(super) fn text_field(label: &str, name: &str) -> Markup {
    html! { label { (label) input type="text" name=(name) maxlength=(LINE_CHARS) autocomplete="off"; } }
}

fn number_field(label: &str, name: &str, value: Option<i32>) -> Markup {
    html! { label.short { (label) input type="number" name=(name) value=[value] min="1" required; } }
}

pub(super) fn may_rule(tournament: &Tournament) -> bool {
    let now = jiff::Timestamp::now().as_second();
    let is_correctable = tournament.provisional_until.is_some_and(|until| until.seconds > now);
    is_in_round(tournament) || is_correctable && tournament.format() != Format::Solo
}

pub(super) fn ruling_form(
    tournament: &Tournament,
    table: Option<i32>,
    board: Option<i32>,
) -> Markup {
    form(
        tournament,
        "rule",
        html! {
            (number_field("Table", "table", table)) (number_field("Board", "board", board))
            label.long { "An average" select name="award" { @for (ruling, text) in AWARDS { option value=(ruling) { (text) } } } }
            (text_field("Or NS's score", "score")) (text_field("Reason", "reason"))
            button.main { "Give the ruling" }
        },
    )
}

pub(super) fn all(
    tournament: &Tournament,
    progress: &TournamentProgress,
    field: &ListEntriesResponse,
) -> Markup {
    html! {
        div.columns id="tools" {
            @if may_rule(tournament) { (ruling(tournament, progress)) }
            @if is_in_round(tournament) { (undoing(tournament)) }
            @if !has_ended(tournament) {
                @if !is_in_round(tournament) || tournament.round < tournament.rounds { (entering(tournament)) }
                (announcing(tournament)) (substituting(tournament, field)) (cancelling(tournament))
            }
        }
    }
}

fn ruling(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    html! { section id="ruling" {
        h2 { "Average or adjust a board" }
        (ruling_form(tournament, None, None))
        p.note { "A score is a number such as -420, or a whole ruling such as NS 60% of 420 and 40% of -50; EW A-." }
        @if !progress.rulings.is_empty() { div id="rulings" {
            h3 { "Rulings given" }
            @for one in &progress.rulings { p {
                "Board " (one.board) " at table " (one.table) ": " b { (one.ruling) }
                @if !one.reason.is_empty() { " " span.note { bdi { (one.reason) } } }
            } }
        } }
    } }
}

fn undoing(tournament: &Tournament) -> Markup {
    html! { section id="undoing" {
        h2 { "Allow an undo" }
        (form(tournament, "undo", html! {
            (number_field("Table", "table", None))
            label { "Whose last move" select name="seat" { @for seat in Seat::ALL { option value=(seat) { (seat.name()) } } } }
            button { "Take it back" }
        }))
    } }
}

fn entering(tournament: &Tournament) -> Markup {
    let size = tournament.format().players();
    html! { section id="entering" {
        h2 { @if is_in_round(tournament) { "Take a late entry" } @else { "Add an entry" } }
        (form(tournament, "enter", html! {
            @for label in &["Player", "Their partner", "A team-mate", "Their partner"][..size] { (name_field(label, "player", true)) }
            @if size == 4 { label { "The team's name" input type="text" name="name" maxlength=(TITLE_CHARS); } }
            button { "Enter them" }
        }))
    } }
}

fn announcing(tournament: &Tournament) -> Markup {
    html! { section id="announcing" {
        h2 { "Announce" }
        @if !tournament.announcement.is_empty() { p.note id="announced" { "Last said: " bdi { (tournament.announcement) } } }
        (form(tournament, "announce", html! { (text_field("To every player", "text")) button { "Announce" } }))
    } }
}

fn substituting(tournament: &Tournament, field: &ListEntriesResponse) -> Markup {
    let playing =
        field.entries.iter().filter(|entry| !entry.withdrawn).flat_map(|entry| &entry.players);
    html! { section id="substituting" {
        h2 { "Substitute" }
        (form(tournament, "substitute", html! {
            label { "Who goes" input type="text" name="player" list="playing" required autocapitalize="none" autocomplete="off"; }
            (name_field("Who comes", "substitute", tournament.format() == Format::Solo))
            button { "Substitute" }
        }))
        @if tournament.format() != Format::Solo { p.note { "If you name nobody to come, a robot takes the place." } }
        datalist id="playing" { @for name in playing { option value=(name) {} } }
    } }
}

fn cancelling(tournament: &Tournament) -> Markup {
    html! { section id="cancelling" { details { summary { "Cancel the tournament" }
        p { "It ends with no result, and this cannot be undone." }
        (form(tournament, "cancel", html! {
            (text_field("Reason", "reason"))
            @if tournament.repeat() != Repeat::Unspecified && tournament.state() == State::Open {
                label.tick { input type="checkbox" name="stop_repeating"; "And all later games" }
            }
            button { "Cancel it" }
        }))
    } } }
}
