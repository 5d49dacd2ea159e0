//! What every command shares: printing, its exit status, files, and reaching the service.

pub mod download;
pub mod files;
pub mod games;
mod output;
mod progress;
mod service;

pub use output::{Output, complain, exit, warn};
pub use progress::{keep_spinning, progress, spinner};
pub use service::{connect, explain, not_logged_in};
