//! Nodes with any number of edges, which have weights.

use serde::{Deserialize, Serialize};

use crate::maze::Place;
use crate::sandbox::filled_table;

pub(crate) const MAX_NODES: usize = 25_000_000;

/// The keys of `[graph]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GraphKeys {
    pub(crate) directed: Option<bool>,
    pub(crate) start: Option<String>,
    pub(crate) target: Option<String>,
    /// The course plays this game, so a file that could be an edge list is one.
    #[serde(skip)]
    pub(crate) is_chosen: bool,
    /// Set once the keys are those that a file was read with.
    #[serde(skip)]
    pub(crate) style: Option<ListStyle>,
}

/// How a course writes its edge lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListStyle {
    pub(crate) is_dimacs: bool,
    pub(crate) is_weighted: bool,
    /// The lowest number of a node, or `None` if they have names.
    pub(crate) first_id: Option<Place>,
    /// How many numbers stand above the edges: the count of nodes, and then that of edges.
    pub(crate) counts: usize,
    pub(crate) separator: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) ticks: u32,
}

/// An edge, as one of its nodes sees it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    /// The other node, shifted past a bit that is set if the edge begins there.
    other: u32,
    pub(crate) ticks: u32,
}

impl Link {
    #[inline]
    pub(crate) fn to(self) -> Place {
        self.other >> 1
    }

    #[inline]
    pub(crate) fn is_backwards(self) -> bool {
        self.other & 1 == 1
    }
}

/// A node with a number has that for its place.
pub(crate) struct Graph {
    starts: Vec<u32>,
    links: Vec<Link>,
    /// Empty if the nodes have numbers.
    pub(crate) names: Vec<String>,
    /// The ticks of a weight of 1.
    pub(crate) unit: u64,
    pub(crate) is_directed: bool,
}

impl Graph {
    pub(crate) fn new(size: usize, edges: &[Edge], is_directed: bool) -> Self {
        let mut starts = filled_table(0, size + 2);
        for edge in edges {
            starts[edge.from as usize + 2] += 1;
            starts[edge.to as usize + 2] += 1;
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut links = filled_table(Link::default(), 2 * edges.len());
        for &Edge { from, to, ticks } in edges {
            for (node, other) in [(from, to << 1), (to, from << 1 | 1)] {
                let next = &mut starts[node as usize + 1];
                links[*next as usize] = Link { other, ticks };
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, links, names: Vec::new(), unit: 1, is_directed }
    }

    pub(crate) fn size(&self) -> usize {
        self.starts.len() - 1
    }

    /// In the order of the file.
    #[inline]
    pub(crate) fn links(&self, node: Place) -> &[Link] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub(crate) fn name(&self, node: Place) -> String {
        self.names.get(node as usize).cloned().unwrap_or_else(|| node.to_string())
    }
}
