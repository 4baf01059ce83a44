//! Types a program's input one line at a time, as a person would.
//!
//! A Java program that makes a new `Scanner` for each prompt loses every line that was already
//! waiting. So a line is typed only when the one before has been taken and the program is blocked
//! reading again. Prompts play no part: they need not be worded one way, flushed or even printed.

use std::collections::VecDeque;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::job::{Afterwards, Job};
use super::platform;

/// A program that polls its input is never seen blocked on it, so it gets its line after this long.
const PATIENCE: Duration = Duration::from_millis(250);
const FIRST_LOOK: Duration = Duration::from_micros(100);
const SLOWEST_LOOK: Duration = Duration::from_millis(4);

pub(super) struct Typist<'a> {
    job: &'a Job<'a>,
    keyboard: Option<OwnedFd>,
    /// The program's end, which shows whether a line is still waiting.
    stdin: OwnedFd,
    typed: usize,
    /// The part of a long entry that the pipe has not taken yet.
    unsent: VecDeque<u8>,
    taken_at: Option<Instant>,
    pause: Duration,
    next_look: Instant,
    pub(super) asked_for_more: bool,
}

impl<'a> Typist<'a> {
    /// Types the first line at once. No earlier read can lose it, so it may wait there for the
    /// program.
    pub(super) fn begin(job: &'a Job<'a>, keyboard: OwnedFd, stdin: OwnedFd) -> Self {
        let mut typist = Self {
            job,
            keyboard: Some(keyboard),
            stdin,
            typed: 0,
            unsent: VecDeque::new(),
            taken_at: None,
            pause: FIRST_LOOK,
            next_look: Instant::now(),
            asked_for_more: false,
        };
        if !job.input.is_empty() || job.afterwards == Afterwards::EndInput {
            typist.type_next();
        }
        typist
    }

    pub(super) fn next_look(&self) -> Option<Instant> {
        self.keyboard.as_ref().map(|_| self.next_look)
    }

    /// Types the next line if the program is ready for it. Returns whether to dismiss the program.
    pub(super) fn look(&mut self, pid: i32, now: Instant) -> bool {
        if self.next_look().is_none_or(|look| now < look) {
            return false;
        }
        if !self.unsent.is_empty() {
            self.press("");
            self.next_look = now + FIRST_LOOK;
            return false;
        }
        self.pause = (self.pause + self.pause / 2).min(SLOWEST_LOOK);
        self.next_look = now + self.pause;
        if self.has_line_waiting() {
            return false;
        }
        let is_reading = platform::is_reading(pid, &self.stdin);
        let is_past_input = self.typed >= self.job.input.len();
        let is_idle =
            || is_past_input && platform::awaits_events(pid) && !platform::is_runnable(pid);
        self.asked_for_more |= is_reading && is_past_input || self.typed > self.job.input.len();
        if is_past_input && self.job.afterwards == Afterwards::Dismiss {
            // An event loop also waits for its own work, such as a file, but not for long.
            self.taken_at = if is_idle() { self.taken_at.or(Some(now)) } else { None };
            let is_at_a_prompt =
                is_reading || self.taken_at.is_some_and(|since| now - since > PATIENCE);
            self.asked_for_more |= is_at_a_prompt;
            return is_at_a_prompt;
        } else if is_reading || is_idle() || now - *self.taken_at.get_or_insert(now) > PATIENCE {
            self.type_next();
        }
        false
    }

    fn has_line_waiting(&self) -> bool {
        let mut stdin = [PollFd::new(&self.stdin, PollFlags::IN)];
        poll(&mut stdin, Some(&Timespec::default())).is_err()
            || stdin[0].revents().contains(PollFlags::IN)
    }

    fn type_next(&mut self) {
        let spare = self.job.afterwards.spare_enters();
        match self.job.input.get(self.typed) {
            Some(line) => self.press(&format!("{line}\n")),
            None if self.typed < self.job.input.len() + spare => self.press("\n"),
            None if self.job.terminal => self.press("\x04"),
            None => self.keyboard = None,
        }
        self.typed += 1;
        self.taken_at = None;
        // Most programs end without asking again, so after the last line there is no hurry.
        self.pause = if self.typed < self.job.input.len() { FIRST_LOOK } else { SLOWEST_LOOK };
        self.next_look = Instant::now() + self.pause;
    }

    fn press(&mut self, keys: &str) {
        self.unsent.extend(keys.bytes());
        if let Some(keyboard) = &self.keyboard {
            let sent = rustix::io::write(keyboard, self.unsent.as_slices().0).unwrap_or(0);
            self.unsent.drain(..sent);
        }
    }
}
