//! An ordinary file reads the same however it was saved.

use gps_bridge::{Award, BySide, Method, Score};
use gps_bridge_files::{Event, Record, RecordFile};

use crate::{DEAL, games, read};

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
    let forms: [(&str, Vec<u8>); 10] = [
        ("Latin-1", CLEAN.chars().map(|c| c as u8).collect()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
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

/// A download in the form of the first release, and then a hand that is not finished.
fn older_download() -> String {
    let game = |board: &str, result: &str, sections: &str| {
        format!(
            "[Event \"\"]\n[Site \"\"]\n[Date \"????.??.??\"]\n[Board \"{board}\"]\n[West \"d\"]\n\
             [North \"a\"]\n[East \"b\"]\n[South \"c\"]\n[Dealer \"N\"]\n[Vulnerable \"None\"]\n\
             [Deal \"{DEAL}\"]\n[Scoring \"IMP;Butler\"]\n[Declarer \"N\"]\n[Contract \"7S\"]\n\
             {result}\n[Auction \"N\"]\n7S Pass Pass Pass\n[Play \"E\"]\nH2 D2 - -\n*\n{sections}"
        )
    };
    let traveller = r#"[ScoreTable "Contract\2R;Declarer\1R;Result\2R;Lead\2R;Score_NS\4R;Score_EW\3R"]
7S N 13 H2 1510   -
 - -  -  - "A+" "A"
"#;
    format!(
        "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n{}\n{}",
        game("1", "[Result \"13\"]\n[Score \"NS 1510\"]", traveller),
        game("2", "[Result \"?\"]", "")
    )
}

fn save(game: Record, before: &str) -> String {
    let after = RecordFile::from(vec![game]).saved_over("mine.pbn", before.as_bytes());
    String::from_utf8(after.unwrap()).unwrap()
}

#[test]
fn an_older_download_keeps_its_bytes_and_line_ends_when_games_are_added() {
    for line_end in ["\n", "\r\n", "\r"] {
        let before = older_download().replace('\n', line_end);
        let mut game = games(&before).records.remove(1);
        assert_eq!(save(game.clone(), &before), before);
        game.cards.pop();
        let after = save(game.clone(), &before);
        assert!(after.starts_with(&before) && !after.replace(line_end, "").contains(['\r', '\n']));
        assert_eq!(games(&after).records[2], game);
    }
}

#[test]
fn an_older_download_has_its_traveller_brought_up_to_date() {
    for line_end in ["\n", "\r\n"] {
        let before = older_download().replace('\n', line_end);
        let mut wanted = games(&before).records;
        let (own, mut averaged) = (wanted[0].clone(), Record::default());
        averaged.score = Some(Score::Artificial(BySide([Award::AveragePlus, Award::Average])));
        wanted[0].set_traveller([(&own, 1), (&averaged, 1), (&own, 2)]);
        let after = save(wanted[0].clone(), &before);
        assert!(!after.replace(line_end, "").contains(['\r', '\n']));
        assert_eq!(games(&after).records, wanted);
        assert_eq!(read(&after).method, Some(Method::Butler));

        let noted = before + "{Well bid!}" + line_end;
        assert_eq!(save(wanted[0].clone(), &noted), noted);
    }
}
