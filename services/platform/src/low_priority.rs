//! Running long work on a low-priority thread, so that it cannot slow a request.

use tokio::sync::oneshot;

use crate::{Error, Result};

/// Only the part that is used takes memory.
const STACK_BYTES: usize = 16 << 20;

/// Does the work on a thread of its own that gives way to the others, by a niceness of up to 19.
/// It is not one of Tokio's, since a thread cannot raise its priority again.
pub async fn run<T: Send + 'static>(
    name: &str,
    niceness: i32,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, done) = oneshot::channel();
    let thread = std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES);
    let started = thread.spawn(move || {
        // Elsewhere this would lower the whole process.
        if cfg!(target_os = "linux") {
            let _ = rustix::process::nice(niceness);
        }
        let _ = sender.send(work());
    });
    started.map_err(|cause| Error::Busy(format!("cannot start a thread: {cause}")))?;
    done.await.map_err(|_| Error::Internal(format!("the {name} thread panicked")))?
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[tokio::test]
    async fn only_the_works_own_thread_gives_way() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        let within = super::run("test", 10, move || Ok(niceness())).await.unwrap();
        assert_eq!((within, niceness()), ((before + 10).min(19), before));
    }
}
