//! Walks a path by the rules, and words the first one that it breaks.

use std::fmt;

use super::waits;
use crate::maze::{Maze, Notation, Offset, Place, Spot, State, Step, Stop, Way};
use crate::text::listed;

/// The rules are told of so many stops at a time.
const FORESEEN: usize = 64;

/// The first broken rule of a path.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The index of the stop at which the path goes wrong.
    pub(crate) stop: usize,
    /// The step to that stop is legal. The path ends there, or stays for a wrong time.
    pub(crate) is_on_arrival: bool,
    pub(crate) message: String,
}

/// A step that no rule allows.
pub(crate) struct Refused<'a> {
    maze: &'a Maze,
    /// Each wait counts as a step, if the path writes it.
    pub(crate) number: u64,
    pub(crate) from: State,
    pub(crate) spots: [Spot; 2],
    /// `None` if the step leaves the maze.
    pub(crate) to: Option<Place>,
}

impl Refused<'_> {
    pub(crate) fn but(&self, reason: impl fmt::Display) -> Option<String> {
        let [from, to] = self.spots.map(|spot| self.maze.name(spot));
        Some(format!("step {} goes from {from} to {to}, but {reason}", self.number))
    }

    /// `None` if the step leaves the maze.
    pub(crate) fn offset(&self) -> Option<Offset> {
        let [from, to] = self.spots;
        self.to.map(|_| (to.row - from.row, to.column - from.column))
    }
}

struct Walker<'a> {
    maze: &'a Maze,
    here: State,
    ticks: u64,
    /// The number of the next step.
    number: u64,
    trail: Vec<Place>,
    steps: Vec<Step>,
}

impl Maze {
    /// The ticks of a legal path.
    pub(crate) fn walk(&self, stops: &[Stop]) -> Result<u64, Fault> {
        let here = State::at(self.start());
        let mut walker =
            Walker { maze: self, here, ticks: 0, number: 0, trail: Vec::new(), steps: Vec::new() };
        let fault = |stop, is_on_arrival| move |message| Fault { stop, is_on_arrival, message };
        let are_waits_once = waits::are_written_once(self, stops);
        for (index, stop) in stops.iter().enumerate() {
            if index % FORESEEN == FORESEEN - 1 {
                let ahead = &stops[index..stops.len().min(index + FORESEEN)];
                self.rules().each().for_each(|rule| rule.foresee(ahead));
            }
            let entered = if index == 0 { walker.begin(stop.spot) } else { walker.go(stop.spot) };
            entered.map_err(fault(index, false))?;
            if !(are_waits_once && stop.times == 1) {
                let wait = self.rules().wait(walker.here.place);
                waits::check_stay(*stop, wait, walker.number).map_err(fault(index, true))?;
            }
            walker.number += u64::from(stop.times);
        }
        let objection = self.rules().each().find_map(|rule| rule.explain_path(self, stops));
        objection
            .map_or_else(|| walker.end(), Err)
            .map_err(fault(stops.len().saturating_sub(1), true))
    }
}

impl Walker<'_> {
    fn begin(&self, first: Spot) -> Result<(), String> {
        let maze = self.maze;
        let start = maze.spot(maze.start());
        let advice = match maze.game().preset().notation {
            _ if first == start => return Ok(()),
            Notation::Ids => "",
            _ if maze.is_at_target(first) => {
                "; write the path from the start to the target, not backwards"
            }
            Notation::Cells => "; cells are (row, column), counted from 0",
        };
        let [first, start] = [first, start].map(|spot| maze.name(spot));
        Err(format!("the path begins at {first}, but the start is {start}{advice}"))
    }

    fn go(&mut self, spot: Spot) -> Result<(), String> {
        let rules = self.maze.rules();
        let is_over = rules.is_goal(self.here) && self.maze.game().preset().is_over_at_target;
        let Some(to) = self.maze.place(spot) else { return Err(self.refusal(spot, is_over)) };
        let step = rules.step(self.here, to, &mut self.steps);
        let is_legal = rules.each().fold(step.is_some(), |is_legal, rule| {
            rule.pardon(&mut self.trail, self.here.place, to, is_legal)
        });
        if is_over || !is_legal {
            return Err(self.refusal(spot, is_over));
        }
        let step = step.unwrap_or(self.here.step(to, rules.unit(), Way::Jump));
        self.here = step.state();
        self.ticks = self.ticks.saturating_add(step.cost);
        Ok(())
    }

    #[cold]
    fn refusal(&self, to: Spot, is_over: bool) -> String {
        let Self { maze, here, number, .. } = *self;
        let spots = [maze.spot(here.place), to];
        let refused = Refused { maze, number, from: here, spots, to: maze.place(to) };
        let message = if is_over {
            let target = maze.game().preset().target_noun;
            refused.but(format!("the journey ends on entering the {target}"))
        } else {
            maze.rules().each().rev().find_map(|rule| rule.explain(&refused))
        };
        message.or_else(|| refused.but("they are not one move apart")).unwrap_or_default()
    }

    fn end(&self) -> Result<u64, String> {
        let Self { maze, here, .. } = *self;
        let step = self.number.checked_sub(1).ok_or("the path is empty")?;
        if maze.rules().is_goal(here) {
            return Ok(self.ticks);
        } else if let Some(own) = maze.rules().each().find_map(|rule| rule.explain_end(here, step))
        {
            return Err(own);
        }
        let name = |place: &Place| maze.name(maze.spot(*place));
        let targets = listed(maze.rules().targets().iter().map(name), 3);
        let preset = maze.game().preset();
        let goal = match preset.notation {
            _ if maze.rules().targets().len() > 1 => format!("one of the targets {targets}"),
            Notation::Cells => format!("the {} {targets}", preset.target_noun),
            Notation::Ids => format!("the {}, {targets}", preset.target_noun),
        };
        let end = name(&here.place);
        Err(format!("the path stops at {end} after step {step}, and never reaches {goal}"))
    }
}
