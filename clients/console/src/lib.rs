//! What every command shares: printing, its exit status, files, and reaching the service.

pub mod download;
pub mod files;
mod format;
pub mod games;
mod output;
mod progress;
pub mod saving;
mod service;

pub use format::Format;
pub use output::{Output, complain, exit, print_with, warn};
pub use progress::{keep_spinning, progress, spinner};
pub use service::{connect, explain, not_logged_in};
