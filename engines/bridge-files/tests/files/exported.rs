//! Events written out and read again.

mod random;

use std::path::{Path, PathBuf};

use gps_bridge::{Card, Deal, Method, Outcome, Play, Side};
use gps_bridge_files::{Event, Line, MatchTable, Published};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use self::random::METHODS;

type Writer = fn(&Event, Method) -> String;

const FORMATS: [(&str, Writer); 3] =
    [("out.pbn", Event::to_pbn), ("out.xml", Event::to_usebio), ("out.csv", Event::to_csv)];

/// A recap has no place for an event in which nobody is ranked.
fn formats(event: &Event, method: Method) -> impl Iterator<Item = (&'static str, Writer)> {
    let is_ranked = !pairs(event, method).is_empty() || !event.teams.is_empty();
    FORMATS.into_iter().filter(move |&(name, _)| is_ranked || name != "out.csv")
}

/// One pair number on both sides of a table means two pairs in every format.
fn plays_itself(event: &Event) -> bool {
    let mut lines = event.boards.iter().flat_map(|board| &board.lines);
    lines.any(|line| matches!(line.pairs.0, [Some(ns), Some(ew)] if ns == ew))
}

/// PBN has a semicolon between partners, so one in a name becomes a comma.
fn people(event: &Event, places: &[usize]) -> Vec<String> {
    let people = places.iter().map(|&place| &event.people[place]);
    let mut people = Vec::from_iter(people.map(|person| {
        format!("{} {:?} {:?}", person.name.replace(';', ","), person.member_number, person.issuer)
    }));
    people.sort();
    people
}

fn sorted(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::from_iter(lines);
    lines.sort();
    lines
}

fn awarded(published: &Published) -> Option<String> {
    published.master_points.as_deref().map(str::to_lowercase)
}

fn pairs(event: &Event, method: Method) -> Vec<String> {
    sorted(event.tally(method).ranking.into_iter().map(|standing| {
        let (pair, total) = (&event.pairs[standing.pair], standing.total);
        let (who, award) = (people(event, &pair.members), awarded(&pair.published));
        let (rank, mean, boards) = (standing.rank, total.sort_key(), total.boards);
        format!("{:?} {rank} {who:?} {mean} over {boards} {award:?}", pair.direction)
    }))
}

fn teams(event: &Event) -> Vec<String> {
    sorted(event.team_tally().ranking.into_iter().map(|standing| {
        let team = &event.teams[standing.team];
        let (mut who, award) = (people(event, &team.members), awarded(&team.published));
        // Nothing tells a reserve called Visitor from one who played.
        who.dedup();
        let total = standing.total.map(|total| format!("{:.4}", total.to_f64()));
        format!("{} {:?} {who:?} {total:?} {award:?}", standing.rank, team.name)
    }))
}

/// LIN has no mark for a lead out of turn or a revoke.
fn legal_cards<'a>(deal: &Deal, line: &'a Line) -> &'a [Card] {
    let Some(Outcome::Played { contract, declarer, .. }) = line.outcome else { return &line.cards };
    let mut play = Play::new(deal, contract.bid.strain(), declarer);
    &line.cards[..line.cards.iter().take_while(|&&card| play.play(card).is_ok()).count()]
}

/// Every result with its board's terms. LIN, and so USEBIO, has no moves without a deal.
fn results(event: &Event) -> Vec<String> {
    sorted(event.boards.iter().flat_map(|board| {
        board.lines.iter().map(move |line| {
            let terms =
                (board.dealer, board.vulnerability, board.deal.map(|deal| deal.to_string()));
            let result = (line.outcome, line.score, &line.ruling, line.tables, line.lead);
            let alerts =
                line.alerts.iter().map(|alert| (alert.call, alert.explanation.replace('|', "/")));
            let moves = board
                .deal
                .map(|deal| (&line.calls, legal_cards(&deal, line), Vec::from_iter(alerts)));
            format!("{terms:?} {result:?} {moves:?}")
        })
    }))
}

/// What differs between two sorted lists, or nothing.
fn difference(what: &str, before: &[String], after: &[String]) -> Result<(), String> {
    let only = |one: &[String], other: &[String]| {
        Vec::from_iter(
            one.iter().filter(|line| other.binary_search(line).is_err()).take(3).cloned(),
        )
    };
    let (counts, lost, new) =
        ((before.len(), after.len()), only(before, after), only(after, before));
    (before == after)
        .then_some(())
        .ok_or(format!("{what} {counts:?}: lost {lost:#?}, new {new:#?}"))
}

/// The event that its export holds, if that is the same in all that the format has room for.
fn read_back(event: &Event, method: Method, name: &str, text: &str) -> Result<Event, String> {
    let again = Event::read(name, text.as_bytes()).map_err(|error| error.to_string())?;
    let own_method = again.method.unwrap_or(method);
    difference("teams", &teams(event), &teams(&again))?;
    // CSV has only the teams of a teams event. USEBIO joins sessions that a match spans, and its
    // pairs' matchpoints are then scaled to another field.
    let is_joined = again.sessions.len() < event.sessions.len() && method == Method::Matchpoints;
    if event.teams.is_empty() || name != "out.csv" && !is_joined {
        difference("pairs", &pairs(event, method), &pairs(&again, own_method))?;
    }
    if name != "out.csv" {
        difference("results", &results(event), &results(&again))?;
    }
    let remarks = again.differences(own_method, &again.tally(own_method));
    remarks.is_empty().then_some(again).ok_or(remarks.join("\n"))
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::with_cases(300)
    })]

    #[test]
    fn any_event_ranks_the_same_in_each_format(event in random::event(), method in select(&METHODS[..])) {
        for (name, write) in formats(&event, method) {
            let text = write(&event, method);
            let again = read_back(&event, method, name, &text);
            let again = again.map_err(|fault| TestCaseError::fail(format!("{fault}\n{text}")))?;
            let mut warnings = crate::warnings(&again);
            // A recap cannot show that namesakes are meant.
            warnings.retain(|warning| name != "out.csv" || !warning.ends_with("taken as two people"));
            prop_assert_eq!(warnings, [""; 0], "{}", text);
            prop_assert_eq!((&again.title, again.date, again.kind), (&event.title, event.date, event.kind), "{}", text);
            if name != "out.csv" {
                prop_assert_eq!(&again.club, &event.club, "{}", text);
            }
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    paths.collect()
}

/// Checks each event of each file in a folder, and says how many there were.
fn check_every_event(folder: &Path) -> usize {
    let (mut count, mut faults) = (0, Vec::new());
    for path in files_in(folder) {
        let Ok(events) = Event::read_all("file", &std::fs::read(&path).unwrap()) else { continue };
        for event in events.into_iter().filter(|event| !plays_itself(event)) {
            count += 1;
            let method = event.method.unwrap_or(Method::CrossImps);
            for (name, write) in formats(&event, method) {
                let fault = read_back(&event, method, name, &write(&event, method)).err();
                faults.extend(fault.map(|fault| format!("{} as {name}: {fault}", path.display())));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    count
}

#[test]
fn each_small_file_ranks_the_same_in_each_format() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    assert_eq!(check_every_event(&folder), files_in(&folder).len());
}

#[test]
fn each_real_file_ranks_the_same_in_each_format() {
    let Some(folder) = gps_corpus::folder() else { return };
    assert!(check_every_event(&folder) >= 50);
}

/// The text without the spaces and line ends between its elements.
fn packed(xml: &str) -> String {
    xml.lines().map(str::trim).collect()
}

#[test]
fn usebio_has_the_elements_that_scoring_programs_write() {
    let mut event = crate::case("split.pbn");
    event.pairs[0].published.master_points = Some("24 black".to_owned());
    (event.people[0].name, event.people[0].member_number) = ("Ivy <&>".into(), Some("901".into()));
    (event.people[1].member_number, event.people[1].issuer) =
        (Some("7".into()), Some("Quay".into()));
    let xml = packed(&event.to_usebio(Method::Matchpoints));
    for part in [
        r#"<USEBIO Version="1.2"><CLUB>"#,
        r#"<EVENT EVENT_TYPE="MP_PAIRS"><BOARD_SCORING_METHOD>MATCH_POINTS</"#,
        "<EVENT_DESCRIPTION>Harbour ruling</EVENT_DESCRIPTION><DATE>04/03/2026</DATE>",
        "<WINNER_TYPE>1</WINNER_TYPE><MASTER_POINT_TYPE>BLACK</MASTER_POINT_TYPE>",
        "<PAIR><PAIR_NUMBER>1</PAIR_NUMBER><BOARDS_PLAYED>1</BOARDS_PLAYED>\
         <TOTAL_SCORE>4.00</TOTAL_SCORE><PERCENTAGE>100.00</PERCENTAGE><PLACE>1</PLACE>\
         <MASTER_POINTS_AWARDED>24</MASTER_POINTS_AWARDED><MASTER_POINT_TYPE>BLACK</",
        "<PLAYER_NAME>Ivy &lt;&amp;&gt;</PLAYER_NAME><NATIONAL_ID_NUMBER>901</NATIONAL_ID_NUMBER>",
        r#"<NATIONAL_ID_NUMBER></NATIONAL_ID_NUMBER><CLUB_ID_NUMBER>7</CLUB_ID_NUMBER><?gps ISSUER="Quay"?>"#,
        "<NS_PAIR_NUMBER>5</NS_PAIR_NUMBER><EW_PAIR_NUMBER>6</EW_PAIR_NUMBER><CONTRACT>4S</CONTRACT>\
         <PLAYED_BY>N</PLAYED_BY><TRICKS>10</TRICKS><SCORE>-50</SCORE>\
         <NS_MATCH_POINTS>0</NS_MATCH_POINTS><EW_MATCH_POINTS>1</EW_MATCH_POINTS>\
         <?gps RULING=\"NS -50; EW -420\"?>",
    ] {
        assert!(xml.contains(part), "{part} is not in {xml}");
    }
}

#[test]
fn an_artificial_score_is_written_as_other_programs_know_it() {
    let event = crate::case("caret-award.pbn");
    let pbn = event.to_pbn(Method::Matchpoints);
    let last = Vec::from_iter(
        pbn.lines().filter(|line| line.contains('^')).flat_map(str::split_whitespace),
    );
    assert_eq!(last, ["5", "6", "-", "-", "-", "^A+", "^A-", "^60.00", "^40.00"]);
    assert!(event.to_usebio(Method::Matchpoints).contains("<SCORE>A6040</SCORE>"));
    assert!(
        crate::case("award-65.pbn").to_usebio(Method::Matchpoints).contains("<SCORE>A6535</SCORE>")
    );
}

#[test]
fn a_place_that_is_in_no_list_stands_for_nobody() {
    let mut event = crate::case("split.pbn");
    event.pairs[1].members.push(99);
    event.pairs[1].team = Some(99);
    event.boards[0].session = 99;
    let line = &mut event.boards[0].lines[0];
    (line.pairs.0[0], line.players.0[0], line.table) =
        (Some(99), Some(99), Some(MatchTable::new(99, Side::EastWest)));
    for (name, write) in FORMATS {
        let again = Event::read(name, write(&event, Method::Matchpoints).as_bytes()).unwrap();
        assert_eq!(
            crate::ranking(&again, Method::Matchpoints),
            crate::ranking(&event, Method::Matchpoints),
            "{name}"
        );
    }
}

#[test]
fn a_stream_gets_the_same_text_or_gives_its_error() {
    let (event, method) = (crate::case("lin-data.xml"), Method::CrossImps);
    let (mut pbn, mut xml) = (Vec::new(), Vec::new());
    event.write_pbn(method, &mut pbn).unwrap();
    event.write_usebio(method, &mut xml).unwrap();
    assert_eq!([pbn, xml], [event.to_pbn(method), event.to_usebio(method)].map(String::into_bytes));
    assert!(event.write_pbn(method, &mut [0; 100][..]).is_err());
    assert!(event.write_usebio(method, &mut [0; 100][..]).is_err());
}
