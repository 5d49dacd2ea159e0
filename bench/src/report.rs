//! The figures of a run, as text and as JSON, beside their targets.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use crate::Size;
use crate::drive::{Protocol, Timing};

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) full: Round,
    /// The same with a tenth of the results.
    pub(crate) smaller: Option<Round>,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) import: Option<Import>,
    pub(crate) scale: Vec<Figure>,
    /// What `gps-server check` said at the end.
    pub(crate) check: String,
}

#[derive(Serialize)]
pub(crate) struct Round {
    #[serde(flatten)]
    size: Size,
    tables: u32,
    ready_seconds: f64,
    pub(crate) peak_memory_mib: u64,
    pub(crate) rates: Vec<Rate>,
    /// A whois and the page around, for each player in turn, with nothing remembered.
    pub(crate) first_asking: Option<Timing>,
    pub(crate) shown_after: Vec<(Protocol, Timing)>,
    pub(crate) streams: Vec<Streams>,
    pub(crate) browsers: Option<Browsers>,
    pub(crate) paging: Vec<Paging>,
}

impl Round {
    pub(crate) fn new(size: Size, tables: u32, ready: Duration) -> Self {
        let (rates, shown_after, streams, paging) = Default::default();
        let ready_seconds = ready.as_secs_f64();
        Self {
            size,
            tables,
            ready_seconds,
            peak_memory_mib: 0,
            rates,
            first_asking: None,
            shown_after,
            streams,
            browsers: None,
            paging,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Work {
    TopTen,
    Around,
    Tables,
    Whois,
    /// With a bare acknowledgement.
    Report,
    FullReport,
    Move,
}

impl Work {
    /// Its title, its floor, and the share of that floor that it should reach over REST.
    fn terms(self) -> (&'static str, &'static str, Option<f64>) {
        match self {
            Self::TopTen => ("Top ten", "nginx", Some(0.85)),
            Self::Around => ("Around a player", "nginx", Some(0.6)),
            Self::Tables => ("20 tables", "nginx", Some(0.8)),
            Self::Whois => ("Whois", "select", Some(0.6)),
            Self::Report => ("A side's report", "insert", Some(0.25)),
            Self::FullReport => ("With a traveller", "insert", None),
            Self::Move => ("A house move", "insert", Some(0.5)),
        }
    }
}

/// The share of REST's rate that gRPC should reach.
const GRPC_TARGET: f64 = 0.7;

#[derive(Serialize)]
pub(crate) struct Figure {
    pub(crate) what: String,
    pub(crate) value: f64,
    pub(crate) unit: &'static str,
    /// The most that it should be.
    pub(crate) target: Option<f64>,
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, value, unit, target } = self;
        let met = target.map(|target| format!(" {}", verdict(*value <= target, target)));
        let places = if *value < 100.0 && value.fract() != 0.0 { 2 } else { 0 };
        write!(f, "{what}: {value:.places$}{unit}{}", met.unwrap_or_default())
    }
}

#[derive(Serialize)]
pub(crate) struct Rate {
    work: Work,
    protocol: Protocol,
    #[serde(flatten)]
    timing: Timing,
    floor: &'static str,
    floor_per_second: f64,
    ratio: f64,
    target: Option<f64>,
}

impl Rate {
    pub(crate) fn new(
        work: Work,
        protocol: Protocol,
        timing: Timing,
        floor_per_second: f64,
    ) -> Self {
        let (_, floor, target) = work.terms();
        let target = target.filter(|_| protocol == Protocol::Rest);
        let ratio = timing.per_second / floor_per_second;
        eprintln!("  {} over {protocol}: {:.0} a second", work.terms().0, timing.per_second);
        Self { work, protocol, timing, floor, floor_per_second, ratio, target }
    }
}

#[derive(Serialize)]
pub(crate) struct Streams {
    pub(crate) protocol: Protocol,
    pub(crate) delivery: Timing,
    pub(crate) memory_mib: u64,
}

#[derive(Serialize)]
pub(crate) struct Browsers {
    pub(crate) tables: usize,
    pub(crate) delivery: Timing,
    pub(crate) touch: Timing,
    /// The same, with the time that the browser takes to pass the touch on.
    pub(crate) lift: Timing,
    pub(crate) first_load_bytes: u64,
}

#[derive(Serialize)]
pub(crate) struct Paging {
    pub(crate) boards: usize,
    pub(crate) timing: Timing,
}

#[derive(Serialize)]
pub(crate) struct Tally {
    pub(crate) shape: &'static str,
    pub(crate) megabytes: f64,
    pub(crate) megabytes_per_second: f64,
}

#[derive(Serialize)]
pub(crate) struct Import {
    pub(crate) file: String,
    pub(crate) results: i64,
    pub(crate) seconds: f64,
}

impl Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Rest { "REST" } else { "gRPC" })
    }
}

impl Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p50 {:6.2} ms, p99 {:6.2} ms", self.p50_ms, self.p99_ms)
    }
}

fn verdict(is_met: bool, target: impl Display) -> String {
    format!("({target}: {})", if is_met { "met" } else { "MISSED" })
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.full)?;
        if let Some(smaller) = &self.smaller {
            writeln!(
                f,
                "\nLatency over REST, as a multiple of that at {} results",
                smaller.size.results
            )?;
            for before in &smaller.rates {
                let is_same =
                    |now: &&Rate| (now.work, now.protocol) == (before.work, before.protocol);
                let Some(now) = self.full.rates.iter().find(is_same) else { continue };
                let p50 = now.timing.p50_ms / before.timing.p50_ms;
                let p99 = now.timing.p99_ms / before.timing.p99_ms;
                let (title, met) = (now.work.terms().0, verdict(p50.max(p99) <= 1.3, 1.3));
                writeln!(f, "{title:16} p50 {p50:.2}, p99 {p99:.2} {met}")?;
            }
        }
        writeln!(f)?;
        for Tally { shape, megabytes, megabytes_per_second: speed } in &self.tallies {
            let met = verdict(*speed >= 50.0, 50);
            writeln!(f, "gps tally of {megabytes:.0} MB of {shape}: {speed:.0} MB/s {met}")?;
        }
        if let Some(Import { file, results, seconds }) = &self.import {
            let met = verdict(*seconds < 1.0, "1 s");
            writeln!(f, "The import of {file}, with {results} results: {seconds:.2} s {met}")?;
        }
        writeln!(f)?;
        self.scale.iter().try_for_each(|figure| writeln!(f, "{figure}"))?;
        writeln!(f, "{}", self.check)
    }
}

impl Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: Size { players, results, .. }, tables, ready_seconds: ready, .. } = self;
        writeln!(f, "{players} players, {results} results and {tables} house tables\n")?;
        for protocol in [Protocol::Rest, Protocol::Grpc] {
            for rate in self.rates.iter().filter(|rate| rate.protocol == protocol) {
                let Rate { timing, floor, floor_per_second, ratio, .. } = rate;
                let (title, per_second) = (rate.work.terms().0, timing.per_second);
                write!(f, "{title:16} {protocol} {per_second:6.0}/s, {timing}, ")?;
                write!(f, "{ratio:.2} of {floor} at {floor_per_second:.0}/s")?;
                let met =
                    rate.target.map(|target| format!(" {}", verdict(*ratio >= target, target)));
                let mut rest = self.rates.iter().filter(|other| other.protocol != protocol);
                if let Some(rest) =
                    rest.find(|rest| rest.work == rate.work && protocol == Protocol::Grpc)
                {
                    let share = per_second / rest.timing.per_second;
                    write!(
                        f,
                        ", {share:.2} of REST {}",
                        verdict(share >= GRPC_TARGET, GRPC_TARGET)
                    )?;
                }
                writeln!(f, "{}", met.unwrap_or_default())?;
            }
        }
        if let Some(Timing { per_second, .. }) = self.first_asking {
            writeln!(
                f,
                "A player's first whois and first page around: {per_second:.0} such pairs a second"
            )?;
        }
        writeln!(f)?;
        for (protocol, Timing { count, p50_ms, worst_ms, .. }) in &self.shown_after {
            write!(f, "A result sent over {protocol} shows after: p50 {p50_ms:.0} ms, ")?;
            writeln!(f, "worst of {count} {worst_ms:.0} ms {}", verdict(*worst_ms <= 1e3, "1 s"))?;
        }
        for Streams { protocol, delivery, memory_mib } in &self.streams {
            let met = verdict(delivery.p99_ms <= 25.0, "25 ms");
            write!(f, "A move reaches the others, on {} {protocol} streams: ", 4 * tables)?;
            writeln!(
                f,
                "{delivery} {met}, in {memory_mib} MiB {}",
                verdict(*memory_mib < 256, 256)
            )?;
        }
        if let Some(Browsers { tables, delivery, touch, lift, first_load_bytes }) = &self.browsers {
            let met = verdict(delivery.p99_ms <= 50.0, "50 ms");
            writeln!(f, "A move reaches the others, at {tables} browser tables: {delivery} {met}")?;
            let Timing { count, p50_ms, worst_ms, .. } = touch;
            write!(f, "The page answers a touch after: p50 {p50_ms:.1} ms, worst of {count} ")?;
            writeln!(f, "{worst_ms:.1} ms {}", verdict(*worst_ms <= 16.7, "16.7 ms"))?;
            writeln!(f, "From the lifting of the finger, that is: {lift}")?;
            let met = verdict(*first_load_bytes < 100_000, "100 kB");
            writeln!(f, "A table's first load is {} kB {met}", first_load_bytes / 1000)?;
        }
        for Paging { boards, timing } in &self.paging {
            writeln!(
                f,
                "A page of a player with {boards:5} boards: {:.0}/s, {timing}",
                timing.per_second
            )?;
        }
        writeln!(f, "The server is ready after {ready:.2} s {}", verdict(*ready <= 3.0, "3 s"))?;
        writeln!(f, "Its memory was {} MiB at the most", self.peak_memory_mib)
    }
}
