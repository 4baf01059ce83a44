//! Draws a maze and its paths in plain text.

use std::collections::HashSet;
use std::ops::Range;

use crate::maze::{Content, Notation, Scene, Spot, Stop, Tiles, Trace};

/// The paths that are drawn over a maze.
#[derive(Default)]
pub(crate) struct Marks {
    path: HashSet<Spot>,
    shortest: HashSet<Spot>,
    explored: HashSet<Spot>,
    fault: Option<Spot>,
    /// The place that a partial picture is centred on.
    pub(crate) focus: Option<Spot>,
}

impl Marks {
    pub(crate) fn of_path(stops: &[Stop]) -> Self {
        Self { path: stops.iter().map(|stop| stop.spot).collect(), ..Self::default() }
    }

    pub(crate) fn with_explored(self, explored: impl Iterator<Item = Spot>) -> Self {
        Self { explored: explored.collect(), ..self }
    }

    /// A path up to its first fault, over a shortest one.
    pub(crate) fn of_result(path: Option<&Trace>, shortest: Option<&Trace>) -> Self {
        let stops = path.map(Trace::stops).unwrap_or_default();
        let focus = path.and_then(|path| stops.get(path.focus)).map(|stop| stop.spot);
        let faulty = path.filter(|path| path.is_fault);
        let legal = faulty.map_or(stops.len(), |path| path.focus.min(stops.len()));
        let shortest = Self::of_path(&shortest.map(Trace::stops).unwrap_or_default()).path;
        Self { shortest, fault: faulty.and(focus), focus, ..Self::of_path(&stops[..legal]) }
    }

    fn is_marked(&self, spot: Spot) -> bool {
        [&self.path, &self.shortest, &self.explored].iter().any(|spots| spots.contains(&spot))
            || self.fault == Some(spot)
    }

    /// Puts the signs for a place around its text.
    fn decorate(&self, text: &str, spot: Spot, way: char) -> String {
        match spot {
            _ if self.fault == Some(spot) => format!(">{text}<"),
            _ if self.path.contains(&spot) => format!("[{text}]"),
            _ if self.shortest.contains(&spot) => format!("{way}{text}{way}"),
            _ if self.explored.contains(&spot) => format!(":{text}:"),
            _ => format!(" {text} "),
        }
    }

    pub(crate) fn legend(&self, scene: &Scene) -> String {
        let way = scene.sign_for_the_way();
        let parts = [
            (!self.path.is_empty(), "[ ] the path"),
            (!self.explored.is_empty(), ": : explored"),
            (self.fault.is_some(), "> < where it goes wrong"),
            (!self.shortest.is_subset(&self.path), &format!("{way} {way} a shortest way")),
        ];
        parts
            .iter()
            .filter(|(is_used, _)| *is_used)
            .map(|(_, text)| *text)
            .collect::<Vec<_>>()
            .join("   ")
    }
}

/// At most `most` indices below `extent`, around `centre`.
fn window(centre: i64, most: usize, extent: usize) -> Range<usize> {
    let first = (centre.max(0) as usize).saturating_sub(most / 2).min(extent.saturating_sub(most));
    first..extent.min(first.saturating_add(most))
}

impl Scene {
    /// A character for the shortest way that no cell has.
    fn sign_for_the_way(&self) -> char {
        let Content::Tiles(tiles) = &self.content else { return '~' };
        let is_free = |sign: &char| !tiles.rows().iter().any(|row| row.contains(*sign));
        ['~', '=', '\''].into_iter().find(is_free).unwrap_or('"')
    }

    /// Draws at most so many rows and columns, around the focus of the marks.
    pub(crate) fn draw(&self, marks: &Marks, most: (usize, usize)) -> String {
        let way = self.sign_for_the_way();
        match &self.content {
            Content::Rows(rows) => self.draw_cells(
                marks,
                most,
                " ",
                |row| rows[row].split('\t'),
                |cell, spot| marks.decorate(cell, spot, way),
            ),
            // Cells of one character stand side by side, so that walls join up.
            Content::Tiles(tiles) => self.draw_cells(
                marks,
                most,
                "",
                |row| tiles.rows()[row].chars(),
                |glyph, spot| tile(tiles, marks, glyph, spot, way),
            ),
            Content::Blocks(blocks) => {
                let row = |&[id, layer, a, b, c, d]: &[i32; 6]| {
                    (id, layer, [id.to_string(), format!("{a} {b} {c} {d}")])
                };
                self.draw_list(
                    blocks.iter().map(row).collect(),
                    [" block", " moves from 0", " doors"],
                    marks,
                    most.0,
                )
            }
            Content::Nodes(nodes) => self.draw_list(
                nodes.rows(),
                [" node", " moves from the start", " edges (weight)"],
                marks,
                most.0,
            ),
        }
    }

    fn draw_cells<Cells: Iterator>(
        &self,
        marks: &Marks,
        most: (usize, usize),
        gap: &str,
        cells: impl Fn(usize) -> Cells,
        draw: impl Fn(Cells::Item, Spot) -> String,
    ) -> String {
        let [top, left] = self.corner;
        let frame = self.frame();
        let focus = marks.focus.unwrap_or_default();
        let rows = window(i64::from(focus.row) - top as i64, most.0, frame.rows);
        let columns = window(i64::from(focus.column) - left as i64, most.1, frame.columns);
        let numbers = columns.clone().map(|column| heading(left.wrapping_add(column), gap));
        let mut lines = vec![["col".to_owned()].into_iter().chain(numbers).collect()];
        for index in rows.clone() {
            let row = top.wrapping_add(index);
            let mut line = vec![row.to_string()];
            for (cell, column) in cells(index).skip(columns.start).zip(columns.clone()) {
                line.push(draw(cell, [row as i32, left.wrapping_add(column) as i32].into()));
            }
            lines.push(line);
        }
        if let Some(tiles) = self.tiles().filter(|tiles| !tiles.edges.is_empty()) {
            lines = with_thin_walls(lines, &tiles.edges, [rows.start, columns.start]);
        }
        let mut text = aligned(&lines, gap);
        if !self.is_whole || rows.len() * columns.len() < frame.size() {
            let from = format!(", from column {}", left.wrapping_add(columns.start));
            text += &format!(
                "This is a part of the maze{}.\n",
                if gap.is_empty() { &from } else { "" }
            );
        }
        text
    }

    /// Lists places in order of their layers, each with its name and its ways out.
    fn draw_list(
        &self,
        mut all: Vec<(i32, i32, [String; 2])>,
        headings: [&str; 3],
        marks: &Marks,
        most: usize,
    ) -> String {
        let spot = |id: i32| Spot { row: id, column: 0 };
        let count = all.len();
        all.retain(|(id, layer, _)| {
            count <= most.min(20) || marks.is_marked(spot(*id)) || *layer == 0
        });
        all.sort_by_key(|(id, layer, _)| (layer.cast_unsigned(), *id));
        let focus = all.iter().position(|(id, ..)| Some(spot(*id)) == marks.focus).unwrap_or(0);
        let rows = window(focus as i64, most, all.len());
        let is_part = !self.is_whole || rows.len() < count;
        let mut lines = vec![headings.map(str::to_owned).to_vec()];
        for (id, layer, [name, ways]) in &all[rows] {
            let layer = if *layer < 0 { " never".to_owned() } else { format!(" {layer}") };
            lines.push(vec![marks.decorate(name, spot(*id), '~'), layer, format!(" {ways}")]);
        }
        aligned(&lines, " ") + if is_part { "This is a part of the maze.\n" } else { "" }
    }
}

/// Puts a column after each one of rooms, and a line below each row. `lines` begin with headings.
fn with_thin_walls(
    lines: Vec<Vec<String>>,
    edges: &[String],
    [top, left]: [usize; 2],
) -> Vec<Vec<String>> {
    let mut walled = Vec::new();
    for (row, line) in lines.into_iter().enumerate() {
        let codes = (top + row).checked_sub(1).and_then(|row| edges.get(row));
        let mut own = vec![line[0].clone()];
        let mut below = vec![String::new()];
        for (column, cell) in line.into_iter().skip(1).enumerate() {
            let code = codes.and_then(|codes| codes.as_bytes().get(left + column));
            let code = code.copied().unwrap_or(0);
            own.push(format!("{cell:3}{}", if row > 0 && code & 1 == 1 { '|' } else { ' ' }));
            below.push(if code & 2 == 2 { "---+" } else { "   +" }.to_owned());
        }
        walled.push(own);
        walled.extend((row > 0).then_some(below));
    }
    walled
}

/// Where there is no gap between the cells, a column's number has room for two digits.
fn heading(column: usize, gap: &str) -> String {
    if column >= 100 && gap.is_empty() {
        format!(" {:02}", column % 100)
    } else {
        format!(" {column}{gap}")
    }
}

/// A cell takes three characters. A wall fills them, and the ends are `S` and `E` if the file does
/// not mark them.
fn tile(tiles: &Tiles, marks: &Marks, glyph: char, spot: Spot, way: char) -> String {
    let is_unmarked = |ends: usize| {
        let mut same = tiles.rows().iter().flat_map(|row| row.matches(glyph));
        glyph == ' ' || !glyph.is_alphabetic() && same.nth(ends).is_some()
    };
    let shown = match glyph {
        _ if tiles.walls.contains(glyph) && !marks.is_marked(spot) => return "###".to_owned(),
        _ if spot == tiles.start && is_unmarked(1) => 'S',
        _ if tiles.targets.contains(&spot) && is_unmarked(tiles.targets.len()) => 'E',
        _ => glyph,
    };
    marks.decorate(&shown.to_string(), spot, way)
}

fn aligned(lines: &[Vec<String>], gap: &str) -> String {
    let width = |column: usize| {
        lines
            .iter()
            .filter_map(|line| line.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> =
        (0..lines.first().map_or(0, Vec::len)).map(|column| width(column).min(60)).collect();
    let mut text = String::new();
    for cells in lines {
        let line: String =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}{gap}")).collect();
        text += &format!("{}\n", line.trim_end());
    }
    text
}

/// A path as an answer would write it, shortened if it is long.
pub(crate) fn path_text(notation: Notation, path: &Trace) -> String {
    named_path(notation, path, None)
}

/// The same, with the names that the scene has for its nodes.
pub(crate) fn named_path(notation: Notation, path: &Trace, scene: Option<&Scene>) -> String {
    let shorter = path.at_most(notation, 60);
    let mut words = if shorter.first_step > 0 { vec!["...".to_owned()] } else { Vec::new() };
    for Stop { spot, times } in shorter.stops() {
        let place = match scene.map(|scene| &scene.content) {
            Some(Content::Nodes(nodes)) => nodes.name(spot.row).unwrap_or("...").to_owned(),
            _ => notation.spell(spot, ['(', ')']),
        };
        words.push(if times > 3 {
            format!("{place} x{times}")
        } else {
            vec![place; times as usize].join(" -> ")
        });
    }
    words.join(" -> ") + if shorter.is_cut { " -> ..." } else { "" }
}

/// Beside each other if they fit the width, and otherwise one below the other.
pub(crate) fn side_by_side(pictures: &[String], width: usize) -> String {
    const GAP: usize = 4;
    let widths: Vec<usize> = pictures
        .iter()
        .map(|picture| GAP + picture.lines().map(|line| line.chars().count()).max().unwrap_or(0))
        .collect();
    if widths.iter().sum::<usize>() > width + GAP {
        return pictures.join("\n");
    }
    let mut lines = vec![
        String::new();
        pictures.iter().map(|picture| picture.lines().count()).max().unwrap_or(0)
    ];
    for (picture, width) in pictures.iter().zip(widths) {
        for (line, part) in lines.iter_mut().zip(picture.lines().chain(std::iter::repeat(""))) {
            *line += &format!("{part:width$}");
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
