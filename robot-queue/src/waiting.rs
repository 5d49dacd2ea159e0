//! The jobs that wait, and the order in which they begin.

use std::collections::BTreeMap;

/// What a job is for, from the most urgent down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// A robot's move at a table.
    Seat,
    /// A table of the robot field.
    Field,
    /// Analysis of a deal or a result that was played here.
    LiveAnalysis,
    /// Analysis of an imported one.
    ImportedAnalysis,
}

impl Priority {
    pub(crate) const BACKGROUND: [Self; 3] =
        [Self::Field, Self::LiveAnalysis, Self::ImportedAnalysis];

    /// Its label in the metrics.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Seat => "seat",
            Self::Field => "field",
            Self::LiveAnalysis => "live_analysis",
            Self::ImportedAnalysis => "imported_analysis",
        }
    }

    /// How many more urgent background jobs may begin in a row while one of this priority waits.
    fn most_overtaken(self) -> u32 {
        match self {
            Self::Seat | Self::Field => u32::MAX,
            Self::LiveAnalysis => 4,
            Self::ImportedAnalysis => 16,
        }
    }
}

/// Names a job while it waits.
#[derive(Clone, Copy)]
pub(crate) struct Ticket(Priority, u64);

pub(crate) struct Waiting<T> {
    /// By priority, each in order of arrival.
    jobs: [BTreeMap<u64, T>; 4],
    /// By priority: how often it has been overtaken since one of its jobs last began.
    overtaken: [u32; 4],
    arrivals: u64,
}

impl<T> Waiting<T> {
    pub(crate) fn new() -> Self {
        Self { jobs: Default::default(), overtaken: [0; 4], arrivals: 0 }
    }

    pub(crate) fn count(&self, priority: Priority) -> usize {
        self.jobs[priority as usize].len()
    }

    pub(crate) fn push(&mut self, priority: Priority, job: T) -> Ticket {
        self.arrivals += 1;
        self.jobs[priority as usize].insert(self.arrivals, job);
        self.report(priority);
        Ticket(priority, self.arrivals)
    }

    /// `None` if the job has begun.
    pub(crate) fn remove(&mut self, Ticket(priority, number): Ticket) -> Option<T> {
        self.jobs[priority as usize].remove(&number).inspect(|_| self.report(priority))
    }

    pub(crate) fn next_seat(&mut self) -> Option<T> {
        self.pop(Priority::Seat)
    }

    /// The most urgent background job, or a less urgent one that has been overtaken too often.
    /// Seats have no say in this: they have their own threads, and could otherwise starve the rest.
    pub(crate) fn next_background(&mut self) -> Option<T> {
        let mut waiting = Vec::from(Priority::BACKGROUND);
        waiting.retain(|&priority| self.count(priority) > 0);
        let is_overdue =
            |&priority: &Priority| self.overtaken[priority as usize] >= priority.most_overtaken();
        let chosen = waiting.iter().position(is_overdue).unwrap_or(0);
        let (&priority, less_urgent) = waiting[chosen..].split_first()?;
        less_urgent.iter().for_each(|&other| self.overtaken[other as usize] += 1);
        self.overtaken[priority as usize] = 0;
        self.pop(priority)
    }

    fn pop(&mut self, priority: Priority) -> Option<T> {
        let (_, job) = self.jobs[priority as usize].pop_first()?;
        self.report(priority);
        Some(job)
    }

    fn report(&self, priority: Priority) {
        metrics::gauge!("gps_robot_queue_depth", "priority" => priority.name())
            .set(self.count(priority) as f64);
    }
}

#[cfg(test)]
mod tests {
    use super::{Priority, Waiting};

    fn holding(counts: [usize; 3]) -> Waiting<char> {
        let mut waiting = Waiting::new();
        let kinds = Priority::BACKGROUND.into_iter().zip(['F', 'L', 'I']).zip(counts);
        for ((priority, name), count) in kinds.rev() {
            for _ in 0..count {
                waiting.push(priority, name);
            }
        }
        waiting
    }

    fn order(waiting: &mut Waiting<char>, most: usize) -> String {
        std::iter::from_fn(|| waiting.next_background()).take(most).collect()
    }

    #[test]
    fn the_most_urgent_job_begins_first_and_waiting_seats_hold_up_no_background_job() {
        let mut waiting = holding([2, 2, 2]);
        waiting.push(Priority::Seat, '1');
        waiting.push(Priority::Seat, '2');
        assert_eq!(waiting.next_seat(), Some('1'));
        assert_eq!(order(&mut waiting, 10), "FFLLII");
        assert_eq!((waiting.next_seat(), waiting.next_seat()), (Some('2'), None));
    }

    #[test]
    fn a_stream_of_urgent_jobs_starves_no_other() {
        assert_eq!(order(&mut holding([99, 99, 99]), 21), "FFFFLFFFFLFFFFLFIFFFL");
        assert_eq!(order(&mut holding([0, 99, 99]), 17), "L".repeat(16) + "I");
    }
}
