//! Which boards a USEBIO file has, and where their cards are.

use gps_bridge::{Score, Seat, Vulnerability, join_list};
use gps_bridge_files::Event;

use super::{board, file, line, pair};
use crate::{DEAL, case, case_bytes, games, notes, read, warnings};

/// Each seat has a whole suit, and this one the spades.
fn hands(spades: Seat) -> String {
    let hand =
        |(step, suit)| format!("<HAND DIRECTION='{}' {suit}='AKQJT98765432'/>", spades.after(step));
    [(0, "SPADES"), (1, "HEARTS"), (2, "DIAMONDS"), (3, "CLUBS")].map(hand).concat()
}

/// Each board's number and how many lines it has.
fn shape(event: &Event) -> Vec<(u32, usize)> {
    event.boards.iter().map(|board| (board.number, board.lines.len())).collect()
}

/// Four teams' matches, each of board 1 with these hands.
fn teams(matches: &[(Option<u32>, [&str; 2], &str)]) -> Event {
    let listed = ["1", "2", "3", "4"].map(|id| format!("<TEAM TEAM_ID='{id}'/>")).concat();
    let played = matches.iter().map(|(round, [home, away], hands)| {
        let round = round.map(|round| format!("<ROUND_NUMBER>{round}</ROUND_NUMBER>"));
        let lines = line(&format!("{home}a"), &format!("{away}b"), 420)
            + &line(&format!("{away}a"), &format!("{home}b"), 170);
        let teams = format!("<TEAM>{home}</TEAM><OPPOSING_TEAM>{away}</OPPOSING_TEAM>");
        format!("<MATCH>{}{teams}{}</MATCH>", round.unwrap_or_default(), board(1, &(lines + hands)))
    });
    read(&file("TEAMS", &(listed + &played.collect::<String>())))
}

#[test]
fn matches_share_a_board_unless_its_cards_differ() {
    let (north, east) = (hands(Seat::North), hands(Seat::East));
    let played =
        |one, other| shape(&teams(&[(Some(1), ["1", "2"], one), (Some(2), ["3", "4"], other)]));
    assert_eq!(played("", ""), [(1, 4)]);
    assert_eq!(played(&north, &north), [(1, 4)]);
    assert_eq!(played("", &north), [(1, 4)]);
    assert_eq!(played(&north, &east), [(1, 2), (1, 2)]);
}

#[test]
fn a_number_that_comes_to_a_team_again_is_another_board() {
    let rounds = [(1, ["1", "2"]), (1, ["3", "4"]), (2, ["3", "1"]), (2, ["2", "4"])];
    let numbered = rounds.map(|(round, teams)| (Some(round), teams, ""));
    assert_eq!(shape(&teams(&numbered)), [(1, 4), (1, 4)]);
    assert_eq!(shape(&teams(&[0, 2, 1, 3].map(|place| numbered[place]))), [(1, 4), (1, 4)]);
    assert_eq!(shape(&teams(&rounds.map(|(_, teams)| (None, teams, "")))), [(1, 4), (1, 4)]);
}

#[test]
fn swiss_pairs_take_their_numbers_from_the_match_and_each_round_its_own_hands() {
    let played = [(1, 1, 2), (1, 3, 4), (2, 3, 1), (2, 4, 2)].map(|(round, ns, ew)| {
        let board = board(1, "<TRAVELLER_LINE SCORE='50'/>");
        format!("<MATCH ROUND_NUMBER='{round}' NS_PAIR_NUMBER='{ns}' EW_PAIR_NUMBER='{ew}'>{board}</MATCH>")
    });
    let sets = [Seat::North, Seat::East]
        .map(|seat| format!("<HANDSET>{}</HANDSET>", board(1, &hands(seat))));
    let pairs = ["1", "2", "3", "4"].map(|id| pair(id, ""));
    let event =
        read(&file("SWISS_PAIRS", &[pairs.concat(), played.concat(), sets.concat()].concat()));
    assert_eq!((shape(&event), warnings(&event)), (vec![(1, 2), (1, 2)], vec![]));
    assert_eq!(event.boards[0].deal, DEAL.parse().ok());
    assert!(event.boards[1].deal.is_some_and(|deal| Some(deal) != event.boards[0].deal));
    assert_eq!(event.boards[1].lines[0].pairs.0, [Some(2), Some(0)]);
}

#[test]
fn each_session_has_its_own_name_date_and_boards() {
    let session = |id, date| {
        format!("<SESSION {id}><DATE>{date}</DATE>{}</SESSION>", board(1, &line("1", "2", 50)))
    };
    let seen = |sessions: &str| -> Vec<String> {
        let records = games(&file("MP_PAIRS", sessions)).records;
        records.iter().map(|game| format!("{} {}", game.session, game.date.unwrap())).collect()
    };
    let (first, second) = (session("SESSION_ID='Heat'", "1/3/2026"), session("", "8/3/2026"));
    assert_eq!(seen(&first), [" 2026-03-01"]);
    assert_eq!(seen(&(first + &second)), ["Heat 2026-03-01", "2 2026-03-08"]);
}

#[test]
fn a_stated_dealer_and_vulnerability_stand() {
    let made = "<TRAVELLER_LINE CONTRACT='4S*' PLAYED_BY='N' TRICKS='10'/>";
    for stated in [
        "<DEALER>West</DEALER><VULNERABILITY>N-S</VULNERABILITY>",
        r#"<?gps DEALER="W" VULNERABILITY="NS"?>"#,
    ] {
        let apart = board(1, made) + &board(1, &(hands(Seat::North) + stated));
        for boards in [board(1, &format!("{stated}{made}")), apart] {
            let board = read(&file("MP_PAIRS", &boards)).boards.remove(0);
            assert_eq!(
                (board.dealer, board.vulnerability),
                (Seat::West, Vulnerability::NorthSouth)
            );
            assert_eq!(board.lines[0].score, Score::Real(790));
        }
    }
}

#[test]
fn lin_data_gives_the_deal_and_each_tables_play() {
    let event = case("lin-data.xml");
    let deal = "N:JT64.AQT93.962.5 AK7.J65.AK74.J98 Q985.K8742..QT63 32..QJT853.AK742";
    assert_eq!((shape(&event), warnings(&event)), (vec![(1, 2)], vec![]));
    assert_eq!((event.boards[0].deal, event.people.len()), (deal.parse().ok(), 8));
    let moves =
        event.boards[0].lines.iter().map(|line| [join_list(&line.calls), join_list(&line.cards)]);
    assert_eq!(
        Vec::from_iter(moves),
        [["1NT Pass 3NT Pass Pass Pass", "C8 C3 C2 C5"], ["1NT Pass Pass Pass", "C8 C3 C2 C5"]]
    );
}

#[test]
fn lin_data_reads_the_same_raw_encoded_or_as_a_link() {
    let text = String::from_utf8(case_bytes("lin-data.xml")).unwrap();
    let link = "<LIN_DATA>https://www.bridgebase.com/tools/handviewer.html?bbo=y&amp;lin=";
    for form in [
        text.replace("%20", " ").replace("%2C", ","),
        text.replace('|', "%7C"),
        text.replace('|', "%7c").replace("%20", "+"),
        text.replace('|', "%7C").replace("<LIN_DATA>", link),
        text.replace("Reed%2C", "Reed%231747%2C"),
        text.replace("mc|9|", ""),
    ] {
        assert_eq!(games(&form), games(&text), "{form}");
    }
}

#[test]
fn lin_data_that_does_not_fit_its_board_is_left_out_with_the_cause() {
    let text = String::from_utf8(case_bytes("lin-data.xml")).unwrap();
    let file = games(&text.replace("</BOARD>", &(hands(Seat::North) + "</BOARD>")));
    assert_eq!((file.records.len(), file.records[0].deal), (1, DEAL.parse().ok()));
    assert!(notes(&file)[0].contains("the LIN_DATA has other cards than the board"));

    let short = games(
        &text
            .replacen("<LIN_DATA>", "<LIN_DATA>https://tinyurl.com/x</LIN_DATA><NOTES>", 1)
            .replacen("|</LIN_DATA>", "|</NOTES>", 1),
    );
    assert!(notes(&short)[0].contains("nothing is fetched"), "{:?}", notes(&short));
}
