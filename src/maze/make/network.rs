//! Makes a network: a tree of doors from block 0, and more doors for loops.

use std::ops::Range;

use crate::maze::{
    Features, MAX_BLOCKS, Maker, Maze, Mix, NOWHERE, Network, Offer, Place, Recipe, RuleOptions,
    Series, Shape, Slots,
};
use crate::random::Random;

pub(crate) struct NetworkMaker;

impl Maker for NetworkMaker {
    fn offer(&self) -> Offer {
        let shapes = &[Shape::Open, Shape::Corridors, Shape::Traps];
        Offer { usual_size: (30, 1), most_places: MAX_BLOCKS, shapes, flags: &["one-way", "doors"] }
    }

    fn make(&self, recipe: &Recipe, random: &mut Random) -> Option<Maze> {
        Some(Network::new(doors(recipe, random)?, &RuleOptions::default()).maze())
    }

    fn usual(&self, _: &Series, shape: Shape) -> Mix {
        let loops = match shape {
            Shape::Open => 0.4,
            Shape::Traps => 0.2,
            _ => 0.1,
        };
        Mix { loops, one_way_doors: 0.3, late_doors: 0.5, ..Mix::EMPTY }
    }

    fn features(&self, series: &Series) -> Features {
        Features::ONE_WAY_DOORS.when(series.one_way)
    }

    fn baited(
        &self,
        series: &Series,
        mix: Mix,
        is_tiny: bool,
        random: &mut Random,
    ) -> Option<Maze> {
        let blocks = random.pick(if is_tiny { &[4, 5, 6, 7, 8, 9] } else { &[10, 12, 14] })?;
        self.make(&series.field((blocks, 1), mix), random)
    }
}

/// Slots are added in pairs, so that each is two-way until one of the pair is taken out.
struct DoorPlacer<'a> {
    doors: Vec<Slots>,
    /// The blocks in the order in which they join the tree. Block 0 is first and the exit last.
    order: Vec<Place>,
    /// How far back in that order a door may reach. A short reach makes corridors.
    reach: usize,
    /// The doors that may be taken out without cutting the exit off.
    spare: Vec<(Place, Place)>,
    random: &'a mut Random,
}

fn doors(recipe: &Recipe, random: &mut Random) -> Option<Vec<Slots>> {
    let size = recipe.size.0 * recipe.size.1;
    let one_way_doors = if recipe.series.one_way { recipe.mix.one_way_doors } else { 0.0 };
    if size <= usize::from(!recipe.is_solvable || one_way_doors > 0.0) {
        return None;
    }
    let reach = if matches!(recipe.shape, Shape::Corridors | Shape::Deep) { 3 } else { size };
    let doors = vec![[NOWHERE; 4]; size];
    let order = order(size, recipe.shape, random);
    let mut placer = DoorPlacer { doors, order, reach, spare: Vec::new(), random };
    // The blocks from `cut` on form a tree of their own, which no door joins to the rest.
    let cut = if recipe.is_solvable { size } else { size - 1 - placer.random.below(size / 3) };
    for part in [0..cut, cut..size] {
        if recipe.shape == Shape::Deep {
            placer.lay_forks(part, recipe.mix.loops);
        } else {
            placer.join_up(part.clone());
            placer.add_loops(part, recipe.mix.loops);
        }
    }
    placer.make_one_way(one_way_doors);
    for doors in &mut placer.doors {
        placer.random.shuffle(doors);
        if !placer.random.chance(recipe.mix.late_doors) {
            doors.sort_by_key(|door| *door == NOWHERE);
        }
    }
    Some(placer.doors)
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

    /// Each block gets a door from one in the later half of those before it, which keeps the exit
    /// far away.
    fn join_up(&mut self, part: Range<usize>) {
        for index in part.start + 1..part.end {
            let earliest =
                index.saturating_sub(self.reach).max((part.start + index) / 2).min(index - 1);
            let pick = self.order[self.random.between(earliest, index - 1)];
            let parent = if self.has_room(pick) { pick } else { self.order[index - 1] };
            let block = self.order[index];
            self.connect(parent, block);
            self.spare.push((block, parent));
        }
    }

    /// A row of forks. From each, one corridor leads to the next fork, and another leads there too
    /// or nowhere.
    fn lay_forks(&mut self, part: Range<usize>, loops: f64) {
        let mut fork = part.start;
        let longest = part.len().isqrt() + 1;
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

    fn lay_corridor(&mut self, from: usize, corridor: Range<usize>, to: Option<usize>, loops: f64) {
        if !corridor.is_empty() {
            self.connect(self.order[from], self.order[corridor.start]);
        }
        self.join_up(corridor.clone());
        if let Some(to) = to {
            self.connect(self.order[corridor.end - 1], self.order[to]);
        }
        self.add_loops(corridor, loops);
    }

    fn add_loops(&mut self, part: Range<usize>, share: f64) {
        for index in part.clone() {
            let other = self
                .random
                .between(index.saturating_sub(self.reach.saturating_mul(4)).max(part.start), index);
            let a = self.order[index];
            let b = self.order[other];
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
