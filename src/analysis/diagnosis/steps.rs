//! The steps that prove a mistake, whatever else is wrong with their path.

use super::evidence::{Case, Evidence};
use crate::maze::{Flaws, Maze, Mistake, Notation, Place, RuleSet, Sign, State, Step, Stop};
use crate::record::{Attempt, Shown};

/// A step that the rules forbid and that one mistake allows.
pub(super) struct Proof<'a> {
    pub(super) mistake: &'static Mistake,
    pub(super) attempt: &'a Attempt,
    maze: &'a Maze,
    from: State,
    to: Place,
    step: u64,
}

impl Proof<'_> {
    pub(super) fn is_allowed_by(&self, flaws: Flaws) -> bool {
        allowed(&self.maze.rules().mistaken(flaws), self.from, self.to).is_some()
    }

    pub(super) fn is_a_jump(&self) -> bool {
        self.maze.frame().distance(self.from.place, self.to) > 1
    }

    pub(super) fn shown(&self) -> Shown {
        let [from, to] = [self.from.place, self.to].map(|at| self.maze.name(self.maze.spot(at)));
        let message = format!("step {} goes from {from} to {to}", self.step);
        Shown {
            mistake: self.mistake.name.to_owned(),
            maze: self.attempt.maze.clone(),
            step: Some(self.step),
            message,
        }
    }
}

/// A list of visited places, or a path in a form that we misread, has steps that look like proofs
/// by chance. So the path must begin where one begins, and few of its steps may be beyond
/// explanation.
pub(super) fn proofs<'a>(case: Case<'a>, known: &[&'static Mistake]) -> Vec<Proof<'a>> {
    let Some(trace) = case.attempt.path.as_ref().filter(|path| path.is_fault) else {
        return Vec::new();
    };
    let Some(maze) = case.evidence.map(Evidence::maze) else { return Vec::new() };
    let stops = trace.stops();
    let place = |stop: &Stop| maze.place(stop.spot);
    let mut proofs = Vec::new();
    let mut step = trace.first_step;
    let mut obscure = 0;
    let mut carried = 0;
    let may_back_up = maze.game().preset().notation == Notation::Ids;
    for (index, pair) in stops.windows(2).enumerate() {
        step += u64::from(pair[0].times);
        let Some((from, to)) = place(&pair[0]).zip(place(&pair[1])) else {
            obscure += 1;
            continue;
        };
        let from = State { place: from, carried };
        if let Some(legal) = allowed(maze.rules(), from, to) {
            carried = legal.carried;
        } else if may_back_up && stops[..index].contains(&pair[1]) {
            continue;
        } else if let Some(mistake) = sole_cause(maze, from, to, known) {
            proofs.push(Proof { mistake, attempt: case.attempt, maze, from, to, step });
        } else {
            obscure += 1;
        }
    }
    if begins_rightly(maze, trace.first_step, &stops) && obscure <= (stops.len() / 3).max(1) {
        proofs
    } else {
        Vec::new()
    }
}

/// A program that goes from corner to corner begins at place 0, if a path can.
fn begins_rightly(maze: &Maze, first_step: u64, stops: &[Stop]) -> bool {
    let first = stops.first().and_then(|stop| maze.place(stop.spot));
    let is_a_wall = maze.layout().grid().is_some_and(|grid| grid.board.is_wall(0));
    first_step > 0 || first == Some(0) && !is_a_wall || first == Some(maze.start())
}

/// No program goes on from its goal.
fn allowed(rules: &RuleSet, from: State, to: Place) -> Option<Step> {
    if rules.is_goal(from) { None } else { rules.step(from, to, &mut Vec::new()) }
}

fn sole_cause(
    maze: &Maze,
    from: State,
    to: Place,
    known: &[&'static Mistake],
) -> Option<&'static Mistake> {
    let allows = |flaws: &Flaws| allowed(&maze.rules().mistaken(*flaws), from, to).is_some();
    let mut causes = known
        .iter()
        .filter(|mistake| mistake.sign == Sign::Step && mistake.variants.iter().any(allows));
    let first = causes.next()?;
    causes.next().is_none().then_some(first)
}
