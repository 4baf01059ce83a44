//! Moving AI scenarios. Each line of a `.scen` file has a bucket, a map, the map's width and height,
//! the start's x and y, the target's x and y, and the shortest length. x is the column.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::map::{self, SharedMap};
use super::model::{Grid, Source};
use crate::games::common::{AnyLayout, GridKeys, MazeSet, RuleOptions};
use crate::graph::{Length, Place, Spot};
use crate::text::{self, Excerpt, Fallible, Problem, Problems, digest, files};

const FORM: &str =
    "a scenario is: bucket, map, width, height, start x, start y, target x, target y, length";

#[derive(Debug)]
struct Scenario {
    map: Arc<SharedMap>,
    ends: [Place; 2],
    published: (Length, u8),
}

#[derive(Debug)]
struct Scenarios {
    all: Vec<Scenario>,
    maps: Vec<PathBuf>,
}

impl MazeSet for Scenarios {
    fn count(&self) -> usize {
        self.all.len()
    }

    fn maze(&self, index: usize, options: RuleOptions) -> AnyLayout {
        Arc::new(self.all[index].grid(options.keys))
    }

    fn digest(&self, index: usize) -> String {
        digest([&self.all[index].map.digest, &format!("{:?}", self.all[index].ends)])
    }

    fn companions(&self) -> Vec<PathBuf> {
        self.maps.clone()
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with("version"))
}

fn read_text(path: &Path) -> Fallible<String> {
    let bytes = files::read(path)?;
    Ok(text::tidy(&text::decode(&bytes).map_err(|problem| problem.in_file(path))?).into_owned())
}

pub(super) fn open(path: &Path) -> Result<Arc<dyn MazeSet>, Problems> {
    let (text, mut maps, mut all) = (read_text(path)?, BTreeMap::new(), Vec::new());
    let count = filled_lines(&text).count();
    for (number, line) in filled_lines(&text) {
        let locate =
            |problem: Problem| problem.at(Excerpt::new(number, line, 0..line.len())).in_file(path);
        let fields = Fields::of(line).map_err(locate)?;
        let name = fields.map.rsplit(['/', '\\']).next().unwrap_or_default();
        if !maps.contains_key(name) {
            let file = find_map(path, name).map_err(locate)?;
            let map = SharedMap::read(&mut filled_lines(&read_text(&file)?), count)
                .map_err(|problem| problem.in_file(&file))?;
            maps.insert(name, (file, Arc::new(map)));
        }
        all.push(fields.on(&maps[name].1).map_err(locate)?);
    }
    all.first()
        .ok_or_else(|| Problem::new("there is no scenario in this file", FORM).in_file(path))?;
    Ok(Arc::new(Scenarios { all, maps: maps.into_values().map(|(file, _)| file).collect() }))
}

/// Beside the scenarios: under the name that they give, or under their own without `.scen`.
fn find_map(scenarios: &Path, name: &str) -> Fallible<PathBuf> {
    let places = [
        scenarios.with_file_name(name),
        scenarios.with_extension(""),
        scenarios.with_extension("map"),
    ];
    let absent = || {
        Problem::new(
            format!("the map {name} is not beside this file"),
            "put it into the same folder",
        )
    };
    places.into_iter().find(|place| place.is_file()).ok_or_else(absent)
}

/// Reads a map that is followed by one scenario's line, as programs are given it.
pub(super) fn parse(text: &str, keys: &'static GridKeys) -> Fallible<Grid> {
    let mut lines = filled_lines(text);
    let map = Arc::new(SharedMap::read(&mut lines, 1)?);
    let no_ends = || {
        Problem::new(
            "this is a Moving AI map, which has no start and no target",
            "name its .scen file instead",
        )
    };
    let (number, line) = lines.next().ok_or_else(no_ends)?;
    let scenario = Fields::of(line).and_then(|fields| fields.on(&map));
    Ok(scenario
        .map_err(|problem| problem.at(Excerpt::new(number, line, 0..line.len())))?
        .grid(keys))
}

impl Scenario {
    fn grid(&self, keys: &'static GridKeys) -> Grid {
        let source = Source::Scenario(Arc::clone(&self.map), self.published);
        Grid::new(
            Arc::clone(&self.map.board),
            (self.ends[0], vec![self.ends[1]]),
            map::keys(keys),
            source,
        )
    }
}

/// One line, before its map is known.
struct Fields<'a> {
    map: &'a str,
    numbers: [i32; 6],
    published: (Length, u8),
}

impl<'a> Fields<'a> {
    fn of(line: &'a str) -> Fallible<Self> {
        let words: Vec<&str> = if line.trim().contains('\t') {
            line.trim().split('\t').map(str::trim).collect()
        } else {
            line.split_whitespace().collect()
        };
        let read = || {
            let [_, map, numbers @ .., length] = &words[..] else { return None };
            let numbers: Vec<i32> =
                numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
            // Lengths were published with √2 to a few digits, so only two are compared.
            let digits = length.split_once('.').map_or(0, |(_, digits)| digits.len().min(2) as u8);
            Some(Self {
                map,
                numbers: numbers.try_into().ok()?,
                published: (length.parse::<f64>().ok()?.into(), digits),
            })
        };
        read().ok_or_else(|| Problem::new("this is not a scenario", FORM))
    }

    fn on(&self, map: &Arc<SharedMap>) -> Fallible<Scenario> {
        let (terrain, [width, height, ends @ ..]) = (&map.board.terrain, self.numbers);
        if (width as usize, height as usize) != (terrain.columns(), terrain.rows()) {
            let cause = format!(
                "this scenario is for a map {width} wide and {height} high, but the map is {} by {}",
                terrain.columns(),
                terrain.rows()
            );
            return Err(Problem::new(cause, "use the map that the scenarios were made for"));
        }
        let place = |name: &str, column: i32, row: i32| {
            let closed = || {
                Problem::new(
                    format!("the {name}, x {column} and y {row}, is no open cell of the map"),
                    "x is the column and y the row, counted from 0",
                )
            };
            terrain
                .place(Spot { row, column })
                .filter(|place| !terrain.is_wall(*place))
                .ok_or_else(closed)
        };
        let ends = [place("start", ends[0], ends[1])?, place("target", ends[2], ends[3])?];
        Ok(Scenario { map: Arc::clone(map), ends, published: self.published })
    }
}
