//! A dead end can be entered, and is never left.

use crate::maze::{
    Features, Flaw, Flaws, Mistake, Mix, PLAIN, Place, Refused, Role, Rule, RuleSet, Sign, State,
    Step, Table,
};

pub(crate) struct DeadEnds(pub(crate) Table);

impl DeadEnds {
    fn is_at(&self, place: Place) -> bool {
        self.0.cell(place).role == Role::DeadEnd
    }
}

impl Rule for DeadEnds {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let at_edge = [Flaw::LastRowDeadEnds, Flaw::LastColumnDeadEnds];
        if self.is_at(from.place)
            && !flaws.has(Flaw::NoDeadEnds)
            && !flaws.at_edge(at_edge, self.0.frame, from.place)
        {
            steps.clear();
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let Refused { number, spots: [from, to], .. } = step;
        self.is_at(step.from.place).then(|| {
            format!(
                "step {} enters {from}, a dead end, and step {number} leaves it for {to}; a dead \
                 end is never left",
                number - 1
            )
        })
    }

    fn explain_end(&self, end: State, step: u64) -> Option<String> {
        let [spot, target] = [end.place, self.0.target].map(|place| self.0.frame.spot(place));
        self.is_at(end.place).then(|| {
            format!(
                "step {step} enters {spot}, a dead end, and the path never reaches the target \
                 {target}"
            )
        })
    }

    fn lures(&self, truth: &RuleSet, flaws: Flaws) -> Vec<Place> {
        if !flaws.has(Flaw::SeeksDeadEnds) {
            return Vec::new();
        }
        let reached = truth.search().labels;
        let places = truth.frame().places();
        places.filter(|place| self.is_at(*place) && reached.get(*place).is_some()).collect()
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-dead-ends",
    sentence: "It walks through dead ends: a `DE` cell can be entered but never left.",
    catch_with: "a dead end on what would otherwise be the only shortest route",
    variants: &[flaws![NoDeadEnds]],
    sign: Sign::Step,
    needs: Features::DEAD_ENDS,
    bait: Mix { dead_ends: 0.25, waits: 0.25, ..Mix::EMPTY },
    ..PLAIN
};

pub(crate) const AT_EDGE: Mistake = Mistake {
    name: "ignores-edge-dead-ends",
    sentence: "It walks through a `DE` cell in the last row or column, where there is only one \
               way on. A dead end is never left.",
    catch_with: "a dead end in the last row, and one in the last column, on what would be the \
                 only shortest route",
    variants: &[
        flaws![LastRowDeadEnds, LastColumnDeadEnds],
        flaws![LastRowDeadEnds],
        flaws![LastColumnDeadEnds],
    ],
    needs: Features::DEAD_ENDS,
    bait: Mix { dead_ends: 0.25, waits: 0.3, ..Mix::EMPTY },
    ..PLAIN
};

pub(crate) const OVERFLOW: Mistake = Mistake {
    name: "overflow",
    sentence: "It adds to the largest integer, which wraps round to a hugely negative length, so \
               a dead end looks best.",
    catch_with: "a dead end that can be reached",
    variants: &[flaws![SeeksDeadEnds]],
    sign: Sign::Symptom,
    needs: Features::DEAD_ENDS,
    bait: Mix { dead_ends: 0.25, ..Mix::EMPTY },
    ..PLAIN
};
