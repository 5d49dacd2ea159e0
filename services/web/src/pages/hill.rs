//! The Skirmish hill: its standings, a fleet, two fleets' battles, and one battle.

use axum::extract::Path;
use gps_proto::v1::*;
use gps_views::words::count;
use maud::{Markup, html};

use crate::layout::{Answer, Page, missing};
use crate::parts::{headings, older, player};
use crate::visit::{Visit, ask};

fn named(fleet: Option<&HillFleet>) -> Markup {
    html! {
        @if let Some(fleet) = fleet {
            a href={ "/hill/fleets/" (fleet.id) } { bdi { (fleet.name) } }
            " " span.mark { "by " (player(&fleet.player, &fleet.player_id)) }
        }
    }
}

fn tally(record: Option<&BattleRecord>) -> Markup {
    html! { @if let Some(record) = record { td { (record.wins) } td.wide { (record.draws) } td { (record.losses) } } }
}

pub(super) async fn standings(visit: Visit) -> Answer {
    let hill = ask!(visit, hill.get_hill(GetHillRequest {}))?;
    let content = html! {
        div id="live" data-live data-follow {
            section {
                @if hill.places.is_empty() { p { "No fleet holds the hill yet." } } @else {
                    table {
                        (headings(&["Rank", "<Fleet", "Won", "Drawn?", "Lost", "Points"]))
                        tbody { @for place in &hill.places {
                            tr.first[place.rank == 1] {
                                td { (place.rank) }
                                th.text.name scope="row" { (named(place.fleet.as_ref())) }
                                (tally(place.record.as_ref()))
                                td.strong { (place.record.as_ref().map_or(0, |record| record.points)) }
                            }
                        } }
                    }
                }
                p.note { "Write a fleet with " code { "gps skirmish new mine" } ", and challenge with " code { "gps skirmish submit mine" } "." }
            }
            @if !hill.challengers.is_empty() {
                section {
                    h2 { "Challengers" }
                    ol { @for one in &hill.challengers {
                        li { (named(one.fleet.as_ref())) " has met " (one.met) " of " (one.opponents) "." }
                    } }
                }
            }
        }
    };
    let lead = html! {
        "Up to " (hill.size) " programmed fleets. Each two fight " (count(2 * hill.seeds, "battle"))
        ", for 3 points a win and 1 a draw."
    };
    Ok(Page::new("The Skirmish hill", content).lead(lead).script("/live.js"))
}

pub(super) async fn fleet(visit: Visit, Path(id): Path<String>) -> Answer {
    let source = ask!(visit, hill.get_fleet(GetFleetRequest { fleet: id }))?;
    let fleet = source.fleet.unwrap_or_default();
    let request = ListPairingsRequest {
        fleet: fleet.id.clone(),
        page_token: visit.query("after"),
        ..Default::default()
    };
    let met = ask!(visit, hill.list_pairings(request))?;
    let path = format!("/hill/fleets/{}", fleet.id);
    let content = html! {
        @if !met.pairings.is_empty() {
            section {
                table {
                    (headings(&["<Against", "Won", "Drawn?", "Lost", "Replays"]))
                    tbody { @for one in &met.pairings {
                        tr {
                            th.text.name scope="row" { (named(one.opponent.as_ref())) }
                            (tally(one.record.as_ref()))
                            td { a href={ (path) "/" (one.opponent.as_ref().map_or("", |other| other.id.as_str())) } { "Battles" } }
                        }
                    } }
                }
            }
        }
        (older(&path, &[], &met.next_page_token))
        section {
            h2 { "Its files" }
            @for file in &source.files { details { summary { bdi { (file.path) } } pre { (file.text) } } }
        }
    };
    let state = fleet.state().as_str_name().trim_start_matches("FLEET_STATE_").to_lowercase();
    let state = state.replace("on_hill", "on the hill").replace('_', " ");
    let lead = html! { "A fleet by " (player(&fleet.player, &fleet.player_id)) " · " (state) };
    Ok(Page::new(fleet.name, content).lead(lead))
}

pub(super) async fn pairing(
    visit: Visit,
    Path((fleet, opponent)): Path<(String, String)>,
) -> Answer {
    let met = ask!(visit, hill.get_pairing(GetPairingRequest { fleet, opponent }))?;
    let fleet = met.fleet.unwrap_or_default();
    let opponent = met.pairing.and_then(|pairing| pairing.opponent).unwrap_or_default();
    let content = html! {
        section {
            table {
                (headings(&["Seed", "<As", "<Result", "Steps", "Replay"]))
                tbody { @for battle in &met.battles {
                    @let side = if battle.green == fleet.id { FleetSide::Green } else { FleetSide::Red };
                    tr {
                        td { (battle.seed) }
                        td.text { (colour(side)) }
                        td.text.name {
                            @if battle.winner.is_none() { span.points { "Drew" } }
                            @else if battle.winner() == side { span.points.good { "Won" } }
                            @else { span.points.bad { "Lost" } }
                        }
                        td { (battle.steps) }
                        td { a href={ "/hill/battles/" (battle.green) "/" (battle.red) "/" (battle.seed) } { "Watch" } }
                    }
                } }
            }
        }
    };
    let lead = html! { (named(Some(&fleet))) " against " (named(Some(&opponent))) };
    Ok(Page::new(format!("{} against {}", fleet.name, opponent.name), content).lead(lead))
}

fn colour(side: FleetSide) -> &'static str {
    if side == FleetSide::Green { "Green" } else { "Red" }
}

pub(super) async fn battle(
    visit: Visit,
    Path((green, red, seed)): Path<(String, String, String)>,
) -> Answer {
    let seed = seed.parse().map_err(|_| missing("there is no such battle"))?;
    let replay = ask!(visit, hill.get_battle(GetBattleRequest { green, red, seed }))?;
    let battle = replay.battle.unwrap_or_default();
    let [green, red] =
        [replay.green, replay.red].map(|source| source.and_then(|source| source.fleet));
    let request = ListFramesRequest {
        green: battle.green.clone(),
        red: battle.red.clone(),
        seed,
        page_size: 1,
        ..Default::default()
    };
    let start = ask!(visit, hill.list_frames(request))?.frames.pop().unwrap_or_default();
    let frames = format!("/v1/hill/battles/{}/{}/frames?seed={seed}", battle.green, battle.red);
    let content = html! {
        section.battle id="battle" data-frames=(frames) {
            // The field's y runs north, and a picture's south.
            svg viewBox="0 0 640 480" role="img" aria-label="The field of battle" {
                g transform="matrix(1 0 0 -1 0 480)" {
                    @for ship in &start.ships {
                        path class={ "ship " (colour(ship.side())) } id={ (ship.side().as_str_name()) "-" (ship.number) }
                            d=(if ship.number == 0 { "M12 0L-3 9L-9 0L-3-9Z" } else { "M8 0L-6 5L-3 0L-6-5Z" })
                            transform=(format!("translate({} {}) rotate({})", ship.x, ship.y, ship.facing)) {}
                    }
                    path.missiles.Green id="green-missiles" {}
                    path.missiles.Red id="red-missiles" {}
                    path.blasts id="blasts" {}
                }
            }
            div.controls id="controls" hidden {
                button.main id="play" { "Play" }
                input id="step" type="range" min="0" max=(battle.steps) value="0" aria-label="Step";
                span id="clock" { "0" }
            }
            p.note id="news" { "The fleets as they start." }
            noscript { p.note { "The animation needs JavaScript." } }
        }
    };
    let lead = html! {
        "Green: " (named(green.as_ref())) " · Red: " (named(red.as_ref())) " · "
        @if battle.winner.is_some() { (colour(battle.winner())) " wins" } @else { "A draw" }
        " after " (count(battle.steps, "step"))
    };
    Ok(Page::new(format!("Battle at seed {seed}"), content).lead(lead).script("/battle.js"))
}
