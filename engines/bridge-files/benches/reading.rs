//! How long it takes to read and tally a file of each format, at a quarter of the size limit and
//! at the limit.

use std::time::Instant;

use gps_bridge::{BySeat, Deal, Method, Seat, Vulnerability, parse_list};
use gps_bridge_files::limits::FILE_BYTES;
use gps_bridge_files::{Event, Record, RecordFile};

/// A board of its own, bid and played to the end by four of 400 people.
fn game(number: u32) -> RecordFile {
    let mut state = u64::from(number);
    let deal = Deal::shuffled(|pack| {
        for place in 1..pack.len() {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            pack.swap(place, (state >> 33) as usize % (place + 1));
        }
    });
    let mut game = Record::new(number, Seat::North, Vulnerability::None, deal);
    game.players = BySeat([0, 1, 2, 3].map(|seat| Some(format!("P{}", (4 * number + seat) % 400))));
    game.set_moves(parse_list("1NT Pass 3NT Pass Pass Pass").unwrap(), Vec::new(), None).unwrap();
    let mut play = game.play().unwrap();
    while let Some(card) = play.legal_cards().cards().next() {
        play.play(card).unwrap();
    }
    game.set_moves(game.calls.clone(), play.cards().to_vec(), None).unwrap();
    vec![game].into()
}

fn usebio_board(number: u32) -> String {
    let lines = (1..=8).map(|table| {
        format!(
            "<TRAVELLER_LINE><NS_PAIR_NUMBER>{table}</NS_PAIR_NUMBER>\
             <EW_PAIR_NUMBER>1{table}</EW_PAIR_NUMBER><SCORE>{table}0</SCORE></TRAVELLER_LINE>\n"
        )
    });
    format!("<BOARD><BOARD_NUMBER>{number}</BOARD_NUMBER>\n{}</BOARD>\n", String::from_iter(lines))
}

fn time(format: &str, [head, tail]: [&str; 2], part: impl Fn(u32) -> String) {
    for size in [FILE_BYTES / 4, FILE_BYTES] {
        let mut file = head.to_owned();
        for part in (1..).map(&part) {
            if file.len() + part.len() + tail.len() > size {
                break;
            }
            file += &part;
        }
        file += tail;
        let start = Instant::now();
        let event = Event::read(format, file.as_bytes()).unwrap();
        let boards = event.tally(Method::CrossImps).points.len();
        println!("{format:6} {:2} MiB {boards:6} boards {:.2?}", size >> 20, start.elapsed());
        assert_eq!(event.warnings, []);
    }
}

fn main() {
    time("PBN", ["", ""], |number| game(number).to_pbn() + "\n");
    time("LIN", ["", ""], |number| game(number).to_lin());
    time("USEBIO", ["<USEBIO>", "</USEBIO>"], usebio_board);
}
