//! How much a file may hold. Past the first ten a file is refused; past the rest, the part that
//! is too long gets a warning.

/// Bytes in a file.
pub const FILE_BYTES: usize = 64 << 20;
/// Games in a file.
pub const GAMES: usize = 200_000;
/// Lines in all the travellers of a file.
pub const LINES: usize = 2_000_000;
/// Tables that played one board.
pub const TABLES_A_BOARD: u32 = 10_000;
/// Pairs, players or teams in a file, whether it lists them or only names them on its travellers.
pub const ENTRIES: usize = 200_000;
/// Matches between teams in a file.
pub const MATCHES: usize = 100_000;
/// Results with a ruling in a file.
pub const RULINGS: usize = 100_000;
/// Sessions in an event, and events in a recap.
pub const SESSIONS: usize = 2_000;
/// Elements and attributes that are read of a USEBIO file.
pub const ELEMENTS: usize = 4_000_000;
/// Cells in one table of a PBN file.
pub const CELLS: usize = 4_000_000;
/// Games that give the calls and cards for lines of one ScoreTable.
pub const RECORDS_A_TRAVELLER: usize = 500;
/// Bytes in a link to a hand.
pub const LINK_BYTES: usize = 100_000;
/// Bytes in the value of a tag.
pub const TAG_BYTES: usize = 2_000;
/// Characters in a name, a title or an id.
pub const NAME_CHARS: usize = 100;
/// Characters in the explanation of a call.
pub const EXPLANATION_CHARS: usize = 400;
/// Words under a PBN game's Auction tag, or under its Play tag.
pub const MOVE_WORDS: usize = 2_000;
/// Note tags in one PBN game.
pub const NOTES: usize = 1_000;
/// Alerts in one game.
pub const ALERTS: usize = 100;
/// Warnings listed for a file. Any more are counted.
pub const WARNINGS: usize = 1_000;
