//! The limits that callers must keep to. Past one, a call is refused with a message that names it.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Bytes in a JSON body or in one gRPC message.
pub const REQUEST_BYTES: usize = 1 << 20;
/// Bytes of a file that fit well in one message.
pub const PIECE_BYTES: usize = 256 << 10;
/// Bytes in an uploaded file.
pub const UPLOAD_BYTES: usize = 64 << 20;
/// How long a body or a file may take to arrive.
pub const UPLOAD_TIME: Duration = Duration::from_secs(300);
/// Yahtzee games that one player has uploaded.
pub const UPLOADED_GAMES: i32 = 5_000_000;
/// Bytes in an answer that a client should be ready for.
pub const ANSWER_BYTES: usize = 64 << 20;
/// Items in a page. A larger page size is lowered to this.
pub const PAGE_SIZE: usize = 500;
/// Characters in an account's name.
pub const NAME_CHARS: RangeInclusive<usize> = 2..=24;
/// Characters in a password.
pub const PASSWORD_CHARS: RangeInclusive<usize> = 8..=256;
/// Characters in a full name.
pub const FULL_NAME_CHARS: usize = 100;
/// Characters in any other line of text: an e-mail or table address, a note, a reason, a file's
/// name, a request id.
pub const LINE_CHARS: usize = 254;
/// Results with impossible cards for which one side of a play is told what is wrong.
pub const MISPLAYS: usize = 8;
/// Tables that one player is at.
pub const TABLES_A_PLAYER: usize = 100;
/// Observers at one table.
pub const OBSERVERS: usize = 100;
/// Characters in a message or a convention card.
pub const TALK_CHARS: usize = 500;
/// Lines of lobby talk and private messages that one player sends in a minute.
pub const MESSAGES_A_MINUTE: i64 = 20;
/// Lines of lobby talk that are shown, which are the latest.
pub const LOBBY_TALK: usize = 100;
/// Private messages that one player is shown.
pub const PRIVATE_MESSAGES: usize = 200;
/// People whom the lobby lists as here. The rest are counted.
pub const LISTED_PEOPLE: usize = 200;
/// Characters in the note of a "partner wanted".
pub const PARTNER_NOTE_CHARS: usize = 100;
/// Others whom one player has befriended, muted or blocked.
pub const CONTACTS: i64 = 500;
/// Reports that one player makes in 24 hours.
pub const REPORTS_A_DAY: i64 = 10;
/// Characters in a command's id.
pub const COMMAND_ID_CHARS: usize = 64;
/// Commands that one person may keep up at a table, legal moves apart.
pub const COMMANDS_A_SECOND: u32 = 5;
/// Streams of one table's events that one person has open. A further one ends the oldest.
pub const STREAMS_A_TABLE: usize = 4;
/// Events after which a table closes, when no ranked board is being played.
pub const EVENTS_A_TABLE: u32 = 200_000;
/// How long someone who is not heard from keeps their place at a running table.
pub const SEAT_HELD: Duration = Duration::from_secs(180);
/// How long a tournament waits for someone who has not come to their table.
pub const NO_SHOW: Duration = Duration::from_secs(60);
/// How long a tournament's table looks at a board's result, unless all are ready sooner.
pub const PAUSE_AFTER_A_BOARD: Duration = Duration::from_secs(10);
/// How long a tournament's result is provisional.
pub const CORRECTION_PERIOD: Duration = Duration::from_secs(24 * 3600);
/// Entries in a tournament.
pub const TOURNAMENT_ENTRIES: i64 = 2000;
/// Rounds in a tournament.
pub const TOURNAMENT_ROUNDS: i32 = 100;
/// Boards in a round, or in a solo game.
pub const BOARDS_A_ROUND: i32 = 64;
/// Boards in a tournament.
pub const TOURNAMENT_BOARDS: i32 = 200;
/// Tournaments that one player has made, and that have not ended.
pub const OPEN_TOURNAMENTS: i64 = 100;
/// Challenges that one player has made, and that have not ended.
pub const OPEN_CHALLENGES: i64 = 10;
/// Keys that one bot account has.
pub const KEYS: usize = 20;
/// Alerts that one side sends with a result.
pub const ALERTS: usize = 100;
/// Lines of travellers in an event that is shown whole, with its ranking.
pub const EVENT_LINES: i32 = 50_000;
/// Lines of travellers in an event that is downloaded, or has hands added.
pub const DOWNLOAD_LINES: i32 = 500_000;
/// Ladders that one club has, or that belong to no club.
pub const CLUB_LADDERS: usize = 10_000;
/// Characters in a ladder's title or series.
pub const TITLE_CHARS: usize = 100;
/// People on one club's list.
pub const CLUB_MEMBERS: usize = 10_000;
/// Bytes in a spreadsheet of members.
pub const ROSTER_BYTES: usize = 4 << 20;
/// Characters in a member number.
pub const NUMBER_CHARS: usize = 32;
/// Sites that one club lets show its results.
pub const ORIGINS: usize = 20;
/// Claims of one member's that wait in a club.
pub const CLAIMS: i64 = 20;
/// Characters in an item of news.
pub const NEWS_CHARS: usize = 1000;
/// Fixtures of one club's that are not over.
pub const FIXTURES: i64 = 200;
