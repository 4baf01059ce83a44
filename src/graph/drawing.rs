//! What every game needs to draw a maze and its paths in plain text.

use std::collections::HashSet;
use std::ops::Range;

use super::{Notation, Scene, Spot, Stop, Trace};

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
        let legal = path
            .filter(|path| path.is_fault)
            .map_or(stops.len(), |path| path.focus.min(stops.len()));
        let shortest =
            shortest.map(Trace::stops).unwrap_or_default().iter().map(|stop| stop.spot).collect();
        Self {
            shortest,
            fault: focus.filter(|_| path.is_some_and(|path| path.is_fault)),
            focus,
            ..Self::of_path(&stops[..legal])
        }
    }

    pub(crate) fn is_marked(&self, spot: Spot) -> bool {
        [&self.path, &self.shortest, &self.explored].iter().any(|spots| spots.contains(&spot))
            || self.fault == Some(spot)
    }

    /// Puts the signs for a place around its text.
    pub(crate) fn decorate(&self, text: &str, spot: Spot) -> String {
        match spot {
            _ if self.fault == Some(spot) => format!(">{text}<"),
            _ if self.path.contains(&spot) => format!("[{text}]"),
            _ if self.shortest.contains(&spot) => format!("~{text}~"),
            _ if self.explored.contains(&spot) => format!(":{text}:"),
            _ => format!(" {text} "),
        }
    }

    pub(crate) fn legend(&self) -> String {
        let parts = [
            (!self.path.is_empty(), "[ ] the path"),
            (!self.explored.is_empty(), ": : explored"),
            (self.fault.is_some(), "> < where it goes wrong"),
            (!self.shortest.is_subset(&self.path), "~ ~ a shortest way"),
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
pub(crate) fn window(centre: i64, most: usize, extent: usize) -> Range<usize> {
    let first = (centre.max(0) as usize).saturating_sub(most / 2).min(extent.saturating_sub(most));
    first..extent.min(first.saturating_add(most))
}

/// The indices that are stored around one. They begin on a multiple of 8, so that results close together share them.
pub(crate) fn stored_window(centre: i32, size: usize, extent: usize) -> Range<usize> {
    const STEP: usize = 8;
    let first = ((centre as usize + STEP / 2).saturating_sub(size / 2) / STEP * STEP)
        .min(extent.saturating_sub(size));
    first..extent.min(first + size)
}

/// At most `most` rows and columns around the focus, numbered. `cells` draws some columns of one row of the scene.
pub(crate) fn cells_picture(
    scene: &Scene,
    height: usize,
    marks: &Marks,
    most: (usize, usize),
    cells: impl Fn(usize, Range<usize>) -> Vec<String>,
) -> String {
    let ([top, left], focus) = (scene.corner, marks.focus.unwrap_or_default());
    let rows = window(i64::from(focus.row) - top as i64, most.0, height);
    let columns = window(i64::from(focus.column) - left as i64, most.1, scene.width());
    let is_part = !scene.is_whole || rows.len() < height || columns.len() < scene.width();
    // Cells of one character stand side by side, so that walls join up.
    let gap = if scene.tiles.is_some() { "" } else { " " };
    let number = |column: usize| match left.wrapping_add(column) {
        large @ 100.. if gap.is_empty() => format!(" {:02}", large % 100),
        number => format!(" {number}{gap}"),
    };
    let mut lines =
        vec![["col".to_owned()].into_iter().chain(columns.clone().map(number)).collect()];
    for row in rows {
        lines.push([vec![top.wrapping_add(row).to_string()], cells(row, columns.clone())].concat());
    }
    let first = left.wrapping_add(columns.start);
    let part = match is_part {
        true if gap.is_empty() => format!("This is a part of the maze, from column {first}.\n"),
        true => "This is a part of the maze.\n".to_owned(),
        false => String::new(),
    };
    aligned(&lines, gap) + &part
}

pub(crate) fn aligned(lines: &[Vec<String>], gap: &str) -> String {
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
    let shorter = path.at_most(notation, 60);
    let mut words = if shorter.first_step > 0 { vec!["...".to_owned()] } else { Vec::new() };
    for Stop { spot, times } in shorter.stops() {
        let place = notation.spell(spot, ['(', ')']);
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
