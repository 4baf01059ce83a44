//! Generates a prison: a tree of doors from block 0, and more doors for loops.

use super::{Recipe, Shape};
use crate::maze::prison::{Doors, Prison};
use crate::maze::{NOWHERE, Place};
use crate::random::Random;

/// Doors are added in pairs, so that each is two-way until one of the pair is taken out.
struct Mason<'a> {
    doors: Vec<Doors>,
    /// The blocks in the order in which they join the tree. Block 0 is first and the exit last.
    order: Vec<Place>,
    /// How far back in that order a door may reach. A short reach makes corridors.
    reach: usize,
    /// The doors that may be taken out without cutting the exit off.
    spare: Vec<(Place, Place)>,
    random: &'a mut Random,
}

pub(super) fn make(recipe: &Recipe, random: &mut Random) -> Option<Prison> {
    let size = recipe.rows * recipe.columns;
    let needs_two = !recipe.solvable || recipe.mix.one_way_doors > 0.0;
    (size > usize::from(needs_two)).then_some(())?;
    let reach = if recipe.shape == Shape::Corridors { 3 } else { size };
    let mut mason = Mason {
        doors: vec![[NOWHERE; 4]; size],
        order: order(size, recipe.shape, random),
        reach,
        spare: Vec::new(),
        random,
    };
    // The blocks from `cut` on form a tree of their own, which no door joins to the rest.
    let cut = if recipe.solvable { size } else { size - 1 - mason.random.below(size / 3) };
    for part in [0..cut, cut..size] {
        mason.join_up(part.clone());
        mason.add_loops(part, recipe.mix.extra_doors);
    }
    mason.make_one_way(recipe.mix.one_way_doors);
    for doors in &mut mason.doors {
        mason.random.shuffle(doors);
        if !mason.random.chance(recipe.mix.late_doors) {
            doors.sort_by_key(|door| *door == NOWHERE);
        }
    }
    Some(Prison::new(mason.doors, false))
}

/// For traps the high ids come first, so the blocks that look nearest to the exit are far from it.
fn order(size: usize, shape: Shape, random: &mut Random) -> Vec<Place> {
    let mut order: Vec<Place> = (0..size as Place).collect();
    if let Some(middle) = order.get_mut(1..size - 1) {
        if shape == Shape::Traps { middle.reverse() } else { random.shuffle(middle) }
    }
    order
}

impl Mason<'_> {
    fn has_room(&self, block: Place) -> bool {
        self.doors[block as usize].contains(&NOWHERE)
    }

    fn connect(&mut self, a: Place, b: Place) {
        for (from, to) in [(a, b), (b, a)] {
            self.doors[from as usize].iter_mut().filter(|door| **door == NOWHERE).take(1).for_each(|door| *door = to);
        }
    }

    /// Each block gets a door from one in the later half of those before it, which keeps the exit far away.
    fn join_up(&mut self, part: std::ops::Range<usize>) {
        for index in part.start + 1..part.end {
            let earliest = index.saturating_sub(self.reach).max((part.start + index) / 2).min(index - 1);
            let pick = self.order[self.random.between(earliest, index - 1)];
            let (parent, block) = (if self.has_room(pick) { pick } else { self.order[index - 1] }, self.order[index]);
            self.connect(parent, block);
            self.spare.push((block, parent));
        }
    }

    fn add_loops(&mut self, part: std::ops::Range<usize>, share: f64) {
        for index in part.clone() {
            let other = self.random.between(index.saturating_sub(self.reach.saturating_mul(4)).max(part.start), index);
            let (a, b) = (self.order[index], self.order[other]);
            let is_new =
                a != b && !self.doors[a as usize].contains(&b) && (index - other, other) != (part.len() - 1, 0);
            if self.random.chance(share) && is_new && self.has_room(a) && self.has_room(b) {
                self.connect(a, b);
                self.spare.push(if self.random.chance(0.5) { (a, b) } else { (b, a) });
            }
        }
    }

    /// At least one, if any are asked for.
    fn make_one_way(&mut self, share: f64) {
        let certain = self.random.below(self.spare.len());
        for (index, (from, to)) in std::mem::take(&mut self.spare).into_iter().enumerate() {
            if share > 0.0 && (self.random.chance(share) || index == certain) {
                self.doors[from as usize].iter_mut().filter(|door| **door == to).for_each(|door| *door = NOWHERE);
            }
        }
    }
}
