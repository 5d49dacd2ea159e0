//! Boards, plays and results, over REST and on real Postgres.

mod boards;
mod pools;
mod sharing;

use gps_testing::Server;
use gps_testing_boards::{SETTINGS, Settings, check, start, start_with};

/// So many tables play each board.
fn with_places(board_places: i32) -> Server {
    start_with(Settings { board_places, ..SETTINGS })
}
