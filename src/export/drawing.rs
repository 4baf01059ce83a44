//! Draws a maze and its paths in plain text.

use std::collections::HashSet;
use std::ops::Range;

use crate::maze::{Game, Spot};
use crate::record::Trace;
use crate::record::scene::Scene;
use crate::referee::Stop;
use crate::text::{listed, safe};

/// What lies on a maze.
#[derive(Default)]
pub(crate) struct Marks {
    path: HashSet<Spot>,
    shortest: HashSet<Spot>,
    fault: Option<Spot>,
    focus: Option<Spot>,
}

impl Marks {
    pub(crate) fn of_path(stops: &[Stop]) -> Self {
        Self { path: stops.iter().map(|stop| stop.spot).collect(), ..Self::default() }
    }

    /// A path up to its first fault, over a shortest one.
    pub(crate) fn of_result(path: Option<&Trace>, shortest: Option<&Trace>) -> Self {
        let stops = path.map(Trace::stops).unwrap_or_default();
        let focus = path.and_then(|path| stops.get(path.focus)).map(|stop| stop.spot);
        let legal = path.filter(|path| path.is_fault).map_or(stops.len(), |path| path.focus.min(stops.len()));
        let shortest = shortest.map(Trace::stops).unwrap_or_default().iter().map(|stop| stop.spot).collect();
        Self {
            shortest,
            fault: focus.filter(|_| path.is_some_and(|path| path.is_fault)),
            focus,
            ..Self::of_path(&stops[..legal])
        }
    }

    fn dress(&self, text: &str, spot: Spot) -> String {
        match spot {
            _ if self.fault == Some(spot) => format!(">{text}<"),
            _ if self.path.contains(&spot) => format!("[{text}]"),
            _ if self.shortest.contains(&spot) => format!("~{text}~"),
            _ => format!(" {text} "),
        }
    }

    fn legend(&self) -> String {
        let parts = [
            (!self.path.is_empty(), "[ ] the path"),
            (self.fault.is_some(), "> < where it goes wrong"),
            (!self.shortest.is_subset(&self.path), "~ ~ a shortest way"),
        ];
        parts.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| *text).collect::<Vec<_>>().join("   ")
    }
}

/// At most `most` rows and columns of the scene, around the marks' focus.
pub(crate) fn draw(scene: &Scene, marks: &Marks, most: (usize, usize)) -> String {
    let picture = if scene.blocks.is_empty() { grid(scene, marks, most) } else { blocks(scene, marks, most.0) };
    let legend = Some(marks.legend()).filter(|legend| !legend.is_empty()).map(|legend| legend + "\n");
    safe::block(&picture) + &legend.unwrap_or_default()
}

fn window(centre: i64, most: usize, extent: usize) -> Range<usize> {
    let first = (centre.max(0) as usize).saturating_sub(most / 2).min(extent.saturating_sub(most));
    first..extent.min(first.saturating_add(most))
}

fn grid(scene: &Scene, marks: &Marks, most: (usize, usize)) -> String {
    let ([top, left], focus) = (scene.corner, marks.focus.unwrap_or(Spot { row: 0, column: 0 }));
    let width = scene.rows.first().map_or(0, |row| row.split('\t').count());
    let (rows, columns) = (
        window(i64::from(focus.row) - top as i64, most.0, scene.rows.len()),
        window(i64::from(focus.column) - left as i64, most.1, width),
    );
    let heading = ["col".to_owned()]
        .into_iter()
        .chain(columns.clone().map(|column| format!(" {} ", left.wrapping_add(column))))
        .collect();
    let line = |row: usize| {
        let cells = scene.rows[row].split('\t').enumerate().skip(columns.start).take(columns.len());
        let dressed = cells.map(|(column, cell)| {
            marks.dress(cell, Spot { row: top.wrapping_add(row) as i32, column: left.wrapping_add(column) as i32 })
        });
        [top.wrapping_add(row).to_string()].into_iter().chain(dressed).collect()
    };
    let is_part = !scene.is_whole || rows.len() < scene.rows.len() || columns.len() < width;
    aligned(&[heading].into_iter().chain(rows.map(line)).collect::<Vec<_>>())
        + if is_part { "This is a part of the maze.\n" } else { "" }
}

fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column: usize| lines.iter().filter_map(|line| line.get(column)).map(String::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    let line = |cells: &Vec<String>| {
        cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:<0$} ", *width.min(&60)))
            .collect::<String>()
            .trim_end()
            .to_owned()
            + "\n"
    };
    lines.iter().map(line).collect()
}

/// Blocks in order of their distance from the start, each with its doors.
fn blocks(scene: &Scene, marks: &Marks, most: usize) -> String {
    let spot = |id: i32| Spot { row: id, column: 0 };
    let is_marked =
        |id: i32| marks.path.contains(&spot(id)) || marks.shortest.contains(&spot(id)) || marks.fault == Some(spot(id));
    let mut shown: Vec<&[i32; 6]> = scene
        .blocks
        .iter()
        .filter(|block| scene.blocks.len() <= most.min(20) || is_marked(block[0]) || block[0] == 0)
        .collect();
    shown.sort_by_key(|[id, layer, ..]| (layer.cast_unsigned(), *id));
    let rows = window(
        shown.iter().position(|block| Some(spot(block[0])) == marks.focus).unwrap_or(0) as i64,
        most,
        shown.len(),
    );
    let line = |[id, layer, doors @ ..]: &[i32; 6]| {
        let layer = if *layer < 0 { "never".to_owned() } else { layer.to_string() };
        vec![
            marks.dress(&id.to_string(), spot(*id)),
            format!(" {layer}"),
            format!(" {}", doors.map(|door| door.to_string()).join(" ")),
        ]
    };
    let heading = [" block", " moves from 0", " doors"].map(str::to_owned).to_vec();
    let is_part = !scene.is_whole || rows.len() < scene.blocks.len();
    aligned(&[heading].into_iter().chain(shown[rows].iter().map(|block| line(block))).collect::<Vec<_>>())
        + if is_part { "This is a part of the prison.\n" } else { "" }
}

/// A path as an answer would write it, shortened if it is long.
pub(crate) fn path_text(game: Game, path: &Trace) -> String {
    let shorter = path.at_most(game, 60);
    let name = |stop: &Stop| {
        let place = if game == Game::Hare {
            format!("({},{})", stop.spot.row, stop.spot.column)
        } else {
            stop.spot.row.to_string()
        };
        if stop.times > 3 {
            format!("{place} x{}", stop.times)
        } else {
            listed(vec![place; stop.times as usize], 3).replace(", ", " -> ")
        }
    };
    let dots = |is_shown: bool| is_shown.then(|| "...".to_owned());
    let stops = shorter.stops();
    dots(shorter.first_step > 0)
        .into_iter()
        .chain(stops.iter().map(name))
        .chain(dots(shorter.is_cut))
        .collect::<Vec<_>>()
        .join(" -> ")
}
