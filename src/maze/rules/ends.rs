//! A path leads from the start to any of the targets.

use std::sync::Arc;

use crate::maze::{Features, Flaw, Flaws, Mistake, Mix, PLAIN, Place, RuleSet};

/// The start and the targets as a program with these flaws has them.
pub(super) fn misread(truth: &RuleSet, flaws: Flaws) -> (Place, Arc<[Place]>) {
    let targets = truth.targets();
    if flaws.has(Flaw::FixedCorners) {
        (0, [truth.frame().size() as Place - 1].into())
    } else if flaws.has(Flaw::FirstTarget) {
        (truth.start(), targets[..1].into())
    } else if flaws.has(Flaw::LastTarget) {
        (truth.start(), targets[targets.len() - 1..].into())
    } else {
        (truth.start(), Arc::clone(targets))
    }
}

pub(crate) const FIXED: Mistake = Mistake {
    name: "fixed-corners",
    sentence: "It goes from the top-left to the bottom-right corner. Under the four-way rules `S` \
               and `T` can be anywhere.",
    catch_with: "a maze with `S` or `T` away from its corner",
    variants: &[flaws![FixedCorners]],
    scope: Features::TURNS_BACK,
    needs: Features::MOVED_ENDS,
    bait: Mix { moved_ends: true, dead_ends: 0.15, ..Mix::EMPTY },
    ..PLAIN
};

pub(crate) const ONE_TARGET: Mistake = Mistake {
    name: "one-target-only",
    sentence: "It heads for the first or the last target in the file. Any target will do, so the \
               nearest counts.",
    catch_with: "several targets, of which the nearest is sometimes the first in the file and \
                 sometimes not",
    variants: &[flaws![FirstTarget], flaws![LastTarget]],
    scope: Features::SEVERAL_TARGETS,
    bait: Mix { more_targets: true, ..Mix::WALLS },
    ..PLAIN
};
