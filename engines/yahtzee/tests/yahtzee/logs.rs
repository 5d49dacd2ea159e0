use gps_yahtzee::{Category, Dice, Fault, Keep, Location, Log, Rules};
use proptest::prelude::*;

use crate::{any_game, dice, played, read, read_in_pieces, sample, seeded};

/// Where the sample's order of scoring starts.
const ORDER: usize = 34 + 12 * 18;

fn with_field(mut bytes: Vec<u8>, start: usize, width: usize, value: u64) -> Vec<u8> {
    for bit in 0..width {
        let (byte, shift) = (&mut bytes[(start + bit) / 8], (start + bit) % 8);
        *byte = *byte & !(1 << shift) | ((value >> bit & 1) as u8) << shift;
    }
    bytes
}

fn order(log: &Log) -> [u8; 13] {
    log.turns().map(|turn| turn.category().number())
}

#[test]
fn dice_ids_count_the_sorted_rolls_in_dictionary_order() {
    let all = (0..6u32.pow(5)).map(|n| [1296, 216, 36, 6, 1].map(|unit| (n / unit % 6 + 1) as u8));
    let sorted: Vec<_> = all.filter(|faces| faces.is_sorted()).collect();
    assert_eq!(Dice::all().map(Dice::faces).collect::<Vec<_>>(), sorted);
    assert_eq!((dice("11111").id(), dice("66666").id(), Dice::from_id(252)), (0, 251, None));
    assert_eq!(Dice::new([6, 2, 5, 2, 4]).map(Dice::id), Ok(0x9b));
}

#[test]
fn the_order_of_scoring_is_a_lehmer_code() {
    for (code, boxes) in [
        (0, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]),
        (1_000_000, [1, 2, 3, 6, 11, 12, 7, 13, 5, 9, 10, 4, 8]),
        (6_227_020_799, [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
    ] {
        let bytes = with_field(sample(), ORDER, 33, code);
        let log = Log::from_bytes(&bytes).unwrap();
        assert_eq!(order(&log), boxes);
        assert_eq!(log.to_bytes()[4..], bytes[4..]);
    }
}

#[test]
fn any_placing_of_kept_dice_is_read_and_the_reduced_one_is_written() {
    let log = Log::from_bytes(&sample()).unwrap();
    let text = log.to_string();
    let start = "2 2 4 5 6  keep 2 2\n1 2 2 2 5  keep 2 2 2\n2 2 2 2 4  score ones\n";
    assert!(text.starts_with(&format!("{start}1 2 3 4 5  score twos\n")), "{text}");
    assert_eq!((sample().len(), text.lines().count()), (36, 15));
    assert_eq!(log.to_bytes(), with_field(sample(), 8, 5, 0b11001));
    assert_eq!(read_in_pieces(&sample(), 5).unwrap()[0].bytes(), Some(&sample()[..]));
}

#[test]
fn a_number_is_the_reduced_bits_as_one_integer() {
    let log = Log::from_bytes(&sample()).unwrap();
    assert_eq!(
        log.number(),
        "1809251394857600276790554176020093820991788987013620262460768806981372528107682203"
    );
    let lowest = played(Rules::Plain, &Category::ALL.map(|category| ("11111", category)));
    let lowest = lowest.log().unwrap();
    assert_eq!((lowest.number().as_str(), lowest.to_bytes()), ("0", vec![0; 34]));
}

#[test]
fn a_fault_is_named_with_its_game_and_offset() {
    let impossible = gps_yahtzee::IllegalMove::NotAmong {
        keep: Keep::new(&[1, 2, 2]).unwrap(),
        dice: dice("22456"),
    };
    for (damaged, offset, fault) in [
        (with_field(sample(), 34, 8, 252), 4, Fault::DiceId(252)),
        (with_field(sample(), 8, 5, 0b11000), 1, Fault::Impossible(impossible)),
        (with_field(sample(), ORDER, 33, 6_227_020_800), 31, Fault::Order(6_227_020_800)),
        (with_field(sample(), 287, 1, 1), 35, Fault::Padding),
    ] {
        let error = read(&[sample(), damaged].concat()).unwrap_err();
        assert_eq!(
            (error.game, error.location, error.fault),
            (2, Location::Byte(36 + offset), fault)
        );
    }
}

#[test]
fn a_file_that_ends_within_a_game_is_refused() {
    let file = sample().repeat(2);
    for length in (1..72).filter(|&length| length != 36) {
        let error = read(&file[..length]).unwrap_err();
        let expected = (length as u64 / 36 + 1, Location::Byte(length as u64), Fault::CutOff);
        assert_eq!((error.game, error.location, error.fault), expected);
    }
    assert_eq!(read(&[]), Ok(vec![]));
}

#[test]
fn a_roll_may_follow_zero_flags() {
    let mut game = played(Rules::Plain, &Category::ALL.map(|category| ("12345", category))[..12]);
    game.roll(Keep::NONE, dice("12345")).unwrap();
    game.roll(dice("12345").into(), dice("12345")).unwrap();
    game.roll(Keep::NONE, dice("66666")).unwrap();
    game.score(Category::Yahtzee).unwrap();
    let log = Log::from_bytes(&game.log().unwrap().to_bytes()).unwrap();
    assert!(
        log.to_string()
            .ends_with("keep 1 2 3 4 5\n1 2 3 4 5  keep none\n6 6 6 6 6  score yahtzee\n")
    );
}

#[test]
fn a_refusal_names_the_rules_that_would_fit() {
    let mut turns = Category::ALL.map(|category| ("44444", category));
    turns.reverse();
    let log = played(Rules::Free, &turns).log().unwrap();
    for (file, location) in [(log.to_bytes(), "byte 2"), (log.to_string().into_bytes(), "line 2")] {
        let error = read_in_pieces(&file, 9).unwrap()[0].replay(Rules::Forced).unwrap_err();
        let why =
            "under the forced rules a further Yahtzee must go in fours while that box is open";
        let expected = format!("game 1, {location}: {why}; the game fits the free or plain rules");
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn the_longest_game_takes_60_bytes() {
    let mut game = gps_yahtzee::Game::new(Rules::Plain);
    for category in Category::ALL {
        (0..3).for_each(|_| game.roll(Keep::NONE, dice("12345")).unwrap());
        game.score(category).unwrap();
    }
    assert_eq!(game.log().unwrap().to_bytes().len(), 60);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn encoding_and_decoding_are_inverse(games in prop::collection::vec(any_game(Rules::Free), 1..4)) {
        let logs: Vec<_> = games.iter().map(|game| game.log().unwrap()).collect();
        for (game, log) in games.iter().zip(&logs) {
            prop_assert!((34..=60).contains(&log.to_bytes().len()));
            prop_assert_eq!(&log.replay(Rules::Free).unwrap(), game);
        }
        let binary: Vec<_> = logs.iter().flat_map(Log::to_bytes).collect();
        let text: String = logs.iter().map(Log::to_string).collect();
        prop_assert_eq!(&read(&binary).unwrap(), &logs);
        prop_assert_eq!(&read(text.as_bytes()).unwrap(), &logs);
    }

    #[test]
    fn a_changed_bit_is_refused_or_keeps_the_length_it_reads(game in any_game(Rules::Plain), bit in 0..34 * 8usize) {
        let mut bytes = game.log().unwrap().to_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match Log::from_bytes(&bytes) {
            Ok(log) => prop_assert_eq!(log.to_bytes().len(), bytes.len()),
            Err(error) => prop_assert!(matches!(error.location, Location::Byte(at) if at <= bytes.len() as u64)),
        }
    }
}
