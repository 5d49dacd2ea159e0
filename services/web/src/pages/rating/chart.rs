//! The chart of a rating over time, with its band.

use gps_proto::v1::PlayerRating;
use gps_views::rating::band;
use maud::{Markup, html};

use crate::parts::day_text;

const LEFT: f64 = 48.0;
const WIDTH: f64 = 362.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 136.0;

/// `None` with fewer than two days of play.
pub(super) fn of(own: &PlayerRating) -> Option<Markup> {
    let mut days = Vec::from_iter(own.nights.iter().rev().filter_map(|night| {
        let day = gps_bridge_files::date(&night.date)?.to_julian_day();
        Some((f64::from(day), night, band(night.after, night.uncertainty)))
    }));
    days.dedup_by_key(|(day, ..)| *day);
    let [(start, first, _), .., (end, last, _)] = days[..] else { return None };

    // The scale runs between multiples of 10, and has the average on it.
    let ends = || days.iter().flat_map(|&(.., band)| band);
    let lowest = (ends().fold(45.0, f64::min) / 10.0).floor() * 10.0;
    let highest = (ends().fold(55.0, f64::max) / 10.0).ceil() * 10.0;
    let y = |rating: f64| format!("{:.1}", TOP + HEIGHT * (highest - rating) / (highest - lowest));
    let point = |day: f64, rating| {
        format!("{:.1},{} ", LEFT + WIDTH * (day - start) / (end - start), y(rating))
    };
    let line = String::from_iter(days.iter().map(|&(day, night, _)| point(day, night.after)));
    let above = days.iter().map(|&(day, _, [_, high])| point(day, high));
    let below = days.iter().rev().map(|&(day, _, [low, _])| point(day, low));
    let has_moved = (own.rating() - last.after).abs() >= 0.1;
    let summary = format!("From {:.1}% to {:.1}%", first.after, last.after);
    Some(html! {
        figure.chart {
            svg viewBox="0 0 420 176" role="img" aria-label=(summary) {
                @for level in (lowest as u32..=highest as u32).step_by(10).map(f64::from) {
                    path.grid d={ "M" (LEFT) " " (y(level)) "h" (WIDTH) } {}
                    text x=(LEFT - 6.0) y=(y(level)) dy="4" text-anchor="end" { (level) "%" }
                }
                polygon points=(String::from_iter(above.chain(below))) {}
                polyline points=(line) {}
                circle cx=(LEFT + WIDTH) cy=(y(last.after)) r="4" {}
                text x=(LEFT) y="170" { (day_text(&first.date)) }
                text x=(LEFT + WIDTH) y="170" text-anchor="end" { (day_text(&last.date)) }
            }
            figcaption.note {
                "The line is the rating after each night. The shaded band holds the true figure nine times in ten."
                @if has_moved { " Since the last night, fading and others' results have moved it." }
            }
        }
    })
}
