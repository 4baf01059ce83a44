//! The graph: an edge list, with ends and directions that differ from course to course.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use crate::maze::make::shrink;
use crate::maze::rules::links;
use crate::maze::rules::links::Links;
use crate::maze::solve::fast::graph::Prefetched;
use crate::maze::{
    Features, Frame, Game, Graph, GraphKeys, GraphMaker, Handout, Layout, Maze, Notation, Place,
    Preset, RuleOptions, RuleSet, Rules, Scene,
};

pub(super) static PRESET: Preset = Preset {
    title: "Graph",
    notation: Notation::Ids,
    place_noun: "node",
    target_noun: "target",
    is_over_at_target: false,
    rule_sets: &[],
    handout: Handout {
        sample: "# from to weight\n0 1 12\n0 2 3\n2 1 4\n1 3 5\n",
        ..super::grid::HANDOUT
    },
    mistakes: &[links::NO_WEIGHTS, links::NO_DIRECTION, links::ONE_DIRECTION, links::FIRST],
    starter: &[],
    ordered_kinds: 0,
    maker: &GraphMaker,
};

/// A graph with its ends, its file, and the keys that it was read with.
pub(crate) struct EdgeList {
    pub(crate) graph: Arc<Graph>,
    pub(crate) ends: [Place; 2],
    pub(crate) text: Arc<str>,
    pub(crate) keys: Arc<GraphKeys>,
    /// For pictures: the fewest moves from the start to each node.
    pub(crate) layers: OnceLock<Vec<u32>>,
}

impl EdgeList {
    pub(crate) fn maze(self, options: &RuleOptions) -> Maze {
        let options = RuleOptions {
            graph: Arc::clone(&self.keys),
            rules: Rules::Auto,
            keys: Arc::default(),
            ..options.clone()
        };
        let rules = self.rule_set();
        let tuned = Prefetched { graph: Arc::clone(&self.graph), rules: rules.clone() };
        Maze::new(Game::Graph, Arc::new(self), rules, options).with_tuned(Arc::new(tuned))
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        let frame = Frame::new(self.graph.size(), 1);
        RuleSet::new(frame, self.ends[0], &self.ends[1..], self.graph.unit)
            .with(Links(Arc::clone(&self.graph)))
    }
}

impl Layout for EdgeList {
    fn to_text(&self) -> String {
        self.text.to_string()
    }

    fn is_small(&self) -> bool {
        self.graph.size() <= 300
    }

    fn whole_scene(&self) -> Scene {
        let is_used =
            |node: &Place| !self.graph.links(*node).is_empty() || self.ends.contains(node);
        Scene::of_graph(self, (0..self.graph.size() as Place).filter(is_used).collect())
    }

    fn scene_around(&self, centre: Place, nearby: &[Place]) -> Scene {
        let mut nodes = BTreeSet::new();
        for &node in nearby.iter().chain([&centre]) {
            nodes.insert(node);
            nodes.extend(self.graph.links(node).iter().take(8).map(|link| link.to()));
        }
        Scene::of_graph(self, nodes)
    }

    fn features(&self) -> Features {
        GraphMaker::features_of(&self.keys)
    }

    fn reading(&self) -> Option<String> {
        let style = self.keys.style.as_ref()?;
        let direction = if self.graph.is_directed { "one way" } else { "both ways" };
        let weights = if style.is_weighted { "at its weight" } else { "and costs 1" };
        let counts = if style.counts > 0 { ", below a line of counts" } else { "" };
        let start = self.keys.start.as_deref().unwrap_or("the lowest number");
        let target = self.keys.target.as_deref().unwrap_or("the highest");
        Some(format!(
            "an edge list{counts}; each edge leads {direction} {weights}; from {start} to {target}"
        ))
    }

    fn simpler(&self) -> Vec<Maze> {
        shrink::graph::simpler(self)
    }

    fn graph(&self) -> Option<&Graph> {
        Some(&self.graph)
    }
}
