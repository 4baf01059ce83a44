//! Lets one run have the machine alone. Every piece of work, ours too, takes a turn first.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

#[derive(Default)]
pub(super) struct Machine(RwLock<()>);

/// The right to work beside others, for as long as it lives.
pub(super) struct Turn<'a> {
    machine: &'a Machine,
    sharing: Option<RwLockReadGuard<'a, ()>>,
}

impl Machine {
    pub(super) fn turn(&self) -> Turn<'_> {
        Turn { machine: self, sharing: Some(self.0.read().unwrap_or_else(PoisonError::into_inner)) }
    }
}

impl Turn<'_> {
    /// Waits until every other turn is over, and lets none begin meanwhile.
    pub(super) fn alone<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.sharing = None;
        let alone = self.machine.0.write().unwrap_or_else(PoisonError::into_inner);
        let result = work();
        drop(alone);
        *self = self.machine.turn();
        result
    }
}
