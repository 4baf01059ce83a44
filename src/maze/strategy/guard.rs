//! Runs a strategy so that its panic is a verdict and not the end of the tournament.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::maze::{Effort, Maze, Place, Strategy};

pub(crate) enum SearchResult {
    Path(Vec<Place>),
    NoPath,
    OutOfSteps,
    Panicked(String),
}

thread_local! {
    static IN_STRATEGY: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn attempt(strategy: &dyn Strategy, maze: &Maze, effort: &mut Effort) -> SearchResult {
    silence_strategy_panics();
    IN_STRATEGY.set(true);
    let found =
        panic::catch_unwind(AssertUnwindSafe(|| super::tours::solve(strategy, maze, effort)));
    IN_STRATEGY.set(false);
    match found {
        Ok(Ok(Some(path))) => SearchResult::Path(path),
        Ok(Ok(None)) => SearchResult::NoPath,
        Ok(Err(_)) => SearchResult::OutOfSteps,
        Err(payload) => {
            let text = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref::<&str>().copied());
            SearchResult::Panicked(text.unwrap_or("no message").to_owned())
        }
    }
}

/// The message goes into the results. Every other panic is still printed.
fn silence_strategy_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IN_STRATEGY.get() {
                usual(info);
            }
        }));
    });
}
