//! Remembers what has been worked out, for all threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

/// It keeps the first `MOST` values. Any other is worked out each time that it is asked for.
pub(super) struct Memo<K, V, const MOST: usize>(Mutex<HashMap<K, V>>);

impl<K, V, const MOST: usize> Default for Memo<K, V, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone, const MOST: usize> Memo<K, V, MOST> {
    /// No lock is held during the `work`.
    pub(super) fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(&key) {
            return known.clone();
        }
        let value = work();
        let mut all = lock();
        if all.len() < MOST { all.entry(key).or_insert(value).clone() } else { value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_values_are_kept() {
        let memo = Memo::<char, u8, 2>::default();
        let asked = [('a', 1), ('b', 2), ('c', 3), ('a', 4), ('b', 5), ('c', 6)];
        assert_eq!(asked.map(|(key, value)| memo.get(key, || value)), [1, 2, 3, 1, 2, 6]);
    }
}
