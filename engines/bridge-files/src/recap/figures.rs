//! The numbers in a recap's cells.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gps_bridge::{Method, Points};

use super::columns::Column;
use super::sheet::Row;
use crate::problem::{Problems, quoted};
use crate::text::short_text;
use crate::{Published, TeamScoring};

/// A number with a decimal point or comma, and any sign of a percentage.
pub(super) fn number(cell: &str) -> Option<f64> {
    let digits = cell.trim_end_matches('%').trim_end().replace(',', ".").replace(['−', '–'], "-");
    digits.parse().ok()
}

fn within(cell: &str, range: RangeInclusive<f64>, what: &str) -> Result<f64, String> {
    let cause = format_args!("is not {what} from {} to {}", range.start(), range.end());
    number(cell).filter(|n| range.contains(n)).ok_or_else(|| format!("{} {cause}", quoted(cell)))
}

/// A pair's or a player's figure, and the method that the row states or its column implies.
/// `scale` turns the file's percentages into ours.
pub(super) fn figure(row: &Row, scale: f64) -> Result<(Points, Method), String> {
    let stated = scoring(row, "mp or imp")?;
    let (percent, imps) = (row.get(Column::Percent), row.get(Column::Imps));
    let is_in_imps = percent.is_none() && imps.is_some();
    let method = stated.unwrap_or(if is_in_imps { Method::CrossImps } else { Method::Matchpoints });
    let figure = if method == Method::Matchpoints {
        // Fines can take a pair below nothing, which is believed of a row that says how it is scored.
        let least = if stated.is_some() { -100.0 } else { 0.0 };
        within(percent.ok_or("there is no percent")?, least..=100.0, "a percentage")? * scale
    } else {
        within(imps.ok_or("there are no imps")?, -48.0..=24.0, "a number of IMPs a board")?
    };
    Ok((Points::from_f64(figure), method))
}

/// A team's total, which a team with a rank can do without, and what it is a total of.
pub(super) fn total(row: &Row) -> Result<(Option<Points>, Option<TeamScoring>), String> {
    let columns = [
        (Column::Total, None),
        (Column::Imps, Some(TeamScoring::Imps)),
        (Column::Percent, Some(TeamScoring::PointABoard)),
    ];
    let found = columns.into_iter().find_map(|(column, implied)| Some((row.get(column)?, implied)));
    if found.is_none() && row.get(Column::Rank).is_none() {
        return Err("there is no total or rank".to_owned());
    }
    let total = found.map(|(cell, _)| within(cell, -1e6..=1e6, "a total")).transpose()?;
    let scoring = scoring(row, "vp or point-a-board")?.or(found.and_then(|(_, implied)| implied));
    Ok((total.map(Points::from_f64), scoring))
}

fn scoring<T: FromStr>(row: &Row, examples: &str) -> Result<Option<T>, String> {
    let unfit = |cell| format!("{} is not a scoring such as {examples}", quoted(cell));
    row.get(Column::Scoring).map(|cell| cell.parse().map_err(|_| unfit(cell))).transpose()
}

/// What the row says beside its figure. A cell that makes no sense is left out with a warning.
pub(super) fn published(row: &Row, figure: Option<Points>, problems: &mut Problems) -> Published {
    let mut count = |column, what: &str| {
        let cell = row.get(column)?;
        // A tie is `3=`, `=3`, `T3` or `3/4`.
        let digits = cell.trim_matches(['=', 'T', '.']).split('/').next().and_then(number);
        let count = digits.filter(|n| n.fract() == 0.0 && (1.0..=1e6).contains(n));
        let cause = || format!("{} is not {what}; the cell is left out", quoted(cell));
        problems.or_warn(row.line, count.map(|count| count as u32).ok_or_else(cause))
    };
    let (rank, boards) =
        (count(Column::Rank, "a rank"), count(Column::Boards, "a number of boards"));
    let master_points = row.get(Column::MasterPoints).map(|cell| match number(cell) {
        Some(_) => short_text(&cell.replace(',', "."), row.line, problems),
        None => short_text(cell, row.line, problems),
    });
    Published { rank, figure, boards, master_points }
}
