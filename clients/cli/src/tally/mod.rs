//! `gps tally`.

mod csv;

use std::borrow::Cow;
use std::mem::ManuallyDrop;

use anyhow::Result;
use gps_bridge::{BySide, Method, Outcome, Points, Side, join_list};
use gps_bridge_files::{Event, Line, Standing, Tally};
use gps_console::{Output, files};
use gps_proto::v1::Scoring;
use gps_text::{boards, columns, count};
use serde_json::{Value, json};

pub(crate) use self::csv::Rows;
use crate::options;

struct Sheet {
    event: Event,
    method: Method,
    tally: Tally,
}

pub(crate) fn run(out: Output, options: options::Tally) -> Result<()> {
    let mut events = Vec::new();
    for path in &options.files.paths {
        let (name, bytes) = files::read(path)?;
        let _spinner = gps_console::spinner(&format!("Reading {name}"));
        events.push(Event::read(&name, &bytes)?);
    }
    let stated: Vec<Method> = events.iter().filter_map(|event| event.method).collect();
    let event = if events.len() == 1 { events.remove(0) } else { Event::merge(events) };
    event.warnings.iter().for_each(gps_console::warn);

    let method = options.files.scoring.unwrap_or_else(|| {
        let method = event.method.unwrap_or(Method::CrossImps);
        if stated.is_empty() && event.field() > 0 {
            gps_console::warn(format_args!(
                "no scoring is stated, so it is {method}; --scoring sets another"
            ));
        } else if stated.iter().any(|&other| other != method) {
            gps_console::warn(format_args!(
                "the files differ in scoring, so it is {method}; --scoring sets another"
            ));
        }
        method
    });
    // The program ends next, which is quicker than freeing millions of results one by one.
    let sheet = ManuallyDrop::new(Sheet { tally: event.tally(method), event, method });
    match options.csv {
        Some(rows) => out.either(|| sheet.json(), || sheet.csv(rows)),
        None => out.either_streamed(|| sheet.json(), || sheet.text(options.ranking)),
    }
}

impl Sheet {
    fn pair_id(&self, line: &Line, side: Side) -> Option<&str> {
        Some(&self.event.pairs[line.pairs[side]?].id)
    }

    fn names(&self, standing: &Standing) -> Vec<&str> {
        let members = &self.event.pairs[standing.pair].members;
        members.iter().map(|&member| self.event.people[member].name.as_str()).collect()
    }

    fn json(&self) -> Value {
        let boards = self.event.boards.iter().zip(&self.tally.points).map(|(board, points)| {
            let results =
                board.lines.iter().zip(points).map(|(line, points)| self.line_json(line, *points));
            json!({
                "number": board.number,
                "dealer": board.dealer.to_string(),
                "vulnerable": board.vulnerability.to_string(),
                "deal": board.deal.map(|deal| deal.to_string()),
                "results": Value::from_iter(results),
            })
        });
        let ranking = self.tally.ranking.iter().map(|standing| {
            let pair = &self.event.pairs[standing.pair];
            let mut entry = json!({
                "rank": standing.rank,
                "id": pair.id,
                "names": self.names(standing),
                "boards": standing.total.boards,
                "average": standing.total.mean(),
            });
            if let Some(direction) = pair.direction {
                entry["direction"] = direction.to_string().into();
            }
            entry
        });
        let mut sheet = json!({"scoring": self.method.to_string()});
        // Assigned, as the macro would copy them.
        sheet["boards"] = boards.collect();
        sheet["ranking"] = ranking.collect();
        sheet
    }

    fn line_json(&self, line: &Line, points: Option<BySide<Points>>) -> Value {
        let [points_ns, points_ew] = Side::ALL.map(|side| Some(points?[side].to_f64()));
        let mut result = json!({
            "ns": self.pair_id(line, Side::NorthSouth),
            "ew": self.pair_id(line, Side::EastWest),
            "contract": line.outcome.map(Outcome::contract_text),
            "declarer": line.outcome.and_then(Outcome::declarer).map(|seat| seat.to_string()),
            "tricks": line.outcome.and_then(Outcome::tricks).map(|tricks| tricks.count()),
            "scoreNs": line.score.real(),
            "count": line.tables,
            "pointsNs": points_ns,
            "pointsEw": points_ew,
        });
        if let Some(BySide([ns, ew])) = line.score.awards() {
            (result["awardNs"], result["awardEw"]) = (ns.to_string().into(), ew.to_string().into());
        }
        result
    }

    fn text(&self, only_ranking: bool) -> impl Iterator<Item = String> {
        let boards = self.event.boards.iter().zip(&self.tally.points);
        let shown = boards.filter(move |(board, _)| !only_ranking && !board.lines.is_empty());
        let travellers = shown.flat_map(move |(board, points)| {
            let heading = boards::heading(board.number, board.dealer, board.vulnerability);
            let traveller = self.traveller(&board.lines, points);
            [heading].into_iter().chain(traveller).chain([String::new()])
        });
        travellers.chain(self.ranking())
    }

    /// The cells share one string: with one each, a large file's time goes to the allocator.
    fn traveller(&self, lines: &[Line], points: &[Option<BySide<Points>>]) -> Vec<String> {
        let mut text = String::with_capacity(64 * lines.len());
        let mut rows = Vec::with_capacity(lines.len());
        for (line, points) in lines.iter().zip(points) {
            rows.push(self.row(line, *points).each_ref().map(|cell| {
                text.push_str(cell);
                text.len() - cell.len()..text.len()
            }));
        }
        boards::traveller(rows.into_iter().map(|row| row.map(|cell| &text[cell])))
    }

    fn ranking(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let results: u64 = self.event.boards.iter().map(|board| u64::from(board.tables())).sum();
        let (boards, results) = (count(self.event.boards.len(), "board"), count(results, "result"));
        let colon = if self.event.title.is_empty() { "" } else { ": " };
        lines.push(format!(
            "{}{colon}{boards}, {results}, scored by {}",
            self.event.title, self.method
        ));
        if self.tally.ranking.is_empty() {
            lines.push("No pair can be ranked.".to_owned());
        }
        let direction = |standing: &Standing| self.event.pairs[standing.pair].direction;
        for field in self.tally.ranking.chunk_by(|a, b| direction(a) == direction(b)) {
            lines.extend(direction(&field[0]).map(|side| format!("Pairs sitting {side}")));
            let rows = field.iter().map(|standing| {
                let (id, names) =
                    (&self.event.pairs[standing.pair].id, self.names(standing).join(" & "));
                let id = if *id == names { String::new() } else { id.clone() };
                let average = Scoring::from(self.method).figure(standing.total.mean());
                [standing.rank.to_string(), id, names, average, standing.total.boards.to_string()]
            });
            lines.extend(columns([">Rank", ">Pair", "Names", ">Average", ">Boards"], rows));
        }
        lines
    }

    fn row(&self, line: &Line, points: Option<BySide<Points>>) -> [Cow<'_, str>; 9] {
        let [ns, ew] = Side::ALL.map(|side| self.pair_id(line, side).unwrap_or("").into());
        let figure = |points: Points| Scoring::from(self.method).figure(points.to_f64());
        let cell = |text: Option<String>| text.map_or(Cow::Borrowed("-"), Cow::Owned);
        let [points_ns, points_ew] =
            Side::ALL.map(|side| cell(points.map(|both| figure(both[side]))));
        let awards = line.score.awards().map(|awards| join_list(&awards.0).replace(' ', "/"));
        [
            ns,
            ew,
            cell(line.outcome.map(Outcome::contract_text)),
            line.outcome.and_then(Outcome::declarer).map_or("-", |seat| &seat.name()[..1]).into(),
            cell(line.outcome.and_then(Outcome::tricks).map(|tricks| tricks.count().to_string())),
            cell(awards.or_else(|| line.score.real().map(|score| score.to_string()))),
            points_ns,
            points_ew,
            if line.tables > 1 { line.tables.to_string().into() } else { "".into() },
        ]
    }
}
