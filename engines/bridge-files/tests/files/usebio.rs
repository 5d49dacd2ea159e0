//! The XML that scoring programs send to a federation.

mod boards;

use gps_bridge::{Method, Side};
use gps_bridge_files::Event;

use crate::{DEAL, games, notes, ranking, read, warnings};

pub(crate) const MITCHELL: &str = include_str!("cases/mitchell.xml");

fn file(kind: &str, inside: &str) -> String {
    format!("<USEBIO><EVENT EVENT_TYPE='{kind}'>{inside}</EVENT></USEBIO>")
}

/// Ann and Bo of a family that is named for the pair.
fn pair(id: &str, inside: &str) -> String {
    let players =
        ["Ann", "Bo"].map(|name| format!("<PLAYER PLAYER_NAME='{name} Of{id}'/>")).concat();
    format!("<PAIR><PAIR_NUMBER>{id}</PAIR_NUMBER>{inside}{players}</PAIR>")
}

fn line(ns: &str, ew: &str, score: i32) -> String {
    format!("<TRAVELLER_LINE NS_PAIR_NUMBER='{ns}' EW_PAIR_NUMBER='{ew}' SCORE='{score}'/>")
}

fn board(number: u32, inside: &str) -> String {
    format!("<BOARD><BOARD_NUMBER>{number}</BOARD_NUMBER>{inside}</BOARD>")
}

fn refusal(text: &str) -> String {
    Event::read("club.xml", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn an_individual_may_have_two_lines_for_each_table() {
    let lines = [(1, 2, 420), (3, 4, 420), (5, 6, 170), (7, 8, 170)].map(|(n, e, score)| {
        let ns = format!("N_PLAYER_NUMBER='{n}' S_PLAYER_NUMBER='{n}1'");
        format!(
            "<TRAVELLER_LINE {ns} E_PLAYER_NUMBER='{e}' W_PLAYER_NUMBER='{e}2' SCORE='{score}'/>"
        )
    });
    let event = read(&file("INDIVIDUAL", &board(1, &lines.concat())));
    let ranks = ranking(&event, Method::Matchpoints);
    assert_eq!((event.field(), ranks.len()), (2, 8));
    assert_eq!(ranks[..4], ["1 1 100.00", "1 3 100.00", "1 6 100.00", "1 8 100.00"]);
}

#[test]
fn two_winners_are_ranked_apart_with_their_artificial_scores() {
    let event = read(MITCHELL);
    assert_eq!(warnings(&event), [""; 0]);
    assert_eq!((event.title.as_str(), event.method), ("Tuesday & more", Some(Method::Matchpoints)));
    assert_eq!(event.date.unwrap().to_string(), "2026-02-01");
    assert_eq!(
        ranking(&event, Method::Matchpoints),
        ["1 1NS 100.00", "2 2NS 0.00", "1 2EW 70.00", "2 1EW 30.00"]
    );
    assert_eq!(event.pairs[2].direction, Some(Side::EastWest));
    let identities: Vec<_> = event.people.iter().take(2).map(|person| person.identity()).collect();
    assert_eq!(identities, ["member:7", "name:bo ek"]);
    assert_eq!([event.boards[0].deal, event.boards[1].deal], [DEAL.parse().ok(), None]);
    assert_eq!(event.boards[0].lines[0].lead, "HT".parse().ok());
}

#[test]
fn other_programs_ways_of_writing_read_the_same() {
    let latin: Vec<u8> = MITCHELL.chars().map(|c| c as u8).collect();
    assert_eq!(Event::read("club.pbn", &latin).unwrap(), read(MITCHELL));
    for (written, other) in [
        ("01/02/2026", "2026-02-01"),
        ("01/02/2026", "1-Feb-26"),
        ("01/02/2026", "Sunday, 1st February 2026"),
        ("01/02/2026", "Feb 1, 2026 7:30 PM"),
        ("01/02/2026", "1.2.26 19:30:00"),
        ("01/02/2026", "1. februar 2026"),
        ("01/02/2026", "2026-02-01T19:30:00Z"),
        ("01/02/2026", "20260201T193000"),
        (">510<", ">510.0<"),
        (">510<", "> 510,0 <"),
        ("10H", "HT"),
        ("TRAVELLER_LINE", "traveller_line"),
        ("<NS_PAIR_NUMBER>1NS", "<NS_PAIR_NUMBER>1"),
        ("Tuesday &amp; more", "<![CDATA[Tuesday & more]]>"),
        ("<?xml", "Subject: results\n\n<?xml"),
        ("\n", ""),
    ] {
        assert!(MITCHELL.contains(written), "{written}");
        assert_eq!(read(&MITCHELL.replace(written, other)), read(MITCHELL), "{other}");
    }
}

#[test]
fn a_file_that_is_cut_short_keeps_its_whole_lines_and_says_so() {
    let file = games(&MITCHELL[..MITCHELL.find("0</SCORE>").unwrap()]);
    assert!(notes(&file)[0].ends_with("the file ends before </USEBIO>, so results may be missing"));
    assert!(!file.records[0].has_traveller());
}

#[test]
fn an_entity_that_the_file_declares_is_not_expanded() {
    let declared = r#"<!DOCTYPE USEBIO [<!ENTITY who "Someone Else">]><USEBIO "#;
    let event = read(&MITCHELL.replace("<USEBIO ", declared).replace("Bo Ek", "&who;"));
    assert_eq!(event.people[1].name, "&who;");
    assert!(warnings(&event)[0].contains("is not a known entity"));
}

#[test]
fn a_clubs_own_number_counts_only_with_its_club() {
    let identified = |club: &str, numbers: &str| {
        let player =
            format!("<PAIR PAIR_NUMBER='1'><PLAYER PLAYER_NAME='Ann Lee' {numbers}/></PAIR>");
        let text = file("MP_PAIRS", &(player + &board(1, &line("1", "2", 50))));
        let person =
            read(&text.replace("<EVENT", &format!("<CLUB {club}/><EVENT"))).people.remove(0);
        [person.member_number, person.issuer].map(Option::unwrap_or_default)
    };
    let (club, own) = ("CLUB_NAME='Larch' CLUB_ID_NUMBER='0042'", "CLUB_ID_NUMBER='17'");
    assert_eq!(identified(club, "CLUB_ID_NUMBER='17' NATIONAL_ID_NUMBER='8001'"), ["8001", ""]);
    assert_eq!(identified(club, "CLUB_ID_NUMBER='17' NATIONAL_ID_NUMBER='0'"), ["17", "42"]);
    assert_eq!(identified(club, own), ["17", "42"]);
    assert_eq!(identified("CLUB_NAME='Larch'", own), ["17", "Larch"]);
    assert_eq!(identified("", own), ["", ""]);
    // This says which club the player belongs to.
    assert_eq!(identified(club, "CLUB_ID_NUMBER='42'"), ["", ""]);
}

#[test]
fn an_unknown_element_that_seems_to_hold_results_is_named_once() {
    let warned = |unknown: &str| {
        notes(&games(&file("MP_PAIRS", &board(1, &(line("1", "2", 50) + &unknown.repeat(2))))))
    };
    for (unknown, name) in [
        ("<OUTCOME><NS_PAIR_NUMBER>3</NS_PAIR_NUMBER><SCORE>50</SCORE></OUTCOME>", "OUTCOME"),
        ("<ROW ns='3' ew='4' score='50'/>", "ROW"),
        ("<TABLE_RESULT>3 4 50</TABLE_RESULT>", "TABLE_RESULT"),
    ] {
        let cause = "is not known, and seems to hold results; each is left out";
        assert_eq!(warned(unknown), [format!("1: the element \"{name}\" {cause}")]);
    }
    let wrapped = format!("<RESULTS>{}</RESULTS>", line("3", "4", 50));
    for harmless in
        ["<SCORER>Ann</SCORER>", "<PAR><SCORE>420</SCORE></PAR>", "<PENALTY>0</PENALTY>", &wrapped]
    {
        assert_eq!(warned(harmless), [""; 0], "{harmless}");
    }
}

#[test]
fn a_list_past_its_limit_is_refused() {
    for (element, count, what) in [
        ("<SESSION/>", 2_000, "sessions"),
        ("<MATCH/>", 100_000, "matches"),
        ("<PAIR/>", 200_000, "pairs, players or teams"),
    ] {
        let error = refusal(&file("MP_PAIRS", &element.repeat(count + 1)));
        assert_eq!(error, format!("club.xml: the file has more than the limit of {count} {what}"));
    }
}
