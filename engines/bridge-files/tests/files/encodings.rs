//! A file's bytes are read in the encoding that it declares.

use gps_bridge::{Seat, Vulnerability};
use gps_bridge_files::{Event, Record, RecordFile, decode};

use crate::{DEAL, case, notes, warnings};

/// Łucja, in Windows-1250.
const LUCJA: &[u8] = b"\xa3ucja";

fn pbn(charset: &str, north: &[u8]) -> Vec<u8> {
    let head = format!("% PBN 2.1\n%Content-type: text/x-pbn; charset={charset}\n[North \"");
    [head.as_bytes(), north, b"\"]\n[Contract \"Pass\"]\n"].concat()
}

/// North's name in the last game, and the warnings.
fn north(bytes: &[u8]) -> (String, Vec<String>) {
    let mut file = RecordFile::read("club.pbn", bytes).unwrap();
    (file.records.pop().unwrap().players[Seat::North].take().unwrap(), notes(&file))
}

#[test]
fn a_declared_encoding_is_obeyed() {
    let event = case("charset.xml");
    assert_eq!((&*event.people[0].name, warnings(&event)), ("Łucja Żółć", vec![]));
    for (charset, bytes, name) in [
        ("windows-1250", LUCJA, "Łucja"),
        ("\"ISO-8859-2\"", LUCJA, "Łucja"),
        ("koi8-r", b"\xe9\xd2\xc1", "Ира"),
        ("ISO-8859-1", b"\xc5sa", "Åsa"),
        ("UTF-8", "Łucja".as_bytes(), "Łucja"),
        ("UTF-16", "Łucja".as_bytes(), "Łucja"),
    ] {
        assert_eq!(north(&pbn(charset, bytes)), (name.to_owned(), vec![]), "{charset}");
    }
    assert!(decode(b"<?xml version='1.0' encoding = 'cp1250'?>\xa3").ends_with('Ł'));
}

#[test]
fn games_that_were_saved_in_utf_8_after_latin_1_ones_keep_their_letters() {
    let file = [b"[North \"\xc5sa\"]\n", "[South \"Łucja\"]\n".as_bytes()].concat();
    assert_eq!(decode(&file), "[North \"Åsa\"]\n[South \"Łucja\"]\n");
}

#[test]
fn a_byte_order_mark_counts_for_more_than_a_declaration() {
    let text =
        format!("\u{feff}{}", str::from_utf8(&pbn("ISO-8859-1", "Łucja".as_bytes())).unwrap());
    for bytes in [text.encode_utf16().flat_map(u16::to_be_bytes).collect(), text.into_bytes()] {
        assert_eq!(north(&bytes), ("Łucja".to_owned(), vec![]));
    }
}

#[test]
fn an_unknown_encoding_and_bytes_that_are_not_of_the_declared_one_get_a_warning() {
    let (name, notes) = north(&pbn("ANSI", b"\xc5sa"));
    assert_eq!(name, "Åsa");
    assert_eq!(notes, ["2: \"ANSI\" is not a known encoding; the file is read as windows-1252"]);
    let (name, notes) = north(&pbn("UTF-8", b"\xc5sa"));
    assert_eq!(name, "\u{fffd}sa");
    assert!(notes[0].starts_with("3: the file says that it is UTF-8, but has bytes that are not"));
}

#[test]
fn saved_games_take_the_files_encoding_and_line_ends_and_lose_no_letter() {
    let saved = |before: &[u8], name: &str| {
        let mut game = Record::new(2, Seat::East, Vulnerability::None, DEAL.parse().unwrap());
        game.players[Seat::North] = Some(name.to_owned());
        let after = RecordFile::from(vec![game]).saved_over("club.pbn", before).unwrap();
        assert_eq!(north(&after), (name.to_owned(), vec![]));
        after
    };
    let before = pbn("windows-1250", LUCJA);
    assert!(saved(&before, "Paweł").starts_with(&before));
    assert!(decode(&saved(&before, "Ира")).starts_with(&*decode(&before)));
    let returns: Vec<u8> =
        before.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
    assert!(!saved(&returns, "Paweł").contains(&b'\n'));
}

#[test]
fn a_file_that_is_not_text_is_refused_as_what_it_is() {
    let unmarked: Vec<u8> =
        "[Contract \"Pass\"]".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, what) in [
        (&unmarked[..], "UTF-16 with no byte-order mark"),
        (b"PK\x03\x04\x14\0", "a ZIP archive or a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an Excel or Word file"),
        (b"%PDF-1.7\n", "a PDF"),
    ] {
        let error = Event::read("club.pbn", bytes).unwrap_err().to_string();
        assert!(error.contains(what), "{error}");
    }
}
