//! Hands work to the threads in a fixed order, with at most one maze in memory for each thread.
//!
//! Rayon's own splitting would start a new maze whenever a thread waits, and from both ends of the
//! list. Here each thread opens the next maze and works through its tasks. When no maze is left to
//! open, it helps with those that are still open, so no core idles at the end.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use crate::sandbox::interruption;

/// Gives out 0, 1, 2 and so on below a bound, each once, until we are interrupted.
struct Tickets {
    next: AtomicUsize,
    count: usize,
}

impl Tickets {
    fn new(count: usize) -> Self {
        Self { next: AtomicUsize::new(0), count }
    }

    fn take(&self) -> Option<usize> {
        Some(self.next.fetch_add(1, Ordering::Relaxed))
            .filter(|ticket| *ticket < self.count && interruption().is_none())
    }

    fn left(&self) -> usize {
        self.count.saturating_sub(self.next.load(Ordering::Relaxed))
    }
}

pub(super) fn in_order<T: Sync>(tasks: &[T], work: impl Fn(&T) + Sync) {
    let tickets = Tickets::new(tasks.len());
    rayon::broadcast(|_| {
        while let Some(ticket) = tickets.take() {
            work(&tasks[ticket]);
        }
    });
}

struct Batch<S> {
    index: usize,
    tickets: Tickets,
    shared: OnceLock<S>,
}

/// Runs `tasks[b]` tasks for each batch `b`. What `open` makes of a batch is dropped after its last
/// task.
pub(super) fn in_batches<S: Send + Sync, R: Send>(
    tasks: &[usize],
    open: impl Fn(usize) -> S + Sync,
    work: impl Fn(&S, usize, usize) -> R + Sync,
) -> impl Iterator<Item = R> {
    let unopened = Tickets::new(tasks.len());
    let in_flight = Mutex::default();
    let next_batch = || {
        let new =
            |index| Batch { index, tickets: Tickets::new(tasks[index]), shared: OnceLock::new() };
        let mut in_flight = in_flight.lock().unwrap_or_else(PoisonError::into_inner);
        if interruption().is_some() {
            return None;
        }
        fresh_or_busiest(unopened.take().map(new), &mut in_flight)
    };
    let finished = rayon::broadcast(|_| {
        let mut results = Vec::new();
        while let Some(batch) = next_batch() {
            let shared = batch.shared.get_or_init(|| open(batch.index));
            while let Some(task) = batch.tickets.take() {
                results.push(work(shared, batch.index, task));
            }
        }
        results
    });
    finished.into_iter().flatten()
}

fn fresh_or_busiest<S>(
    fresh: Option<Batch<S>>,
    in_flight: &mut Vec<Weak<Batch<S>>>,
) -> Option<Arc<Batch<S>>> {
    let fresh = fresh.map(Arc::new);
    in_flight.retain(|batch| batch.strong_count() > 0);
    in_flight.extend(fresh.iter().map(Arc::downgrade));
    let unfinished =
        in_flight.iter().filter_map(Weak::upgrade).filter(|batch| batch.tickets.left() > 0);
    fresh.or_else(|| unfinished.max_by_key(|batch| batch.tickets.left()))
}
