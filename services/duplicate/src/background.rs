//! The long work that nobody waits for. A process does one piece at a time, so it takes one core at
//! most, and gives way to requests.

use gps_bridge_robot::Solver;
use gps_platform::{Platform, Result, aside};

use crate::{Settings, analysis, field};

/// Does whatever waits. Each kind of work gets its turn, so that none starves another.
pub(crate) async fn catch_up(platform: Platform, settings: Settings) -> Result<()> {
    let mut worked = true;
    while worked {
        worked =
            settings.robot_field > 0 && field::play_next(&platform, settings.robot_field).await?;
        if settings.analysis {
            worked |= analysis::solve_next(&platform.db).await?;
            worked |= analysis::review_next(&platform.db).await?;
        }
    }
    Ok(())
}

/// The solver is new each time, so that an idle process holds none of its memory.
pub(crate) async fn solving<T: Send + 'static>(
    work: impl FnOnce(&mut Solver) -> T + Send + 'static,
) -> Result<T> {
    aside::run("solver", 19, move || Ok(work(&mut Solver::new()))).await
}
