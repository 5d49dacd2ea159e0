//! An ordinary file reads the same however it was saved.

use gps_bridge_files::Event;

use crate::read;

const CLEAN: &str = r#"% PBN 2.1
[Event "Måndag"]
[Board "1"]
[TotalScoreTable "PairId;Names"]
1 "Åsa Öberg;Zoë Brontë"
2 "Ann;Bo"
[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 2 4S N 10

[Board "2"]
[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]
2 1 3NT E 8
"#;

#[test]
fn encodings_line_ends_and_spacing_make_no_difference() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{CLEAN}");
    let forms: [(&str, Vec<u8>); 11] = [
        ("Latin-1", CLEAN.chars().map(|c| c as u8).collect()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(CLEAN, u16::to_le_bytes)),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("trailing spaces", CLEAN.replace('\n', " \t\n").into()),
        ("no last line end", CLEAN.trim_end().into()),
        ("DOS end mark", format!("{CLEAN}\u{1a}").into()),
        ("decomposed accents", CLEAN.replace('Å', "A\u{30a}").into()),
    ];
    let clean = read(CLEAN);
    assert_eq!((clean.boards.len(), clean.people[0].name.as_str()), (2, "Åsa Öberg"));
    for (form, bytes) in forms {
        assert_eq!(Event::read("club.pbn", &bytes).unwrap(), clean, "{form}");
    }
}
