//! A diagonal needs both cells beside it open, unless corners may be cut.

use std::sync::Arc;

use super::{edges, walls};
use crate::maze::model::frame::is_diagonal;
use crate::maze::{
    Board, Features, Flaw, Flaws, Mistake, Offset, PLAIN, Place, Refused, Rule, Sign, Spot, State,
    Step, Way,
};

pub(crate) struct Corners {
    pub(crate) board: Arc<Board>,
    pub(crate) may_be_cut: bool,
    pub(crate) offsets: Vec<Offset>,
}

impl Corners {
    /// The cells beside a diagonal that a program takes for walls.
    fn brushed(
        &self,
        from: Place,
        (down, right): Offset,
        flaws: Flaws,
    ) -> impl Iterator<Item = Spot> {
        let frame = self.board.frame;
        let from = frame.spot(from);
        [from.moved((down, 0)), from.moved((0, right))].into_iter().filter(move |side| {
            edges::place(frame, *side, flaws)
                .is_none_or(|at| !walls::is_open(&self.board, at, flaws))
        })
    }
}

impl Rule for Corners {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let most = if flaws.has(Flaw::CutsNoCorner) {
            0
        } else if self.may_be_cut || flaws.has(Flaw::CutsCorners) {
            return;
        } else {
            usize::from(flaws.has(Flaw::CutsOneCorner))
        };
        steps.retain(|step| {
            let Way::Diagonal(down, right) = step.way else { return true };
            self.brushed(from.place, (down.into(), right.into()), flaws).count() <= most
        });
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let frame = self.board.frame;
        let [from, to] = step.spots;
        let offset = *self.offsets.iter().find(|offset| frame.shifted(from, **offset) == to)?;
        if self.may_be_cut || !is_diagonal(offset) || step.to.is_none() {
            return None;
        }
        let wall = frame.wrapped(self.brushed(step.from.place, offset, Flaws::NONE).next()?);
        step.but(format!("a diagonal may not cut the corner of the wall at {wall}"))
    }
}

pub(crate) const CUT: Mistake = Mistake {
    name: "cuts-corners",
    sentence: "It moves diagonally past the corner of a wall. A diagonal needs both cells beside \
               it open.",
    catch_with: "a shortest path that goes round the corner of a wall",
    variants: &[flaws![CutsCorners], flaws![CutsOneCorner]],
    sign: Sign::Step,
    scope: Features::HARD_CORNERS,
    ..PLAIN
};

pub(crate) const AVOIDED: Mistake = Mistake {
    name: "avoids-corners",
    sentence: "It never moves diagonally past the corner of a wall, although these rules allow \
               that.",
    catch_with: "a shortest path that cuts the corner of a wall",
    variants: &[flaws![CutsNoCorner]],
    scope: Features::SOFT_CORNERS,
    ..PLAIN
};
