//! A ladder is one more move that may be taken, over whatever lies between. Its two parts make one
//! diagonal jump, and a block cancels the part that points its way.

use super::blocks;
use super::mistake::first_digit;
use crate::maze::{
    Cell, Direction, Features, Flaw, Flaws, Mistake, Mix, Offset, Outline, PLAIN, Place, Refused,
    Rule, Sign, State, Step, Table, Way,
};

pub(crate) struct Ladders(pub(crate) Table);

impl Ladders {
    /// The jump that a program reads in a cell.
    fn seen(&self, place: Place, flaws: Flaws) -> Option<Offset> {
        let cell = blocks::heeded(&self.0, place, flaws);
        let goes_back = cell.down < 0 || cell.right < 0;
        if flaws.has(Flaw::NoLadders) || goes_back && flaws.has(Flaw::NoBackLadders) {
            return None;
        }
        let part = |length: i32| match length {
            ..0 if flaws.has(Flaw::NoBackParts) => 0,
            _ if flaws.has(Flaw::OneDigitLadders) => first_digit(length),
            _ => length,
        };
        Cell { down: part(cell.down), right: part(cell.right), ..cell }.ladder()
    }

    fn climb(&self, from: State, jump: Offset, flaws: Flaws) -> Option<Step> {
        let [down, right] = [jump.0, jump.1].map(|part| u64::from(part.unsigned_abs()));
        let cost = if flaws.has(Flaw::LadderCostsSum) {
            down + right
        } else if flaws.has(Flaw::LadderCostsLongerPart) {
            down.max(right)
        } else {
            1
        };
        Some(from.step(self.0.frame.beside(from.place, jump)?, cost, Way::Jump))
    }
}

impl Rule for Ladders {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if !self.0.has_ladder_part(from.place) {
            return;
        }
        let Some((down, right)) = self.seen(from.place, flaws) else { return };
        if flaws.has(Flaw::LadderReplacesStep) {
            let along = [(down.signum(), 0), (0, right.signum())].map(Way::of);
            steps.retain(|step| !along.contains(&step.way));
        }
        let plain = steps.len();
        let is_slanted = down != 0 && right != 0;
        if !(is_slanted && flaws.has(Flaw::NoDiagonalLadders)) {
            steps.extend(self.climb(from, (down, right), flaws));
        }
        if is_slanted && flaws.has(Flaw::Halves) {
            steps.extend(self.climb(from, (0, right), flaws));
            steps.extend(self.climb(from, (down, 0), flaws));
        }
        if flaws.has(Flaw::ForcedLadders) && steps.len() > plain {
            steps.drain(..plain);
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let offset = step.offset().filter(|offset| Direction::of_offset(*offset).is_none())?;
        let cell = self.0.cell(step.from.place);
        let from = step.spots[0];
        let apart = "they are not neighbours and";
        step.but(match cell.ladder() {
            Some(jump) if offset == (jump.0, 0) || offset == (0, jump.1) => format!(
                "{from} is `{cell}`, one diagonal ladder to {}, and neither half can be taken \
                 alone",
                from.moved(jump)
            ),
            Some(jump) => {
                format!("{apart} the ladder of {from}, `{cell}`, leads to {}", from.moved(jump))
            }
            None if cell.has_ladder_part() => {
                format!("{apart} {from} is `{cell}`, whose block cancels its ladder")
            }
            None => format!("{apart} {from} has no ladder"),
        })
    }

    fn estimate(&self, from: Place, to: Place) -> Option<u64> {
        Some(self.0.frame.distance(from, to).div_ceil(self.0.longest_move))
    }

    fn describe(&self, outline: &mut Outline) {
        outline.jump_words = "ladder jump";
    }
}

const SOME: Mix = Mix { ladders: 0.3, ..Mix::EMPTY };

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-ladders",
    sentence: "It never takes a ladder, although a ladder covers several cells in one step.",
    catch_with: "a ladder that every shortest path takes",
    variants: &[flaws![NoLadders]],
    needs: Features::LADDERS,
    bait: Mix { dead_ends: 0.2, ..SOME },
    ..PLAIN
};

pub(crate) const FORCED: Mistake = Mistake {
    name: "forced-ladders",
    sentence: "It thinks that a ladder must be taken, so it takes it or keeps off its cell. A \
               ladder is optional: the ordinary moves stay open too.",
    catch_with: "a ladder that stands on every shortest path and leads somewhere worse",
    // The second is also stuck on a ladder that leads off the grid.
    variants: &[flaws![ForcedLadders], flaws![ForcedLadders, LadderReplacesStep]],
    bait: Mix { dead_ends: 0.25, waits: 0.1, ..SOME },
    ..IGNORED
};

pub(crate) const SPLIT: Mistake = Mistake {
    name: "split-diagonal",
    sentence: "It reads `R1,D2` as two ladders. The two parts make one diagonal jump, and neither \
               can be taken alone.",
    catch_with: "a diagonal ladder of which one half alone would be a short cut",
    variants: &[flaws![Halves, NoDiagonalLadders], flaws![Halves]],
    sign: Sign::Step,
    needs: Features::DIAGONAL_LADDERS,
    bait: Mix { diagonals: 1.0, dead_ends: 0.25, ..SOME },
    ..PLAIN
};

pub(crate) const COSTS_LENGTH: Mistake = Mistake {
    name: "ladder-costs-length",
    sentence: "It charges a ladder by its length. A ladder costs one step, however long it is.",
    catch_with: "a long ladder that every shortest path takes",
    variants: &[flaws![LadderCostsSum], flaws![LadderCostsLongerPart]],
    bait: Mix { waits: 0.3, longest_wait: 1, ..SOME },
    ..IGNORED
};

pub(crate) const REPLACES_STEP: Mistake = Mistake {
    name: "ladder-replaces-step",
    sentence: "On a ladder's cell it never takes the ordinary step in the ladder's direction. A \
               ladder is one more move, and replaces none.",
    catch_with: "a ladder that overshoots, where every shortest path takes one step in its \
                 direction",
    variants: &[flaws![LadderReplacesStep]],
    ..FORCED
};
