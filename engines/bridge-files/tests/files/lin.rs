//! Bridge Base Online's records.

mod links;

use gps_bridge::{Method, Score, Seat, Vulnerability, join_list};

use crate::{DEAL, case_bytes, games, notes};

const HANDS: &str = "SHDAKQJT98765432C,SHDCAKQJT98765432,SAKQJT98765432HDC,";

#[test]
fn a_hand_that_stops_mid_trick_has_its_cards_and_no_score() {
    let file = games(include_str!("cases/stops-mid-trick.lin"));
    let [game] = &file.records[..] else { panic!("{file:?}") };
    assert_eq!(game.deal, DEAL.parse().ok());
    assert_eq!(game.contract(), Some(("1S".parse().unwrap(), Seat::North)));
    assert_eq!((join_list(&game.cards).as_str(), game.tricks, game.score), ("H2 D2", None, None));
    assert_eq!(notes(&file), [""; 0]);
}

#[test]
fn case_chat_line_breaks_and_a_mail_around_it_make_no_difference() {
    let clean = format!(
        "pn|Åsa,Bo,Cy,Di|md|3{HANDS}|ah|Board 5|sv|n|mb|1S!|an|long|mb|d|mb|r|mb|p|mb|p|mb|p|pc|HT|mc|13|"
    );
    let wanted = games(&clean).records;
    assert_eq!(wanted[0].score, Some(Score::Real(3120)));
    assert_eq!(wanted[0].players[Seat::South].as_deref(), Some("Åsa"));
    assert_eq!(Vec::from_iter(wanted[0].explanations(0)), ["long"]);
    for form in [
        clean.replace("mb|", "MB|").replace("HT", "h10").replace("|d|", "|X|"),
        clean.replace("mb|r|", "nt|Bo: well, well|pg||\r\nmb|r|"),
        clean.replace("mb|p|mb|p|mb|p|", "mb|ppp|"),
        clean.replace("|d|", "|Dbl|").replace("sv|n", "sv|N-S").replace("HT", "10H"),
        clean.replace("98765432HDC", "9876\n5432HDC"),
        format!("From: bo@club.example\nSubject: my hand\n\n{clean}\n\n-- \nBo"),
        format!("\u{feff}{}", clean.trim_end_matches('|')),
    ] {
        assert_eq!(games(&form).records, wanted, "{form}");
    }
}

#[test]
fn a_vugraph_gives_each_room_its_players_and_its_listed_result() {
    let file = games(&format!(
        "vg|Final,Segment 2,I,17,17,Red,0,Blue,0|\nrs|4SN+3,7SNx=|\npn|a,b,c,d,e,f,g,h|\n\
         qx|o17|md|3{HANDS}|sv|o|mb|4S|mb|p|mb|p|mb|p|\nqx|c17|md|3{HANDS}|sv|o|"
    ));
    let seen = file.records.iter().map(|g| (g.number, g.players[Seat::North].as_deref(), g.score));
    assert_eq!(
        Vec::from_iter(seen),
        [
            (Some(17), Some("c"), Some(Score::Real(510))),
            (Some(17), Some("g"), Some(Score::Real(1770)))
        ]
    );
    let event = file.into_event("match.lin").unwrap();
    assert_eq!((event.boards.len(), event.method), (1, Some(Method::CrossImps)));
}

#[test]
fn a_damaged_hand_is_named_and_the_next_still_reads() {
    let file = games(&format!(
        "md|3{HANDS}|ah|Board 1|mb|1S|mb|1H|\nmd|3{HANDS}|ah|Board 4|mb|1S|mb|p|mb|p|mb|p|pc|C2|"
    ));
    assert_eq!(
        notes(&file),
        [
            "1: board 1: 1H is illegal: a bid must be higher than 1S; the auction is left out from here",
            "2: board 4: C2 is illegal: it is East's turn, and East does not hold it; the play is left out from here",
        ]
    );
    assert_eq!(file.records[1].vulnerability, Some(Vulnerability::All));
}

#[test]
fn rooms_teams_and_carry_over_survive_conversion() {
    let text = String::from_utf8(case_bytes("closed-room.lin")).unwrap();
    for text in [text.replace("Oaks,0", "Oaks,12.5"), text] {
        let file = games(&text);
        let pbn = file.to_pbn();
        for tag in
            ["[Room \"Open\"]", "[Room \"Closed\"]", "[HomeTeam \"Oaks\"]", "[VisitTeam \"Elms\"]"]
        {
            assert!(pbn.contains(tag), "{pbn}");
        }
        assert_eq!(pbn.contains("[HomeCarryOver \"12.5\"]"), text.contains("12.5"));
        let lin = games(&pbn).to_lin();
        assert!(
            lin.starts_with(text.lines().next().unwrap()) && lin.contains("\nqx|c17|pn|b1,"),
            "{lin}"
        );
        assert_eq!(games(&lin), file);
    }
}

#[test]
fn a_listed_result_with_no_play_is_a_game() {
    let file = games(&format!(
        "vg|Final,,I,17,18,Red,0,Blue,0|rs|4SN+3,7SNx=,3NE-1,PASS|pn|a,b,c,d,e,f,g,h|\n\
         qx|c17|md|3{HANDS}|sv|b|"
    ));
    let seen = file.records.iter().map(|game| {
        let north = game.players[Seat::North].as_deref().unwrap();
        (game.number.unwrap(), north, game.deal.is_some(), game.score.unwrap().real().unwrap())
    });
    assert_eq!(
        Vec::from_iter(seen),
        [(17, "c", true, 710), (17, "g", true, 2470), (18, "c", false, 50), (18, "g", false, 0)]
    );
    assert_eq!(notes(&file), [""; 0]);
    assert_eq!(games(&file.to_lin()), file);
    assert_eq!(games("vg|Final,,I,1,1,Red,0,Blue,0|rs|4SN=,4SN-1|").records.len(), 2);
}

#[test]
fn a_lone_hand_has_no_room_or_heading() {
    let file = games(&format!("qx|o1|md|3{HANDS}|"));
    assert!(!file.to_pbn().contains("[Room") && file.to_lin().starts_with("qx|o1|pn|,,,|st||md|3"));
}
