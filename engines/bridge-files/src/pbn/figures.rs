//! The percentage or the IMPs a board in each row of a TotalScoreTable.

use gps_bridge::Method;

use super::table::{Column, Row, Table};
use crate::score;

/// No board is worth more.
const MOST_IMPS: f64 = 24.0;

pub(super) struct Figures {
    /// Matchpoints for percentages, and cross-IMPs for IMPs.
    pub(super) unit: Method,
    pub(super) values: Vec<Option<f64>>,
    /// How they were worked out, where that takes the table to list the whole field.
    pub(super) estimate: Option<&'static str>,
}

pub(super) fn read(
    table: &Table,
    rows: &[Row],
    boards: Column,
    stated: Option<Method>,
) -> Option<Figures> {
    let column = |names: &[&str], is_sum: bool| {
        let column = table.first_of(names);
        let figure = |row: &Row| {
            let boards = || score::figure(row.get(boards)?).filter(|&boards| boards > 0.0);
            Some(score::figure(row.get(column)?)? / if is_sum { boards()? } else { 1.0 })
        };
        let figures = Vec::from_iter(rows.iter().map(figure));
        figures.iter().any(Option::is_some).then_some(figures)
    };
    let within = |least: f64, most: f64| {
        move |figures: &Vec<Option<f64>>| {
            figures.iter().flatten().all(|figure| (least..=most).contains(figure))
        }
    };
    let is_mp = stated.map(|method| method == Method::Matchpoints);
    // The standard's TotalPercentage is a sum, but Ruter's is a mean.
    let percentages = || {
        let means = ["SessionPercentage", "MeanPercentage", "Percentage", "TotalPercentage"];
        (column(&means, false).filter(within(0.0, 100.0)))
            .or_else(|| column(&["TotalPercentage"], true))
            .or_else(|| column(&["MeanScore"], false).filter(|_| is_mp == Some(true)))
            .filter(within(0.0, 100.0))
    };
    let imps = || {
        let scores = || column(&["MeanScore"], false).or_else(|| column(&["TotalScore"], true));
        (column(&["MeanIMP"], false))
            .or_else(|| column(&["SessionScoreIMP", "TotalIMP", "TotalScoreIMP", "IMP"], true))
            .or_else(|| {
                scores().filter(|_| is_mp == Some(false)).filter(within(-MOST_IMPS, MOST_IMPS))
            })
    };
    let percentages = percentages().map(|figures| (Method::Matchpoints, figures));
    let imps = imps().map(|figures| (Method::CrossImps, figures));
    let found = if is_mp == Some(false) { imps.or(percentages) } else { percentages.or(imps) };

    match found {
        Some((unit @ Method::CrossImps, sums)) if !within(-MOST_IMPS, MOST_IMPS)(&sums) => {
            let others = (rows.len() / 2).saturating_sub(1).max(1) as f64;
            let values = Vec::from_iter(sums.into_iter().map(|sum| Some(sum? / others)));
            let estimate = Some("its IMPs are taken as sums over all the other tables");
            within(-MOST_IMPS, MOST_IMPS)(&values).then_some(Figures { unit, values, estimate })
        }
        Some((unit, values)) => Some(Figures { unit, values, estimate: None }),
        None => {
            let totals = ["SessionScoreMP", "TotalMP", "TotalScoreMP"];
            let matchpoints = (column(&["MeanMP"], false))
                .or_else(|| column(&totals, true))
                .or_else(|| column(&totals, false).filter(|_| boards.is_none()));
            let values = matchpoints.map(against_the_average).filter(within(0.0, 100.0))?;
            let estimate = Some("the average of its matchpoints is taken as 50%");
            Some(Figures { unit: Method::Matchpoints, values, estimate })
        }
    }
}

/// Matchpoints as percentages, given that a whole field averages 50%.
fn against_the_average(matchpoints: Vec<Option<f64>>) -> Vec<Option<f64>> {
    let known = || matchpoints.iter().flatten();
    let average = known().sum::<f64>() / known().count() as f64;
    matchpoints.iter().map(|own| Some(50.0 * (*own)? / average)).collect()
}
