//! The alerts of a result. Each is stored as the call's place, a space and the explanation.

use gps_platform::{Error, Result, input};
use gps_proto::limits;
use gps_proto::v1::{Alert, ReportResultRequest};

pub(crate) fn to_store(call: usize, explanation: &str) -> String {
    format!("{call} {explanation}")
}

/// The alerts of a report, checked and ready to store.
pub(crate) fn sent(request: &ReportResultRequest) -> Result<Vec<String>> {
    if request.alerts.len() > limits::ALERTS {
        let most = limits::ALERTS;
        return Err(Error::Invalid(format!("the result has more than the limit of {most} alerts")));
    }
    let check = |Alert { call, explanation, .. }: &Alert| {
        let calls = request.calls.len();
        let place =
            usize::try_from(*call).ok().filter(|&place| place < calls).ok_or_else(|| {
                Error::Invalid(format!(
                    "an alert is of call {call}; there are {calls}, counted from 0"
                ))
            })?;
        Ok(to_store(place, input::line("an alert", explanation, limits::LINE_CHARS)?))
    };
    request.alerts.iter().map(check).collect()
}

/// In the order of the auction, once each. A bare alert gives way to an explanation of its call.
pub(crate) fn shown(stored: &[String]) -> Vec<Alert> {
    let all = stored.iter().filter_map(|text| {
        let (call, explanation) = text.split_once(' ')?;
        Some((call.parse().ok()?, explanation))
    });
    let mut all: Vec<(i32, &str)> = all.collect();
    all.sort_by_key(|&(call, explanation)| (call, explanation.is_empty()));
    let mut alerts: Vec<Alert> = Vec::new();
    for (call, explanation) in all {
        let mut of_call = alerts.iter().rev().take_while(|alert| alert.call == call);
        if !of_call.any(|alert| explanation.is_empty() || alert.explanation == explanation) {
            alerts.push(Alert { call, explanation: explanation.to_owned(), ..Default::default() });
        }
    }
    alerts
}
