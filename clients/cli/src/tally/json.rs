//! A tally as JSON, which is made a board at a time as it is written.

use std::borrow::Cow;

use gps_bridge::{BySide, Method, Outcome, Points, Seat, Side};
use gps_bridge_files::{Board, Kind, Line, Standing, TeamStanding};
use gps_proto::v1::TeamMatch;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::sheet::{BoardPoints, Sheet};

/// The tally of all the files, with those of the events that are also ranked by themselves.
pub(super) fn document<'a>(whole: &'a Sheet, parts: &'a [Sheet]) -> impl Serialize {
    Document { sheet: whole, parts, is_part: false }
}

struct Document<'a> {
    sheet: &'a Sheet,
    parts: &'a [Sheet],
    is_part: bool,
}

/// A list whose items are made as they are written.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (sheet, event) = (self.sheet, &self.sheet.event);
        let mut map = serializer.serialize_map(None)?;
        if self.is_part {
            map.serialize_entry("title", &known(&event.title))?;
            map.serialize_entry("date", &text(event.date))?;
            map.serialize_entry("session", &known(&event.session))?;
        }
        if sheet.method == Method::UntrimmedButler {
            map.serialize_entry("scoring", &Method::Butler.to_string())?;
            map.serialize_entry("untrimmed", &true)?;
        } else {
            map.serialize_entry("scoring", &sheet.method.to_string())?;
        }
        if event.kind == Kind::Individual {
            map.serialize_entry("individual", &true)?;
        }
        if !event.sessions.is_empty() {
            let sessions = event.sessions.iter();
            let sessions =
                sessions.map(|one| json!({"name": known(&one.name), "date": text(one.date)}));
            map.serialize_entry("sessions", &List(sessions))?;
        }
        let boards = sheet.boards().map(|(own, points)| board(sheet, own, points));
        map.serialize_entry("boards", &List(boards))?;
        let ranking = sheet.tally.ranking.iter().map(|standing| entry(sheet, standing));
        map.serialize_entry("ranking", &List(ranking))?;
        if event.kind == Kind::Teams || sheet.is_for_teams() {
            map.serialize_entry("teamScoring", &event.team_scoring.to_string())?;
            map.serialize_entry("matches", &List(sheet.matches().iter().map(one_match)))?;
            let teams = sheet.teams.ranking.iter().map(|standing| team(sheet, standing));
            map.serialize_entry("teams", &List(teams))?;
        }
        if !self.parts.is_empty() {
            let parts =
                self.parts.iter().map(|sheet| Document { sheet, parts: &[], is_part: true });
            map.serialize_entry("events", &List(parts))?;
        }
        map.end()
    }
}

#[derive(Serialize)]
struct BoardJson<'a> {
    number: u32,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<usize>,
    dealer: String,
    vulnerable: String,
    deal: Option<String>,
    results: Vec<LineJson<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LineJson<'a> {
    ns: Option<Cow<'a, str>>,
    ew: Option<Cow<'a, str>>,
    #[serde(flatten)]
    seats: Option<Seats<'a>>,
    contract: Option<String>,
    declarer: Option<String>,
    tricks: Option<u8>,
    score_ns: Option<i32>,
    count: u32,
    points_ns: Option<f64>,
    points_ew: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    award_ns: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    award_ew: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruling: Option<String>,
}

/// The players' ids, in an individual.
#[derive(Serialize)]
struct Seats<'a> {
    north: Option<&'a str>,
    east: Option<&'a str>,
    south: Option<&'a str>,
    west: Option<&'a str>,
}

fn board<'a>(sheet: &'a Sheet, board: &Board, points: &BoardPoints) -> BoardJson<'a> {
    BoardJson {
        number: board.number,
        session: (!sheet.event.sessions.is_empty()).then_some(board.session + 1),
        dealer: board.dealer.to_string(),
        vulnerable: board.vulnerability.to_string(),
        deal: text(board.deal),
        results: board
            .lines
            .iter()
            .zip(points)
            .map(|(own, &both)| line(sheet, own, both))
            .collect(),
    }
}

fn line<'a>(sheet: &'a Sheet, line: &Line, points: Option<BySide<Points>>) -> LineJson<'a> {
    let [ns, ew] = Side::ALL.map(|side| sheet.side_id(line, side));
    let [points_ns, points_ew] = Side::ALL.map(|side| Some(points?[side].to_f64()));
    let [award_ns, award_ew] = Side::ALL.map(|side| Some(line.score.awards()?[side].to_string()));
    let seats = (sheet.event.kind == Kind::Individual).then(|| {
        let [north, east, south, west] = Seat::ALL.map(|seat| sheet.player_id(line, seat));
        Seats { north, east, south, west }
    });
    LineJson {
        ns,
        ew,
        seats,
        contract: line.outcome.map(Outcome::contract_text),
        declarer: text(line.outcome.and_then(Outcome::declarer)),
        tricks: line.outcome.and_then(Outcome::tricks).map(|tricks| tricks.count()),
        score_ns: line.score.real(),
        count: line.tables,
        points_ns,
        points_ew,
        award_ns,
        award_ew,
        ruling: text(line.ruling.as_ref()),
    }
}

fn entry(sheet: &Sheet, standing: &Standing) -> Value {
    let pair = &sheet.event.pairs[standing.pair];
    let mut entry = json!({
        "rank": standing.rank,
        "id": pair.id,
        "names": sheet.names(&pair.members),
        "boards": standing.total.boards,
        "average": sheet.has_average(standing).then(|| standing.total.mean()),
    });
    add(&mut entry, "direction", text(pair.direction));
    add(&mut entry, "team", pair.team.map(|team| sheet.event.teams[team].id.as_str()));
    add(&mut entry, "masterPoints", pair.published.master_points.as_deref());
    entry
}

fn one_match(one: &TeamMatch) -> Value {
    // IMPs are whole unless a ruling was weighted.
    let imps = |imps: f64| if imps.fract() == 0.0 { json!(imps as i64) } else { json!(imps) };
    let mut entry = json!({
        "round": one.round,
        "home": one.home,
        "away": one.away,
        "boards": one.boards,
        "impsHome": one.imps_home.map(imps),
        "impsAway": one.imps_away.map(imps),
        "vpHome": one.vp_home,
        "vpAway": one.vp_away,
    });
    if [one.carry_over_home, one.carry_over_away] != [0.0; 2] {
        entry["carryOverHome"] = imps(one.carry_over_home);
        entry["carryOverAway"] = imps(one.carry_over_away);
    }
    entry
}

fn team(sheet: &Sheet, standing: &TeamStanding) -> Value {
    let team = &sheet.event.teams[standing.team];
    let mut entry = json!({
        "rank": standing.rank,
        "id": team.id,
        "name": known(&team.name),
        "total": standing.total.map(Points::to_f64),
    });
    add(&mut entry, "masterPoints", team.published.master_points.as_deref());
    entry
}

/// Gives an object a key that most lack.
fn add(object: &mut Value, key: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        object[key] = value.into();
    }
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn known(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
