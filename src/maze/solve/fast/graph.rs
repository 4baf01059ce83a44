//! The plain search of a graph, with its cache misses overlapped, and the check of its labels.

use std::sync::Arc;

use crate::maze::model::network::fetch;
use crate::maze::solve::search::looking_ahead;
use crate::maze::{Graph, Labels, Optimum, Place, RuleSet, Tuned};

pub(crate) struct Prefetched {
    pub(crate) graph: Arc<Graph>,
    pub(crate) rules: RuleSet,
}

impl Prefetched {
    /// Each pass needs what the one before it has fetched.
    fn fetch_around(&self, nodes: &[Place], labels: &Labels) {
        let links = || nodes.iter().map(|node| self.graph.links(*node));
        for own in links() {
            std::hint::black_box((own.first().copied(), own.last().copied()));
        }
        if let Labels::Narrow(labels) = labels {
            fetch(labels, links().flatten().map(|link| link.to()));
        }
    }
}

impl Tuned for Prefetched {
    fn optimum(&self) -> Option<Optimum> {
        let rules = &self.rules;
        Some(looking_ahead(
            rules,
            rules.start(),
            |node| rules.is_target(node),
            |from, steps| rules.moves(from, steps),
            |nodes, labels| self.fetch_around(nodes, labels),
        ))
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> Option<bool> {
        let Labels::Narrow(labels) = labels else { return None };
        let label = |label: u32| if label == u32::MAX { u64::MAX } else { label.into() };
        let mut holds = labels.len() == self.graph.size();
        for (node, here) in (0..).zip(labels) {
            for link in self.graph.links(node) {
                let there = label(*here).saturating_add(link.ticks.into());
                let is_shut = self.graph.is_directed & link.is_backwards();
                holds &= is_shut | (there >= bound) | (label(labels[link.to() as usize]) <= there);
            }
        }
        Some(holds)
    }
}
