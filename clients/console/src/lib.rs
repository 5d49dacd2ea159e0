//! What every command shares: printing, its exit status, and reaching the service.

mod output;
mod progress;
mod service;

pub use output::{Output, complain, exit, warn};
pub use progress::progress;
pub use service::{connect, explain, not_logged_in};
