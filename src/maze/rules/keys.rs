//! Entering a key's cell opens every door of its kind for good.

use std::sync::{Arc, OnceLock};

use crate::maze::{
    Board, Features, Flaw, Flaws, Mistake, Mix, Outline, PLAIN, Place, Refused, Rule, RuleSet,
    Sign, State, Step,
};

pub(crate) const MOST_KINDS: usize = 10;

pub(crate) struct Keys {
    board: Arc<Board>,
    locks: Vec<Lock>,
}

struct Lock {
    key: char,
    door: char,
    bit: u64,
}

impl Keys {
    /// `kinds` are the characters of each key and its doors.
    pub(crate) fn added_to(mut rules: RuleSet, board: &Arc<Board>, kinds: &[[char; 2]]) -> RuleSet {
        let lock = |&[key, door]: &[char; 2]| Lock { key, door, bit: 1 << rules.reserve(1) };
        let locks = kinds.iter().map(lock).collect();
        let truth = rules.with(Self { board: Arc::clone(board), locks });
        truth.clone().with(Returns { truth, firsts: OnceLock::new() })
    }

    /// A door may have several keys, any of which opens it.
    fn missing(&self, carried: u64, place: Place) -> Option<&Lock> {
        let glyph = self.board.glyph(place);
        let mut locks = self.locks.iter().filter(|lock| lock.door == glyph);
        if locks.clone().any(|lock| carried & lock.bit != 0) { None } else { locks.next() }
    }
}

impl Rule for Keys {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if !flaws.has(Flaw::NoDoors) {
            let carried = if flaws.has(Flaw::NoKeys) { 0 } else { from.carried };
            steps.retain(|step| self.missing(carried, step.to).is_none());
        }
        for step in steps {
            let glyph = self.board.glyph(step.to);
            for lock in self.locks.iter().filter(|lock| lock.key == glyph) {
                step.carried |= lock.bit;
            }
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let Lock { key, door, .. } = self.missing(step.from.carried, step.to?)?;
        step.but(format!(
            "{} is the door `{door}`, and the path has not taken the key `{key}`",
            step.spots[1]
        ))
    }

    fn describe(&self, outline: &mut Outline) {
        outline.revisits = true;
    }
}

/// A path may come back to a cell. A search that marks cells as visited, whatever it carries,
/// keeps only its first arrival at each.
struct Returns {
    truth: RuleSet,
    /// For each state of those rules, whether nothing reaches its place sooner.
    firsts: OnceLock<Vec<bool>>,
}

impl Returns {
    fn find_firsts(&self) -> Vec<bool> {
        let labels = self.truth.between(self.truth.start(), &[]).search().labels;
        let places = self.truth.frame().size();
        let length = |state: usize| labels.get(state as Place).unwrap_or(u64::MAX);
        let mut soonest = vec![u64::MAX; places];
        for state in 0..self.truth.size() {
            soonest[state % places] = soonest[state % places].min(length(state));
        }
        (0..self.truth.size()).map(|state| length(state) == soonest[state % places]).collect()
    }
}

impl Rule for Returns {
    fn apply(&self, _: State, flaws: Flaws, steps: &mut Vec<Step>) {
        if flaws.has(Flaw::NoReturn) {
            let firsts = self.firsts.get_or_init(|| self.find_firsts());
            let places = self.truth.frame().size();
            steps.retain(|step| {
                firsts[(step.carried as usize * places + step.to as usize) % firsts.len()]
            });
        }
    }
}

pub(crate) const IGNORED: Mistake = Mistake {
    name: "ignores-doors",
    sentence: "It walks through doors without their keys.",
    catch_with: "a door whose key lies off the shortest route",
    variants: &[flaws![NoDoors]],
    sign: Sign::Step,
    scope: Features::KEYS,
    bait: Mix { keys: true, ..Mix::WALLS },
    ..PLAIN
};

pub(crate) const NO_RETURN: Mistake = Mistake {
    name: "never-returns",
    sentence: "It never returns to a cell after taking a key. A cell is visited only together \
               with the keys that are held.",
    catch_with: "a key at the end of a passage that the path must come back along",
    variants: &[flaws![NoReturn]],
    sign: Sign::Answers,
    ..IGNORED
};

pub(crate) const SHUT: Mistake = Mistake {
    name: "doors-are-walls",
    sentence: "It never goes through a door. A door is open once its key has been taken.",
    catch_with: "a shortest path that takes a key on its way, and then its door",
    variants: &[flaws![NoKeys]],
    ..NO_RETURN
};
