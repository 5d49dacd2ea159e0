use gps_yahtzee::{Fault, Game, Keep, Log, Move, Rules};

use crate::{read, sample};

fn clean() -> (Log, String) {
    let log = Log::from_bytes(&sample()).unwrap();
    (log, log.to_string())
}

#[test]
fn a_typed_log_reads_the_same_however_it_was_typed_or_saved() {
    let (log, text) = clean();
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 13] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").replace(' ', "\t ").into(),
        text.replace(' ', "\u{a0}").into(),
        text.to_uppercase().trim_end().into(),
        text.replace("2 2 4 5 6", "6,2,5,4,2").replace("1 2 3 4 5", "54321").into(),
        text.replace("score ", "").replace("keep", "k").into(),
        format!("\u{feff}# Zoë's game\n{text}\u{1a}").into(),
        [b"# Zo\xeb\n", text.as_bytes()].concat(),
        wide(&format!("\u{feff}{text}"), u16::to_le_bytes),
        wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
        wide(&text, u16::to_le_bytes),
        wide(&text, u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(read(&file), Ok(vec![log]), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_fault_is_named_with_its_game_and_line() {
    let (_, text) = clean();
    for (from, to, expected) in [
        ("2 2 4 5 6", "2 2 4 5 7", "line 16: \"2 2 4 5 7\" is not five dice, each from 1 to 6"),
        ("6  keep 2 2", "6  keep 3", "line 16: the kept dice 3 are not all among 2 2 4 5 6"),
        ("6  keep 2 2", "6  keep 4", "line 17: the kept dice 4 are not all among 1 2 2 2 5"),
        ("score ones", "keep 2", "line 18: a turn has only three rolls: choose a box"),
        ("score twos", "score ones", "line 19: the ones box is already filled"),
        ("score twos", "score \u{1b}[2J", "line 19: \"\\u{1b}[2J\" is not a box"),
        ("  score twos", "", "line 19: \"1 2 3 4 5\" is not five dice and a move"),
        ("1 2 3 4 5  score four of a kind", "", "line 29: the game is cut off"),
        ("twos", &" ".repeat(5000), "line 19: the line is longer than 4096 bytes"),
    ] {
        let file = (text.clone() + &text.replace(from, to)).replace('\n', "\r\n");
        let error = read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("game 2, {expected}")), "{error}");
    }
}

#[test]
fn a_log_that_starts_with_a_ruled_line_is_not_taken_for_binary() {
    let (log, text) = clean();
    for (character, lead) in (' '..='~').flat_map(|c| ["#", "# ", "\n#"].map(|lead| (c, lead))) {
        let file = format!("{lead}{}\n{text}", character.to_string().repeat(70));
        assert_eq!(read(file.as_bytes()), Ok(vec![log]), "{character}");
    }
}

#[test]
fn a_game_is_resumed_from_its_text_at_any_point() {
    let (mut game, mut keep) = (Game::new(Rules::Free), Keep::NONE);
    let resumed = |game: &Game| Game::resume(Rules::Free, &game.to_string());
    for (dice, made) in clean().0.turns().iter().flat_map(|turn| turn.moves()) {
        assert_eq!(resumed(&game).as_ref(), Ok(&game));
        game.roll(keep, dice).unwrap();
        assert_eq!(resumed(&game).as_ref(), Ok(&game));
        keep = match made {
            Move::Keep(keep) => keep,
            Move::Score(category) => game.score(category).map(|_| Keep::NONE).unwrap(),
        };
    }
    assert_eq!(resumed(&game), Ok(game));
    assert_eq!(Game::resume(Rules::Free, "2 2 4 5 6  keep 2 2\n"), Err(Fault::CutOff));
}
