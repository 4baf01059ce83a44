//! An edge leads from its first node to its second, at its weight, and back unless it is directed.

use std::sync::Arc;

use crate::maze::{
    FIRST_PATH, Features, Flaw, Flaws, Graph, Mistake, Mix, Outline, PLAIN, Refused, Rule, Sign,
    State, Step, Way,
};

pub(crate) struct Links(pub(crate) Arc<Graph>);

impl Rule for Links {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let graph = &*self.0;
        let goes_back = !graph.is_directed && !flaws.has(Flaw::OneWay) || flaws.has(Flaw::TwoWay);
        for link in graph.links(from.place) {
            if goes_back || !link.is_backwards() {
                let cost = if flaws.has(Flaw::NoCosts) { graph.unit } else { link.ticks.into() };
                steps.push(from.step(link.to(), cost, Way::Jump));
            }
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let graph = &*self.0;
        let from = step.from.place;
        step.but(match step.to {
            None => "the graph has no such node".to_owned(),
            Some(to) if graph.links(from).iter().any(|link| link.to() == to) => {
                "that edge leads the other way".to_owned()
            }
            Some(_) => "no edge joins them".to_owned(),
        })
    }

    fn describe(&self, outline: &mut Outline) {
        outline.may_cycle = true;
    }
}

pub(super) const BAIT: Mix = Mix { loops: 0.6, longest_wait: 9, ..Mix::EMPTY };

pub(crate) const NO_WEIGHTS: Mistake = Mistake {
    name: "ignores-weights",
    sentence: "It looks for the fewest edges, and overlooks their weights.",
    catch_with: "a heavy edge beside a lighter way of several edges",
    variants: &[flaws![NoCosts]],
    scope: Features::COSTS,
    bait: BAIT,
    ..PLAIN
};

pub(crate) const NO_DIRECTION: Mistake = Mistake {
    name: "ignores-direction",
    sentence: "It takes edges backwards. An edge leads only from its first node to its second.",
    catch_with: "an edge that would be a short cut if it were taken backwards",
    variants: &[flaws![TwoWay]],
    sign: Sign::Step,
    scope: Features::ONE_WAY_DOORS,
    ..NO_WEIGHTS
};

pub(crate) const ONE_DIRECTION: Mistake = Mistake {
    name: "one-direction-only",
    sentence: "It takes an edge only from its first node to its second. Here every edge leads \
               both ways.",
    catch_with: "a shortest path that takes an edge from its second node to its first",
    variants: &[flaws![OneWay]],
    scope: Features::TURNS_BACK,
    ..NO_WEIGHTS
};

pub(crate) const FIRST: Mistake = Mistake {
    catch_with: "several routes, where the shortest is listed in a different place each time",
    bait: BAIT,
    ..FIRST_PATH
};
