//! A rule that remembers something works in every place that the rules are used.

use std::sync::Arc;

use crate::maze::strategy::{attempt, built_ins};
use crate::maze::{Effort, Flaw, Flaws, Maze, Place, Referee, Refused, Rule, State, Step, Verdict};
use crate::random::Random;

/// Entering the key's cell opens the door's for good.
struct KeyAndDoor {
    key: Place,
    door: Place,
    bit: u64,
}

impl Rule for KeyAndDoor {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if from.carried & self.bit == 0 && !flaws.has(Flaw::NoWalls) {
            steps.retain(|step| step.to != self.door);
        }
        for step in steps.iter_mut().filter(|step| step.to == self.key) {
            step.carried |= self.bit;
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        if step.to == Some(self.door) { step.but("the key is missing") } else { None }
    }
}

/// A path must have been at the flag before it may end.
struct Flag {
    place: Place,
    bit: u64,
}

impl Rule for Flag {
    fn apply(&self, _: State, _: Flaws, steps: &mut Vec<Step>) {
        for step in steps.iter_mut().filter(|step| step.to == self.place) {
            step.carried |= self.bit;
        }
    }

    fn is_satisfied(&self, state: State, _: Flaws) -> bool {
        state.carried & self.bit != 0
    }

    fn explain_end(&self, state: State, _: u64) -> Option<String> {
        (state.carried & self.bit == 0).then(|| "the flag is left out".to_owned())
    }
}

/// A corridor in which the key lies behind the start, and the flag beyond the target.
fn corridor(key: Place, flag: Option<Place>) -> Maze {
    let plain = Maze::parse("..S..E.").unwrap();
    let mut rules = plain.rules().clone();
    let bit = 1 << rules.reserve(1);
    rules = rules.with(KeyAndDoor { key, door: 4, bit });
    if let Some(place) = flag {
        let bit = 1 << rules.reserve(1);
        rules = rules.with(Flag { place, bit });
    }
    let grid = Arc::new(plain.layout().grid().unwrap().clone());
    Maze::new(plain.game(), grid, rules, plain.options().clone())
}

#[test]
fn the_optimum_is_found_and_proven_over_states() {
    for (key, flag, optimum) in [(0, None, Some(7.0)), (0, Some(6), Some(9.0)), (6, None, None)] {
        assert_eq!(Referee::new(corridor(key, flag)).unwrap().optimum(), optimum);
    }
}

#[test]
fn the_referee_follows_what_is_carried() {
    let all_cells = "(0,2) (0,1) (0,0) (0,1) (0,2) (0,3) (0,4) (0,5)";
    for (flag, answer, verdict, message) in [
        (None, "LLRRRRR", Verdict::Optimal, "length 7"),
        (None, all_cells, Verdict::Optimal, "length 7"),
        (None, "RLLLRRRRR", Verdict::Longer, "length 9"),
        (
            None,
            "RRR",
            Verdict::Illegal,
            "step 2 goes from (0, 3) to (0, 4), but the key is missing",
        ),
        (Some(6), "LLRRRRR", Verdict::Illegal, "the flag is left out"),
        (Some(6), "LLRRRRRRL", Verdict::Optimal, "length 9"),
    ] {
        let judged = Referee::new(corridor(0, flag)).unwrap().judge(answer);
        assert!(judged.verdict == verdict && judged.message.contains(message), "{judged:?}");
    }
}

#[test]
fn every_strategy_fetches_the_key() {
    for flag in [None, Some(6)] {
        let referee = Referee::new(corridor(0, flag)).unwrap();
        for strategy in built_ins() {
            let mut effort = Effort::new(referee.maze(), None, Random::new(1, "test"));
            let found = attempt(&*strategy, referee.maze(), &mut effort);
            let judged = referee.judge_search(found, effort.steps());
            assert_eq!(judged.verdict, Verdict::Optimal, "{}: {judged:?}", strategy.name());
        }
    }
}

#[test]
fn a_mistake_is_the_same_search_by_altered_rules() {
    let maze = corridor(0, None);
    let mistaken = maze.rules().mistaken(flaws![NoWalls]);
    assert_eq!(mistaken.search().length(), Some(3));
    assert_eq!(mistaken.cost(&[2, 3, 4, 5]), Some(3));
    assert_eq!(maze.rules().cost(&[2, 3, 4, 5]), None);
}
