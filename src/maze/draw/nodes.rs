//! What is stored of a graph, and its picture in text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::scene::layers;
use crate::maze::{Content, EdgeList, Length, Place, Scene, Step};
use crate::text::listed;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Nodes {
    /// In order of their places.
    pub(super) all: Vec<Node>,
    ends: [Place; 2],
    is_directed: bool,
    /// The file of a very small graph.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) file: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Node {
    pub(super) place: i32,
    name: String,
    /// Its fewest moves from the start, or -1 if it cannot be reached.
    layer: i32,
    /// Where each leads, and its weight. Only those among the stored nodes are kept.
    edges: Vec<(i32, Length)>,
}

impl Scene {
    pub(crate) fn of_graph(list: &EdgeList, places: BTreeSet<Place>) -> Self {
        let graph = &*list.graph;
        let rules = list.rule_set();
        let layers = list.layers.get_or_init(|| layers(&rules));
        let mut steps = Vec::new();
        let node = |&place: &Place| {
            rules.moves(place, &mut steps);
            steps.retain(|step| places.contains(&step.to));
            let edge = |step: &Step| (step.to as i32, Length::of(step.cost, graph.unit));
            let edges = steps.iter().take(50).map(edge).collect();
            Node {
                place: place as i32,
                name: graph.name(place),
                layer: layers[place as usize] as i32,
                edges,
            }
        };
        let file = if list.text.len() <= 1000 { list.text.to_string() } else { String::new() };
        let nodes = Nodes {
            all: places.iter().map(node).collect(),
            ends: list.ends,
            is_directed: graph.is_directed,
            file,
        };
        Self { content: Content::Nodes(nodes), ..Self::default() }
    }
}

impl Nodes {
    pub(super) fn name(&self, place: i32) -> Option<&str> {
        let index = self.all.binary_search_by_key(&place, |node| node.place).ok()?;
        Some(&self.all[index].name)
    }

    /// Each node's place, layer, name and edges, for a list of them.
    pub(super) fn rows(&self) -> Vec<(i32, i32, [String; 2])> {
        let edge =
            |(to, weight): &(i32, Length)| format!("{} ({weight})", self.name(*to).unwrap_or("?"));
        let row = |node: &Node| {
            (node.place, node.layer, [node.name.clone(), listed(node.edges.iter().map(edge), 6)])
        };
        self.all.iter().map(row).collect()
    }
}
