//! Showing that long work is getting on.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress(work: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>4} left");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(gps_text::printable(work).to_string())
        .with_finish(ProgressFinish::AndClear)
}

/// As [`progress`], for work whose length is not known.
pub fn spinner(work: &str) -> ProgressBar {
    let bar = progress(work, 0);
    keep_spinning(&bar, work);
    bar
}

/// Turns a bar into a spinner, for the part of the work that cannot be measured.
pub fn keep_spinning(bar: &ProgressBar, work: &str) {
    let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}");
    bar.set_style(style.expect("the template is valid"));
    bar.set_message(gps_text::printable(work));
    bar.enable_steady_tick(Duration::from_millis(100));
}
