//! The XML that scoring programs send to a federation.

use gps_bridge::{Method, Side};

use crate::{DEAL, games, notes, ranking, read, warnings};

pub(crate) const MITCHELL: &str = include_str!("cases/mitchell.xml");

#[test]
fn two_winners_are_ranked_apart_with_their_artificial_scores() {
    let event = read(MITCHELL);
    assert_eq!(warnings(&event), [""; 0]);
    assert_eq!((event.title.as_str(), event.method), ("Tuesday & more", Some(Method::Matchpoints)));
    assert_eq!(event.date.unwrap().to_string(), "2026-02-01");
    assert_eq!(
        ranking(&event, Method::Matchpoints),
        ["1 1NS 80.00", "2 2NS 20.00", "1 2EW 70.00", "2 1EW 30.00"]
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
    assert_eq!(gps_bridge_files::Event::read("club.pbn", &latin).unwrap(), read(MITCHELL));
    for (written, other) in [
        ("01/02/2026", "2026-02-01"),
        ("01/02/2026", "1-Feb-26"),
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
