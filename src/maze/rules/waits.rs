//! Entering a `Wn` cell takes n more steps, for each of which an answer writes it again.

use super::mistake::first_digit;
use crate::maze::{
    Features, Flaw, Flaws, Maze, Mistake, Mix, Outline, PLAIN, Place, Rule, Sign, State, Step,
    Stop, Table,
};

#[derive(Clone)]
pub(crate) struct Waits(pub(crate) Table);

impl Waits {
    #[inline]
    pub(super) fn at(&self, place: Place, flaws: Flaws) -> u32 {
        match self.0.wait(place) {
            _ if flaws.has(Flaw::NoWaits) => 0,
            wait if flaws.has(Flaw::OneDigitWaits) => first_digit(wait as i32) as u32,
            wait => wait,
        }
    }
}

impl Rule for Waits {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if flaws.has(Flaw::ShunsWaits) && self.0.wait(from.place) > 0 {
            steps.clear();
        }
        for step in steps {
            step.cost += u64::from(self.at(step.to, flaws));
        }
    }

    fn describe(&self, outline: &mut Outline) {
        outline.waits = Some(self.clone());
    }
}

/// Whether a path has waiting cells, and writes each of them only once. That is accepted.
pub(crate) fn are_written_once(maze: &Maze, stops: &[Stop]) -> bool {
    let Some(waits) = &maze.rules().outline().waits else { return false };
    let is_waiting = |stop: &&Stop| maze.place(stop.spot).is_some_and(|at| waits.0.wait(at) > 0);
    let mut waiting = stops.iter().filter(is_waiting).peekable();
    waiting.peek().is_some() && waiting.all(|stop| stop.times == 1)
}

/// `step` is the number of the step that enters the stop.
pub(super) fn check_stay(Stop { spot, times }: Stop, wait: u32, step: u64) -> Result<(), String> {
    if times == wait + 1 {
        return Ok(());
    } else if wait == 0 {
        let reason = "that is no waiting cell and the hare cannot stand still";
        return Err(format!("step {} stays at {spot}, but {reason}", step + 1));
    }
    let [due, seen] = [wait + 1, times].map(in_words);
    Err(format!(
        "step {step} enters {spot}, which is `W{wait}` and must appear {due}, but it appears \
         {seen}"
    ))
}

fn in_words(times: u32) -> String {
    const SMALL: [&str; 7] = ["three", "four", "five", "six", "seven", "eight", "nine"];
    match times {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        3..=9 => format!("{} times", SMALL[times as usize - 3]),
        _ => format!("{times} times"),
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-waits",
    sentence: "It looks for the fewest moves and overlooks waits: entering a `Wn` cell costs n \
               more steps.",
    catch_with: "a wait on the route with the fewest moves, and a detour that is quicker",
    variants: &[flaws![NoWaits]],
    needs: Features::WAITS,
    bait: Mix { waits: 0.35, ladders: 0.15, ..Mix::EMPTY },
    ..PLAIN
};

pub(crate) const ONE_DIGIT: Mistake = Mistake {
    name: "one-digit-numbers",
    sentence: "It reads only the first digit of a number, so that `W12` becomes `W1`. Numbers may \
               have several digits.",
    catch_with: "a wait of 10 or more that a path must avoid or pass",
    variants: &[
        flaws![OneDigitWaits, OneDigitLadders],
        flaws![OneDigitWaits],
        flaws![OneDigitLadders],
    ],
    needs: Features::LONG_NUMBERS,
    bait: Mix { waits: 0.5, longest_wait: 19, ladders: 0.1, longest_ladder: 12, ..Mix::EMPTY },
    ..PLAIN
};

/// No program shuns waits. A maze where that would matter makes every right path wait.
pub(crate) const NOT_COUNTED: Mistake = Mistake {
    name: "waits-not-counted",
    sentence: "It prints the waits, but leaves them out of the length. Entering a `Wn` cell costs \
               n more steps.",
    catch_with: "a wait that every shortest path passes",
    variants: &[flaws![ShunsWaits]],
    sign: Sign::Symptom,
    needs: Features::WAITS,
    bait: Mix { waits: 0.5, dead_ends: 0.15, ..Mix::EMPTY },
    ..PLAIN
};
