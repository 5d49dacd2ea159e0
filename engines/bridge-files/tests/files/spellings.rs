//! Other programs' ways of writing a contract, a score and a ruling.

use gps_bridge::{Method, Score, Seat, Vulnerability, join_list};
use gps_bridge_files::{Event, Line};

use crate::{case, games, notes, ranking, read, warnings};

/// The third line of a traveller that has these columns after the pairs' ids.
fn third_line(columns: &str, rows: [&str; 3]) -> (Option<Line>, Vec<String>) {
    let [one, two, three] = rows;
    let file = format!(
        "[Board \"1\"]\n[ScoreTable \"PairId_NS;PairId_EW;{columns}\"]\n1 2 {one}\n3 4 {two}\n5 6 {three}"
    );
    (read(&file).boards[0].lines.get(2).cloned(), notes(&games(&file)))
}

/// A line's ruling, or else its awards or its score.
fn scored(line: &Line) -> String {
    match (&line.ruling, line.score.awards(), line.score.real()) {
        (Some(ruling), ..) => ruling.to_string(),
        (_, Some(awards), _) => format!("{} {}", awards.0[0], awards.0[1]),
        (_, _, score) => score.unwrap().to_string(),
    }
}

/// North-South's and East-West's percentages on each line of the first board.
fn percentages(event: &Event) -> Vec<[f64; 2]> {
    let points = &event.tally(Method::Matchpoints).points[0];
    points.iter().map(|points| points.unwrap().0.map(|points| points.to_f64())).collect()
}

#[test]
fn stars_double_and_po_is_passed_out() {
    let event = case("marks.pbn");
    let lines = event.boards.iter().flat_map(|board| &board.lines);
    assert_eq!(Vec::from_iter(lines.map(scored)), ["590", "420", "0", "-400", "200", "-150"]);
    assert_eq!(ranking(&event, Method::Matchpoints)[..2], ["1 3 75.00", "1 4 75.00"]);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn a_game_takes_other_spellings_of_its_vulnerability_date_and_alerts() {
    let event = case("spellings.pbn");
    let line = &event.boards[0].lines[0];
    assert_eq!(
        (line.score, event.date.unwrap().to_string()),
        (Score::Real(620), "2026-03-19".into())
    );
    assert_eq!(join_list(&line.calls), "1H Pass 2NT Pass 4H Pass Pass Pass");
    assert_eq!(Vec::from_iter(line.alerts.iter().map(|alert| alert.call)), [2]);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn a_contract_is_the_same_on_a_traveller_and_in_a_game_however_it_is_spelled() {
    for (contract, declarer, tricks, score) in [
        ("4 S x", "N", "10", 590),
        ("4♠*", "North", "=", 590),
        ("4♠\u{fe0f} Dbl", "n", "NS 10", 590),
        ("4 spades redoubled", "Syd", "EW 3 NS 10", 880),
        ("3N", "Ö", "+1", -430),
        ("3SA", "W", "−1", 50),
        ("2DD", "S", "8", 180),
        ("4S+1", "N", "-", 450),
        ("4SN=", "-", "-", 420),
        ("4SWX-4", "-", "-", 800),
        ("3NN=", "-", "-", 400),
        ("E 3NT-2", "-", "-", 100),
        ("4H by South", "-", "11", 450),
        ("P.O.", "-", "-", 0),
        ("passed out", "-", "-", 0),
        ("All Pass", "-", "-", 0),
    ] {
        let row = format!("\"{contract}\" {declarer} \"{tricks}\"");
        let (line, notes) = third_line("Contract;Declarer;Result", ["1C N 7", "1C N 7", &row]);
        assert_eq!(
            (line.map(|line| line.score), notes),
            (Some(Score::Real(score)), vec![]),
            "{row}"
        );
        let game = games(&format!(
            "[Board \"1\"][Contract \"{contract}\"][Declarer \"{declarer}\"][Result \"{tricks}\"]"
        ));
        assert_eq!(
            (game.records[0].score, game.warnings),
            (Some(Score::Real(score)), vec![]),
            "{row}"
        );
    }
}

#[test]
fn what_is_no_contract_gets_a_warning() {
    for contract in ["8S", "4S***", "4Z", "4S+9", "4SNE", "S"] {
        let row = format!("{contract} N 10");
        let (line, notes) = third_line("Contract;Declarer;Result", ["1C N 7", "1C N 7", &row]);
        assert!(line.is_none() && notes[0].contains("is not a contract"), "{contract}: {notes:?}");
    }
}

#[test]
fn a_vulnerability_a_dealer_a_call_and_a_lead_have_other_spellings() {
    for (spellings, sides) in [
        (["N-S", "n/s", "North-South"], Vulnerability::NorthSouth),
        (["E-W", "E/W Vul", "WE"], Vulnerability::EastWest),
        (["Love all", "Neither", "o"], Vulnerability::None),
        (["Game All", "both", "b"], Vulnerability::All),
    ] {
        for spelling in spellings {
            let file = games(&format!("[Vulnerable \"{spelling}\"][Contract \"Pass\"]"));
            assert_eq!(file.records[0].vulnerability, Some(sides), "{spelling}");
        }
    }
    let game = games("[Dealer \"Väst\"][Auction \"W\"] 1♥ Dbl Rdbl 1N All Pass").records.remove(0);
    assert_eq!(game.dealer, Some(Seat::West));
    assert_eq!(join_list(&game.calls), "1H X XX 1NT Pass Pass Pass");
    for lead in ["HT", "H10", "TH", "10h", "♥10", "\"10 ♥\""] {
        let (line, _) = third_line("Score_NS;Lead", ["50 -", "50 -", &format!("50 {lead}")]);
        assert_eq!(line.unwrap().lead, "HT".parse().ok(), "{lead}");
    }
}

#[test]
fn a_split_score_gives_each_side_its_own() {
    let event = case("split.pbn");
    assert_eq!(scored(&event.boards[0].lines[2]), "NS -50; EW -420");
    assert_eq!(percentages(&event)[2], [0.0, 25.0]);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn a_percentage_with_no_score_is_an_award() {
    let event = case("caret-award.pbn");
    assert_eq!(scored(&event.boards[0].lines[2]), "A+ A-");
    assert_eq!(percentages(&event), [[87.5, 12.5], [12.5, 87.5], [60.0, 40.0]]);
    let event = case("award-65.pbn");
    assert_eq!(percentages(&event), [[87.5, 12.5], [12.5, 87.5], [65.0, 35.0]]);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn the_score_columns_hold_any_ruling() {
    let weighted = "NS 60% of 420 and 40% of -50; EW 60% of -420 and 40% of 50";
    for (cells, wanted) in [
        ("A6535 -", "NS 65%; EW 35%"),
        ("A6040 -", "A+ A-"),
        ("A10000 -", "NS 100%; EW 0%"),
        ("60/40 -", "A+ A-"),
        ("55%-50% -", "NS 55%; EW A"),
        ("A+A+ -", "A+ A+"),
        ("Ave+/Ave- -", "A+ A-"),
        ("^A+ ^A-", "A+ A-"),
        ("^60 ^40", "A+ A-"),
        ("60 60", "A+ A+"),
        ("62,5% 40%", "NS 62.5%; EW A-"),
        ("\"2 IMPs\" \"-3 IMPs\"", "NS 2 IMPs; EW A-"),
        ("420 A-", "NS 420; EW A-"),
        ("65% 50", "NS 65%; EW 50"),
        ("420/A- -", "NS 420; EW A-"),
        ("\"NS -50 EW -420\" -", "NS -50; EW -420"),
        ("90 50", "NS 90; EW 50"),
        ("^420 -", "420"),
        ("0 420", "-420"),
        ("420 -420", "420"),
        ("PASS -", "0"),
        ("\"60% of 420 and 40% of -50\" -", weighted),
        ("\"420 (60%), -50 (40%)\" -", weighted),
        ("- \"60%*-420 + 40%*50\"", weighted),
    ] {
        let (line, notes) = third_line("Score_NS;Score_EW", ["170 -", "- 50", cells]);
        assert_eq!((line.as_ref().map(scored), notes), (Some(wanted.into()), vec![]), "{cells}");
    }
}

#[test]
fn a_ruling_that_cannot_be_gets_a_warning() {
    for cell in ["120%", "A123", "\"60% of 420 and 60% of -50\"", "\"30 IMPs\"", "^8000", "later"] {
        let (line, notes) = third_line("Score_NS", ["170", "50", cell]);
        assert!(line.is_none() && notes[0].ends_with("the line is left out"), "{cell}: {notes:?}");
    }
}

#[test]
fn one_sides_award_leaves_the_rest_to_the_other_with_a_warning() {
    let (line, notes) = third_line("Score_NS", ["170", "50", "65%"]);
    assert_eq!(scored(&line.unwrap()), "NS 65%; EW 35%");
    assert!(notes[0].ends_with("artificial score, 65%; the other side gets 35%"), "{notes:?}");
}

#[test]
fn points_are_an_award_where_they_have_a_caret_or_no_score() {
    for (unit, [one, two], cells, wanted) in [
        ("Percentage", ["100 0", "0 100"], "420 ^60 ^40", Some("A+ A-")),
        ("Percentage", ["100 0", "0 100"], "420 100 ^40", Some("NS 420; EW A-")),
        ("Percentage", ["100 0", "0 100"], "A+ 60 60", Some("A+ A+")),
        ("Percentage", ["100 0", "0 100"], "- 0 0", None),
        ("MP", ["4 0", "0 4"], "- 2,4 2,4", Some("A+ A+")),
        ("MP", ["4 0", "0 4"], "- 3 1", Some("NS 75%; EW 25%")),
        ("IMP", ["6 -6", "-6 6"], "- 3 -3", Some("A+ A-")),
        ("IMP", ["6 -6", "-6 6"], "- ^0 ^0", Some("A A")),
        ("IMP", ["6 -6", "-6 6"], "- 2.5 -1", Some("NS 2.5 IMPs; EW -1 IMP")),
    ] {
        let rows = [&format!("170 {one}"), &format!("-50 {two}"), cells];
        let (line, notes) = third_line(&format!("Score_NS;{unit}_NS;{unit}_EW"), rows);
        assert_eq!((line.as_ref().map(scored).as_deref(), notes), (wanted, vec![]), "{cells}");
    }
}

#[test]
fn the_mean_that_a_pair_is_credited_with_for_a_bye_is_no_result() {
    let table = "[ScoreTable \"PairId_NS;PairId_EW;Score_NS;Percentage_NS\"]";
    let event = read(&format!("[Board \"1\"]{table}\n1 2 420 100\n3 4 -50 0\n5 - - 53.2"));
    assert_eq!((event.boards[0].lines.len(), warnings(&event)), (2, vec![]));
}

#[test]
fn a_column_that_repeats_north_souths_scores_splits_none() {
    let (line, notes) = third_line("Score_NS;Score_EW", ["420 420", "170 170", "-50 -50"]);
    assert_eq!((scored(&line.unwrap()).as_str(), notes), ("-50", vec![]));
}

#[test]
fn a_ruling_in_our_notation_wins_over_the_score() {
    let ruling = "NS 420, fined 10%; EW -420";
    let (line, _) = third_line("Score_NS;Ruling", ["170 -", "50 -", &format!("-50 \"{ruling}\"")]);
    let line = line.unwrap();
    assert_eq!((scored(&line).as_str(), line.score), (ruling, Score::Real(420)));

    let (line, notes) = third_line("Score_NS;Ruling", ["170 -", "50 -", "-50 appealed"]);
    assert_eq!(scored(&line.unwrap()), "-50");
    assert!(notes[0].ends_with("the ruling is left out"), "{notes:?}");
}

#[test]
fn a_games_tags_hold_any_ruling() {
    for (tags, wanted) in [
        ("[Score \"NS -50 EW -420\"]", "NS -50; EW -420"),
        ("[Score \"EW 35% NS 65%\"]", "NS 65%; EW 35%"),
        ("[ScorePercentage \"NS 60 EW 40\"]", "A+ A-"),
        ("[ScoreMP \"NS 3 EW 1\"]", "NS 75%; EW 25%"),
        ("[ScoreIMP \"NS 2 EW -2\"]", "NS 2 IMPs; EW -2 IMPs"),
        ("[Score \"NS 420\"][ScorePercentage \"NS 60 EW 40\"]", "420"),
        ("[Contract \"A6050\"]", "A+ A"),
        ("[Score \"NS 420\"][Ruling \"NS 420; EW 45%\"]", "NS 420; EW 45%"),
    ] {
        let event = read(&format!("[Board \"1\"]{tags}"));
        assert_eq!(scored(&event.boards[0].lines[0]), wanted, "{tags}");
        assert_eq!(warnings(&event), [""; 0], "{tags}");
    }
}

#[test]
fn text_shows_rulings_the_room_and_the_teams() {
    let text = games(include_str!("../cases/split.pbn")).to_text();
    assert!(
        text.contains(" -50* Abe Ford") && text.ends_with("* Ruling: NS -50; EW -420\n"),
        "{text}"
    );
    let tags =
        "[Room \"Closed\"][HomeTeam \"Oslo\"][VisitTeam \"Bergen\"][Score \"NS 65% EW 35%\"]";
    let text = games(&format!("[Board \"1\"]{tags}")).to_text();
    assert!(text.contains("\nClosed room, Oslo v Bergen\n"), "{text}");
    assert!(text.ends_with("ruled NS 65%; EW 35%\n"), "{text}");
}
