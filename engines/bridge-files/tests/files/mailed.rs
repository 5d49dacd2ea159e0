//! Email duplicate: saving games in a file that has others.

use gps_bridge::{BySeat, Method, Seat, Vulnerability, parse_list};
use gps_bridge_files::{Event, Record, RecordFile, decode};

use crate::{DEAL, games, ranking, usebio};

/// North plays 4S for so many tricks. Each letter is a player.
fn game(players: &str, tricks: u8) -> Record {
    let mut game = Record::new(1, Seat::North, Vulnerability::None, DEAL.parse().unwrap());
    game.players = BySeat([0, 1, 2, 3].map(|seat| players.chars().nth(seat).map(String::from)));
    game.set_moves(parse_list("4S Pass Pass Pass").unwrap(), Vec::new(), Some(tricks)).unwrap();
    game
}

fn downloaded(tables: &[Record]) -> Record {
    let mut own = tables[0].clone();
    own.set_traveller(tables.iter().map(|table| (table, 1)));
    own
}

fn save(records: &[Record], before: &[u8]) -> Vec<u8> {
    RecordFile::from(records.to_vec()).saved_over("mail.pbn", before).unwrap()
}

fn scores(bytes: &[u8]) -> Vec<i32> {
    let event = Event::read("mail.pbn", bytes).unwrap();
    event.boards[0].lines.iter().filter_map(|line| line.score.real()).collect()
}

#[test]
fn a_file_keeps_every_byte_and_its_encoding() {
    let text = format!(
        "From: Zoë\r\n\r\n{{Lead a heart!}}\r\n[Board \"1\"][Deal \"{DEAL}\"][Own \"tag\"]\r\n\
         [Contract \"1S\"][Declarer \"N\"][Result \"7\"]\r\n\r\n[Board \"2\"][Deal \"N:damaged\"]"
    );
    let latin = text.chars().map(|c| c as u8).collect();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (before, name) in
        [(text.into(), &b"\"\xc3\x85\""[..]), (latin, b"\"\xc5\""), (utf16, b"\xc5\0")]
    {
        let before: Vec<u8> = before;
        let after = save(&[game("Åbcd", 10)], &before);
        let added = after.strip_prefix(&before[..]).unwrap();
        assert!(added.windows(name.len()).any(|part| part == name) && added.contains(&b'\r'));
        assert_eq!(scores(&after), [80, 420], "{}", decode(&after));
        assert_eq!(save(&[game("Åbcd", 10)], &after), after);
    }
}

#[test]
fn a_replay_of_a_downloaded_board_is_one_more_result() {
    let download = downloaded(&[game("abcd", 10), game("efgh", 11)]);
    let before = save(std::slice::from_ref(&download), b"");
    assert_eq!(scores(&save(&[game("ijkl", 11)], &before)), [420, 450, 450]);
    // Even the same four with the same moves, if the first play is among the games saved.
    assert_eq!(scores(&save(&[download, game("abcd", 10)], &before)), [420, 450, 420]);

    let files = [before, save(&[game("ijkl", 9)], b"")];
    let merged = Event::merge(files.map(|bytes| Event::read("mail.pbn", &bytes).unwrap()));
    assert_eq!(
        ranking(&merged, Method::Matchpoints),
        [
            "1 e & g 100.00",
            "1 j & l 100.00",
            "3 a & c 50.00",
            "3 b & d 50.00",
            "5 f & h 0.00",
            "5 i & k 0.00"
        ]
    );
}

#[test]
fn a_second_download_extends_the_traveller_and_keeps_the_replays() {
    let first = save(&[downloaded(&[game("abcd", 10)]), game("ijkl", 9)], b"");
    let second = save(&[downloaded(&[game("abcd", 10), game("efgh", 11)])], &first);
    assert_eq!(scores(&second), [420, 450, -50]);
    assert_eq!(scores(&save(&[downloaded(&[game("abcd", 10)])], &second)), [420, 450, -50]);
}

#[test]
fn a_lin_file_gets_lines_of_lin() {
    let first = RecordFile::from(vec![game("abcd", 10)]).saved_over("log.LIN", b"").unwrap();
    let both = String::from_utf8(save(&[game("efgh", 11)], &first)).unwrap();
    assert_eq!(both.lines().filter(|line| line.starts_with("qx|")).count(), 2);
    assert_eq!(games(&both).records, [game("abcd", 10), game("efgh", 11)]);
}

#[test]
fn a_file_that_cannot_take_the_games_is_refused() {
    let open_comment = format!("[Board \"1\"][Deal \"{DEAL}\"]\n{{ never closed\n");
    let mut closes_it = game("abcd", 10);
    closes_it.alert(0, "}");
    for (before, cause) in [
        ("Dear Ann,", "not a PBN, LIN or USEBIO file"),
        (usebio::MITCHELL, "cannot be added to a USEBIO file"),
        (&open_comment, "the end of the file is damaged"),
    ] {
        let error = RecordFile::from(vec![closes_it.clone()]).saved_over("f", before.as_bytes());
        assert!(error.unwrap_err().to_string().contains(cause), "{before}");
    }
}
