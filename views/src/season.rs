//! A season: which nights count, and each player's night by night.

use gps_bridge_files::spreadsheet;
use gps_proto::v1::{ClubLadder, Handicap, NightScore, Scoring, Season, SeasonRow};

use crate::standing;
use crate::words::count;

/// Sentences that say which nights count, and how. `day` words a date.
pub fn terms(season: &ClubLadder, day: impl Fn(&str) -> String) -> String {
    let scoring = if season.scoring() == Scoring::Mp { "matchpoint" } else { "IMP" };
    let kind =
        if season.slams { "every event".to_owned() } else { format!("every {scoring} event") };
    let series = Some(&season.series).filter(|series| !series.is_empty());
    let series = series.map(|series| format!(" in the series {series}")).unwrap_or_default();
    let days = match (&season.first_day, &season.last_day) {
        (Some(first), Some(last)) => format!(" from {} to {}", day(first), day(last)),
        (Some(first), None) => format!(" from {}", day(first)),
        (None, Some(last)) => format!(" up to {}", day(last)),
        (None, None) => String::new(),
    };
    let who = if season.pairs { "pair" } else { "player" };
    let nights =
        season.best.map_or("nights".to_owned(), |best| format!("best {}", count(best, "night")));
    let figure = match season.best.or(season.min_events) {
        _ if season.slams => format!("the slams that they bid and made on their {nights}"),
        Some(_) => format!("the mean of their {nights}"),
        None => "the mean of all their boards".to_owned(),
    };
    let handicap = match season.handicap() {
        Handicap::Unspecified => "",
        Handicap::Fixed => " A pair's score has the mean of its players' handicaps added.",
        Handicap::Rating => {
            " A pair's score has the mean of its players' handicaps added. A handicap is what would \
             bring that player's rating before the night to average."
        }
        Handicap::Form => {
            " A pair's score has the mean of its players' handicaps added. A handicap is what would \
             bring that player's last 8 nights to average."
        }
    };
    let closed = if season.closed {
        " The season is closed, so these figures no longer change."
    } else {
        ""
    };
    format!("It counts {kind}{series}{days}. Each {who} is ranked by {figure}.{handicap}{closed}")
}

/// A row's score on each of the season's nights, if they played.
pub fn cells<'a>(
    season: &'a Season,
    row: &'a SeasonRow,
) -> impl Iterator<Item = Option<&'a NightScore>> {
    let mut scores = row.scores.iter().peekable();
    season.nights.iter().map(move |night| scores.next_if(|score| score.event_id == night.event_id))
}

/// The grid for a spreadsheet. Every score stays a number, and the last column lists the dropped nights.
pub fn csv(season: &Season) -> String {
    let headings = ["rank", "player", "score", "played", "provisional"].map(str::to_owned);
    let nights = season
        .nights
        .iter()
        .map(|night| format!("{} {}", night.day, night.title).trim().to_owned());
    let headings = Vec::from_iter(headings.into_iter().chain(nights).chain(["dropped".to_owned()]));
    let rows = season.rows.iter().filter_map(|row| {
        let own = row.standing.as_ref()?;
        let mut line =
            vec![own.rank.to_string(), standing::names(own), format!("{:.4}", own.average)];
        line.extend([
            own.played.to_string(),
            if own.provisional { "yes" } else { "no" }.to_owned(),
        ]);
        let mut dropped = Vec::new();
        for (night, cell) in season.nights.iter().zip(cells(season, row)) {
            line.push(cell.map(|cell| format!("{:.4}", cell.score)).unwrap_or_default());
            dropped.extend(cell.filter(|cell| cell.dropped).map(|_| night.day.as_str()));
        }
        line.push(dropped.join(" "));
        Some(line)
    });
    spreadsheet::csv([headings].into_iter().chain(rows))
}

#[cfg(test)]
mod tests {
    use gps_proto::v1::{SeasonNight, Standing};

    use super::*;

    #[test]
    fn the_grid_has_a_gap_for_a_night_off_and_keeps_a_name_as_text() {
        let night = |id: u8| SeasonNight {
            event_id: id.to_string(),
            title: "Pairs".into(),
            day: format!("2026-01-0{id}"),
        };
        let score = |id: u8, score, dropped| NightScore {
            event_id: id.to_string(),
            score,
            dropped,
            handicap: 0.0,
        };
        let standing = Standing {
            rank: 1,
            player: "ann".into(),
            full_name: "=Ann".into(),
            average: 60.0,
            played: 1,
            ..Standing::default()
        };
        let row = SeasonRow {
            standing: Some(standing),
            scores: vec![score(1, 40.0, true), score(3, 60.0, false)],
        };
        let season =
            Season { nights: [1, 2, 3].map(night).into(), rows: vec![row], ..Season::default() };
        assert_eq!(
            csv(&season).lines().nth(1),
            Some("1,'=Ann,60.0000,1,no,40.0000,,60.0000,2026-01-01")
        );
    }
}
