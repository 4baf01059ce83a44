//! Graphs with fewer nodes or edges, or with lighter ones.

use std::collections::HashMap;

use super::{MOST, runs_or_all};
use crate::maze::make::graph::written;
use crate::maze::{Edge, EdgeList, Maze, Place};

pub(crate) fn simpler(list: &EdgeList) -> Vec<Maze> {
    let graph = &*list.graph;
    let mut edges = Vec::new();
    for from in 0..graph.size() as Place {
        let own = graph.links(from).iter().filter(|link| !link.is_backwards());
        edges.extend(own.map(|link| Edge { from, to: link.to(), ticks: link.ticks }));
    }
    let fewer =
        runs_or_all(edges.len()).map(|run| [&edges[..run.start], &edges[run.end..]].concat());
    let inner = edges.iter().filter(|edge| edge.from != edge.to && !list.ends.contains(&edge.to));
    let merged = inner.map(|gone| {
        let moved = |node: Place| if node == gone.to { gone.from } else { node };
        let all =
            edges.iter().map(|edge| Edge { from: moved(edge.from), to: moved(edge.to), ..*edge });
        all.filter(|edge| edge.from != edge.to).collect()
    });
    let heavy = (0..edges.len()).filter(|index| u64::from(edges[*index].ticks) > graph.unit);
    let lighter = heavy.map(|index| {
        let mut lighter = edges.clone();
        lighter[index].ticks = (graph.unit as u32).max(lighter[index].ticks / 2);
        lighter
    });
    fewer
        .chain(merged)
        .chain(lighter)
        .take(MOST)
        .filter_map(|edges| renumbered(list, edges))
        .collect()
}

fn renumbered(list: &EdgeList, mut edges: Vec<Edge>) -> Option<Maze> {
    let mut nodes: Vec<Place> =
        edges.iter().flat_map(|edge| [edge.from, edge.to]).chain(list.ends).collect();
    nodes.sort_by_key(|node| (*node != list.ends[0], *node == list.ends[1], *node));
    nodes.dedup();
    let index: HashMap<Place, Place> = nodes.iter().copied().zip(0..).collect();
    for edge in &mut edges {
        *edge = Edge { from: index[&edge.from], to: index[&edge.to], ..*edge };
    }
    written(&list.keys, nodes.len(), &edges, list.graph.unit)
}
