//! How a file says that it is scored.

use gps_bridge::Method;

use super::table::Table;
use crate::problem::{Problems, quoted};

/// In a file of ours that has these lines and no `%Creator`, `Butler` means a trimmed datum.
const OLD_HEADER: [&str; 3] = ["% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8"];

/// Ways of scoring that PBN names and we do not have.
const NOT_FOLLOWED: [&str; 12] = [
    "median",
    "experts",
    "bastille",
    "instant",
    "oldmp",
    "mitchell2",
    "mitchell3",
    "mitchell4",
    "ascherman",
    "emp",
    "imp_1948",
    "imp_1961",
];

/// What plain `Butler` means in a file.
pub(super) fn plain_butler(text: &str) -> Method {
    let rest = OLD_HEADER.iter().try_fold(text, |text, line| {
        let rest = text.strip_prefix(line)?;
        rest.strip_prefix('\n').or(rest.strip_prefix("\r\n"))
    });
    match rest.is_some_and(|rest| rest.starts_with("[Event")) {
        true => Method::Butler,
        false => Method::UntrimmedButler,
    }
}

/// The method of a Scoring tag, with a warning if it is only the nearest that we have.
pub(super) fn stated(
    written: &str,
    plain_butler: Method,
    line: usize,
    problems: &mut Problems,
) -> Option<Method> {
    let text = written.to_ascii_lowercase();
    let fields = || text.split(';').map(str::trim);
    let mut other = fields().find(|field| NOT_FOLLOWED.contains(field));
    let butler = fields().find_map(|field| Some((field, field.split_once("butler")?.1)));
    let left_out = butler.and_then(|(_, rest)| {
        let digits = rest.trim_start_matches(['-', ' ', '_']).split(' ').next()?;
        digits.parse::<u8>().ok()
    });
    let has_own_datum = fields().any(|field| NOT_FOLLOWED[..3].contains(&field));
    let method = if has_own_datum || butler.is_none() && text.contains("datum") {
        Method::Butler
    } else if let Some((field, _)) = butler {
        other = other.or(Some(field).filter(|_| !matches!(left_out, None | Some(0 | 2))));
        match left_out {
            None => plain_butler,
            Some(0) => Method::UntrimmedButler,
            Some(_) => Method::Butler,
        }
    } else if text.contains("imp") || text.starts_with("cavendish") || text.starts_with("cross") {
        Method::CrossImps
    } else if other.is_some() || ["mp", "match", "bam"].iter().any(|start| text.starts_with(start))
    {
        Method::Matchpoints
    } else {
        return None;
    };
    if let Some(field) = other {
        let start = field.as_ptr().addr() - text.as_ptr().addr();
        let instead = match method {
            Method::Matchpoints => "matchpoints, by today's Laws",
            Method::CrossImps => "cross-IMPs, by today's Laws",
            Method::Butler => "IMPs against the mean without the highest and lowest scores",
            _ => "IMPs against the mean of all scores",
        };
        let field = quoted(&written[start..start + field.len()]);
        problems
            .warn(line, format_args!("the scoring {field} is not known here; we use {instead}"));
    }
    Some(method)
}

/// The method that a traveller's columns show.
pub(super) fn implied(table: &Table) -> Option<Method> {
    let has = |names: &[&str]| table.first_of(names).is_some();
    if table.column("ButlerDatum").is_some() {
        Some(Method::Butler)
    } else if has(&["IMP_NS", "IMP_EW", "IMP_North"]) {
        Some(Method::CrossImps)
    } else {
        has(&["MP_NS", "MP_EW", "MP_North", "Percentage_NS", "Percentage_EW", "Percentage_North"])
            .then_some(Method::Matchpoints)
    }
}
