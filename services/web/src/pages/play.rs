//! Starting to play: with robots at once, or at a table for friends.

use axum::body::Bytes;
use axum::response::Redirect;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::{Game, ListTablesRequest, OpenTableRequest, Scoring, Table};
use gps_views::player::Kind;
use http::HeaderMap;
use maud::html;
use tonic::Status;

use crate::cookie::chosen_system;
use crate::layout::{Answer, Page, ways_in};
use crate::table::send;
use crate::visit::{Visit, ask, field};

/// The tables of the service's own that the visitor is at.
async fn own_tables(visit: &Visit) -> Result<Vec<Table>, Status> {
    let player = format!("~{}", visit.account()?.id);
    let request = ListTablesRequest { player, ..Default::default() };
    let tables = ask!(visit, directory.list_tables(request))?.tables;
    Ok(tables.into_iter().filter(|table| table.address.is_empty()).collect())
}

pub(super) async fn page(visit: Visit, headers: HeaderMap) -> Answer {
    if visit.me.is_none() {
        let content = html! {
            section.narrow {
                p { "Play bridge here with robots or with friends, and see how other tables did on the same cards. All you need is a name and a password." }
                (ways_in(&visit))
            }
        };
        return Ok(Page::new("Play", content));
    }
    let open = own_tables(&visit).await?;
    let system = chosen_system(&headers, visit.account()?).unwrap_or_default();
    let mut others = vec![("yahtzee", "Yahtzee"), ("set", "Set")];
    others.retain(|(game, _)| visit.site.offers(game));
    let start = |kind: &str, label: &str| html! { button name="table" value=(kind) { (label) } };
    let content = html! {
        @for table in &open {
            p.caution { "You are still at a " (table.game().name()) " table. " a href={ "/tables/" (table.id) } { "Go back to table " (table.id) } }
        }
        form.columns.starts method="post" action="/play" {
            section {
                h2 { "Bridge with three robots" }
                p { "You get a board that other tables play too, and your result counts on the ladder for games with robots." }
                p.actions { button.main name="table" value="now" { "Play now" } }
                fieldset {
                    legend { "Scoring" }
                    label { input type="radio" name="scoring" value="imp" checked; " IMPs" }
                    label { input type="radio" name="scoring" value="mp"; " Matchpoints" }
                }
                p.note { "Your partner plays " (system) ". You can change that in the table's menu." }
            }
            section {
                h2 { "Bridge with friends" }
                p { "You get a link to send, which seats your friend opposite you. Or find a table in the " a href="/lobby" { "lobby" } "." }
                p.actions { (start("partner", "A partner and two robots")) (start("people", "A table for four people")) }
            }
            section {
                h2 { "Tournaments" }
                p { "Play the daily game, challenge a friend, or enter your club's pairs." }
                p.actions { a.button href="/tournaments" { "See what is on" } }
            }
            @if !others.is_empty() {
                section {
                    h2 { "Other games" }
                    p.actions { @for (kind, label) in &others { (start(kind, label)) } }
                }
            }
        }
    };
    Ok(Page::new("Play", content))
}

pub(super) async fn open(visit: Visit, headers: HeaderMap, form: Bytes) -> Answer<Redirect> {
    let (me, kind) = (&visit.account()?.name, field(&form, "table"));
    let to = |table: &Table| Ok(Redirect::to(&format!("/tables/{}", table.id)));
    let scoring = if field(&form, "scoring") == "mp" { Scoring::Mp } else { Scoring::Imp };
    let (sit, robot) =
        (|seat: &str| Command::Sit(seat.into()), |seat: &str| Command::Robot(seat.into()));
    // The seats are filled last, so that the table deals no board of its own first.
    let ranked = vec![Command::PlayForRobot(true), Command::Duplicate(scoring.into()), sit("S")];
    let (game, commands) = match kind.as_str() {
        "partner" => (Game::Bridge, [ranked, vec![robot("E"), robot("W")]].concat()),
        "people" => (Game::Bridge, ranked),
        "yahtzee" => (Game::Yahtzee, vec![sit("ANY")]),
        "set" => (Game::Set, vec![sit("ANY")]),
        _ => {
            // A second board beside an unfinished one would cost the first.
            let is_solo = |table: &&Table| {
                let robots = table
                    .seats
                    .iter()
                    .filter(|one| Kind::at_table(table, &one.player) == Kind::Robot);
                table.ranked
                    && robots.count() == 3
                    && table.seats.iter().any(|one| one.player == *me)
            };
            if let Some(table) = own_tables(&visit).await?.iter().find(is_solo) {
                return to(table);
            }
            let system = chosen_system(&headers, visit.account()?);
            let card = system.map(|system| Command::ConventionCard(system.to_string()));
            (Game::Bridge, ranked.into_iter().chain(card).chain([robot("ALL")]).collect())
        }
    };
    let request = OpenTableRequest { game: game.into(), ..Default::default() };
    let table = ask!(visit, directory.open_table(request))?;
    for command in commands {
        send(&visit, &table.id, command).await?;
    }
    to(&table)
}
