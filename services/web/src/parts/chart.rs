//! The chart of a player's form.

use gps_proto::v1::Scoring;
use gps_views::scorecard::{Row, Scorecard, Total};
use maud::{Markup, html};

use super::day_text;

/// With fewer boards there is no trend to draw.
const FEWEST: usize = 6;
/// The most boards in one average: about an evening's.
const WINDOW: usize = 24;
const LEFT: f64 = 48.0;
const WIDTH: f64 = 362.0;
const MIDDLE: f64 = 80.0;
const REACH: f64 = 68.0;

/// A moving average of the boards at matchpoints, or of those at IMPs. They come newest first.
pub(crate) fn form(card: &Scorecard, scoring: Scoring) -> Option<Markup> {
    let is_mp = scoring == Scoring::Mp;
    let counts = |row: &&Row| row.is_matchpoints() == is_mp && row.points().is_some();
    let boards: Vec<&Row> = card.rows.iter().rev().filter(counts).collect();
    if boards.len() < FEWEST {
        return None;
    }
    let window = (boards.len() / 3).min(WINDOW);
    let totals = boards.windows(window).filter_map(|rows| Total::of(rows.iter().copied()));
    let means: Vec<f64> = totals.map(Total::mean).collect();

    let (par, unit, name) = if is_mp { (50.0, 10.0, "Matchpoints") } else { (0.0, 1.0, "IMPs") };
    let furthest = means.iter().fold(unit, |most: f64, mean| most.max((mean - par).abs()));
    let span = (furthest / unit).ceil() * unit;
    let y = |value: f64| format!("{:.1}", MIDDLE - REACH * (value - par) / span);
    let x = |index: usize| LEFT + WIDTH * index as f64 / (means.len() - 1) as f64;
    let line =
        means.iter().enumerate().map(|(index, &mean)| format!("{:.1},{}", x(index), y(mean)));
    let line = line.collect::<Vec<_>>().join(" ");
    let (first, last) = (*means.first()?, *means.last()?);
    let day = |row: &Row| row.day.map(|day| day_text(&day.to_string())).unwrap_or_default();
    let summary = format!("From {} to {}", scoring.figure(first), scoring.figure(last));
    Some(html! {
        figure.chart {
            svg viewBox="0 0 420 176" role="img" aria-label=(summary) {
                @for level in [par + span, par, par - span] {
                    path.grid d={ "M" (LEFT) " " (y(level)) "h" (WIDTH) } {}
                    text x=(LEFT - 6.0) y=(y(level)) dy="4" text-anchor="end" {
                        (scoring.figure(level).replace(".00", ""))
                    }
                }
                polygon points={ (LEFT) "," (MIDDLE) " " (line) " " (LEFT + WIDTH) "," (MIDDLE) } {}
                polyline points=(line) {}
                circle cx=(LEFT + WIDTH) cy=(y(last)) r="4" {}
                text x=(LEFT) y="170" { (day(boards[window - 1])) }
                text x=(LEFT + WIDTH) y="170" text-anchor="end" { (day(boards[boards.len() - 1])) }
            }
            figcaption.note {
                (name) ": the average of " (window) " boards at a time, now " b { (scoring.figure(last)) } "."
            }
        }
    })
}
