//! Generates a prison: a tree of doors from block 0, and more doors for loops.

use super::blocks::{Doors, prison};
use crate::games::common::{AnyLayout, RuleOptions, Shape};
use crate::graph::{NOWHERE, Place};
use crate::random::Random;

/// What a generated prison is to be like. The shares are from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) blocks: usize,
    pub(crate) shape: Shape,
    /// The share of the blocks that get a door beyond those that join the prison up.
    pub(crate) extra_doors: f64,
    pub(crate) one_way_doors: f64,
    /// The share of the blocks whose unused doors are not all last.
    pub(crate) late_doors: f64,
    pub(crate) solvable: bool,
}

impl Recipe {
    /// A tree of doors, and nothing more.
    pub(super) const PLAIN: Self = Self {
        blocks: 0,
        shape: Shape::Open,
        extra_doors: 0.0,
        one_way_doors: 0.0,
        late_doors: 0.0,
        solvable: true,
    };

    pub(crate) fn usual(blocks: usize, shape: Shape, one_way: bool) -> Self {
        let extra_doors = match shape {
            Shape::Open => 0.4,
            Shape::Corridors | Shape::Deep | Shape::Perfect | Shape::Loops | Shape::Rooms => 0.1,
            Shape::Traps => 0.2,
        };
        Self {
            blocks,
            shape,
            extra_doors,
            one_way_doors: if one_way { 0.3 } else { 0.0 },
            late_doors: 0.5,
            solvable: true,
        }
    }
}

/// Doors are added in pairs, so that each is two-way until one of the pair is taken out.
struct DoorPlacer<'a> {
    doors: Vec<Doors>,
    /// The blocks in the order in which they join the tree. Block 0 is first and the exit last.
    order: Vec<Place>,
    /// How far back in that order a door may reach. A short reach makes corridors.
    reach: usize,
    /// The doors that may be taken out without cutting the exit off.
    spare: Vec<(Place, Place)>,
    random: &'a mut Random,
}

/// `None` if the prison is too small for the recipe.
pub(crate) fn generate(recipe: &Recipe, random: &mut Random) -> Option<AnyLayout> {
    let size = recipe.blocks;
    if size <= usize::from(!recipe.solvable || recipe.one_way_doors > 0.0) {
        return None;
    }
    let reach = if matches!(recipe.shape, Shape::Corridors | Shape::Deep) { 3 } else { size };
    let (doors, order) = (vec![[NOWHERE; 4]; size], order(size, recipe.shape, random));
    let mut placer = DoorPlacer { doors, order, reach, spare: Vec::new(), random };
    // The blocks from `cut` on form a tree of their own, which no door joins to the rest.
    let cut = if recipe.solvable { size } else { size - 1 - placer.random.below(size / 3) };
    for part in [0..cut, cut..size] {
        if recipe.shape == Shape::Deep {
            placer.lay_forks(part, recipe.extra_doors);
        } else {
            placer.join_up(part.clone());
            placer.add_loops(part, recipe.extra_doors);
        }
    }
    placer.make_one_way(recipe.one_way_doors);
    for doors in &mut placer.doors {
        placer.random.shuffle(doors);
        if !placer.random.chance(recipe.late_doors) {
            doors.sort_by_key(|door| *door == NOWHERE);
        }
    }
    Some(prison(placer.doors, RuleOptions::default()))
}

/// For traps the high ids come first, so the blocks that look nearest to the exit are far from it.
fn order(size: usize, shape: Shape, random: &mut Random) -> Vec<Place> {
    let mut order: Vec<Place> = (0..size as Place).collect();
    if let Some(middle) = order.get_mut(1..size - 1) {
        if shape == Shape::Traps { middle.reverse() } else { random.shuffle(middle) }
    }
    order
}

impl DoorPlacer<'_> {
    fn has_room(&self, block: Place) -> bool {
        self.doors[block as usize].contains(&NOWHERE)
    }

    fn connect(&mut self, a: Place, b: Place) {
        for (from, to) in [(a, b), (b, a)] {
            if let Some(door) = self.doors[from as usize].iter_mut().find(|door| **door == NOWHERE)
            {
                *door = to;
            }
        }
    }

    /// Each block gets a door from one in the later half of those before it, which keeps the exit far away.
    fn join_up(&mut self, part: std::ops::Range<usize>) {
        for index in part.start + 1..part.end {
            let earliest =
                index.saturating_sub(self.reach).max((part.start + index) / 2).min(index - 1);
            let pick = self.order[self.random.between(earliest, index - 1)];
            let (parent, block) =
                (if self.has_room(pick) { pick } else { self.order[index - 1] }, self.order[index]);
            self.connect(parent, block);
            self.spare.push((block, parent));
        }
    }

    /// A row of forks. From each, one corridor leads to the next fork, and another leads there too or nowhere.
    fn lay_forks(&mut self, part: std::ops::Range<usize>, loops: f64) {
        let (mut fork, longest) = (part.start, part.len().isqrt() + 1);
        while fork + 1 < part.end {
            let [first, second] = [(); 2].map(|()| self.random.between(longest / 4 + 1, longest));
            let next = (fork + first + second + 1).min(part.end - 1);
            let middle = next.min(fork + 1 + first);
            self.lay_corridor(fork, fork + 1..middle, Some(next), loops);
            if middle < next {
                let end = self.random.chance(0.6).then_some(next);
                self.lay_corridor(fork, middle..next, end, loops);
            }
            fork = next;
        }
    }

    fn lay_corridor(
        &mut self,
        from: usize,
        corridor: std::ops::Range<usize>,
        to: Option<usize>,
        loops: f64,
    ) {
        if !corridor.is_empty() {
            self.connect(self.order[from], self.order[corridor.start]);
        }
        self.join_up(corridor.clone());
        if let Some(to) = to {
            self.connect(self.order[corridor.end - 1], self.order[to]);
        }
        self.add_loops(corridor, loops);
    }

    fn add_loops(&mut self, part: std::ops::Range<usize>, share: f64) {
        for index in part.clone() {
            let other = self
                .random
                .between(index.saturating_sub(self.reach.saturating_mul(4)).max(part.start), index);
            let (a, b) = (self.order[index], self.order[other]);
            let is_new = a != b
                && !self.doors[a as usize].contains(&b)
                && (index - other, other) != (part.len() - 1, 0);
            if self.random.chance(share) && is_new && self.has_room(a) && self.has_room(b) {
                self.connect(a, b);
                self.spare.push(if self.random.chance(0.5) { (a, b) } else { (b, a) });
            }
        }
    }

    /// Makes at least one door one-way, if any are asked for.
    fn make_one_way(&mut self, share: f64) {
        let certain = self.random.below(self.spare.len());
        for (index, (from, to)) in std::mem::take(&mut self.spare).into_iter().enumerate() {
            if share > 0.0 && (self.random.chance(share) || index == certain) {
                self.doors[from as usize] =
                    self.doors[from as usize].map(|door| if door == to { NOWHERE } else { door });
            }
        }
    }
}
