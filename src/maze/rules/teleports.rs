//! From a teleport, going to its twin is one more move that may be taken. It costs 1.

use std::sync::Arc;

use crate::maze::{
    Board, Features, Flaw, Flaws, Mistake, Mix, Moves, Outline, PLAIN, Place, Refused, Rule, State,
    Step, Way,
};

pub(crate) struct Teleports {
    pub(crate) board: Arc<Board>,
    /// How a path goes on after it.
    pub(crate) moves: Moves,
}

impl Rule for Teleports {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if let Some(twin) = self.board.twins.get(&from.place)
            && !flaws.has(Flaw::NoTeleports)
        {
            steps.push(from.step(*twin, self.moves.unit, Way::Jump));
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let twin = self.board.frame.spot(*self.board.twins.get(&step.from.place)?);
        let glyph = self.board.glyph(step.from.place);
        self.moves.explain(step).or_else(|| {
            step.but(format!(
                "they are not one move apart, and the teleport `{glyph}` leads to {twin}"
            ))
        })
    }

    fn estimate(&self, _: Place, to: Place) -> Option<u64> {
        let onward = self.board.twins.keys().map(|landing| self.moves.least_ticks(*landing, to));
        Some(self.moves.unit + onward.min()?)
    }

    fn describe(&self, outline: &mut Outline) {
        outline.jump_words = "t teleport teleports portal warp";
        outline.may_cycle = true;
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-teleports",
    sentence: "It never takes a teleport, although the move to its twin costs only 1.",
    catch_with: "a teleport that every shortest path takes",
    variants: &[flaws![NoTeleports]],
    scope: Features::TELEPORTS,
    bait: Mix { teleports: true, ..Mix::WALLS },
    ..PLAIN
};
