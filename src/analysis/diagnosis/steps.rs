//! The steps that prove a mistake, whatever else is wrong with their path.

use super::evidence::Case;
use crate::analysis::misread::MisreadMaze;
use crate::games::{Flaws, Mistake, Sign};
use crate::graph::{Notation, Place, Stop};
use crate::maze::Maze;
use crate::record::{Attempt, Shown};

/// A step that the rules forbid and that one mistake allows.
pub(super) struct Proof<'a> {
    pub(super) mistake: &'static Mistake,
    pub(super) attempt: &'a Attempt,
    maze: &'a Maze,
    ends: [Place; 2],
    step: u64,
}

impl Proof<'_> {
    pub(super) fn is_allowed_by(&self, flaws: Flaws) -> bool {
        MisreadMaze::new(self.maze, flaws).allows(self.ends)
    }

    pub(super) fn shown(&self) -> Shown {
        let [from, to] = self.ends.map(|place| {
            match (self.maze.layout().spot(place), self.maze.game().definition().notation) {
                (spot, Notation::Cells) => spot.to_string(),
                (spot, Notation::Ids) => {
                    format!("{} {}", self.maze.game().definition().place_noun, spot.row)
                }
            }
        });
        let message = format!("step {} goes from {from} to {to}", self.step);
        Shown {
            mistake: self.mistake.name.to_owned(),
            maze: self.attempt.maze.clone(),
            step: Some(self.step),
            message,
        }
    }
}

/// A list of visited places, or a path in a form that we misread, has steps that look like proofs by
/// chance. So the path must begin where one begins, and few of its steps may be beyond explanation.
pub(super) fn proofs<'a>(case: Case<'a>, known: &[&'static Mistake]) -> Vec<Proof<'a>> {
    let (Some(trace), Some(evidence)) =
        (case.attempt.path.as_ref().filter(|path| path.is_fault), case.evidence)
    else {
        return Vec::new();
    };
    let (maze, stops) = (evidence.maze(), trace.stops());
    let place = |stop: &Stop| maze.layout().place(stop.spot);
    let begins_rightly = trace.first_step > 0
        || stops.first().and_then(place).is_some_and(|first| first == 0 || first == maze.start());
    let (mut proofs, mut step, mut obscure) = (Vec::new(), trace.first_step, 0);
    for (index, pair) in stops.windows(2).enumerate() {
        step += u64::from(pair[0].times);
        // The handout lets the monkey back up along its trail.
        let backs_up = || {
            maze.game().definition().notation == Notation::Ids && stops[..index].contains(&pair[1])
        };
        match place(&pair[0]).zip(place(&pair[1])).map(<[Place; 2]>::from) {
            Some(ends) if MisreadMaze::truly(maze).allows(ends) || backs_up() => {}
            ends => match ends.and_then(|ends| Some((sole_cause(maze, ends, known)?, ends))) {
                Some((mistake, ends)) => {
                    proofs.push(Proof { mistake, attempt: case.attempt, maze, ends, step })
                }
                None => obscure += 1,
            },
        }
    }
    if begins_rightly && obscure <= (stops.len() / 3).max(1) { proofs } else { Vec::new() }
}

fn sole_cause(
    maze: &Maze,
    ends: [Place; 2],
    known: &[&'static Mistake],
) -> Option<&'static Mistake> {
    let allows = |mistake: &&&Mistake| {
        mistake.variants.iter().any(|flaws| MisreadMaze::new(maze, *flaws).allows(ends))
    };
    let mut causes = known.iter().filter(|mistake| mistake.sign == Sign::Step).filter(allows);
    causes.next().copied().filter(|_| causes.next().is_none())
}
