//! The part of a prison that is stored, and its picture in plain text.

use std::collections::{BTreeSet, VecDeque};

use super::blocks::Prison;
use crate::games::common::{Drawing, Graph};
use crate::graph::drawing::{Marks, aligned, window};
use crate::graph::{NOWHERE, Place, Scene, Spot};

impl Drawing for Prison {
    fn is_small(&self) -> bool {
        self.size() <= 300
    }

    fn whole_scene(&self) -> Scene {
        scene(self, 0..self.size() as Place)
    }

    fn scene_around(&self, centre: Place, nearby: &[Place]) -> Scene {
        let with_doors = |id: &Place| self.doors()[*id as usize].into_iter().chain([*id]);
        scene(
            self,
            nearby
                .iter()
                .chain([&centre])
                .flat_map(with_doors)
                .filter(|id| *id != NOWHERE)
                .collect::<BTreeSet<_>>(),
        )
    }
}

fn scene(prison: &Prison, ids: impl IntoIterator<Item = Place>) -> Scene {
    let layers = prison.layers.get_or_init(|| layers(prison));
    let block = |id: Place| {
        let [a, b, c, d] = prison.doors()[id as usize];
        [id, layers[id as usize], a, b, c, d].map(u32::cast_signed)
    };
    Scene { blocks: ids.into_iter().map(block).collect(), ..Scene::default() }
}

fn layers(prison: &Prison) -> Vec<u32> {
    let (mut layers, mut open) = (vec![NOWHERE; prison.size()], VecDeque::from([0]));
    layers[0] = 0;
    while let Some(here) = open.pop_front() {
        for to in prison.exits(here).places() {
            if layers[to as usize] == NOWHERE {
                layers[to as usize] = layers[here as usize] + 1;
                open.push_back(to);
            }
        }
    }
    layers
}

/// Lists the blocks in order of their distance from the start, each with its doors.
pub(super) fn draw(scene: &Scene, marks: &Marks, (most, _): (usize, usize)) -> String {
    let spot = |id: i32| Spot { row: id, column: 0 };
    let is_shown =
        |id: i32| scene.blocks.len() <= most.min(20) || marks.is_marked(spot(id)) || id == 0;
    let mut shown: Vec<&[i32; 6]> =
        scene.blocks.iter().filter(|block| is_shown(block[0])).collect();
    shown.sort_by_key(|[id, layer, ..]| (layer.cast_unsigned(), *id));
    let focus = shown.iter().position(|block| Some(spot(block[0])) == marks.focus).unwrap_or(0);
    let rows = window(focus as i64, most, shown.len());
    let is_part = !scene.is_whole || rows.len() < scene.blocks.len();
    let mut lines = vec![[" block", " moves from 0", " doors"].map(str::to_owned).to_vec()];
    for [id, layer, a, b, c, d] in &shown[rows] {
        let layer = if *layer < 0 { " never".to_owned() } else { format!(" {layer}") };
        lines.push(vec![
            marks.decorate(&id.to_string(), spot(*id)),
            layer,
            format!(" {a} {b} {c} {d}"),
        ]);
    }
    aligned(&lines, " ") + if is_part { "This is a part of the prison.\n" } else { "" }
}

pub(super) fn scene_to_text(scene: &Scene) -> String {
    let blocks: String = scene
        .blocks
        .iter()
        .map(|[id, _, a, b, c, d]| format!("\n{id}\n{a}\n{b}\n{c}\n{d}"))
        .collect();
    format!("{}{blocks}", scene.blocks.len())
}
