//! How a run tells of its progress. It never prints.

use std::sync::{Mutex, PoisonError};

pub(crate) enum Event<'a> {
    /// A stage begins that has so many tasks.
    Stage(&'static str, usize),
    TaskDone,
    Warning(&'a str),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// Passes events on, and keeps the warnings for the record.
pub(super) struct EventSink<'a> {
    pub(super) listener: Listener<'a>,
    pub(super) warnings: Mutex<Vec<String>>,
}

impl EventSink<'_> {
    pub(super) fn emit(&self, event: Event<'_>) {
        (self.listener)(event);
    }

    /// Works through the tasks on all threads, in order.
    pub(super) fn in_stage<T: Sync>(
        &self,
        name: &'static str,
        tasks: &[T],
        work: impl Fn(&T) + Sync,
    ) {
        self.emit(Event::Stage(name, tasks.len()));
        super::schedule::in_order(tasks, |task| {
            work(task);
            self.emit(Event::TaskDone);
        });
    }

    pub(super) fn warn(&self, warning: String) {
        let mut known = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        // Each part would give it again.
        if !known.contains(&warning) {
            self.emit(Event::Warning(&warning));
            known.push(warning);
        }
    }
}
