//! An event as it stands, as a file.

use gps_bridge::Method;
use gps_bridge_files::{Event, spreadsheet};
use gps_ids::{EventId, PlayerId};
use gps_platform::{Error, Result, database, input};
use gps_proto::limits;
use gps_proto::v1::FilePiece;
use sqlx::PgPool;

use crate::loading::{self, View};
use crate::store::events;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Pbn,
    Usebio,
    Csv,
}

impl Format {
    pub(crate) fn named(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "" | "pbn" => Ok(Self::Pbn),
            "usebio" => Ok(Self::Usebio),
            "csv" => Ok(Self::Csv),
            _ => Err(Error::Invalid(format!(
                "there is no format {}; give pbn, usebio or csv",
                input::quoted(name)
            ))),
        }
    }

    fn write(self, event: &Event, method: Method) -> String {
        match self {
            Self::Pbn => event.to_pbn(method),
            Self::Usebio => event.to_usebio(method),
            Self::Csv => format!("{}{}", spreadsheet::BYTE_ORDER_MARK, event.to_csv(method)),
        }
    }

    fn ending_and_type(self) -> (&'static str, &'static str) {
        match self {
            Self::Pbn => ("pbn", "text/x-pbn; charset=utf-8"),
            Self::Usebio => ("xml", "application/xml"),
            Self::Csv => ("csv", "text/csv; charset=utf-8"),
        }
    }
}

/// The pieces of the file. Member numbers are not public, so it has them only if asked to.
pub(crate) async fn of_event(
    db: &PgPool,
    id: EventId,
    format: Format,
    viewer: Option<PlayerId>,
    has_numbers: bool,
) -> Result<Vec<FilePiece>> {
    let mut snapshot = database::snapshot(db).await?;
    let heading = events::heading(&mut snapshot, id).await?;
    let loaded =
        loading::load(&mut snapshot, &heading, View::Shown(viewer), limits::DOWNLOAD_LINES);
    let mut event = loaded.await?.event;
    snapshot.commit().await?;
    event.boards.iter_mut().for_each(|board| board.lines.retain(|line| line.tables > 0));
    if !has_numbers {
        event.people.iter_mut().for_each(|one| (one.member_number, one.issuer) = (None, None));
        loading::count_namesakes(&mut event.people);
    }
    let text = tokio::task::spawn_blocking(move || format.write(&event, heading.method));
    let text = text.await.map_err(Error::internal)?;

    let (ending, content_type) = format.ending_and_type();
    let (file_name, content_type) = (format!("event-{id}.{ending}"), content_type.to_owned());
    let piece = |data: &[u8]| FilePiece { data: data.to_vec(), ..FilePiece::default() };
    let mut pieces = text.as_bytes().chunks(limits::PIECE_BYTES).map(piece);
    let first = FilePiece { file_name, content_type, ..pieces.next().unwrap_or_default() };
    Ok([first].into_iter().chain(pieces).collect())
}
