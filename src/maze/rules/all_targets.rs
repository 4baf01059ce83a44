//! A path must visit every target, in any order, and ends at the last.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use crate::maze::solve::search::nearest_first;
use crate::maze::{
    Features, Flaw, Flaws, Labels, Maze, Mistake, Mix, Outline, PLAIN, Place, Rule, RuleSet, Sign,
    Spot, State, Step, Stop, Tour,
};
use crate::text::listed;

/// With so few states, the visited targets are part of the state, and every search can be used.
const MOST_STATES: usize = 1 << 18;

pub(crate) struct AllTargets {
    tour: Arc<Tour>,
    /// The bit of the first target, if the states tell which were visited.
    first_bit: Option<u32>,
    /// For each target, the ticks to it from each place.
    nearness: OnceLock<Vec<Labels>>,
}

impl AllTargets {
    pub(crate) fn added_to(mut rules: RuleSet) -> RuleSet {
        let count = rules.targets().len() as u32;
        let tour = Arc::new(Tour::new(rules.clone()));
        // Where something else is carried too, only a search of all states is right.
        let is_carried = rules.carries() || count < 20 && rules.size() << count <= MOST_STATES;
        let first_bit = is_carried.then(|| rules.reserve(count));
        rules.with(Self { tour, first_bit, nearness: OnceLock::new() })
    }

    /// The bits of the targets that are still to be visited.
    fn left(&self, state: State) -> u64 {
        let all = (1 << self.tour.rules.targets().len().min(63)) - 1;
        self.first_bit.map_or(0, |first| !(state.carried >> first) & all)
    }

    fn to_nearest(&self, from: Place, left: u64) -> Option<u64> {
        let nearness = self.nearness.get_or_init(|| lengths_to_targets(&self.tour.rules));
        let open = nearness.iter().enumerate().filter(|(index, _)| left >> index & 1 == 1);
        open.filter_map(|(_, lengths)| lengths.get(from)).min()
    }
}

/// Searches backwards from each target, with every door shut.
fn lengths_to_targets(rules: &RuleSet) -> Vec<Labels> {
    let mut arrivals = vec![Vec::new(); rules.frame().size()];
    let mut steps = Vec::new();
    for from in rules.frame().places() {
        rules.steps(State::at(from), &mut steps);
        for step in &steps {
            arrivals[step.to as usize].push(Step { to: from, ..*step });
        }
    }
    let moves = |to: Place, steps: &mut Vec<Step>| steps.clone_from(&arrivals[to as usize]);
    rules
        .targets()
        .iter()
        .map(|target| nearest_first(rules, *target, |_| false, moves).labels)
        .collect()
}

impl Rule for AllTargets {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let Some(first) = self.first_bit else { return };
        let left = self.left(from);
        if flaws.has(Flaw::NearestFirst)
            && let Some(nearest) = self.to_nearest(from.place, left)
        {
            steps.retain(|step| {
                self.to_nearest(step.to, left).is_some_and(|rest| rest + step.cost == nearest)
            });
        }
        for step in steps {
            if let Ok(index) = self.tour.rules.targets().binary_search(&step.to) {
                step.carried |= 1 << first << index;
            }
        }
    }

    fn is_satisfied(&self, state: State, flaws: Flaws) -> bool {
        self.left(state) == 0 || flaws.has(Flaw::AnyTarget)
    }

    fn explain_path(&self, maze: &Maze, stops: &[Stop]) -> Option<String> {
        let visited: HashSet<Spot> = stops.iter().map(|stop| stop.spot).collect();
        let targets = maze.rules().targets();
        let mut left: Vec<Spot> = targets.iter().map(|target| maze.spot(*target)).collect();
        left.retain(|target| !visited.contains(target));
        let end = stops.last()?.spot;
        let fault = match left.len() {
            0 if maze.is_at_target(end) => return None,
            0 => "must end at the last target".to_owned(),
            count => {
                let left = listed(left.iter().map(Spot::to_string), 3);
                format!("leaves out {count} of the {} targets: {left}", targets.len())
            }
        };
        Some(format!("the path stops at {end} after step {}, and {fault}", stops.len() - 1))
    }

    fn describe(&self, outline: &mut Outline) {
        outline.revisits = true;
        outline.hides_state = self.first_bit.is_none();
        outline.tour = (!self.tour.rules.carries()).then(|| Arc::clone(&self.tour));
    }

    fn symptom(&self, maze: &Maze, stops: &[Stop]) -> Option<&'static str> {
        let path: Vec<Place> =
            stops.iter().map(|stop| maze.place(stop.spot)).collect::<Option<_>>()?;
        self.tour.rules.cost(&path).map(|_| STOPS_AT_FIRST.name)
    }
}

pub(crate) const STOPS_AT_FIRST: Mistake = Mistake {
    name: "stops-at-first-target",
    sentence: "It stops at the first target that it reaches. The path must visit every target.",
    catch_with: "a maze with several targets",
    variants: &[flaws![AnyTarget]],
    sign: Sign::Symptom,
    scope: Features::ALL_TARGETS,
    bait: Mix { walls: 0.2, more_targets: true, ..Mix::WALLS },
    ..PLAIN
};

pub(crate) const NEAREST_FIRST: Mistake = Mistake {
    name: "nearest-target-first",
    sentence: "It always goes on to the nearest target. The shortest tour may have to leave a \
               near one for later.",
    catch_with: "targets whose shortest tour does not begin with the nearest",
    variants: &[flaws![NearestFirst]],
    sign: Sign::Answers,
    ..STOPS_AT_FIRST
};
