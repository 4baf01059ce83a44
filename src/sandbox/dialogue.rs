//! Types a program's input one line at a time, as a person would.
//!
//! A Java program that makes a new `Scanner` for each prompt loses every line that was already
//! waiting. So a line is typed only when the one before has been taken and the program is blocked
//! reading again. Prompts play no part: they need not be worded one way, flushed or even printed.

use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Job, platform};

/// A program that polls its input is never seen blocked on it, so it gets its line after this long.
const PATIENCE: Duration = Duration::from_millis(250);
const SPARE_ENTERS: usize = 2;
const FIRST_LOOK: Duration = Duration::from_micros(100);
const SLOWEST_LOOK: Duration = Duration::from_millis(4);

/// What to do when the program asks for more than the job's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Afterwards {
    /// Press Enter a few times, then end the input.
    PressEnter,
    EndInput,
    /// End the program, as a person would with Ctrl-C.
    Dismiss,
}

pub(super) struct Dialogue<'a> {
    job: &'a Job<'a>,
    keyboard: Option<OwnedFd>,
    /// The program's end, which shows whether a line is still waiting.
    stdin: OwnedFd,
    typed: usize,
    taken_at: Option<Instant>,
    pause: Duration,
    next_look: Instant,
    asked_for_more: bool,
}

impl<'a> Dialogue<'a> {
    /// The first line can wait for the program, because nothing comes before it.
    pub(super) fn begin(job: &'a Job<'a>, keyboard: OwnedFd, stdin: OwnedFd) -> Self {
        let mut dialogue = Self {
            job,
            keyboard: Some(keyboard),
            stdin,
            typed: 0,
            taken_at: None,
            pause: FIRST_LOOK,
            next_look: Instant::now(),
            asked_for_more: false,
        };
        if !job.input.is_empty() || job.afterwards == Afterwards::EndInput {
            dialogue.type_next();
        }
        dialogue
    }

    pub(super) fn next_look(&self) -> Option<Instant> {
        self.keyboard.as_ref().map(|_| self.next_look)
    }

    pub(super) fn asked_for_more(&self) -> bool {
        self.asked_for_more
    }

    /// Types the next line if the program is ready for it. Returns whether to dismiss the program.
    pub(super) fn look(&mut self, child: &platform::Child, now: Instant) -> bool {
        self.pause = (self.pause + self.pause / 2).min(SLOWEST_LOOK);
        self.next_look = now + self.pause;
        if self.has_line_waiting() {
            return false;
        }
        let is_reading = child.is_reading(&self.stdin);
        let is_past_input = self.typed >= self.job.input.len();
        self.asked_for_more |= is_reading && is_past_input || self.typed > self.job.input.len();
        if is_past_input && self.job.afterwards == Afterwards::Dismiss {
            return is_reading;
        } else if is_reading || now - *self.taken_at.get_or_insert(now) > PATIENCE {
            self.type_next();
        }
        false
    }

    fn has_line_waiting(&self) -> bool {
        let mut stdin = [PollFd::new(&self.stdin, PollFlags::IN)];
        poll(&mut stdin, Some(&Timespec::default())).is_err() || stdin[0].revents().contains(PollFlags::IN)
    }

    fn type_next(&mut self) {
        let spare = if self.job.afterwards == Afterwards::PressEnter { SPARE_ENTERS } else { 0 };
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

    fn press(&self, keys: &str) {
        // The pipe is empty and we hold its other end, so a line always fits.
        let _ = self.keyboard.as_ref().map(|keyboard| rustix::io::write(keyboard, keys.as_bytes()));
    }
}
