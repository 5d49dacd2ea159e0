//! What the page of a table has, whatever its game: the bar, the talk and the menu.

use gps_proto::limits::TALK_CHARS;
use gps_table::Occupant;
use gps_views::table::{Line, Prompt, Stake, Tone};
use maud::{Markup, html};

use super::stay::{Followed, Stay};
use super::{Drawn, Screen};
use crate::layout::Page;
use crate::live::{self, Part};

/// The visitor's own settings, which the script keeps in the browser.
const SETTINGS: [(&str, &str); 3] = [
    ("sound", "Play a sound when it is my turn"),
    ("confirm", "Confirm each move, also with a mouse"),
    ("colours", "Four colours for the suits"),
];

/// A button that sends one command.
pub(super) fn button(name: &str, value: impl ToString, label: &str) -> Markup {
    html! { button form="commands" name=(name) value=(value.to_string()) { (label) } }
}

/// The same, for what the table is waiting for.
pub(super) fn main_button(name: &str, value: impl ToString, label: &str) -> Markup {
    html! { button.main form="commands" name=(name) value=(value.to_string()) data-due { (label) } }
}

pub(super) fn dialog(id: &str, title: Markup, content: Markup) -> Markup {
    html! {
        dialog id=(id) aria-labelledby={ (id) "-title" } { div {
            div.heading { h2 id={ (id) "-title" } { (title) } button data-closes { "Close" } }
            (content)
        } }
    }
}

/// The link that seats a friend, which the script completes with this site's address.
pub(super) fn invitation(table: &str, seat: &str, label: &str) -> Markup {
    html! {
        p.invitation {
            (label) " "
            a href={ "/tables/" (table) "?seat=" (seat) } data-share { "Copy the link" }
        }
    }
}

/// The parts that the stream keeps current, those on the table first.
pub(super) fn parts<G: Drawn>(stay: &Stay<G>) -> Vec<Part> {
    let screen = G::draw(stay);
    let (menu, prompt) = (menu(stay, &screen), screen.view.prompt);
    let Screen { summary, mut surface, status, dialogs, hearers, .. } = screen;
    let is_turn = prompt.is_due() && !matches!(prompt, Prompt::NextHand | Prompt::NextGame);
    let address = format!("/tables/{}", stay.id);
    let forms = html! {
        div id="forms" hidden {
            form id="moves" method="post" action=(address) data-send {
                input type="hidden" name="seen" value=(stay.table.last_event);
            }
            form id="commands" method="post" action=(address) data-send {}
        }
    };
    surface.extend([
        ("forms", forms),
        ("round", G::banner(&stay.table).unwrap_or_default()),
        ("summary", html! { div id="summary" { (summary) } }),
        ("status", html! { div id="status" role="status" data-turn[is_turn] { (status) } }),
        ("log", html! { div id="log" role="log" tabindex="0" aria-label="Talk and news" { @for (number, line) in &stay.log { (log_line(*number, line)) } } }),
        ("hearers", html! { p.note id="hearers" { @if let Some(hearers) = hearers { (hearers) } } }),
        ("options", html! { div id="options" { (menu) } }),
        ("dialogs", html! { div id="dialogs" { (dialogs) } }),
    ]);
    surface
}

fn log_line(number: u32, Line { tone, text, speaker }: &Line) -> Markup {
    let class = match tone {
        Tone::Speech => "speech",
        Tone::Private => "private",
        Tone::News => "news",
        Tone::Urgent => "urgent",
    };
    let spoken = speaker.as_ref().and_then(|name| Some((name, text.strip_prefix(name.as_str())?)));
    html! {
        p id={ "line-" (number) } class=(class) {
            @if let Some((name, rest)) = spoken { (person(name)) bdi { (rest) } } @else { (text) }
        }
    }
}

/// A name that leads to the ways to write to, mute, block or report someone, without leaving the table.
pub(super) fn person(name: &str) -> Markup {
    html! { a.who href={ "/lobby/people/" (name) } target="_blank" { bdi { (name) } } }
}

fn menu<G: Drawn>(stay: &Stay<G>, screen: &Screen) -> Markup {
    let view = &screen.view;
    let watchers = Vec::from_iter(stay.table.room.people.iter().filter(|one| one.seat.is_none()));
    let is_guest = |one: &&Occupant<G::Seat>| !one.is_robot() && one.id != stay.table.you;
    let guests = Vec::from_iter(stay.table.room.people.iter().filter(is_guest));
    let cost = view.stake.map(|stake| match stake {
        Stake::AverageMinus => {
            "a robot finishes the board, and your side gets average-minus at best"
        }
        Stake::UnfinishedBoard => "the board counts as unfinished",
        Stake::SetRating => "you are rated on the sets that you have",
        Stake::YahtzeeGame => "the game counts against you",
    });
    html! {
        (screen.menu)
        @if view.is_host { details id="admission" {
            summary { "Who may come" }
            p.choices {
                (choice("invitation_only", false, "Anyone", !view.is_private))
                (choice("invitation_only", true, "Those I invite", view.is_private))
            }
            @if view.is_private || !stay.table.room.terms.barred.is_empty() {
                form.entry method="post" action={ "/tables/" (stay.id) } data-send {
                    label { "Name" input type="text" id="guest" name="invite" required autocapitalize="none"; }
                    button { "Invite" }
                }
            }
        } }
        @if view.is_host && !guests.is_empty() { details id="sending-away" {
            summary { "Send someone away" }
            p.note { "They can come back only if you invite them." }
            p.choices { @for one in guests {
                button id={ "send-away-" (one.id) } form="commands" name="disconnect" value=(one.name) { "Send away " bdi { (one.name) } }
            } }
        } }
        @if !watchers.is_empty() {
            h3 { "Watching" }
            p { @for one in watchers { (person(&one.name)) " " } }
        }
        h3 { "Leaving" }
        @if let Some(cost) = cost { p { "If you leave now, " (cost) "." } }
        p.choices { (button("leave", true, "Leave the table")) a.button href="/lobby" target="_blank" { "Look at the lobby" } }
    }
}

/// One of a setting's values. The one that is set does nothing.
pub(super) fn choice(name: &str, value: impl ToString, label: &str, is_set: bool) -> Markup {
    html! {
        button type=[is_set.then_some("button")] form="commands" name=(name) value=(value.to_string()) aria-pressed=(is_set.to_string()) { (label) }
    }
}

pub(super) fn page<G: Drawn>(Followed { stay, .. }: &Followed<G>) -> Page {
    let mut parts = parts(stay);
    let mut take = |wanted| {
        parts
            .extract_if(.., |(id, _)| *id == wanted)
            .map(|(_, part)| part)
            .next()
            .unwrap_or_default()
    };
    let [forms, round, summary, status, log, hearers, options, dialogs] =
        ["forms", "round", "summary", "status", "log", "hearers", "options", "dialogs"]
            .map(&mut take);
    let (title, address) = (format!("Table {}", stay.id), format!("/tables/{}", stay.id));
    let settings = html! {
        (options)
        h3 { "Your settings" }
        @for (name, label) in SETTINGS { label.setting { input type="checkbox" data-setting=(name); (label) } }
        label.setting {
            "Robots' pace"
            select data-setting="pace" {
                option value="200" { "Slow" } option value="100" selected { "Steady" } option value="0" { "At once" }
            }
        }
    };
    let content = html! {
        (live::connection(&format!("{address}/stream")))
        main id="table" class=(G::GAME.name().to_lowercase()) {
            h1.unseen { (title) }
            (round)
            div.bar {
                button data-opens="menu" { "Menu" }
                (summary)
                button id="talk-button" aria-expanded="false" aria-controls="talk" { "Talk" span id="unread" hidden {} }
            }
            div id="latest" role="status" {}
            div id="surface" { @for (_, part) in &parts { (part) } }
            div.prompt { (status) span id="clock" hidden {} p id="hint" hidden {} button.main id="confirm" hidden {} }
            div id="talk" {
                (log)
                form.entry method="post" action=(address) data-send {
                    input type="text" id="say" name="say" required maxlength=(TALK_CHARS) autocomplete="off" aria-label="Your message" placeholder="Say something";
                    button { "Send" }
                }
                (hearers)
            }
            (forms) (dialogs)
            (dialog("menu", html! { (title) }, settings))
        }
    };
    Page::new(title, content).bare().style("/table.css").script("/table.js")
}
