//! What the PBN 2.1 standard allows.

mod moves;
mod rankings;

use gps_bridge::{Method, Score, Seat, Side};
use gps_bridge_files::{Event, RecordFile};

use crate::{DEAL, case, games, notes, read, warnings};

fn scores(file: &str) -> (Vec<i32>, Vec<String>) {
    let lines = read(file).boards.into_iter().flat_map(|board| board.lines);
    (lines.filter_map(|line| line.score.real()).collect(), notes(&games(file)))
}

#[test]
fn a_tag_may_span_lines() {
    let event = case("tag-on-two-lines.pbn");
    assert!(event.boards[0].deal.is_some() && event.warnings.is_empty());
    let mailed = DEAL.replacen(' ', "\n", 1);
    for tag in [format!("[\nDeal\n\n\"{DEAL}\"\n] "), format!("[Deal \"{mailed}\"]")] {
        let file = games(&format!("{tag}[Board \"7\"]"));
        assert_eq!((file.records[0].deal, file.records[0].number), (DEAL.parse().ok(), Some(7)));
        assert_eq!(notes(&file), [""; 0]);
    }
}

#[test]
fn a_broken_tag_does_not_swallow_the_next() {
    let file = games("[Event \"Open\n[Board \"7\"]\n[Contract \"Pass\"]");
    assert_eq!((file.records[0].number, notes(&file).len()), (Some(7), 1));
}

#[test]
fn a_row_may_span_lines_or_share_one() {
    let table = "[Board \"1\"][ScoreTable \"PairId_NS;PairId_EW;Contract;Declarer;Result\"]";
    let cells = ["1 2 4S N 10", "3 4 3S N 10", "5 6 4S N 9", "7 8 Pass - -"].join(" ");
    let cells = Vec::from_iter(cells.split(' '));
    let wrapped = (1..=20)
        .map(|width| Vec::from_iter(cells.chunks(width).map(|line| line.join(" "))).join("\n"));
    for rows in wrapped.chain(["1 2\n4S N 10 3 4\n3S N 10 5 6 4S N\n9 7 8 Pass - -".to_owned()]) {
        assert_eq!(scores(&format!("{table}\n{rows}")), (vec![420, 170, -50, 0], vec![]), "{rows}");
    }
}

#[test]
fn a_lost_cell_shifts_no_other_row() {
    let table = "[Board \"1\"][ScoreTable \"PairId_NS;PairId_EW;Contract;Declarer;Result\"]";
    for (rows, left_out) in [
        ("1 4S N 10\n3 4 3S N 10\n5 6 4S N 9", 1),
        ("1 4S N 10\n3 4 3S N 10\n5 6 4S N 9\n7 8 1S N 7 7", 2),
        ("1 2 4S\n10\n3 4 3S\nN 10\n5 6 4S\nN 9", 2),
    ] {
        let (scores, notes) = scores(&format!("{table}\n{rows}"));
        assert_eq!((scores, notes.len()), (vec![170, -50], left_out), "{rows}");
    }
}

#[test]
fn a_string_needs_no_space_before_it() {
    let event = read("[Board \"1\"][ScoreTable \"Score_NS;Names_NS\"]\n420\"Ann;Bo\"");
    assert_eq!((event.people.len(), warnings(&event)), (2, vec![]));
}

#[test]
fn a_value_that_replaces_an_inherited_one_holds_in_its_turn() {
    let third = games(include_str!("../cases/double-hash.pbn")).records.remove(2);
    assert_eq!(third.players[Seat::North].as_deref(), Some("Eve Judd"));
    assert_eq!(third.date.unwrap().to_string(), "2026-03-02");

    let tags = ["[North \"##Ann\"]", "", "[North \"##\"]", ""];
    let file =
        games(&tags.map(|tag| format!("[Board \"1\"][Contract \"Pass\"]{tag}")).join("\n\n"));
    let norths = file.records.iter().map(|game| game.players[Seat::North].as_deref());
    assert_eq!(Vec::from_iter(norths), [Some("Ann"), Some("Ann"), None, None]);
}

#[test]
fn a_repeated_tag_is_ignored() {
    let file = games(&format!("[Board \"3\"][Dealer \"S\"][Dealer \"W\"][Deal \"{DEAL}\"]"));
    let [game] = &file.records[..] else { panic!("{file:?}") };
    assert_eq!((game.number, game.dealer), (Some(3), Some(Seat::South)));
}

#[test]
fn a_comment_that_is_never_closed_hides_no_tags() {
    let event = case("brace.pbn");
    assert_eq!(event.boards[0].lines[0].score, Score::Real(120));
    assert_eq!(
        warnings(&event),
        ["brace.pbn:6: a } is missing; the comment is taken to end with its line"]
    );
    let hidden = "[Board \"1\"]{ was\n[Contract \"4S\"]\n}[Contract \"Pass\"]{ a {\n brace }";
    assert_eq!(scores(hidden), (vec![0], vec![]));
}

#[test]
fn a_document_may_embed_games() {
    let game = |number| format!("<PBN>[Board \"{number}\"][Score \"NS {number}00\"]</PBN>");
    let page = format!("<html>a {{ [b]\n{}\n<p>\"and\" {{</p>\n{}</html>", game(1), game(2));
    assert_eq!(scores(&page), (vec![100, 200], vec![]));
}

#[test]
fn an_include_opens_nothing() {
    let (scores, notes) = scores("[Board \"1\"][Auction \"N\"] AP\n#include \"more.pbn\"");
    assert!(scores == [0] && notes[0].contains("opens no other file"), "{notes:?}");
    let error = RecordFile::read("all.pbn", b"#include \"more.pbn\"").unwrap_err();
    assert!(error.to_string().contains("#include opens nothing"), "{error}");
}

#[test]
fn plain_butler_trims_nothing() {
    let event = case("butler-plain.pbn");
    assert_eq!(event.method, Some(Method::UntrimmedButler));
    let points = &event.tally(Method::UntrimmedButler).points[0];
    let imps = points.iter().map(|points| points.unwrap()[Side::NorthSouth].to_f64());
    assert_eq!(Vec::from_iter(imps), [12.0, -3.0, -4.0, -5.0, -5.0]);
}

#[test]
fn a_method_that_we_lack_gets_the_nearest_and_a_warning() {
    for (scoring, method, is_exact) in [
        ("IMP;Butler;Mean", Method::UntrimmedButler, true),
        ("IMP;Butler-2;Mean", Method::Butler, true),
        ("IMP;Cross2", Method::CrossImps, true),
        ("MatchPoints;MP2", Method::Matchpoints, true),
        ("IMP;Butler;Median", Method::Butler, false),
        ("IMP;Experts", Method::Butler, false),
        ("IMP;Butler-4", Method::Butler, false),
        ("IMP_1948", Method::CrossImps, false),
        ("MP;Ascherman", Method::Matchpoints, false),
    ] {
        let file = games(&format!("[Scoring \"{scoring}\"][Contract \"Pass\"]\n\n").repeat(2));
        assert_eq!(file.records[1].scoring, Some(method), "{scoring}");
        assert_eq!(notes(&file).len(), usize::from(!is_exact), "{scoring}");
    }
}

#[test]
fn butler_is_trimmed_in_our_own_files_that_name_no_creator() {
    let header = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n";
    let game = "[Event \"\"]\n[Scoring \"IMP;Butler\"]\n[Contract \"Pass\"]\n";
    let method = |text: String| games(&text).records[0].scoring.unwrap();
    assert_eq!(method(format!("{header}{game}")), Method::Butler);
    assert_eq!(method(format!("{header}{game}").replace('\n', "\r\n")), Method::Butler);
    assert_eq!(method(format!("{header}%Creator: any\n{game}")), Method::UntrimmedButler);
}

#[test]
fn results_that_are_not_read_get_a_warning_and_analysis_gets_none() {
    for (tags, wanted) in [
        ("[InstantScoreTable \"ScoreRange_NS;Percentage_NS\"] 420,* 90", Some("InstantScoreTable")),
        ("[ScoreRubber \"NS 0/120\"]", Some("rubber")),
        ("[Result \"10\"]", Some("tricks but no contract")),
        ("[ScoreMP \"NS 7\"]", Some("the top is unknown")),
        ("[ScoreTable \"Score_NS;Penalty_NS\"] 420 2", Some("Penalty_NS")),
        ("[ScoreTable \"Score_NS;Penalty_NS\"] 420 0", None),
        ("[OptimumResultTable \"Declarer;Denomination;Result\"] N S 13", None),
        ("[ActionTable \"Rank;Call;Percentage\"] 1 7S 100", None),
        ("[PlayTimeTable \"Time\"] 12 [OptimumScore \"NS 1510\"]", None),
    ] {
        let notes = notes(&games(&format!("[Board \"1\"][Deal \"{DEAL}\"]{tags}")));
        assert_eq!(notes.len(), usize::from(wanted.is_some()), "{tags}: {notes:?}");
        assert!(wanted.is_none_or(|wanted| notes[0].contains(wanted)), "{notes:?}");
    }
}

#[test]
fn every_list_has_a_limit() {
    let refusal = |text: String| Event::read("big.pbn", text.as_bytes()).unwrap_err().to_string();
    let ranking = format!("[TotalScoreTable \"Rank\"]\n{}", "1\n".repeat(200_001));
    assert!(refusal(ranking).ends_with("limit of 200000 pairs or players"));
    let cells = format!("[ScoreTable \"a;b;c\"]\n{}", "a ".repeat(4_000_001));
    assert!(refusal(cells).ends_with("limit of 4000000 cells in one table"));
    for (filler, cause) in
        [("! ", "more than 2000 words"), ("[Note \"1\"]", "more than 1000 notes")]
    {
        let notes = notes(&games(&format!("[Board \"1\"][Auction \"N\"]{}", filler.repeat(3_000))));
        assert!(notes.len() == 1 && notes[0].contains(cause), "{notes:?}");
    }
}
