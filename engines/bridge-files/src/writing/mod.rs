//! Writing an event as it stands.
//!
//! An event may have been built again from storage, so only its public fields are used, and a place
//! that is in no list stands for nobody.

mod csv;
mod numbering;
mod pbn;
mod scored;
mod usebio;

use std::io::{self, BufWriter, Write};

use gps_bridge::{Method, Points, Total};

pub use self::csv::recap;
use self::scored::Scored;
use crate::pbn::Export;
use crate::{Event, RecordFile};

impl Event {
    /// The event game by game, with the points and ranking of this method.
    ///
    /// A ranking with no boards keeps its own method, here and in every format.
    pub fn to_records(&self, method: Method) -> RecordFile {
        pbn::file(&Scored::new(self, method))
    }

    /// The whole event as PBN 2.1, with the points and ranking of this method.
    pub fn to_pbn(&self, method: Method) -> String {
        self.to_records(method).to_pbn()
    }

    /// Writes what [`Event::to_pbn`] gives, without holding all the text in memory.
    pub fn write_pbn(&self, method: Method, out: impl Write) -> io::Result<()> {
        let (file, mut out) = (self.to_records(method), BufWriter::new(out));
        write!(out, "{}", Export(&file.records, &file.roster))?;
        out.flush()
    }

    /// The whole event as USEBIO 1.2, with the points and ranking of this method.
    pub fn to_usebio(&self, method: Method) -> String {
        let mut bytes = Vec::new();
        self.write_usebio(method, &mut bytes).expect("memory takes every byte");
        String::from_utf8(bytes).expect("only text is written")
    }

    /// Writes what [`Event::to_usebio`] gives, without holding all the text in memory.
    pub fn write_usebio(&self, method: Method, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        usebio::write(&Scored::new(self, method), &mut out)?;
        out.flush()
    }

    /// The ranking by this method as CSV, which reads back as a recap.
    pub fn to_csv(&self, method: Method) -> String {
        recap([(self, method)])
    }
}

/// Points in ten-thousandths, rounded as a ranking rounds them.
fn ten_thousandths(points: Points) -> i64 {
    Total { units: points.units(), boards: 1 }.sort_key()
}

/// Points to four places at most, which is all that a ranking goes by.
pub(crate) fn decimal(points: Points) -> String {
    (ten_thousandths(points) as f64 / 1e4).to_string()
}

/// A number to two places at most, as scoring programs print them.
fn hundredths(number: f64) -> f64 {
    // Adding nothing turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}
