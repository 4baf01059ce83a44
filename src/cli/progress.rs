//! A progress bar on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console;
use crate::tournament::Event;

pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new() -> Self {
        let bar = ProgressBar::no_length();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        Self(bar)
    }

    pub(super) fn show(&self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.0.suspend(|| console::warn(warning)),
            Event::TaskDone => self.0.inc(1),
            Event::Stage(name, tasks) => {
                let template = if tasks == 0 {
                    "{spinner} {msg}"
                } else {
                    "{spinner} {msg:9} [{bar:36}] {pos}/{len}, {eta} left"
                };
                self.0.set_style(
                    ProgressStyle::with_template(template)
                        .unwrap_or_else(|_| ProgressStyle::default_bar())
                        .progress_chars("=> "),
                );
                self.0.set_message(name);
                self.0.set_length(tasks as u64);
                self.0.reset();
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
