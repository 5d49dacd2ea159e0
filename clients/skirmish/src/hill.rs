//! The commands that call the hill.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gps_console::{Output, not_logged_in, progress};
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_skirmish::{Battle, File, Fleet, RULE_SET, Terms};
use gps_text::{columns, count};

use crate::local;
use crate::options::Replay;

fn assemble(source: Option<FleetSource>) -> Result<Fleet> {
    let files = source.unwrap_or_default().files.into_iter();
    let files = Vec::from_iter(files.map(|FleetFile { path, text }| File { path, text }));
    Fleet::from_bundle(&files).context("this gps cannot read the service's fleet")
}

pub(crate) async fn fetch(client: &Client, fleet: &str) -> Result<Fleet> {
    let request = GetFleetRequest { fleet: fleet.to_owned() };
    assemble(Some(client.call(async |api| api.hill().get_fleet(request.clone()).await).await?))
}

async fn get_hill(client: &Client) -> Result<HillStandings> {
    Ok(client.call(async |api| api.hill().get_hill(GetHillRequest {}).await).await?)
}

pub(crate) async fn submit(
    out: Output,
    client: &Client,
    fleet: &Fleet,
    no_wait: bool,
) -> Result<()> {
    let files = fleet.bundle().into_iter().map(|File { path, text }| FleetFile { path, text });
    let request = SubmitFleetRequest { files: files.collect() };
    let fleet = client.call(async |api| api.hill().submit_fleet(request.clone()).await).await?;
    if no_wait {
        return out.answer(&fleet, || vec![format!("{}.", fate(&fleet))]);
    }
    let is_ours = |other: &Option<HillFleet>| other.as_ref().is_some_and(|f| f.id == fleet.id);
    let bar = progress("Challenging", 1);
    let hill = loop {
        let hill = get_hill(client).await?;
        let Some(ahead) = hill.challengers.iter().position(|next| is_ours(&next.fleet)) else {
            break hill;
        };
        let HillChallenger { met, opponents, .. } = hill.challengers[ahead];
        let doing = if ahead == 0 { "Challenging".to_owned() } else { format!("{ahead} ahead") };
        bar.set_message(format!("{doing} (Ctrl-C leaves it to go on)"));
        bar.set_length(opponents.max(1) as u64);
        bar.set_position(met as u64);
        tokio::time::sleep(Duration::from_millis(if ahead == 0 { 250 } else { 1000 })).await;
    };
    drop(bar);
    let list = all_pairings(client, fleet.id.clone()).await?;
    let place = hill.places.iter().find(|place| is_ours(&place.fleet));
    let rank = place.map(|place| format!(", at rank {} of {}", place.rank, hill.places.len()));
    let fleet = list.fleet.clone().unwrap_or_default();
    out.answer(&fleet, || {
        let last = format!("{}{}.", fate(&fleet), rank.unwrap_or_default());
        pairing_table(&list.pairings).into_iter().chain([last]).collect()
    })
}

pub(crate) async fn withdraw(out: Output, client: &Client) -> Result<()> {
    let call = client.call(async |api| api.hill().withdraw_fleet(WithdrawFleetRequest {}).await);
    let fleet = call.await?;
    out.answer(&fleet, || vec![format!("{}.", fate(&fleet))])
}

pub(crate) async fn standings(out: Output, client: &Client) -> Result<()> {
    let hill = get_hill(client).await?;
    out.answer(&hill, || {
        let fleets = count(hill.places.len(), "fleet");
        let mut lines = vec![format!("The hill has {fleets}, and holds {}.", hill.size)];
        let rows = hill.places.iter().map(|place| {
            let HillFleet { id, name, player, .. } = place.fleet.clone().unwrap_or_default();
            let [won, drawn, lost, points] = figures(place.record);
            [place.rank.to_string(), player, name, id, won, drawn, lost, points]
        });
        let headings = [">Rank", "Player", "Fleet", ">Id", ">Won", ">Drawn", ">Lost", ">Points"];
        if hill.places.is_empty() {
            lines.push("`gps skirmish submit FOLDER` puts yours on it.".to_owned());
        } else {
            lines.extend(columns(headings, rows));
        }
        lines.extend(hill.challengers.iter().map(|HillChallenger { fleet, met, opponents }| {
            let fleet = fleet.clone().unwrap_or_default();
            format!("{}, and has met {met} of {opponents}.", fate(&fleet))
        }));
        lines
    })
}

async fn all_pairings(client: &Client, fleet: String) -> Result<ListPairingsResponse> {
    let mut request = ListPairingsRequest { fleet, page_size: i32::MAX, ..Default::default() };
    let mut pairings = Vec::new();
    loop {
        let page = client.call(async |api| api.hill().list_pairings(request.clone()).await).await?;
        pairings.extend(page.pairings);
        if page.next_page_token.is_empty() {
            return Ok(ListPairingsResponse { pairings, ..page });
        }
        (request.fleet, request.page_token) =
            (page.fleet.unwrap_or_default().id, page.next_page_token);
    }
}

pub(crate) async fn pairings(
    out: Output,
    client: &Client,
    fleet: Option<String>,
    opponent: Option<String>,
) -> Result<()> {
    let fleet = match fleet {
        Some(fleet) => fleet,
        None => {
            client.name().await.ok_or_else(|| not_logged_in(client))?;
            let me = client.call(async |api| api.players().get_me(GetMeRequest::default()).await);
            format!("~{}", me.await?.id)
        }
    };
    if let Some(opponent) = opponent {
        return battles(out, client, GetPairingRequest { fleet, opponent }).await;
    }
    let list = all_pairings(client, fleet).await?;
    out.answer(&list, || {
        let first = format!("{}.", fate(&list.fleet.clone().unwrap_or_default()));
        [first].into_iter().chain(pairing_table(&list.pairings)).collect()
    })
}

async fn battles(out: Output, client: &Client, request: GetPairingRequest) -> Result<()> {
    let answer = client.call(async |api| api.hill().get_pairing(request.clone()).await).await?;
    out.answer(&answer, || {
        let HillPairing { opponent, record } = answer.pairing.clone().unwrap_or_default();
        let (own, other) = (answer.fleet.clone().unwrap_or_default(), opponent.unwrap_or_default());
        let [won, drawn, lost, _] = figures(record);
        let result = |battle: Option<&HillBattle>, side| {
            let Some(battle) = battle else { return String::new() };
            let result = match battle.winner() {
                FleetSide::Unspecified => "drew",
                winner if winner == side => "won",
                _ => "lost",
            };
            format!("{result} in {}", count(battle.steps, "step"))
        };
        let rows = answer.battles.chunk_by(|a, b| a.seed == b.seed).map(|two| {
            let green = result(two.iter().find(|battle| battle.green == own.id), FleetSide::Green);
            let red = result(two.iter().find(|battle| battle.red == own.id), FleetSide::Red);
            [two[0].seed.to_string(), green, red]
        });
        let (a, b) = (&own.id, &other.id);
        let title = format!("{} against {}", called(&own), called(&other));
        let mut lines = vec![format!("{title}: won {won}, drew {drawn}, lost {lost}")];
        lines.extend(columns([">Seed", "As Green", "As Red"], rows));
        lines.push(format!(
            "To see one: gps skirmish replay {a} {b} --seed 1 --watch; as Red, {b} {a}"
        ));
        lines
    })
}

pub(crate) async fn replay(out: Output, client: &Client, options: Replay) -> Result<()> {
    let Replay { green, red, seed, watch } = options;
    let request = GetBattleRequest { green, red, seed };
    let replay = client.call(async |api| api.hill().get_battle(request.clone()).await).await?;
    let stored = replay.battle.unwrap_or_default();
    ensure!(
        stored.rule_set == RULE_SET,
        "the battle was fought under rule set {}, and this gps has rule set {RULE_SET}",
        stored.rule_set
    );
    let (fleets, seed) = ([assemble(replay.green)?, assemble(replay.red)?], seed.try_into()?);
    let battle = Battle::new(fleets.each_ref(), seed, Terms::default());
    let outcome = battle.clone().finish();
    let winner =
        outcome.winner.map(|side| [FleetSide::Green, FleetSide::Red][side as usize].into());
    ensure!(
        (winner, outcome.steps.into()) == (stored.winner, stored.steps),
        "the battle ends otherwise here than the service says that it did"
    );
    local::show(out, battle, seed, watch).await
}

fn called(fleet: &HillFleet) -> String {
    format!("{} ({}'s fleet {})", fleet.name, fleet.player, fleet.id)
}

fn fate(fleet: &HillFleet) -> String {
    let state = match fleet.state() {
        FleetState::Challenging => "is challenging",
        FleetState::OnHill => "is on the hill",
        FleetState::PushedOff => "came last, and is off the hill",
        FleetState::Replaced => "has been replaced",
        FleetState::Withdrawn => "is withdrawn",
        FleetState::Suspended => "is suspended",
        FleetState::Unspecified => "is off the hill",
    };
    format!("{} {state}", called(fleet))
}

fn figures(record: Option<BattleRecord>) -> [String; 4] {
    let BattleRecord { wins, draws, losses, points } = record.unwrap_or_default();
    [wins, draws, losses, points].map(|number| number.to_string())
}

fn pairing_table(pairings: &[HillPairing]) -> Vec<String> {
    let rows = pairings.iter().map(|pairing| {
        let fleet = pairing.opponent.clone().unwrap_or_default();
        let note = if fleet.state() == FleetState::OnHill { "" } else { "off the hill" };
        let [won, drawn, lost, points] = figures(pairing.record);
        [fleet.player, fleet.name, fleet.id, won, drawn, lost, points, note.to_owned()]
    });
    let headings = ["Against", "Fleet", ">Id", ">Won", ">Drawn", ">Lost", ">Points", ""];
    if pairings.is_empty() { Vec::new() } else { columns(headings, rows) }
}
