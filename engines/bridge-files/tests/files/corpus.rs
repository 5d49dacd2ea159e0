//! Real files, checked against the figures that their writers published.
//!
//! They are other people's work, so they live outside the project, in the folder `GPS_CORPUS`.

use std::collections::HashMap;
use std::path::PathBuf;

use gps_bridge::{Method, Side};
use gps_bridge_files::Event;

type Row = HashMap<String, String>;

fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("GPS_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: GPS_CORPUS is not set");
    }
    folder
}

fn open(name: &str) -> Option<(Event, String)> {
    let bytes = std::fs::read(corpus()?.join(name)).unwrap();
    Some((Event::read(name, &bytes).unwrap(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// The rows of every table of this name, read without the code under test.
fn published(text: &str, tag: &str) -> Vec<Row> {
    let cells = |line: &str| -> Vec<String> {
        let parts = line.split('"').enumerate();
        let cells = parts.flat_map(|(place, part)| match place % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        cells.map(str::to_owned).collect()
    };
    let mut rows = Vec::new();
    for table in text.split(&format!("[{tag} \"")).skip(1) {
        let mut lines = table.lines();
        let names = lines.next().unwrap().split(';');
        let names: Vec<_> = names
            .map(|name| name.trim_start_matches('+').split(['\\', '"']).next().unwrap())
            .collect();
        let body = lines.take_while(|line| !line.trim().is_empty() && !line.starts_with('['));
        rows.extend(
            body.map(|line| names.iter().map(|&n| n.to_owned()).zip(cells(line)).collect()),
        );
    }
    rows
}

/// Whether a value rounds to the printed one, which shows its own number of places.
fn prints_as(value: f64, printed: &str) -> bool {
    let places = printed.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    (value - printed.parse::<f64>().unwrap()).abs() <= 0.5 / 10_f64.powi(places as i32) + 1e-9
}

/// Compares each line's points with a column, which may print IMPs as sums and not as means.
fn check_lines(event: &Event, text: &str, column: &str, as_sums: bool) -> usize {
    let tally = event.tally(event.method.unwrap());
    let rows = published(text, "ScoreTable");
    let mut rows = rows.iter();
    let mut count = 0;
    for (board, points) in event.boards.iter().zip(&tally.points) {
        let real = board.lines.iter().filter(|line| line.score.real().is_some()).count();
        let scale = if as_sums { real as f64 - 1.0 } else { 1.0 };
        for (line, points) in board.lines.iter().zip(points) {
            let row = rows.next().unwrap();
            // Each federation has its own rule for an artificial score among sums.
            if as_sums && line.score.real().is_none() {
                continue;
            }
            let ours = points.unwrap()[Side::NorthSouth].to_f64() * scale;
            assert!(prints_as(ours, &row[column]), "board {}: {ours} for {row:?}", board.number);
            count += 1;
        }
    }
    assert_eq!(rows.next(), None);
    count
}

fn check_ranks(event: &Event, text: &str, id: &str, mean: Option<&str>) -> usize {
    let ranking = event.tally(event.method.unwrap()).ranking;
    let rows = published(text, "TotalScoreTable");
    assert_eq!(ranking.len(), rows.len());
    for row in &rows {
        let ours = ranking.iter().find(|s| event.pairs[s.pair].id == row[id]).unwrap();
        assert_eq!(ours.rank.to_string(), row["Rank"], "{row:?}");
        assert!(mean.is_none_or(|mean| prints_as(ours.total.mean(), &row[mean])), "{row:?}");
    }
    rows.len()
}

#[test]
fn an_okbridge_night_reproduces_its_imps_and_ranks() {
    let Some((event, text)) = open("events/OKB_v20.pbn") else { return };
    assert_eq!(event.method, Some(Method::CrossImps));
    assert_eq!(check_lines(&event, &text, "IMP_NS", false), 2187);
    assert_eq!(check_ranks(&event, &text, "Rank", Some("MeanScore")), 172);
}

#[test]
fn a_matchpoint_final_reproduces_its_percentages_and_ranks() {
    let Some((event, text)) = open("events/ruter_sm1.pbn") else { return };
    assert_eq!(event.method, Some(Method::Matchpoints));
    assert_eq!(check_lines(&event, &text, "Percentage_NS", false), 1188);
    assert_eq!(check_ranks(&event, &text, "PairId", Some("TotalPercentage")), 36);
}

#[test]
fn a_butler_evening_reproduces_its_imps_and_ranks() {
    let Some((event, text)) = open("events/ruter71.pbn") else { return };
    assert_eq!(event.method, Some(Method::Butler));
    assert_eq!(check_lines(&event, &text, "IMP_NS", false), 168);
    assert_eq!(check_ranks(&event, &text, "PairId", None), 16);
}

#[test]
fn cross_imps_reproduce_where_they_are_printed_as_sums() {
    let Some((event, text)) = open("events/ruter_impcross.pbn") else { return };
    assert_eq!(check_lines(&event, &text, "IMP_NS", true), 1679);
}

#[test]
fn lines_that_many_tables_share_reproduce_their_imps() {
    for name in ["papi_imp_06", "papi_imp_07", "papi_imp_08"] {
        let Some((event, text)) = open(&format!("okbridge/{name}.pbn")) else { return };
        assert!(check_lines(&event, &text, "IMP_NS", false) > 100, "{name}");
    }
}

#[test]
fn every_writer_s_records_read() {
    let Some(corpus) = corpus() else { return };
    for file in ["play", "okbridge"].iter().flat_map(|f| corpus.join(f).read_dir().unwrap()) {
        let path = file.unwrap().path();
        let event = Event::read("file", &std::fs::read(&path).unwrap()).unwrap();
        assert!(event.boards.iter().any(|board| board.deal.is_some()), "{path:?}");
    }
}
