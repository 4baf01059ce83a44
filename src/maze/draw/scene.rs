//! What is stored of a maze, so that it can be drawn after its file has gone: all of a small one,
//! and of a large one the part where something happened.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::maze::formats::list;
use crate::maze::{
    Board, Frame, Grid, Layout, NOWHERE, Network, Nodes, Place, RuleSet, Spot, Table, Trace,
};
use crate::text::digest;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scene {
    #[serde(default)]
    pub(crate) is_whole: bool,
    /// The first cell's row and column.
    #[serde(default)]
    pub(crate) corner: [usize; 2],
    #[serde(flatten)]
    pub(crate) content: Content,
    /// A shortest path.
    pub(crate) optimal: Option<Trace>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Content {
    /// Tab-separated cells.
    Rows(Vec<String>),
    /// Each is an id, its fewest moves from the start (-1 if it cannot be reached) and its doors.
    Blocks(Vec<[i32; 6]>),
    Tiles(Tiles),
    Nodes(Nodes),
}

impl Default for Content {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

/// Rows of one character a cell.
pub(crate) type Map = Arc<Vec<String>>;

/// Cells that are one character each, and what the characters mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tiles {
    /// Empty if they are those of a shared map.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    /// The key of a map that many mazes share, and that is stored once.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) map: String,
    #[serde(skip)]
    pub(crate) map_rows: Map,
    pub(super) walls: String,
    /// The characters that cost more than 1.
    costly: String,
    teleports: String,
    /// The characters of each key and its door.
    #[serde(skip_serializing_if = "String::is_empty")]
    locks: String,
    /// For each row of rooms, a digit each: 1 for a thin wall to its right, plus 2 for one below.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) edges: Vec<String>,
    pub(super) start: Spot,
    pub(super) targets: Vec<Spot>,
    /// The file of a very small maze.
    #[serde(skip_serializing_if = "String::is_empty")]
    file: String,
}

impl Tiles {
    fn add_row(
        &mut self,
        Grid { board, keys, .. }: &Grid,
        places: impl Iterator<Item = Place> + Clone,
    ) {
        // A code is drawn as the walls that it stands for.
        let is_blank = |glyph: char| keys.is_thin() && keys.open().contains(glyph);
        let glyphs = places.clone().map(|place| board.glyph(place));
        self.rows.push(glyphs.map(|glyph| if is_blank(glyph) { ' ' } else { glyph }).collect());
        if keys.is_thin() {
            self.edges.push(
                places.map(|room| char::from(b'0' + (board.edges[room as usize] & 3))).collect(),
            );
        }
    }

    pub(crate) fn rows(&self) -> &[String] {
        if self.map.is_empty() { &self.rows } else { &self.map_rows }
    }
}

/// Some rows and columns of a maze.
pub(crate) struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Window {
    pub(crate) fn whole(frame: Frame) -> Self {
        Self { rows: 0..frame.rows, columns: 0..frame.columns }
    }

    /// It begins on a multiple of 8, so that results that lie close together share it.
    pub(crate) fn around(frame: Frame, centre: Place, size: Frame) -> Self {
        let span = |centre: i32, size: usize, extent: usize| {
            let first = (centre as usize + 4).saturating_sub(size / 2) / 8 * 8;
            let first = first.min(extent.saturating_sub(size));
            first..extent.min(first + size)
        };
        let Spot { row, column } = frame.spot(centre);
        Self {
            rows: span(row, size.rows, frame.rows),
            columns: span(column, size.columns, frame.columns),
        }
    }

    fn has(&self, spot: Spot) -> bool {
        self.rows.contains(&(spot.row as usize)) && self.columns.contains(&(spot.column as usize))
    }

    fn scene(&self, content: Content) -> Scene {
        Scene { corner: [self.rows.start, self.columns.start], content, ..Scene::default() }
    }
}

impl Scene {
    pub(crate) fn of_table(table: &Table, window: Window) -> Self {
        let rows = window.rows.clone().map(|row| table.row_text(row, window.columns.clone()));
        window.scene(Content::Rows(rows.collect()))
    }

    pub(crate) fn of_grid(grid: &Grid, window: Window) -> Self {
        let Board { frame, symbols, .. } = &*grid.board;
        let glyphs = |costs: Range<u32>| {
            symbols
                .iter()
                .filter(|symbol| costs.contains(&symbol.cost))
                .map(|symbol| symbol.glyph)
                .collect()
        };
        let targets = grid.targets.iter().map(|target| frame.spot(*target));
        let mut tiles = Tiles {
            walls: glyphs(0..1),
            costly: glyphs(2..u32::MAX),
            teleports: grid.keys.teleports().to_owned(),
            locks: grid.keys.locks().flatten().collect(),
            start: frame.spot(grid.start),
            targets: targets.filter(|spot| window.has(*spot)).collect(),
            file: if frame.size() <= 400 { grid.to_text() } else { String::new() },
            ..Tiles::default()
        };
        if let Some(map) = grid.map()
            && window.rows.len() * window.columns.len() == frame.size()
        {
            tiles.map = map.digest.clone();
            tiles.map_rows = Arc::clone(&map.rows);
        } else {
            for row in window.rows.clone() {
                tiles.add_row(
                    grid,
                    window.columns.clone().map(|column| (row * frame.columns + column) as Place),
                );
            }
        }
        window.scene(Content::Tiles(tiles))
    }

    pub(crate) fn of_network(network: &Network, ids: impl IntoIterator<Item = Place>) -> Self {
        let layers = network.layers.get_or_init(|| layers(&network.rule_set()));
        let block = |id: Place| {
            let [a, b, c, d] = network.doors[id as usize];
            [id, layers[id as usize], a, b, c, d].map(u32::cast_signed)
        };
        Self { content: Content::Blocks(ids.into_iter().map(block).collect()), ..Self::default() }
    }

    pub(crate) fn tiles(&self) -> Option<&Tiles> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    pub(crate) fn tiles_mut(&mut self) -> Option<&mut Tiles> {
        if let Content::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }

    /// The rows and columns that it has.
    pub(crate) fn frame(&self) -> Frame {
        let (rows, width): (&[String], fn(&String) -> usize) = match &self.content {
            Content::Rows(rows) => (rows, |row| row.split('\t').count()),
            Content::Tiles(tiles) => (tiles.rows(), |row| row.chars().count()),
            Content::Blocks(_) | Content::Nodes(_) => return Frame::new(0, 0),
        };
        Frame::new(rows.len(), rows.first().map_or(0, width))
    }

    /// Returns a test of whether the scene shows a place.
    pub(crate) fn shows(&self) -> impl Fn(Spot) -> bool {
        let frame = self.frame();
        let [top, left] = self.corner.map(|first| first as i32);
        move |spot| match &self.content {
            Content::Blocks(blocks) => {
                blocks.binary_search_by_key(&spot.row, |block| block[0]).is_ok()
            }
            Content::Nodes(nodes) => nodes.name(spot.row).is_some(),
            _ => frame.place(spot.moved((-top, -left))).is_some(),
        }
    }

    /// A name that is the same for scenes of the same part of a maze.
    pub(crate) fn key(&self) -> String {
        match &self.content {
            Content::Blocks(blocks) => {
                digest(blocks.iter().map(|block| block[0].to_le_bytes()))[..12].to_owned()
            }
            Content::Nodes(nodes) => {
                digest(nodes.all.iter().map(|node| node.place.to_le_bytes()))[..12].to_owned()
            }
            _ => format!("{},{}", self.corner[0], self.corner[1]),
        }
    }

    /// The file of a whole scene. A grid's is kept only if it is very small.
    pub(crate) fn to_text(&self) -> String {
        match &self.content {
            Content::Rows(rows) => rows.join("\n"),
            Content::Tiles(tiles) => tiles.file.clone(),
            Content::Nodes(nodes) => nodes.file.clone(),
            Content::Blocks(blocks) => {
                let doors = blocks.iter().map(|[_, _, doors @ ..]| doors.map(i32::cast_unsigned));
                list::text(&doors.collect::<Vec<_>>()).trim_end().to_owned()
            }
        }
    }
}

/// The fewest moves from the start to each place.
pub(super) fn layers(rules: &RuleSet) -> Vec<u32> {
    let mut layers = vec![NOWHERE; rules.size()];
    let mut open = VecDeque::from([rules.start()]);
    let mut steps = Vec::new();
    layers[rules.start() as usize] = 0;
    while let Some(here) = open.pop_front() {
        rules.moves(here, &mut steps);
        for step in &steps {
            if layers[step.to as usize] == NOWHERE && !rules.is_target(here) {
                layers[step.to as usize] = layers[here as usize] + 1;
                open.push_back(step.to);
            }
        }
    }
    layers
}
