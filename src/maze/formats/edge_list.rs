//! A line of `from to` or `from to weight` for each edge, and DIMACS `.gr` files.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::OnceLock;

use super::table::is_mostly_cells;
use super::{numbered, whole};
use crate::maze::{
    Document, Edge, EdgeList, Format, Graph, GraphKeys, Length, ListStyle, MAX_NODES, Place,
    RuleOptions,
};
use crate::text::{Fallible, Problem, Problems, counted, safe};

const FORM: &str = "an edge list has a line of `from to` or `from to weight` for each edge";
const MOST_DECIMALS: usize = 3;
const MOST_WEIGHT: u32 = 1_000_000;

pub(super) struct EdgeFormat;

impl Format for EdgeFormat {
    fn description(&self) -> Option<&'static str> {
        Some(FORM)
    }

    /// Lines of two or three single characters may as well be a grid, so they need the config.
    fn goes_first(&self, text: &str, options: &RuleOptions) -> bool {
        let lines = || data(text).take(200).map(|(_, line)| line);
        let keys = &options.graph;
        // A group's `start` and `target` are the grid's too.
        let has_keys = keys.directed.is_some()
            || keys.start.is_some() && keys.start != options.keys.start
            || keys.target.is_some() && keys.target != options.keys.target;
        let is_a_table = || lines().all(is_mostly_cells);
        let is_plain = || !options.keys.is_thin() && is_plainly_numbers(text);
        is_dimacs(text)
            || is_a_list(text) && (keys.is_chosen || has_keys && !is_a_table() || is_plain())
    }

    fn hint(&self, text: &str) -> Option<&'static str> {
        let is_likely = is_a_list(text) && !data(text).all(|(_, line)| is_mostly_cells(line));
        is_likely.then_some("if it is an edge list, put game = \"graph\" at the top of config.toml")
    }

    fn insists(&self, _: &str, options: &RuleOptions, _: bool) -> bool {
        options.graph.is_chosen
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        let mut list = Listed::of(text)?;
        let style = list.style(text);
        let keys = &options.graph;
        let ends = [
            list.end(keys.start.as_deref(), "start", &style)?,
            list.end(keys.target.as_deref(), "target", &style)?,
        ];
        let size = list.size().max(1 + ends[0].max(ends[1]) as usize);
        let mut graph = Graph::new(size, &list.edges, keys.directed.unwrap_or(style.is_dimacs));
        graph.unit = 10_u64.pow(list.decimals as u32);
        graph.names = list.names.iter().map(|name| (*name).to_owned()).collect();
        let graph = EdgeList {
            graph: graph.into(),
            ends,
            text: text.into(),
            keys: GraphKeys { style: Some(style), is_chosen: true, ..GraphKeys::clone(keys) }
                .into(),
            layers: OnceLock::new(),
        };
        Ok(Document::of(graph.maze(options)))
    }
}

/// The lines without comments, each with its number.
fn data(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered(text).filter_map(|(number, line)| {
        let end = memchr::memchr3(b'#', b'%', b'/', line.as_bytes()).unwrap_or(line.len());
        fields(&line[..end]).next().map(|_| (number, &line[..end]))
    })
}

/// Goes by bytes, which is several times as fast as by characters.
#[inline]
fn fields(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    let is_a_gap = |byte: u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    std::iter::from_fn(move || {
        let field;
        rest = &rest[rest.bytes().position(|byte| !is_a_gap(byte))?..];
        (field, rest) = rest.split_at(rest.bytes().position(is_a_gap).unwrap_or(rest.len()));
        Some(field)
    })
}

/// Whether it begins with lines of two or three names or numbers, below any counts.
fn is_a_list(text: &str) -> bool {
    let is_plain = |field: &str| {
        field.contains(char::is_alphanumeric)
            && field.chars().all(|glyph| glyph.is_alphanumeric() || "_-+.".contains(glyph))
    };
    let lines = data(text).take(200).map(|(_, line)| fields(line));
    let mut edges = lines.skip_while(|own| own.clone().count() == 1).peekable();
    edges.peek().is_some()
        && edges.all(|mut own| matches!(own.clone().count(), 2 | 3) && own.all(is_plain))
}

/// Whether the lines below any counts are equally many numbers, some too long to be a grid's cells.
fn is_plainly_numbers(text: &str) -> bool {
    let mut lines: Vec<Vec<&str>> =
        data(text).take(200).map(|(_, line)| fields(line).collect()).collect();
    if lines.first().is_some_and(|first| first.len() < 3) {
        lines.remove(0);
    }
    let mut all = lines.iter().flatten();
    lines.windows(2).all(|pair| pair[0].len() == pair[1].len())
        && all.clone().all(|field| field.parse::<f64>().is_ok())
        && all.any(|field| field.len() > 1)
}

fn is_dimacs(text: &str) -> bool {
    let mut lines = data(text).filter(|(_, line)| fields(line).next() != Some("c"));
    lines.next().is_some_and(|(_, line)| fields(line).take(2).eq(["p", "sp"]))
}

/// The edges of a file, before its ends are known.
#[derive(Default)]
struct Listed<'a> {
    edges: Vec<Edge>,
    /// In order of appearance. Empty if the nodes have numbers.
    names: Vec<&'a str>,
    places: HashMap<&'a str, Place>,
    /// Those above the edges.
    counts: Vec<usize>,
    /// The fields of an edge's line.
    width: usize,
    decimals: usize,
    is_dimacs: bool,
    is_named: bool,
}

impl<'a> Listed<'a> {
    /// Nodes have numbers unless one has a name.
    fn of(text: &'a str) -> Fallible<Self> {
        let mut list = Self { is_dimacs: is_dimacs(text), ..Self::default() };
        if !list.add_all(text)? {
            list = Self { is_dimacs: list.is_dimacs, is_named: true, ..Self::default() };
            list.add_all(text)?;
        }
        list.take_counts();
        let at = |problem: Problem| {
            data(text)
                .next()
                .map_or(problem.clone(), |(number, line)| problem.at(whole(number, line)))
        };
        match list.counts[..] {
            _ if list.edges.is_empty() || list.is_a_matrix() => Err(at(no_list())),
            [nodes, ..] if nodes >= MAX_NODES => Err(at(too_many())),
            [_, edges] if edges != list.edges.len() => {
                let cause = format!(
                    "this gives {}, but {} follow",
                    counted(edges, "edge"),
                    list.edges.len()
                );
                Err(at(Problem::new(cause, "correct the count")))
            }
            _ => Ok(list),
        }
    }

    /// Three lines of three numbers may be a matrix: of 0 and 1, or with 0 on its diagonal.
    fn is_a_matrix(&self) -> bool {
        let ([a, b, c], 3, false) = (&self.edges[..], self.width, self.is_named) else {
            return false;
        };
        [a.from, b.to, c.ticks] == [0; 3]
            || self.edges.iter().all(|edge| edge.from.max(edge.to).max(edge.ticks) <= 1)
    }

    /// Says whether each node could be read.
    fn add_all(&mut self, text: &'a str) -> Fallible<bool> {
        let mut lines = data(text).peekable();
        while let Some((number, line)) = lines.next() {
            let mut own = fields(line);
            let kind = if self.is_dimacs { own.next() } else { None };
            let is_first = self.edges.is_empty() && self.counts.len() < 2;
            // An edge has as many fields as the next one.
            let is_narrow = is_first
                && own.clone().count()
                    < lines.peek().map_or(2, |(_, next)| fields(next).count().max(2));
            let is_a_heading = is_first
                && own.clone().nth(2).is_some_and(|weight| weight.chars().all(char::is_alphabetic))
                && own.clone().all(|field| field.parse::<f64>().is_err());
            let added = match kind {
                Some("c") => Ok(true),
                _ if is_a_heading => Ok(true),
                _ if kind == Some("p") || kind.is_none() && is_narrow => {
                    self.add_counts(own.skip(usize::from(self.is_dimacs)))
                }
                _ => self.add([own.next(), own.next(), own.next(), own.next()]),
            };
            if !added.map_err(|problem| problem.at(whole(number, line)))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn add_counts(&mut self, counts: impl Iterator<Item = &'a str>) -> Fallible<bool> {
        for count in counts {
            self.counts.push(count.parse().map_err(|_| no_list())?);
        }
        if self.counts.len() > 2 { Err(no_list()) } else { Ok(true) }
    }

    #[inline]
    fn add(&mut self, fields: [Option<&'a str>; 4]) -> Fallible<bool> {
        let [Some(from), Some(to), weight, None] = fields else { return Err(no_list()) };
        let width = 2 + usize::from(weight.is_some());
        if std::mem::replace(&mut self.width, width) == 5 - width {
            return Err(Problem::new(
                "some edges have a weight and some have none",
                "give each one, or none",
            ));
        }
        let ticks = weight.map_or(Ok(1), |weight| self.ticks(weight))?;
        let (Some(from), Some(to)) = (self.node(from)?, self.node(to)?) else { return Ok(false) };
        self.edges.push(Edge { from, to, ticks });
        Ok(true)
    }

    fn node(&mut self, name: &'a str) -> Fallible<Option<Place>> {
        if self.is_named {
            if !name.contains(char::is_alphanumeric) || name.ends_with(':') {
                let cause = format!("`{}` is no name of a node", safe::shortened(name, 24));
                return Err(Problem::new(cause, format!("{FORM}, with no dash, arrow or colon")));
            }
            let place = *self.places.entry(name).or_insert(self.names.len() as Place);
            self.names.extend((place as usize == self.names.len()).then_some(name));
            return Ok(Some(place));
        }
        match name.parse::<u64>() {
            Ok(id) if id >= MAX_NODES as u64 => Err(too_many()),
            id => Ok(id.ok().map(|id| id as Place)),
        }
    }

    /// All weights are counted in the smallest part that any of them has.
    fn ticks(&mut self, weight: &str) -> Fallible<u32> {
        if let Ok(whole @ ..=MOST_WEIGHT) = weight.parse() {
            return Ok(whole * 10_u32.pow(self.decimals as u32));
        }
        let refuse = |cause: &str, remedy| {
            Err(Problem::new(
                format!("the weight `{}` {cause}", safe::shortened(weight, 24)),
                remedy,
            ))
        };
        let Ok(value) = weight.parse::<f64>() else {
            return refuse("is no number", FORM);
        };
        // Programs write 0.3 as 3e-01 and as 0.30000000000000004 too.
        let scaled = |decimals: usize| value * 10_f64.powi(decimals as i32);
        let is_whole = |ticks: f64| (ticks - ticks.round()).abs() <= ticks * 1e-14;
        let decimals = (0..=MOST_DECIMALS).find(|decimals| is_whole(scaled(*decimals)));
        if value < 0.0 {
            return refuse("is negative", "only weights from 0 up are judged");
        }
        let Some(decimals) = decimals.filter(|_| value <= MOST_WEIGHT.into()) else {
            return refuse(
                "is past the limit",
                "write a number up to 1000000, with at most 3 decimals",
            );
        };
        while self.decimals < decimals {
            self.decimals += 1;
            self.edges.iter_mut().for_each(|edge| edge.ticks *= 10);
        }
        Ok(scaled(self.decimals).round() as u32)
    }

    /// Without weights, a first line of two numbers gives the counts if it fits the other lines.
    fn take_counts(&mut self) {
        let [first, rest @ ..] = &self.edges[..] else { return };
        if self.width == 3 || !self.counts.is_empty() {
            return;
        }
        let number = |node: Place| {
            if self.is_named { self.names[node as usize].parse().ok() } else { Some(node as usize) }
        };
        let highest = rest.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0) as usize;
        let is_node_count = |nodes: &usize| self.is_named || highest <= *nodes;
        if let Some(nodes) = number(first.from).filter(is_node_count)
            && number(first.to) == Some(rest.len())
            && !rest.is_empty()
        {
            self.counts = vec![nodes, rest.len()];
            self.edges.remove(0);
        }
    }

    fn size(&self) -> usize {
        1 + self.edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0) as usize
    }

    fn style(&self, text: &str) -> ListStyle {
        let lowest = self.edges.iter().map(|edge| edge.from.min(edge.to)).min().unwrap_or(0);
        let last_line = text
            .lines()
            .rfind(|line| fields(line).nth(1).is_some() && !line.contains(['#', '%']))
            .unwrap_or_default();
        let separator =
            [", ", ",", ";", "\t"].into_iter().find(|mark| last_line.trim().contains(mark));
        let first_id = if self.is_dimacs { 1 } else { lowest };
        ListStyle {
            is_dimacs: self.is_dimacs,
            is_weighted: self.width == 3,
            first_id: (!self.is_named).then_some(first_id),
            counts: self.counts.len(),
            separator: separator.unwrap_or(" "),
        }
    }

    /// The node that a key names, or else the lowest or the highest. A node that only the count
    /// gives has no edges.
    fn end(&mut self, name: Option<&str>, key: &str, style: &ListStyle) -> Fallible<Place> {
        let listed = self.size() as Place - 1;
        let counted = self
            .counts
            .first()
            .zip(style.first_id)
            .map(|(nodes, first)| (*nodes as Place + first.min(1)).saturating_sub(1));
        // A count alone may be that of the edges.
        let highest = if self.counts == [self.edges.len()] {
            listed
        } else {
            listed.max(counted.unwrap_or(0))
        };
        let found = match (name, style.first_id) {
            (Some(name), None) => self.places.get(name).copied(),
            (Some(name), Some(first)) => {
                name.parse().ok().filter(|id| (first..=highest).contains(id))
            }
            (None, Some(first)) => Some(if key == "start" { first } else { highest }),
            (None, None) => {
                return Err(Problem::new(
                    format!("the nodes have names, so none is plainly the {key}"),
                    "set `start` and `target` under [graph]",
                ));
            }
        };
        let cause = || format!("the {key} `{}` is no node of this graph", name.unwrap_or_default());
        found.ok_or_else(|| {
            Problem::new(cause(), format!("correct `{key}` under [graph], or in a [[group]]"))
        })
    }
}

fn no_list() -> Problem {
    Problem::new("this is not an edge list", format!("{FORM}; write an adjacency matrix so"))
}

fn too_many() -> Problem {
    Problem::new(format!("this is past the limit of {MAX_NODES} nodes"), "number the nodes from 0")
}

/// A file with these edges, whose nodes are indices into `names`.
pub(crate) fn text(style: &ListStyle, names: &[String], edges: &[Edge], unit: u64) -> String {
    let counts = [names.len(), edges.len()].map(|count| count.to_string());
    let mut text = String::new();
    if style.counts > 0 {
        let kind = if style.is_dimacs { "p sp " } else { "" };
        let _ = writeln!(text, "{kind}{}", counts[..style.counts].join(style.separator));
    }
    for edge in edges {
        let weight = Length::of(edge.ticks.into(), unit).value().to_string();
        let fields = ["a", &names[edge.from as usize], &names[edge.to as usize], &weight];
        let fields = &fields[usize::from(!style.is_dimacs)..3 + usize::from(style.is_weighted)];
        let _ = writeln!(text, "{}", fields.join(style.separator));
    }
    text
}
