//! Showing that long work is getting on.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress(work: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>4} left");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(gps_text::printable(work).to_string())
        .with_finish(ProgressFinish::AndClear)
}
