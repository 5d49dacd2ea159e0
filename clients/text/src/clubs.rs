//! Clubs: a home page, members, the calendar, a season and the log.

use gps_proto::v1::*;
use gps_views::player::known_as;
use gps_views::{season, standing};

use crate::boards::title;
use crate::columns::line_up;
use crate::{columns, count, ranks};

/// The lines, or a sentence if there are no rows under their headings.
fn or_else(lines: Vec<String>, otherwise: &str) -> Vec<String> {
    if lines.len() > 1 { lines } else { vec![otherwise.to_owned()] }
}

fn yes(is: bool, word: &str) -> String {
    if is { word } else { "" }.to_owned()
}

pub fn list(clubs: &[Club]) -> Vec<String> {
    let row = |club: &Club| {
        let role = if club.invited { "invited" } else { club.role().name() };
        [
            club.id.clone(),
            club.name.clone(),
            yes(club.members_only, "members only"),
            role.to_owned(),
        ]
    };
    or_else(
        columns(["Id", "Name", "Results", "You are"], clubs.iter().map(row)),
        "No club is found.",
    )
}

pub fn settings(club: &Club) -> Vec<String> {
    let results = if club.members_only { "for members only" } else { "public" };
    let mut lines = vec![format!(
        "{} ({}), {}. Its results are {results}.",
        club.name, club.id, club.time_zone
    )];
    if !club.origins.is_empty() && club.role() == ClubRole::Manager {
        lines.push(format!("These sites may show them: {}", club.origins.join(", ")));
    }
    lines
}

pub fn home(home: &ClubHome) -> Vec<String> {
    let club = home.club.clone().unwrap_or_default();
    let mut parts = vec![settings(&club)];
    parts[0].extend(
        club.invited.then(|| format!("You are invited; `gps club {} accept` joins.", club.id)),
    );
    parts[0].extend(
        (home.claims > 0).then(|| format!("Waiting for you: {}.", count(home.claims, "claim"))),
    );
    let mut part = |heading: &str, lines: Vec<String>| {
        parts.extend((!lines.is_empty()).then(|| [vec![heading.to_owned()], lines].concat()));
    };
    part(
        "Latest results",
        home.events.iter().map(|event| format!("  {} {}", event.id, title(event))).collect(),
    );
    part(
        "On next",
        home.next
            .iter()
            .map(|next| format!("  {} {} {}", next.day, next.time, next.title))
            .collect(),
    );
    let news = home.news.iter().flat_map(|news| {
        let text = news.text.lines().map(|line| format!("    {line}"));
        [format!("  {} (id {})", news.day, news.id)].into_iter().chain(text)
    });
    part("News", news.collect());
    parts.extend(home.leaders.iter().map(ranks::scoreboard));
    parts.join(&String::new())
}

pub fn members(members: &[ClubMember]) -> Vec<String> {
    let row = |one: &ClubMember| {
        let account = if one.has_account { one.player.clone() } else { "(none)".to_owned() };
        let role = one.role().name().to_owned() + if one.invited { ", invited" } else { "" };
        let name = known_as(&one.player, &one.full_name).to_owned();
        [
            format!("~{}", one.player_id),
            name,
            account,
            role,
            one.number().to_owned(),
            one.email().to_owned(),
        ]
    };
    let lines =
        columns([">Id", "Name", "Account", "Role", "Number", "E-mail"], members.iter().map(row));
    or_else(lines, "The club has no members.")
}

pub fn member_rows(rows: &[MemberRow]) -> Vec<String> {
    let row = |row: &MemberRow| {
        let MemberRow { full_name, number, email, .. } = row.clone();
        let outcome = gps_views::words::member_row(row).to_owned();
        [row.line.to_string(), full_name, number, email, row.role().name().to_owned(), outcome]
    };
    columns([">Line", "Name", "Number", "E-mail", "Role", "Outcome"], rows.iter().map(row))
}

pub fn guests(guests: &[Guest]) -> Vec<String> {
    let row = |guest: &Guest| {
        [
            format!("~{}", guest.id),
            guest.name.clone(),
            guest.member_number().to_owned(),
            if guest.events > 0 { guest.events.to_string() } else { String::new() },
            guest.last_played.clone(),
            guest.merged_into().to_owned(),
            yes(guest.hidden, "hidden"),
        ]
    };
    let headings = [">Id", "Name", "Member", ">Events", "Last", "Merged into", ""];
    or_else(columns(headings, guests.iter().map(row)), "No guest is found.")
}

pub fn claims(claims: &[ResultsClaim]) -> Vec<String> {
    let row = |claim: &ResultsClaim| {
        let guest = format!("{} (~{})", claim.guest, claim.guest_id);
        [claim.id.clone(), claim.player.clone(), claim.full_name.clone(), guest]
    };
    let lines = columns([">Id", "Account", "Full name", "Claims to be"], claims.iter().map(row));
    or_else(lines, "No claim is waiting.")
}

pub fn calendar(entries: &[CalendarEntry]) -> Vec<String> {
    let row = |entry: &CalendarEntry| {
        let CalendarEntry { fixture_id, day, time, title, note, .. } = entry.clone();
        [day, time, title, note, fixture_id]
    };
    or_else(
        columns(["Day", "Time", "What", "Note", ">Id"], entries.iter().map(row)),
        "Nothing is on the calendar.",
    )
}

pub fn season(all: &Season) -> Vec<String> {
    let (terms, ladder) =
        (all.terms.clone().unwrap_or_default(), all.ladder.clone().unwrap_or_default());
    let club = if terms.club.is_empty() { String::new() } else { format!(" ({})", terms.club) };
    let mut lines = vec![ladder.title.clone() + &club, season::terms(&terms, str::to_owned)];
    let nights = Vec::from_iter(
        all.nights.iter().map(|night| format!(">{}", night.day.get(5..).unwrap_or_default())),
    );
    let headings =
        [">Rank", "Name", ">Score", ""].into_iter().chain(nights.iter().map(String::as_str));
    let rows = all.rows.iter().filter_map(|row| {
        let own = row.standing.as_ref()?;
        let start = [
            own.rank.to_string(),
            standing::names(own),
            ladder.figure(own.average),
            yes(own.provisional, "p"),
        ];
        let cells = season::cells(all, row).map(|cell| match cell {
            Some(cell) if cell.dropped => format!("({})", ladder.figure(cell.score)),
            Some(cell) => ladder.figure(cell.score),
            None => String::new(),
        });
        Some(Vec::from_iter(start.into_iter().chain(cells)))
    });
    lines.extend(or_else(
        line_up(&Vec::from_iter(headings), rows.collect()),
        "No night counts yet.",
    ));
    let standings = Vec::from_iter(all.rows.iter().filter_map(|row| row.standing.clone()));
    lines.extend(standing::provisional_note(&ladder, &standings).map(|note| format!("p: {note}")));
    let has_dropped = all.rows.iter().flat_map(|row| &row.scores).any(|score| score.dropped);
    lines.extend(has_dropped.then(|| "A night in brackets is dropped.".to_owned()));
    lines
}

pub fn log(changes: &[ClubChange]) -> Vec<String> {
    let row = |change: &ClubChange| {
        let ClubChange { id, local_time, actor, action, .. } = change.clone();
        [
            id,
            local_time,
            actor,
            action,
            gps_views::words::change(change),
            yes(change.undone, "undone"),
        ]
    };
    or_else(
        columns([">Id", "When", "By", "Action", "Detail", ""], changes.iter().map(row)),
        "The log has no such entries.",
    )
}
