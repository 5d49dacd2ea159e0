//! A federation's club nights, written straight into the database.

use std::fmt::Write;

use anyhow::Result;
use gps_bridge::Method;
use gps_testing_seasons::clubs::{Chance, day};
use sqlx::{Connection, PgConnection};

/// The members of a club, who play once a week. One pair in a night is from the next club.
const MEMBERS: usize = 250;
const TABLES: usize = 12;
const BOARDS_A_ROUND: usize = 2;
pub(super) const LINES_A_NIGHT: usize = TABLES * TABLES * BOARDS_A_ROUND;
/// Nights that are sent at a time.
const STRIDE: usize = 200;

/// Clubs whose players have the ids from 1 up.
pub(super) struct Federation {
    chance: Chance,
    skills: Vec<f64>,
    nights: usize,
}

impl Federation {
    pub(super) fn new(players: usize) -> Self {
        let mut chance = Chance::new(1992);
        let levels = Vec::from_iter((0..=players / MEMBERS).map(|_| 3.0 * chance.normal()));
        let skills = (0..=players).map(|id| levels[id / MEMBERS] + 6.0 * chance.normal()).collect();
        Self { chance, skills, nights: 0 }
    }

    fn clubs(&self) -> usize {
        (self.skills.len() - 1) / MEMBERS
    }

    fn day_of(&self, night: usize) -> usize {
        7 * (night / self.clubs()) + night % self.clubs() % 7
    }

    /// A night to import, after all the others. Its players are new, and one is `newcomer`-0.
    pub(super) fn recap(&self, newcomer: &str) -> String {
        let date = day(self.day_of(self.nights) + 7);
        let rows = (0..24).map(|pair| {
            format!("{date},{newcomer}-{pair},{newcomer}-{},{}\n", 24 + pair, 38 + pair)
        });
        format!("date,player1,player2,percent\n{}", String::from_iter(rows))
    }

    /// Writes nights straight into the database, until there are so many. No scorer sees them.
    pub(super) async fn play(&mut self, db: &mut PgConnection, nights: usize) -> Result<()> {
        // Ids from here up are clear of those that the service gives out.
        const FIRST_ID: usize = 1 << 32;
        let mut tx = db.begin().await?;
        sqlx::raw_sql("SET LOCAL session_replication_role = replica").execute(&mut *tx).await?;
        for stride in Vec::from_iter(self.nights..nights).chunks(STRIDE) {
            let mut rows: [String; 4] = Default::default();
            for &night in stride {
                let roll = |club: usize| {
                    Vec::from_iter((1..=MEMBERS).map(|own| club % self.clubs() * MEMBERS + own))
                };
                let (own, next) = (roll(night), roll(night + 1));
                let mut pairs = self.chance.pairs(&own, 0.7);
                pairs.truncate(2 * TABLES - 1);
                pairs.push(self.chance.pairs(&next[..12], 0.7)[0]);
                let method = if night % 5 == 0 { Method::CrossImps } else { Method::Matchpoints };
                let boards = self.chance.mitchell(&pairs, &self.skills, method, BOARDS_A_ROUND);
                let (event, count) = (FIRST_ID + night, boards.len());
                writeln!(
                    rows[0],
                    "{event}\tPairs\t{event}\t{method}\t{count}\t{LINES_A_NIGHT}\t1"
                )?;
                writeln!(rows[1], "{event}\t1\t\t{}", day(self.day_of(night)))?;
                for (number, board) in (1..).zip(boards) {
                    let id = FIRST_ID + night * count + number;
                    writeln!(
                        rows[2],
                        "{id}\t{event}\t1\t{number}\t{number}\tN\tNone\t{method}\t{TABLES}"
                    )?;
                    for line in board.lines {
                        let [north, east, south, west] =
                            line.players.0.map(|id| id.map_or(0, |id| id.0));
                        let score = line.score.real().unwrap_or(0);
                        writeln!(
                            rows[3],
                            "{id}\tSOURCE_IMPORTED\t{north}\t{east}\t{south}\t{west}\t{score}\t\t"
                        )?;
                    }
                }
            }
            for (statement, rows) in COPIES.into_iter().zip(rows) {
                let mut copy = tx.copy_in_raw(statement).await?;
                copy.send(rows.as_bytes()).await?;
                copy.finish().await?;
            }
        }
        tx.commit().await?;
        self.nights = nights;
        for upkeep in ["VACUUM ANALYZE", "CHECKPOINT"] {
            sqlx::raw_sql(upkeep).execute(&mut *db).await?;
        }
        Ok(())
    }
}

const COPIES: [&str; 4] = [
    "COPY events.events (id, title, heading_key, method, boards, results, imported_by) FROM STDIN",
    "COPY events.sessions (event_id, number, name, played_on) FROM STDIN",
    "COPY duplicate.boards (id, event_id, session, position, number, dealer, vulnerable, method, field)
     FROM STDIN",
    "COPY duplicate.results (board_id, source, north, east, south, west, score_ns, calls, cards) FROM STDIN",
];
