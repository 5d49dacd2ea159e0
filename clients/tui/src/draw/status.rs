//! The lines that say where we are, what is awaited, and which keys help.

use gps_bridge::Seat;
use gps_table::bridge::Table;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{lineup, set, yahtzee};
use crate::app::App;
use crate::felt::Felt;
use crate::prompt::Prompt;
use crate::sitting::Sitting;
use crate::{talk, words};

/// The left and right ends of the top line.
pub(super) fn title(app: &App) -> (String, String) {
    let Some(sitting) = &app.sitting else {
        let who = match &app.service {
            Some(service) => {
                format!("{} at {}", app.name, service.url().trim_start_matches("http://"))
            }
            None if app.question.is_some() => String::new(),
            None => format!("{}, offline", app.name),
        };
        return ("Global Player Service".to_owned(), who);
    };
    let (terms, mut parts) = (&sitting.table.room.terms, Vec::new());
    parts.push(format!("{}'s table", talk::name(&sitting.table, terms.host)));
    let ranked = match sitting.bridge() {
        Some(table) => {
            let rules = table.game.rules;
            parts.extend(
                rules.duplicate.is_none().then(|| words::scoring_name(rules.scoring).to_owned()),
            );
            let flags = [
                (rules.host_deals, "from a file"),
                (rules.practice, "practice"),
                (rules.formal, "formal"),
            ];
            parts.extend(flags.into_iter().filter(|(on, _)| *on).map(|(_, name)| name.to_owned()));
            ranking(table)
        }
        None => {
            parts.push(sitting.felt.game().name().to_owned());
            match sitting.felt {
                _ if !terms.house => "Unranked; only the service's tables rank",
                Felt::Set(_) => "RANKED, with two or more",
                _ => "RANKED",
            }
            .to_owned()
        }
    };
    parts.extend(terms.invitation_only.then(|| "private".to_owned()));
    (parts.join(" · "), ranked)
}

/// Whether a bridge table's boards count, or what would make them.
fn ranking(table: &Table) -> String {
    let (terms, is_host) = (&table.room.terms, table.room.terms.host == table.you);
    let has_robots = table.room.people.iter().any(|person| person.is_robot());
    match table.game.rules.duplicate {
        Some(_) if terms.listing.is_empty() && !table.game.is_ranked_live() => {
            "Ranked boards wait for /PUBLISH".to_owned()
        }
        Some(method) => format!("RANKED, {}", words::method_name(method)),
        None if table.game.is_ranked_live() => "RANKED, last board".to_owned(),
        None if has_robots && !terms.house => "Unranked".to_owned(),
        None if terms.listing.is_empty() && is_host => {
            "Unranked; /LOGIN and /DUP rank it".to_owned()
        }
        None if terms.listing.is_empty() => "Unranked; the host is not logged in".to_owned(),
        None if is_host => "Unranked; /DUP ranks it".to_owned(),
        None => "Unranked; the host's /DUP ranks it".to_owned(),
    }
}

pub(super) fn awaited(app: &App) -> Span<'static> {
    let text = match (&app.question, &app.sitting) {
        (Some(question), _) => return question.text().1.bold(),
        (_, None) if app.is_joining => "On the way to the table.".to_owned(),
        (_, None) if app.service.is_some() => {
            "/JOIN a table by its host or number, /SERVE your own, or play /SOLO.".to_owned()
        }
        (_, None) => "/SERVE a table, /CONNECT to one, or play /SOLO.".to_owned(),
        (_, Some(sitting)) if sitting.is_cut_off => {
            return "The table does not answer. Trying again; /LEAVE gives up.".red().bold();
        }
        (_, Some(sitting)) if sitting.awaits_confirmation() => {
            return "If the table has this result right, type /YES to send it to the service."
                .green()
                .bold();
        }
        (_, Some(sitting)) if sitting.table.last_event == 0 => {
            "On the way to the table.".to_owned()
        }
        (_, Some(sitting)) => match &sitting.felt {
            Felt::Bridge(table) => Some(at_bridge(sitting, table, app.prompt())),
            Felt::Set(felt) => set::awaited(felt),
            Felt::Yahtzee(table) => yahtzee::awaited(table),
        }
        .unwrap_or_else(|| lineup::awaited(&sitting.table)),
    };
    if app.prompt().is_due() { text.green().bold() } else { text.into() }
}

fn at_bridge(sitting: &Sitting, table: &Table, prompt: Prompt) -> String {
    let empty: Vec<Seat> =
        Seat::ALL.into_iter().filter(|&seat| table.room.sitter(seat).is_none()).collect();
    let who = |seat: Seat| {
        table
            .room
            .sitter(seat)
            .map_or(format!("a player to sit {}", seat.name()), |p| p.name.clone())
    };
    let is_free = |seat: &&Seat| {
        let mut kept = table.room.terms.reserved.iter().filter(|kept| kept.seat == **seat);
        kept.all(|kept| table.me().is_some_and(|me| me.name.eq_ignore_ascii_case(&kept.name)))
    };
    let free: Vec<String> = empty
        .iter()
        .filter(is_free)
        .map(|seat| format!("/{}", seat.name().to_uppercase()))
        .collect();
    if sitting.seat().is_none() && !free.is_empty() {
        return format!("You are observing. Take a seat with {}.", free.join(" or "));
    }
    let Some(board) = table.game.live() else { return between_hands(table, prompt, empty.len()) };
    if let Some(request) = &board.request {
        let waiting: Vec<String> = request.waiting.iter().map(|&seat| who(seat)).collect();
        let end = if prompt == Prompt::Answer {
            "Do you agree? (y or n)".to_owned()
        } else {
            format!("Waiting for {}.", waiting.join(" and "))
        };
        return format!("{}. {end}", talk::request(table, request));
    }
    let turn = board.turn();
    let text = match prompt {
        Prompt::NextTrick => {
            return "Press Return for the next trick. (Ctrl-P turns this off.)".to_owned();
        }
        Prompt::Bid { is_due: true } => "Your call.".to_owned(),
        Prompt::Play { is_due: true } => {
            let verb = if board.cards().len() % 4 == 0 { "lead" } else { "play" };
            match Some(turn) {
                own if own == sitting.seat() => format!("Your {verb}."),
                dummy if dummy == board.dummy() => format!("Your {verb}, from dummy."),
                _ => format!("Your {verb}, from {}'s hand.", turn.name()),
            }
        }
        _ => format!("Waiting for {}.", who(board.player_of(turn))),
    };
    let left = table
        .clock()
        .map(|seconds| u64::from(seconds).saturating_sub(sitting.turn_began.elapsed().as_secs()));
    left.map_or(text.clone(), |left| format!("{text}  {}", words::minutes(left)))
}

fn between_hands(table: &Table, prompt: Prompt, empty_seats: usize) -> String {
    let late = table
        .room
        .people
        .iter()
        .filter(|p| p.seat.is_some() && (p.away || table.game.reviewing.contains(&p.id)));
    let late: Vec<&str> = late.map(|person| person.name.as_str()).collect();
    match prompt {
        Prompt::NextHand => "Press Return twice for the next hand.".to_owned(),
        _ if empty_seats > 0 && !table.game.rules.practice => {
            let alone = match table.game.rules.duplicate {
                _ if table.room.terms.host != table.you => "",
                None => " Or use /ROBOT ALL, or /PRACTICE ON.",
                Some(_) if table.room.terms.house => " Or use /ROBOT ALL.",
                Some(_) => "",
            };
            format!("Waiting for {}.{alone}", gps_text::count(empty_seats, "more player"))
        }
        _ if late.is_empty() => "Waiting for a board.".to_owned(),
        _ => format!("Waiting for {} to be ready.", late.join(", ")),
    }
}

/// The input line's label, and whether something is wanted there now.
pub(super) fn label(app: &App) -> (&'static str, bool) {
    let prompt = app.prompt();
    match (&app.question, prompt) {
        (Some(question), _) => (question.text().0, true),
        _ if app.sitting.is_none() || app.line.text().starts_with('/') => ("COMMAND", false),
        _ if app.is_talking => ("TALK", false),
        (_, Prompt::Bid { is_due }) => ("BID", is_due),
        (_, Prompt::Play { is_due }) => ("PLAY", is_due),
        (_, Prompt::Answer) => ("ANSWER", true),
        (_, Prompt::Pick) => ("PICK", true),
        (_, Prompt::Dice) => ("DICE", true),
        _ => ("TALK", false),
    }
}

pub(super) fn hint(app: &App) -> &'static str {
    let game = app.sitting.as_ref().and_then(Sitting::bridge).map(|table| &table.game);
    let board = game.and_then(|game| game.board.as_ref());
    let is_ranked = board.is_some_and(|board| board.heading.ranked.is_some());
    let is_declarer = board.and_then(|board| board.contract()).map(|(_, declarer)| declarer)
        == app.sitting.as_ref().and_then(Sitting::seat);
    let may_spectate =
        !is_ranked && game.is_some_and(|game| game.live().is_some() && !game.rules.formal);
    match app.prompt() {
        _ if app.question.is_some() => "Return answers · Esc goes back · Ctrl-C quits",
        _ if app.pager.is_some() => {
            "Esc closes this page · Up, Down, Page Up and Page Down scroll it"
        }
        _ if app.sitting.is_none() => {
            "/HELP · /SCOREBOARD · /RESULTS · /QUIT · Tab completes a command"
        }
        _ if app.is_talking => {
            "Return says it to the table · Tab goes back to playing · /OPP: opponents only"
        }
        Prompt::Bid { .. } => {
            "1h, 3n, p, x or xx · 2d! alerts · Left and Right choose · Tab talks · /HELP"
        }
        Prompt::Play { .. } if is_declarer => {
            "sa, h2, or a rank · Left and Right choose · Tab talks · /CLAIM · /HELP"
        }
        Prompt::Play { .. } => "sa, h2, or a rank · Left and Right choose · Tab talks · /HELP",
        Prompt::Answer => "y or n · Tab talks",
        Prompt::Pick => {
            "A key picks a card or puts it back · Esc puts all back · Tab talks · /HELP SET"
        }
        Prompt::Dice => "225 keeps those · r rolls all · fh, or Left and Right: a box · Tab talks",
        Prompt::NextGame
            if app.sitting.as_ref().is_some_and(|s| matches!(s.felt, Felt::Yahtzee(_))) =>
        {
            "Type to talk · /REVIEW shows your mistakes · /ROBOT · /LEAVE · /HELP YAHTZEE"
        }
        Prompt::NextHand if is_ranked => {
            "Type to talk · /TRAVELLER names the pairs · /REVIEW shows the play · /HELP"
        }
        Prompt::NextHand => "Type to talk · /REVIEW shows the play · /LEAVE · /HELP",
        _ if may_spectate => "Type to talk · /WHO · /SPEC shows the hands · /LEAVE · /HELP",
        Prompt::Talk | Prompt::NextTrick | Prompt::NextGame => {
            "Type to talk · /WHO · /LEAVE · /HELP"
        }
    }
}
