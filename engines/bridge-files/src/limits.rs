//! How much a file may hold. Past the first four a file is refused; past the rest, the part that
//! is too long gets a warning.

/// Bytes in a file.
pub const FILE_BYTES: usize = 64 << 20;
/// Games in a file.
pub const GAMES: usize = 200_000;
/// Lines in all the travellers of a file.
pub const LINES: usize = 2_000_000;
/// Tables that played one board.
pub const TABLES_A_BOARD: u32 = 10_000;
/// Games that give the calls and cards for lines of one ScoreTable.
pub const RECORDS_A_TRAVELLER: usize = 500;
/// Bytes in the value of a tag.
pub const TAG_BYTES: usize = 2_000;
/// Characters in a name, a title or an id.
pub const NAME_CHARS: usize = 100;
/// Characters in the explanation of a call.
pub const EXPLANATION_CHARS: usize = 400;
/// Alerts in one game.
pub const ALERTS: usize = 100;
/// Warnings listed for a file. Any more are counted.
pub const WARNINGS: usize = 1_000;
