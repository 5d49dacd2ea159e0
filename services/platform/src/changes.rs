//! A club's log, which keeps what each change overwrote so that it can be undone.

use gps_ids::{BoardId, ClubId, EventId, FixtureId, NewsId, PlayerId};
use sqlx::PgExecutor;

use crate::Result;

pub struct Change<'a> {
    /// With none, nothing is recorded.
    pub club: Option<&'a ClubId>,
    pub by: PlayerId,
    pub what: &'static str,
    pub subject: Subject<'a>,
    /// It names nobody but the subject's people, whose erasure empties it.
    pub detail: &'a str,
    pub undo: Undo,
}

/// What is changed. The SQL function `clubs.parts` lists the rows of each kind.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Event(EventId),
    /// The results on one board.
    Board(EventId, BoardId),
    /// With whom they are merged into or split from, if that is the change.
    Guest(PlayerId, Option<PlayerId>),
    Members(&'a [PlayerId]),
    Ladder(&'a str),
    Settings,
    News(NewsId),
    Fixture(FixtureId),
    /// Nothing that another change's undoing could overwrite.
    Other(&'a [PlayerId]),
}

#[derive(Clone, Copy)]
pub enum Undo {
    /// The subject goes back to what it is now. So record the change before making it.
    Restore,
    /// The subject has just been made, and goes.
    Remove,
    Never,
}

impl Change<'_> {
    /// Call it in the change's own transaction.
    pub async fn record(self, tx: impl PgExecutor<'_>) -> Result<()> {
        let Some(club) = self.club else { return Ok(()) };
        let (kind, keys) = match self.subject {
            Subject::Event(id) => (Some("event"), vec![id.to_string()]),
            Subject::Board(_, id) => (Some("board"), vec![id.to_string()]),
            Subject::Guest(id, _) => (Some("guest"), vec![id.to_string()]),
            Subject::Members(ids) => {
                (Some("members"), ids.iter().map(PlayerId::to_string).collect())
            }
            Subject::Ladder(id) => (Some("ladder"), vec![id.to_owned()]),
            Subject::Settings => (Some("settings"), vec![club.to_string()]),
            Subject::News(id) => (Some("news"), vec![id.to_string()]),
            Subject::Fixture(id) => (Some("fixture"), vec![id.to_string()]),
            Subject::Other(_) => (None, Vec::new()),
        };
        let (event, people) = match self.subject {
            Subject::Event(event) | Subject::Board(event, _) => (Some(event), Vec::new()),
            Subject::Guest(guest, host) => (None, [guest].into_iter().chain(host).collect()),
            Subject::Members(people) | Subject::Other(people) => (None, people.to_vec()),
            _ => (None, Vec::new()),
        };
        let undo = match self.undo {
            Undo::Restore => "restore",
            Undo::Remove => "remove",
            Undo::Never => "never",
        };
        let query = sqlx::query!(
            "SELECT clubs.record_change($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            &club.0,
            self.by.0,
            self.what,
            &people as &[PlayerId],
            event as Option<EventId>,
            self.detail,
            kind,
            &keys,
            undo,
        );
        Ok(query.execute(tx).await.map(drop)?)
    }
}
