//! The rules of one maze, as a value.

use std::sync::Arc;

use super::ends;
use crate::maze::{Flaws, Frame, Outline, Place, Rule, State, Step};

/// Cheap to clone.
///
/// Searches know a state by its number. The first numbers are the places with nothing carried, so
/// that under rules with nothing to carry a state's number is its place.
#[derive(Clone)]
pub(crate) struct RuleSet {
    shared: Arc<RuleList>,
    frame: Frame,
    start: Place,
    /// In order.
    targets: Arc<[Place]>,
    flaws: Flaws,
}

#[derive(Clone)]
struct RuleList {
    rules: Vec<Arc<dyn Rule>>,
    outline: Outline,
    unit: u64,
    carried_bits: u32,
}

impl RuleSet {
    /// No step can be taken yet. `unit` is the ticks of a plain move.
    pub(crate) fn new(frame: Frame, start: Place, targets: &[Place], unit: u64) -> Self {
        let list =
            RuleList { rules: Vec::new(), outline: Outline::default(), unit, carried_bits: 0 };
        Self { shared: Arc::new(list), frame, start, targets: targets.into(), flaws: Flaws::NONE }
    }

    pub(crate) fn with(mut self, rule: impl Rule + 'static) -> Self {
        let list = Arc::make_mut(&mut self.shared);
        rule.describe(&mut list.outline);
        list.rules.push(Arc::new(rule));
        self
    }

    /// Sets so many bits of [`State::carried`] aside for one rule, and returns the lowest. Each
    /// doubles the states, whose numbers must fit a [`Place`] if they are to be searched.
    pub(crate) fn reserve(&mut self, bits: u32) -> u32 {
        let list = Arc::make_mut(&mut self.shared);
        list.carried_bits += bits;
        list.carried_bits - bits
    }

    pub(crate) fn carries(&self) -> bool {
        self.shared.carried_bits > 0
    }

    /// The same rules with other ends. A search without targets reaches all that it can.
    pub(crate) fn between(&self, start: Place, targets: &[Place]) -> Self {
        Self { start, targets: targets.into(), ..self.clone() }
    }

    /// The rules as a program with these flaws has them.
    pub(crate) fn mistaken(&self, flaws: Flaws) -> Self {
        let (start, mut targets) = ends::misread(self, flaws);
        for rule in self.each() {
            if let lures @ [_, ..] = &rule.lures(self, flaws)[..] {
                targets = lures.into();
            }
        }
        Self { shared: Arc::clone(&self.shared), frame: self.frame, start, targets, flaws }
    }

    /// Replaces `steps` with all that can be taken from a state.
    #[inline]
    pub(crate) fn steps(&self, from: State, steps: &mut Vec<Step>) {
        steps.clear();
        for rule in &self.shared.rules {
            rule.apply(from, self.flaws, steps);
        }
    }

    /// The same for a search: `from` and each step's `to` are the numbers of states.
    #[inline]
    pub(crate) fn moves(&self, from: Place, steps: &mut Vec<Step>) {
        self.steps(self.state(from), steps);
        if self.shared.carried_bits > 0 {
            for step in steps {
                step.to += (step.carried as usize * self.frame.size()) as Place;
            }
        }
    }

    /// The cheapest step to a place, if there is any. `steps` is only room to work in.
    #[inline]
    pub(crate) fn step(&self, from: State, to: Place, steps: &mut Vec<Step>) -> Option<Step> {
        self.steps(from, steps);
        steps.iter().filter(|step| step.to == to).min_by_key(|step| step.cost).copied()
    }

    /// What a path of places costs, if it is legal and is over at its first goal.
    pub(crate) fn cost(&self, path: &[Place]) -> Option<u64> {
        if *path.first()? != self.start {
            return None;
        }
        let mut here = State::at(self.start);
        let mut ticks = 0;
        let mut steps = Vec::new();
        for &to in &path[1..] {
            if self.is_goal(here) {
                return None;
            }
            let step = self.step(here, self.state(to).place, &mut steps)?;
            here = step.state();
            ticks += step.cost;
        }
        self.is_goal(here).then_some(ticks)
    }

    #[inline]
    pub(crate) fn is_target(&self, place: Place) -> bool {
        match *self.targets {
            [only] => place == only,
            _ => self.targets.binary_search(&place).is_ok(),
        }
    }

    /// Whether a path may end in this state.
    #[inline]
    pub(crate) fn is_goal(&self, state: State) -> bool {
        self.is_target(state.place) && self.each().all(|rule| rule.is_satisfied(state, self.flaws))
    }

    /// The state with this number.
    #[inline]
    pub(crate) fn state(&self, number: Place) -> State {
        if self.shared.carried_bits == 0 {
            return State::at(number);
        }
        let places = self.frame.size() as Place;
        State { place: number % places, carried: (number / places).into() }
    }

    /// The number of states.
    pub(crate) fn size(&self) -> usize {
        self.frame.size() << self.shared.carried_bits
    }

    /// The steps that entering a place takes, beyond the move.
    #[inline]
    pub(crate) fn wait(&self, place: Place) -> u32 {
        self.outline().waits.as_ref().map_or(0, |waits| waits.at(place, self.flaws))
    }

    pub(crate) fn estimate(&self, from: Place, to: Place) -> u64 {
        self.each().filter_map(|rule| rule.estimate(from, to)).min().unwrap_or(0)
    }

    pub(crate) fn each(&self) -> impl DoubleEndedIterator<Item = &dyn Rule> {
        self.shared.rules.iter().map(|rule| &**rule)
    }

    pub(crate) fn outline(&self) -> &Outline {
        &self.shared.outline
    }

    pub(crate) fn frame(&self) -> Frame {
        self.frame
    }

    pub(crate) fn start(&self) -> Place {
        self.start
    }

    pub(crate) fn targets(&self) -> &Arc<[Place]> {
        &self.targets
    }

    pub(crate) fn unit(&self) -> u64 {
        self.shared.unit
    }
}
