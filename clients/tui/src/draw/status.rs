//! The lines that say where we are, what is awaited, and which keys help.

use std::time::Instant;

use gps_bridge::Seat;
use gps_table::To;
use gps_table::bridge::Kibitzers;
use gps_views::table::{
    Awaited, BridgeView, GameView, Prompt, Ranking, Sitter, TableView, Waiting,
};
use gps_views::tournament;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::scene::Scene;
use super::{lineup, set, yahtzee};
use crate::session::Session;
use crate::words;

/// The left and right ends of the top line.
pub(super) fn title(scene: &Scene) -> (String, String) {
    let Some((session, view)) = &scene.table else {
        let name = scene.login.name();
        let who = match scene.login.service_url() {
            Some(url) => format!("{name} at {}", url.trim_start_matches("http://")),
            None if scene.input.question().is_some() => String::new(),
            None => format!("{name}, offline"),
        };
        return ("Global Player Service".to_owned(), who);
    };
    if let Some(own) = view.bridge().and_then(|bridge| bridge.tournament.as_ref()) {
        let place =
            format!("round {} of {} · table {} · /DIRECTOR", own.round, own.rounds, own.table);
        let left = format!("{:.22} · {}", own.title, if own.is_solo { "solo" } else { &place });
        return (left, tournament::clock_at_table(own));
    }
    let host = format!("{}'s table", words::name(view.host.as_ref()));
    let mut parts = vec![host.as_str()];
    match view.bridge().map(|bridge| bridge.rules) {
        Some(rules) => {
            let flags = [
                (rules.duplicate.is_none(), words::scoring_name(rules.scoring)),
                (rules.host_deals, "from a file"),
                (rules.practice, "practice"),
                (rules.formal, "formal"),
                (rules.kibitzers == Kibitzers::None, "no kibitzers"),
            ];
            parts.extend(flags.into_iter().filter(|(on, _)| *on).map(|(_, name)| name));
        }
        None => parts.push(session.game().name()),
    }
    parts.extend(view.is_private.then_some("private"));
    (parts.join(" · "), ranking(view))
}

/// Whether what is played here counts, or what would make it.
fn ranking(view: &TableView) -> String {
    let text = match &view.game {
        GameView::Bridge(bridge) => match bridge.ranking {
            Ranking::Ranked(method) => return format!("RANKED, {}", words::method_name(method)),
            Ranking::AwaitingListing => "Ranked boards wait for /PUBLISH",
            Ranking::LastBoard => "RANKED, last board",
            Ranking::SelfHostedRobots => "Unranked",
            Ranking::Unlisted if view.is_host => "Unranked; /LOGIN and /DUP rank it",
            Ranking::Unlisted => "Unranked; the host is not logged in",
            Ranking::NotChosen if view.is_host => "Unranked; /DUP ranks it",
            Ranking::NotChosen => "Unranked; the host's /DUP ranks it",
        },
        _ if !view.is_house => "Unranked; only the service's tables rank",
        GameView::Set(_) => "RANKED, with two or more",
        GameView::Yahtzee(_) => "RANKED",
    };
    text.to_owned()
}

pub(super) fn awaited(scene: &Scene) -> Span<'static> {
    let text = match (scene.input.question(), &scene.table) {
        (Some(question), _) => return question.text().1.bold(),
        (_, None) if scene.is_joining => "On the way to the table.".to_owned(),
        (_, None) if scene.login.service_url().is_some() => {
            "/JOIN a table by its host or number, /SERVE your own, or play /SOLO.".to_owned()
        }
        (_, None) => "/SERVE a table, /CONNECT to one, or play /SOLO.".to_owned(),
        (_, Some((session, _))) if !session.is_connected() => {
            return "The table does not answer. Trying again; /LEAVE gives up.".red().bold();
        }
        (_, Some((session, _))) if session.awaits_confirmation(scene.now) => {
            return "If the table has this result right, type /YES to send it to the service."
                .green()
                .bold();
        }
        (_, Some((session, _))) if !session.has_arrived() => "On the way to the table.".to_owned(),
        (_, Some((session, view))) => match &view.game {
            GameView::Bridge(bridge) => at_bridge(bridge, view.prompt, session, scene.now),
            GameView::Set(game) => set::awaited(game, session.set_play(), scene.now)
                .unwrap_or_else(|| lineup::awaited(&game.lineup)),
            GameView::Yahtzee(game) => {
                yahtzee::awaited(game).unwrap_or_else(|| lineup::awaited(&game.lineup))
            }
        },
    };
    if scene.prompt().is_due() { text.green().bold() } else { text.into() }
}

fn at_bridge(view: &BridgeView, prompt: Prompt, session: &Session, now: Instant) -> String {
    let free = view.actions.free_seats.iter();
    let free: Vec<String> = free.map(|seat| format!("/{}", seat.name().to_uppercase())).collect();
    let who = |awaited: &Awaited| {
        awaited.name.clone().unwrap_or_else(|| format!("a player to sit {}", awaited.seat.name()))
    };
    let absence = absence(view).filter(|_| !prompt.is_due());
    match (&view.waiting, prompt) {
        _ if !free.is_empty() => {
            format!("You are observing. Take a seat with {}.", free.join(" or "))
        }
        (_, Prompt::NextHand) => "Press Return twice for the next hand.".to_owned(),
        _ if let Some(absence) = absence => absence,
        (Waiting::Players(count), _) => {
            let alone = match (view.actions.may_add_robots, view.actions.may_practise) {
                (true, true) => " Or use /ROBOT ALL, or /PRACTICE ON.",
                (true, false) => " Or use /ROBOT ALL.",
                (false, _) => "",
            };
            format!("Waiting for {}.{alone}", gps_text::count(*count, "more player"))
        }
        (Waiting::Ready(names), _) => format!("Waiting for {} to be ready.", names.join(", ")),
        (Waiting::Board, _) if let Some(own) = &view.tournament => {
            let last = view.board.as_ref().map(|board| board.heading.number);
            format!("{}.", tournament::awaited(own, last))
        }
        (Waiting::Board, _) => "Waiting for a board.".to_owned(),
        (Waiting::Answer(request), Prompt::Answer) => {
            format!("{}. Do you agree? (y or n)", request.sentence())
        }
        (Waiting::Answer(request), _) => {
            let names: Vec<String> = request.awaited.iter().map(who).collect();
            format!("{}. Waiting for {}.", request.sentence(), names.join(" and "))
        }
        (_, Prompt::NextTrick) => {
            "Press Return for the next trick. (Ctrl-P turns this off.)".to_owned()
        }
        (Waiting::Move { from, is_from_dummy, player, is_lead }, _) => {
            let verb = if *is_lead { "lead" } else { "play" };
            let text = match prompt {
                _ if !prompt.is_due() => format!("Waiting for {}.", who(player)),
                Prompt::Call { .. } => "Your call.".to_owned(),
                _ if view.seat == Some(*from) => format!("Your {verb}."),
                _ if *is_from_dummy => format!("Your {verb}, from dummy."),
                _ => format!("Your {verb}, from {}'s hand.", from.name()),
            };
            match view.clock {
                Some(clock) => {
                    format!("{text}  {}", words::minutes(session.seconds_left(clock, now)))
                }
                None => text,
            }
        }
    }
}

/// Who is missing and what can be done about it, if the table cannot go on without them.
fn absence(view: &BridgeView) -> Option<String> {
    let awaited = match &view.waiting {
        Waiting::Move { player, .. } => vec![player.seat],
        Waiting::Answer(request) => request.awaited.iter().map(|one| one.seat).collect(),
        Waiting::Ready(_) => Seat::ALL.into(),
        Waiting::Players(_) | Waiting::Board => Vec::new(),
    };
    awaited.into_iter().find_map(|seat| {
        let own = &view.seats[seat];
        let text = match (&own.sitter, &own.held_for) {
            (Sitter::Player { name, is_away: true, .. }, _) => format!("{name} is away."),
            (Sitter::Empty, Some(name)) => format!("{name} has left."),
            _ => return None,
        };
        let command = format!("/ROBOT {}", seat.name().to_uppercase());
        Some(match view.ranking {
            _ if !own.may_seat_robot => format!("{text} The seat is theirs if they return."),
            Ranking::Ranked(_) | Ranking::LastBoard
                if !matches!(view.waiting, Waiting::Ready(_)) =>
            {
                format!("{text} {command} plays on, for average-minus at best.")
            }
            _ => format!("{text} {command} stands in until they return."),
        })
    })
}

/// The input line's label, and whether something is wanted there now.
pub(super) fn label(scene: &Scene) -> (&'static str, bool) {
    let prompt = scene.prompt();
    match (scene.input.question(), prompt) {
        (Some(question), _) => (question.text().0, true),
        _ if scene.table.is_none()
            && scene.people.view().is_ok()
            && !scene.input.line().text().starts_with('/') =>
        {
            ("LOBBY", false)
        }
        _ if scene.table.is_none() || scene.input.line().text().starts_with('/') => {
            ("COMMAND", false)
        }
        _ if scene.input.is_talking() => ("TALK", false),
        (_, Prompt::Call { is_due }) => ("BID", is_due),
        (_, Prompt::Play { is_due }) => ("PLAY", is_due),
        (_, Prompt::Answer) => ("ANSWER", true),
        (_, Prompt::FindSet) => ("PICK", true),
        (_, Prompt::Dice) => ("DICE", true),
        _ => ("TALK", false),
    }
}

pub(super) fn hint(scene: &Scene, is_page_open: bool) -> &'static str {
    let bridge = scene.view().and_then(TableView::bridge);
    let board = bridge.and_then(|bridge| bridge.board.as_ref());
    let is_ranked = board.is_some_and(|board| board.heading.ranked.is_some());
    let is_in_tournament = bridge.is_some_and(|bridge| bridge.tournament.is_some());
    let may_claim = bridge.is_some_and(|bridge| bridge.actions.may_claim);
    let may_spectate = bridge.is_some_and(|bridge| bridge.actions.may_spectate);
    let is_asked = board.is_some_and(|board| board.auction.calls.iter().any(|call| call.is_asked));
    let has_meanings = bridge.is_some_and(|bridge| bridge.actions.has_call_meanings);
    let talk_goes_to = bridge.map_or(To::Table, |bridge| bridge.talk_goes_to);
    let is_host = scene.view().is_some_and(|view| view.is_host);
    let could_declare = bridge.is_some_and(|bridge| {
        let declarer = board.and_then(|board| board.contract).map(|(_, declarer)| declarer);
        let partner = declarer.filter(|declarer| bridge.seat == Some(declarer.after(2)));
        !bridge.rules.play_for_robot
            && partner.is_some_and(|seat| {
                matches!(bridge.seats[seat].sitter, Sitter::Player { is_robot: true, .. })
            })
    });
    let is_yahtzee = scene.view().is_some_and(|view| matches!(view.game, GameView::Yahtzee(_)));
    match scene.prompt() {
        _ if scene.input.question().is_some() => "Return answers · Esc goes back · Ctrl-C quits",
        _ if is_page_open => "Esc closes this page · Up, Down, Page Up and Page Down scroll it",
        _ if scene.table.is_none() && scene.people.view().is_ok() => {
            "Type to talk to the lobby · /TELL · /SCOREBOARD · /RESULTS · /HELP · /QUIT"
        }
        _ if scene.table.is_none() => {
            "/HELP · /SCOREBOARD · /RESULTS · /QUIT · Tab completes a command"
        }
        _ if is_asked => "An opponent has asked about your call · /EXPLAIN and your words answers",
        _ if scene.input.is_talking() && talk_goes_to == To::Opponents => {
            "Return says it to the opponents, and not to partner · Tab goes back to playing"
        }
        _ if scene.input.is_talking() => {
            "Return says it to the table · Tab goes back to playing · /OPP: opponents only"
        }
        Prompt::Call { .. } if has_meanings => {
            "1h, 3n, p or x · Type one, or use Left and Right, to see how partner reads it"
        }
        Prompt::Call { .. } => {
            "1h, 3n, p, x or xx · 2d! alerts · Left and Right choose · Tab talks · /HELP"
        }
        Prompt::Play { .. } if may_claim => {
            "sa, h2, or a rank · Left and Right choose · Tab talks · /CLAIM · /HELP"
        }
        Prompt::Play { .. } => "sa, h2, or a rank · Left and Right choose · Tab talks · /HELP",
        Prompt::Answer => "y or n · Tab talks",
        Prompt::FindSet => {
            "A key picks a card or puts it back · Esc puts all back · Tab talks · /HELP SET"
        }
        Prompt::Dice => "225 keeps those · r rolls all · fh, or Left and Right: a box · Tab talks",
        Prompt::NextGame if is_yahtzee => {
            "Type to talk · /REVIEW shows your mistakes · /ROBOT · /LEAVE · /HELP YAHTZEE"
        }
        Prompt::NextHand if is_in_tournament => {
            "Type to talk · /STANDINGS · /REVIEW shows the play · /CC · /HELP"
        }
        Prompt::NextHand if could_declare && is_host => {
            "/DECLARE ON lets you play partner's contracts · /REVIEW shows the play · /HELP"
        }
        Prompt::NextHand if is_ranked => {
            "Type to talk · /TRAVELLER names the pairs · /REVIEW shows the play · /HELP"
        }
        Prompt::NextHand => "Type to talk · /REVIEW shows the play · /LEAVE · /HELP",
        _ if could_declare && is_host && !is_ranked => {
            "Type to talk · /DECLARE ON lets you play partner's contracts · /LEAVE · /HELP"
        }
        _ if may_spectate => "Type to talk · /WHO · /SPEC shows the hands · /LEAVE · /HELP",
        Prompt::Watch | Prompt::NextTrick | Prompt::NextGame => {
            "Type to talk · /WHO · /LEAVE · /HELP"
        }
    }
}
