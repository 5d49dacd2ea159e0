//! Real files, checked against the figures that their writers published.
//!
//! They are other people's work, so they live outside the project, in the folder `GPS_CORPUS`.

use std::collections::HashMap;

use gps_bridge::{Method, Side};
use gps_bridge_files::{Event, RecordFile};

use crate::{games, notes, read};

type Row = HashMap<String, String>;

fn open(name: &str) -> Option<(Event, String)> {
    let bytes = std::fs::read(gps_corpus::folder()?.join(name)).unwrap();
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

/// The texts inside every element of this name, read without the code under test.
fn elements<'a>(xml: &'a str, name: &str) -> Vec<&'a str> {
    let (start, end) = (format!("<{name}>"), format!("</{name}>"));
    xml.split(&start).skip(1).map(|rest| rest.split(&end).next().unwrap().trim()).collect()
}

/// Compares each pair's rank, and any percentage, with those of a USEBIO file.
fn check_pairs(event: &Event, xml: &str) -> usize {
    let ranking = event.tally(event.method.unwrap()).ranking;
    assert_eq!((ranking.len(), &event.warnings[..]), (elements(xml, "PAIR").len(), &[][..]));
    for pair in elements(xml, "PAIR") {
        let id = elements(pair, "PAIR_NUMBER")[0];
        let ours = ranking.iter().find(|s| event.pairs[s.pair].id == id).unwrap();
        assert_eq!(ours.rank.to_string(), elements(pair, "PLACE")[0], "pair {id}");
        if event.method == Some(Method::Matchpoints) {
            assert!(prints_as(ours.total.mean(), elements(pair, "PERCENTAGE")[0]), "pair {id}");
        }
    }
    ranking.len()
}

/// Compares each line's points with an element. Matchpoints are printed out of a top.
fn check_traveller_lines(event: &Event, xml: &str, element: &str) -> usize {
    let is_matchpoints = event.method == Some(Method::Matchpoints);
    let scale = if is_matchpoints { f64::from(2 * (event.field() - 1)) / 100.0 } else { 1.0 };
    let ours = event.tally(event.method.unwrap()).points.concat();
    assert_eq!(ours.len(), elements(xml, element).len());
    for (points, printed) in ours.iter().zip(elements(xml, element)) {
        let points = points.unwrap()[Side::NorthSouth].to_f64() * scale;
        assert!(prints_as(points, printed), "{points} for {printed}");
    }
    ours.len()
}

#[test]
fn a_howell_with_a_short_board_reproduces_its_percentages_and_ranks() {
    let Some((event, xml)) = open("events/compscore_mp_pairs_howell.xml") else { return };
    assert_eq!((event.method, check_pairs(&event, &xml)), (Some(Method::Matchpoints), 12));
}

#[test]
fn usebio_events_reproduce_their_lines_and_ranks_by_each_method() {
    for (name, method, element, counts) in [
        ("mp_pairs_mitchell_03", Method::Matchpoints, "NS_MATCH_POINTS", (126, 13)),
        ("cross_imp_howell", Method::CrossImps, "NS_CROSS_IMP_POINTS", (108, 9)),
        ("butler_howell", Method::Butler, "NS_BUTLER_POINTS", (140, 8)),
    ] {
        let Some((event, xml)) = open(&format!("events/compscore_{name}.xml")) else { return };
        assert_eq!(event.method, Some(method), "{name}");
        let checked = (check_traveller_lines(&event, &xml, element), check_pairs(&event, &xml));
        assert_eq!(checked, counts, "{name}");
    }
}

/// The games, counted from 1, on which some line is not within this much of its printed points.
fn games_that_differ(name: &str, column: &str, tolerance: f64) -> Option<Vec<usize>> {
    let (event, text) = open(&format!("okbridge/{name}.pbn"))?;
    let mut rows = published(&text, "ScoreTable").into_iter();
    let mut differing = Vec::new();
    for (game, board) in (1..).zip(&event.boards) {
        // Each board was matchpointed by itself, and not as part of an event.
        let lines: Vec<_> = board.lines.iter().map(|line| (line.score, line.tables)).collect();
        let points = gps_bridge::Comparison::new(event.method.unwrap()).points(&lines);
        let errors = points.iter().map(|points| {
            let printed: f64 = rows.next().unwrap()[column].parse().unwrap();
            (points.unwrap()[Side::NorthSouth].to_f64() - printed).abs()
        });
        differing.extend((errors.fold(0.0, f64::max) > tolerance + 1e-9).then_some(game));
    }
    assert!(rows.next().is_none() && event.field() > 50, "{name}");
    Some(differing)
}

#[test]
fn an_online_field_reproduces_its_points_except_where_the_source_is_damaged() {
    for (name, column, tolerance, damaged) in [
        ("papi_imp_01", "IMP_NS", 0.005, &[101][..]),
        ("papi_imp_02", "IMP_NS", 0.005, &[32, 38, 54]),
        ("papi_imp_06", "IMP_NS", 0.005, &[]),
        ("papi_imp_07", "IMP_NS", 0.005, &[]),
        ("papi_imp_08", "IMP_NS", 0.005, &[]),
        ("papi_mp_2_7", "MP_NS", 0.05, &[]),
    ] {
        let Some(differing) = games_that_differ(name, column, tolerance) else { return };
        assert_eq!(differing, damaged, "{name}");
    }
}

fn files_in(folders: &[&str]) -> Vec<(String, Vec<u8>)> {
    let Some(corpus) = gps_corpus::folder() else { return Vec::new() };
    let files = folders.iter().flat_map(|folder| corpus.join(folder).read_dir().unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.map(|path| (path.display().to_string(), std::fs::read(path).unwrap())).collect()
}

#[test]
fn each_complete_play_gives_its_recorded_tricks_or_a_warning() {
    for (name, bytes) in files_in(&["play", "lin", "okbridge"]) {
        let file = RecordFile::read(&name, &bytes).unwrap();
        assert!(file.records.iter().any(|game| game.deal.is_some()), "{name}");
        for game in file.records.iter().filter(|game| game.cards.len() == 52) {
            let won = game.play().unwrap().tricks_won(game.contract().unwrap().1.side());
            let warning =
                format!("board {}: the play gives declarer {won} ", game.number.unwrap_or(0));
            let is_warned = notes(&file).iter().any(|note| note.contains(&warning));
            assert!(game.tricks.unwrap().count() == won || is_warned, "{name}: {game:?}");
        }
    }
}

#[test]
fn every_file_reads_the_same_from_our_pbn_and_its_games_from_our_lin() {
    for (name, bytes) in files_in(&["events", "play", "lin", "okbridge"]) {
        let file = RecordFile::read(&name, &bytes).unwrap();
        let pbn = file.to_pbn();
        for (again, game) in games(&pbn).records.iter().zip(&file.records) {
            assert_eq!(again, game, "{name}");
        }
        let [first, mut again] = [Event::read(&name, &bytes).unwrap(), read(&pbn)];
        for (pair, again) in first.pairs.iter().zip(&mut again.pairs) {
            let figures = pair.published.figure.zip(again.published.figure);
            // A published figure is written to four places.
            if figures.is_some_and(|(one, other)| (one - other).to_f64().abs() < 1e-4) {
                again.published.figure = pair.published.figure;
            }
        }
        assert_eq!((first.people, first.pairs), (again.people, again.pairs), "{name}");
        assert!(first.boards == again.boards, "{name}");

        let dealt = file.records.iter().filter(|game| game.deal.is_some());
        for (game, line) in dealt.zip(file.to_lin().lines()) {
            let again = games(line).records.remove(0);
            assert_eq!(
                (again.number, again.terms(), again.deal, again.outcome(), again.alerts.len()),
                (game.number, game.terms(), game.deal, game.outcome(), game.alerts.len()),
                "{name}: {line}"
            );
            assert_eq!((&again.calls, &again.cards), (&game.calls, &game.cards), "{name}: {line}");
        }
    }
}

#[test]
fn a_clean_file_has_no_ruling_in_its_points_and_no_difference_in_its_ranking() {
    for (name, bytes) in files_in(&["events", "okbridge", "play", "lin"]) {
        let event = Event::read(&name, &bytes).unwrap();
        let ruled = event.warnings.iter().find(|note| note.message.contains("as a ruling"));
        assert_eq!(ruled, None);
        let differences = event.method.map(|own| event.differences(own, &event.tally(own)));
        // This one gives 1.5 IMPs for average-plus, which moves a pair by two places.
        match differences.unwrap_or_default().last() {
            Some(reason) => assert!(
                name.ends_with("impcross.pbn") && reason.contains("artificial"),
                "{name}: {reason}"
            ),
            None => assert!(!name.ends_with("impcross.pbn")),
        }
    }
}

#[test]
fn a_real_event_merged_with_itself_is_unchanged() {
    for (name, bytes) in files_in(&["events", "play", "lin"]) {
        let event = Event::read(&name, &bytes).unwrap();
        let twice = Event::merge([event.clone(), event.clone()]);
        assert_eq!((twice.people, twice.pairs), (event.people, event.pairs), "{name}");
        assert!(twice.boards == event.boards && twice.sessions == event.sessions, "{name}");
    }
}
