//! Makes edge lists in a course's style: a way from the start to each node, and more edges.

use std::collections::HashSet;
use std::sync::Arc;

use crate::maze::formats::edge_list;
use crate::maze::{
    Edge, Features, GraphKeys, ListStyle, MAX_NODES, Maker, Maze, Mix, Offer, Place, Recipe,
    RuleOptions, Series, Shape, formats,
};
use crate::random::Random;

pub(crate) struct GraphMaker;

const USUAL: ListStyle =
    ListStyle { is_dimacs: false, is_weighted: true, first_id: Some(0), counts: 0, separator: " " };

impl GraphMaker {
    pub(crate) fn features_of(keys: &GraphKeys) -> Features {
        let style = keys.style.as_ref().unwrap_or(&USUAL);
        let is_directed = keys.directed.unwrap_or(style.is_dimacs);
        Features::COSTS.when(style.is_weighted)
            | if is_directed { Features::ONE_WAY_DOORS } else { Features::TURNS_BACK }
    }
}

impl Maker for GraphMaker {
    fn offer(&self) -> Offer {
        let shapes = &[Shape::Open, Shape::Corridors];
        Offer { usual_size: (12, 1), most_places: MAX_NODES / 5, shapes, flags: &["like"] }
    }

    fn make(&self, recipe: &Recipe, random: &mut Random) -> Option<Maze> {
        let size = Some(recipe.size.0 * recipe.size.1)
            .filter(|size| *size >= if recipe.is_solvable { 2 } else { 4 })?;
        let reach = if recipe.shape == Shape::Open { size } else { 3 };
        let is_directed = Self::features_of(&recipe.series.graph).contains(Features::ONE_WAY_DOORS);
        let mut order: Vec<Place> = (0..size as Place).collect();
        random.shuffle(&mut order[1..size - 1]);
        // The nodes from `cut` on have no edge to those before it.
        let cut = if recipe.is_solvable { size } else { size - 2 };
        let mut joined = HashSet::new();
        let mut edges = Vec::new();
        for index in (1..size).filter(|index| *index != cut) {
            let first = if index > cut { cut } else { index.saturating_sub(reach) };
            for attempt in 0..4 {
                // The first edge comes from the later half, which keeps the target far away.
                let other = random
                    .between(if attempt == 0 { first.max(index / 2) } else { first }, index - 1);
                if (attempt == 0 || random.chance(recipe.mix.loops))
                    && joined.insert((other, index))
                {
                    let is_turned = (attempt > 0 || !is_directed) && random.chance(0.5);
                    let [from, to] =
                        if is_turned { [index, other] } else { [other, index] }.map(|at| order[at]);
                    edges.push(Edge {
                        from,
                        to,
                        ticks: random.between(1, recipe.mix.longest_wait as usize) as u32,
                    });
                }
            }
        }
        random.shuffle(&mut edges);
        // A file of single digits could as well be a grid.
        if edges.iter().all(|edge| edge.ticks < 10) {
            edges.first_mut()?.ticks += 10;
        }
        written(&recipe.series.graph, size, &edges, 1)
    }

    fn usual(&self, _: &Series, _: Shape) -> Mix {
        Mix { loops: 0.5, longest_wait: 20, ..Mix::EMPTY }
    }

    fn features(&self, series: &Series) -> Features {
        Self::features_of(&series.graph)
    }

    fn baited(
        &self,
        series: &Series,
        mix: Mix,
        is_tiny: bool,
        random: &mut Random,
    ) -> Option<Maze> {
        let nodes = if is_tiny { random.between(3, 6) } else { random.between(6, 9) };
        self.make(&series.field((nodes, 1), mix), random)
    }
}

/// Writes edges in the course's style and reads them back. Node 0 is the start, and the last the
/// target. `None` if the course would not read them as they are meant.
pub(super) fn written(
    keys: &Arc<GraphKeys>,
    size: usize,
    edges: &[Edge],
    unit: u64,
) -> Option<Maze> {
    let is_named =
        [&keys.start, &keys.target].into_iter().flatten().any(|end| end.parse::<Place>().is_err());
    let usual = ListStyle { first_id: (!is_named).then_some(0), ..USUAL };
    let style = keys.style.as_ref().unwrap_or(&usual);
    let name = |node: usize| match style.first_id {
        Some(first) => (node + first.min(1) as usize).to_string(),
        None if size <= 26 => char::from(b'A' + node as u8).to_string(),
        None => format!("n{node}"),
    };
    let mut names: Vec<String> = (0..size).map(name).collect();
    for (node, end) in [(0, &keys.start), (size - 1, &keys.target)] {
        let Some(end) = end else { continue };
        match names.iter().position(|name| name == end) {
            Some(other) => names.swap(node, other),
            None => names[node] = end.clone(),
        }
    }
    let options = RuleOptions {
        graph: GraphKeys { is_chosen: true, ..GraphKeys::clone(keys) }.into(),
        ..RuleOptions::default()
    };
    let maze = formats::of_text(&edge_list::text(style, &names, edges, unit), &options).ok()?.maze;
    let graph = maze.layout().graph()?;
    let is_same = [maze.start(), maze.target()].map(|end| graph.name(end))
        == [&*names[0], &*names[size - 1]]
        && maze.options().graph.style.as_ref()?.counts == style.counts;
    is_same.then_some(maze)
}
