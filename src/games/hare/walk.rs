//! The hare's rules, step by step, each with its explanation.

use super::cell::{Cell, Role};
use super::grid::Grid;
use crate::games::common::{Fault, Graph, Rules};
use crate::graph::{Direction, Spot, Stop};
use crate::text::counted;

/// How a path writes its waiting cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waits {
    Repeated,
    Once,
}

impl Waits {
    pub(super) fn used_in(grid: &Grid, stops: &[Stop]) -> Self {
        let is_waiting =
            |stop: &&Stop| grid.place(stop.spot).is_some_and(|place| grid.wait(place) > 0);
        let mut waiting = stops.iter().filter(is_waiting).peekable();
        if waiting.peek().is_some() && waiting.all(|stop| stop.times == 1) {
            Self::Once
        } else {
            Self::Repeated
        }
    }
}

struct StepChecker<'a> {
    grid: &'a Grid,
    waits: Waits,
    /// The number of the next step, counting each cell as often as it is written.
    step: u64,
}

/// The length of a legal path.
pub(super) fn walk(grid: &Grid, stops: &[Stop], waits: Waits) -> Result<u64, Fault> {
    let mut checker = StepChecker { grid, waits, step: 0 };
    let (mut length, mut last) = (0, None);
    for (index, stop) in stops.iter().enumerate() {
        let cell = checker.enter(last, *stop).map_err(|message| Fault::of_step(index, message))?;
        checker.check_repeats(*stop, cell).map_err(|message| Fault::on_arrival(index, message))?;
        length += u64::from(index > 0) + u64::from(cell.wait);
        checker.step += u64::from(stop.times);
        last = Some((*stop, cell));
    }
    let target = grid.spot(grid.target());
    let step = checker.step.saturating_sub(1);
    let message = match last {
        Some((_, cell)) if cell.role == Role::Target => return Ok(length),
        Some((Stop { spot, .. }, cell)) if cell.role == Role::DeadEnd => {
            format!(
                "step {step} enters {spot}, a dead end, and the path never reaches the target {target}"
            )
        }
        Some((stop, _)) => {
            format!(
                "the path stops at {} after step {step}, and never reaches the target {target}",
                stop.spot
            )
        }
        None => "the path is empty".to_owned(),
    };
    Err(Fault::on_arrival(stops.len().saturating_sub(1), message))
}

impl StepChecker<'_> {
    fn enter(&self, from: Option<(Stop, Cell)>, to: Stop) -> Result<Cell, String> {
        match from {
            None => self.begin(to.spot),
            Some((from, cell)) => self.leave(from.spot, cell, to.spot),
        }
    }

    fn begin(&self, at: Spot) -> Result<Cell, String> {
        let start = self.grid.spot(self.grid.start());
        let advice = match at {
            _ if at == start => return Ok(Cell::of(Role::Start)),
            _ if at == self.grid.spot(self.grid.target()) => {
                "write the path from the start to the target, not backwards"
            }
            _ => "cells are (row, column), counted from 0",
        };
        Err(format!("the path begins at {at}, but the start is {start}; {advice}"))
    }

    /// The cell that a legal move ends in.
    fn leave(&self, from: Spot, cell: Cell, to: Spot) -> Result<Cell, String> {
        let (step, grid) = (self.step, self.grid);
        let refuse = |rule: String| format!("step {step} goes from {from} to {to}, but {rule}");
        if cell.role == Role::DeadEnd {
            return Err(format!(
                "step {} enters {from}, a dead end, and step {step} leaves it for {to}; a dead end is never left",
                step - 1
            ));
        } else if cell.role == Role::Target {
            return Err(refuse("the journey ends on entering the target".to_owned()));
        }
        let size =
            || format!("{} and {}", counted(grid.rows(), "row"), counted(grid.columns(), "column"));
        let outside = || refuse(format!("that is outside the grid of {}", size()));
        let place = grid.place(to).ok_or_else(outside)?;
        let offset = (to.row - from.row, to.column - from.column);
        match Direction::of_offset(offset) {
            _ if cell.ladder() == Some(offset) => Ok(grid.cell(place)),
            Some(way) if grid.rule_set() == Rules::Classic && !way.is_forward() => {
                Err(refuse(format!("the classic rules allow no move {}", way.word())))
            }
            Some(way) if cell.is_blocked(way) => {
                Err(refuse(format!("{from} is `{cell}`, which allows no move {}", way.word())))
            }
            Some(_) => Ok(grid.cell(place)),
            None => Err(refuse(explain_jump(from, cell, offset))),
        }
    }

    fn check_repeats(&self, stop: Stop, cell: Cell) -> Result<(), String> {
        let Stop { spot, times } = stop;
        match cell.wait {
            wait if times == wait + 1 || self.waits == Waits::Once && times == 1 => Ok(()),
            0 => Err(format!(
                "step {} stays at {spot}, but that is no waiting cell and the hare cannot stand still",
                self.step + 1
            )),
            wait => {
                let (step, [due, seen]) = (self.step, [wait + 1, times].map(in_words));
                Err(format!(
                    "step {step} enters {spot}, which is `W{wait}` and must appear {due}, but it appears {seen}"
                ))
            }
        }
    }
}

fn explain_jump(from: Spot, cell: Cell, offset: (i32, i32)) -> String {
    let Some((down, right)) = cell.ladder() else {
        let reason = if cell.has_ladder_part() {
            format!("is `{cell}`, whose block cancels its ladder")
        } else {
            "has no ladder".to_owned()
        };
        return format!("they are not neighbours and {from} {reason}");
    };
    let landing = Spot { row: from.row + down, column: from.column + right };
    if offset == (down, 0) || offset == (0, right) {
        return format!(
            "{from} is `{cell}`, one diagonal ladder to {landing}, and neither half can be taken alone"
        );
    }
    format!("they are not neighbours and the ladder of {from}, `{cell}`, leads to {landing}")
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
