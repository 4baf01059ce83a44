//! Watches a running tree: collects its output, types its input and holds it to its limits.

use std::io;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::clock::Clock;
use super::job::{Disturbance, Ending, Job, Limit, Outcome, Printed};
use super::platform::{self, Child, Confinement};
use super::process::{self, ExitReport, Usage};
use super::streams::{Capture, Streams};
use super::typist::Typist;
use super::{folder, interrupt};

/// How often the tree is counted. A limit can be overshot by what fits into one tick.
const TICK: Duration = Duration::from_millis(8);
/// Counting a folder of many files in every tick would take a processor. So it gets a tenth of the
/// time, but is counted at least this often.
const SLOWEST_TICK: Duration = Duration::from_millis(80);

struct Watch<'a> {
    job: &'a Job<'a>,
    child: Child,
    typist: Typist<'a>,
    outputs: [Capture; 2],
    clock: Clock,
    next_check: Instant,
    next_count_of_files: Instant,
    latest: Usage,
    peak_memory: u64,
    /// The size of its standard output when it was last seen within its time limit.
    printed_in_time: usize,
}

pub(super) fn run(
    job: &Job<'_>,
    confinement: Option<&Confinement>,
) -> io::Result<(Outcome, Printed)> {
    let Streams { keyboard, outputs, theirs } = Streams::open(job.terminal)?;
    let typist = Typist::begin(job, keyboard, theirs[0].try_clone()?);
    let child = Child::spawn(job, theirs, confinement)?;
    let clock = Clock::start();
    let next_check = Instant::now() + TICK;
    let latest = Usage::default();
    let mut watch = Watch {
        job,
        child,
        typist,
        outputs,
        clock,
        next_check,
        next_count_of_files: next_check,
        latest,
        peak_memory: 0,
        printed_in_time: 0,
    };
    let stopped = watch.until_over();
    let was_stopped_by_a_signal = matches!(stopped, Ok(Some(Ending::Exceeded(Limit::WallClock))))
        && platform::is_stopped(watch.child.pid);
    watch.clock.look();
    let report = watch.child.end();
    Ok(watch.outcome(stopped?, &report, was_stopped_by_a_signal))
}

impl Watch<'_> {
    /// Why we stop the program, or `None` if it ended by itself.
    fn until_over(&mut self) -> io::Result<Option<Ending>> {
        while !self.wait()? {
            let now = self.clock.look();
            if interrupt::interruption().is_some() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if self.streams_overflow() {
                return Ok(Some(Ending::Exceeded(Limit::Streams)));
            } else if let Some(limit) = self.check_limits(now) {
                return Ok(Some(Ending::Exceeded(limit)));
            } else if self.child.inspect(|| self.typist.look(self.child.pid, now)) {
                return Ok(Some(Ending::Dismissed));
            }
        }
        Ok(None)
    }

    /// Sleeps until something happens or is due, and says whether the program has ended.
    fn wait(&mut self) -> io::Result<bool> {
        let due = self.typist.next_look().map_or(self.next_check, |look| look.min(self.next_check));
        let timeout =
            Timespec::try_from(due.saturating_duration_since(Instant::now())).unwrap_or_default();
        let [stdout, stderr] = &self.outputs;
        let sources =
            [&stdout.source, &stderr.source, &self.child.notifications, &self.child.pidfd];
        let mut polled: Vec<_> =
            sources.into_iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        match poll(&mut polled, Some(&timeout)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = polled.iter().map(PollFd::revents);
        let [stdout, stderr, exiting, death] =
            sources.map(|source| source.as_ref().and_then(|_| events.next()));
        for (capture, event) in self.outputs.iter_mut().zip([stdout, stderr]) {
            if event.is_some_and(|event| !event.is_empty()) {
                capture.drain(self.job.limits.output);
            }
        }
        if exiting.is_some_and(|event| !event.is_empty()) {
            self.peak_memory =
                self.peak_memory.max(self.child.acknowledge(exiting == Some(PollFlags::IN)));
        }
        Ok(death.map_or_else(|| process::has_exited(self.child.pid), |event| !event.is_empty()))
    }

    /// Measures the tree once in each tick, and names the first limit that it is over.
    fn check_limits(&mut self, now: Instant) -> Option<Limit> {
        if now < self.next_check {
            return None;
        }
        let limits = self.job.limits;
        self.next_check = now + TICK;
        self.latest = self.child.usage(limits);
        self.peak_memory = self.peak_memory.max(self.latest.memory);
        if self.latest.time <= limits.time {
            self.printed_in_time = self.outputs[0].bytes.len();
        }
        first_exceeded([
            (self.latest.tasks > limits.processes, Limit::Processes),
            (self.peak_memory > limits.memory, Limit::Memory),
            (now >= self.next_count_of_files && self.count_files(), Limit::Files),
            (self.latest.time > limits.cutoff(), Limit::Time),
            (self.clock.has_run_out(self.child.pid, limits.wall()), Limit::WallClock),
        ])
    }

    fn streams_overflow(&self) -> bool {
        self.outputs.iter().map(|capture| capture.bytes.len() as u64).sum::<u64>()
            > self.job.limits.output
    }

    /// Says whether they overflow, and sets when they are counted next.
    fn count_files(&mut self) -> bool {
        let began = Instant::now();
        let overflow = self.files_overflow();
        self.next_count_of_files = began + SLOWEST_TICK.min(10 * began.elapsed());
        overflow
    }

    fn files_overflow(&self) -> bool {
        folder::holds_more_than(
            self.job.folder,
            self.job.limits.output.saturating_add(self.job.given_bytes),
        )
    }

    /// A limit counts even if the program ended before a check caught it.
    fn exceeded_at_the_end(&self, report: &ExitReport, time: Duration) -> Option<Limit> {
        let limits = self.job.limits;
        first_exceeded([
            (report.processes > limits.processes, Limit::Processes),
            (self.peak_memory > limits.memory, Limit::Memory),
            (self.streams_overflow(), Limit::Streams),
            (
                report.ending == Ending::Signalled(libc::SIGXFSZ) || self.files_overflow(),
                Limit::Files,
            ),
            (time > limits.time, Limit::Time),
        ])
    }

    /// A program that exits with status 0 has not been harmed, whatever went on around it.
    fn disturbance(&self, ending: Ending, was_stopped_by_a_signal: bool) -> Option<Disturbance> {
        if ending == Ending::Exited(0) {
            return None;
        } else if self.child.failed_to_start(ending, &self.outputs[1].bytes) {
            return Some(Disturbance::Confinement);
        }
        let is_from_outside = (was_stopped_by_a_signal || process::was_told_to_end(ending))
            && !self.child.has_sent_a_signal();
        self.clock.disturbance.or(is_from_outside.then_some(Disturbance::Signal))
    }

    fn outcome(
        mut self,
        stopped: Option<Ending>,
        report: &ExitReport,
        was_stopped_by_a_signal: bool,
    ) -> (Outcome, Printed) {
        let limits = self.job.limits;
        for capture in &mut self.outputs {
            capture.drain(limits.output);
        }
        let time = report.time.max(self.latest.time);
        let exceeded = self.exceeded_at_the_end(report, time);
        let ending = match stopped {
            // On a busy machine the clock may run out first, though the program never slept.
            Some(Ending::Exceeded(Limit::WallClock)) if time > limits.time => {
                Ending::Exceeded(Limit::Time)
            }
            Some(Ending::Exceeded(limit)) => Ending::Exceeded(limit),
            _ => exceeded.map(Ending::Exceeded).or(stopped).unwrap_or(report.ending),
        };
        let is_too_slow = matches!(stopped, Some(Ending::Exceeded(Limit::Time | Limit::WallClock)));
        let is_flooding = stopped == Some(Ending::Exceeded(Limit::Streams));
        let outcome = Outcome {
            ending,
            was_stopped: is_too_slow || is_flooding,
            time,
            peak_memory: Some(self.peak_memory).filter(|peak| *peak > 0),
            asked_for_more: self.typist.asked_for_more,
            is_near_miss: stopped.is_none()
                && ending == Ending::Exceeded(Limit::Time)
                && time <= limits.cutoff(),
            disturbance: self.disturbance(ending, was_stopped_by_a_signal),
        };
        let [stdout, stderr] = self.outputs.map(|capture| capture.bytes);
        let in_time = if is_too_slow { self.printed_in_time } else { limits.output as usize };
        (outcome, Printed { stdout, in_time, stderr })
    }
}

fn first_exceeded(checks: [(bool, Limit); 5]) -> Option<Limit> {
    checks.into_iter().find_map(|(is_exceeded, limit)| is_exceeded.then_some(limit))
}
