//! How much of the processors each program has had, from /proc.

use std::fs::read_to_string;
use std::time::Instant;

use anyhow::{Context, Result};
use gps_testing::Server;

use super::Figures;

/// USER_HZ, which is the unit of /proc's times.
const TICKS_A_SECOND: f64 = 100.0;

pub(super) struct Usage {
    servers: Vec<u32>,
    start: Instant,
    ticks: Vec<f64>,
}

/// Each is a mean over the time, so 1 is one whole core.
pub(super) struct Cores {
    pub(super) servers: Vec<f64>,
    generator: f64,
    /// Postgres, nearly all.
    rest: f64,
}

impl Usage {
    pub(super) fn start(servers: &[&Server]) -> Result<Self> {
        let servers = Vec::from_iter(servers.iter().map(|server| server.process_id()));
        Ok(Self { ticks: ticks(&servers)?, servers, start: Instant::now() })
    }

    pub(super) fn cores(&self) -> Result<Cores> {
        let whole = self.start.elapsed().as_secs_f64() * TICKS_A_SECOND;
        let now = ticks(&self.servers)?.into_iter().zip(&self.ticks);
        let mut used = now.map(|(now, before)| (now - before) / whole);
        let (all, generator) = used.next().zip(used.next()).context("no times were read")?;
        let servers = Vec::from_iter(used);
        Ok(Cores {
            rest: (all - generator - servers.iter().sum::<f64>()).max(0.0),
            servers,
            generator,
        })
    }
}

impl Cores {
    pub(super) fn note(&self, figures: &mut Figures, target: Option<f64>) {
        figures.note("  The server takes", self.servers.iter().sum(), " cores", target);
        figures.note("  Postgres and the rest take", self.rest, " cores", None);
        figures.note("  The load generator takes", self.generator, " cores", None);
    }
}

/// Those of the whole machine, of this program, and of each server.
fn ticks(servers: &[u32]) -> Result<Vec<f64>> {
    let sum = |line: &str, places: &[usize]| -> Result<f64> {
        let fields = Vec::from_iter(line.split_whitespace());
        places
            .iter()
            .map(|&place| Ok(fields.get(place).context("/proc is short")?.parse::<f64>()?))
            .sum()
    };
    // User, nice, system, irq and softirq.
    let mut ticks = vec![sum(&read_to_string("/proc/stat")?, &[1, 2, 3, 6, 7])?];
    for process in [std::process::id()].iter().chain(servers) {
        let stat = read_to_string(format!("/proc/{process}/stat"))?;
        // utime and stime, counted from the field after the name.
        ticks.push(sum(stat.rsplit(')').next().unwrap_or_default(), &[11, 12])?);
    }
    Ok(ticks)
}
