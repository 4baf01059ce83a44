//! A path as directions, such as `EESS` or `right, down`.

mod spelling;

use std::ops::Range;

use super::output::words::{Cue, is_in, is_wait};
use super::picture::find::after_prompt;
use super::reader::Reader;
use super::sighting::{Heading, MOST_PATHS, Sighting, forget_the_first};
use crate::maze::{AROUND, Cell, Form, Maze, Offset, Spot, State, Stop, Way};
use spelling::{Alphabet, Bearing, Clause, JUMP, clauses, with_hyphens};

/// How many more steps all the counts of an output may come to.
pub(super) struct Room {
    left: usize,
    /// No count is larger: a straight line has left the maze by then, or gone round it.
    longest: usize,
}

impl Room {
    pub(super) fn of(reader: &Reader) -> Self {
        let frame = reader.maze.frame();
        let left = 16 * frame.size() + reader.text.len() + 1_000;
        Self { left, longest: 4 * frame.rows.max(frame.columns) }
    }

    pub(super) fn take(&mut self, count: u32) -> usize {
        let taken = (count as usize).min(self.longest).min(self.left.max(1));
        self.left = self.left.saturating_sub(taken.max(1));
        taken
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.left == 0
    }
}

/// Directions that follow each other.
struct Run<'a> {
    /// The words before it, on its line or on the line above.
    heading: Vec<&'a str>,
    /// The words on its own line.
    label: Vec<&'a str>,
    lines: Range<usize>,
    ways: Vec<Bearing<'a>>,
    end: Spot,
    /// Nothing but a heading stands before it on its line.
    is_announced: bool,
    /// Words follow it on its line.
    is_in_a_sentence: bool,
}

pub(super) fn find(reader: &Reader) -> Vec<Sighting> {
    let mut room = Room::of(reader);
    let has_diagonals = reader.maze.options().keys.has_diagonals();
    let text = if has_diagonals { with_hyphens(reader.text) } else { reader.text.into() };
    let runs = runs(reader.maze, &text);
    let mut found = Vec::new();
    for run in runs.iter().rev() {
        found.extend(run.sighting(reader, &mut room));
        if room.is_used_up() || found.len() >= MOST_PATHS {
            break;
        }
    }
    found.reverse();
    if runs.len() > 1
        && !found.iter().any(Sighting::is_legal)
        && let Some(whole) = Run::joined(runs).and_then(|run| run.sighting(reader, &mut room))
        && whole.is_legal()
    {
        return vec![Sighting { is_faint: false, ..whole }];
    }
    found
}

/// Whether an illegal path is legal once its four directions are dealt out anew. In German, `U` is
/// down.
pub(super) fn may_mean_others(maze: &Maze, found: &Sighting) -> bool {
    let stops = &found.path.stops;
    if found.is_legal() || stops.len() > maze.size() {
        return false;
    }
    let way =
        |pair: &[Stop]| AROUND[..4].iter().position(|it| pair[0].spot.moved(*it) == pair[1].spot);
    let Some(ways) = stops.windows(2).map(way).collect::<Option<Vec<usize>>>() else {
        return false;
    };
    let all = (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    all.filter(|dealt| (0..4).all(|way| dealt.contains(&way))).any(|dealt| {
        let mut path = vec![stops[0]];
        for way in &ways {
            path.push(Stop::once(path[path.len() - 1].spot.moved(AROUND[dealt[*way]])));
        }
        arrives(maze, &path) && maze.walk(&path).is_ok()
    })
}

fn arrives(maze: &Maze, stops: &[Stop]) -> bool {
    stops.last().is_some_and(|stop| maze.is_at_target(stop.spot))
}

fn runs<'a>(maze: &Maze, text: &'a str) -> Vec<Run<'a>> {
    let mut runs = Vec::<Run<'a>>::new();
    let mut above = Vec::new();
    let mut is_open = false;
    for (number, line) in text.lines().enumerate().filter(|(_, line)| !is_a_row(maze, line)) {
        let clauses = clauses(line, maze.rules().outline().jump_words);
        for (index, clause) in clauses.into_iter().enumerate() {
            match runs.last_mut() {
                Some(run) if clause.ways.is_empty() && index > 0 => {
                    run.is_in_a_sentence = !line.contains('(');
                }
                _ if clause.ways.is_empty() && clause.label.is_empty() => {}
                _ if clause.ways.is_empty() => {
                    is_open &= clause.label.iter().any(|word| is_wait(word));
                    above = clause.label;
                }
                Some(run) if index == 0 && run.goes_on_with(&clause, is_open, maze) => {
                    run.extend(clause.ways, maze);
                    run.lines.end = number + 1;
                    is_open = true;
                }
                _ => {
                    forget_the_first(&mut runs);
                    runs.push(Run::new(clause, number, &mut above, maze));
                    is_open = true;
                }
            }
        }
        // What ends in a colon heads the next line, as "Path (U/D/L/R):" does.
        is_open &= !line.trim_end().ends_with(':');
    }
    runs
}

/// A row of the hare's table, such as `N N S`, is printed again and leads nowhere.
fn is_a_row(maze: &Maze, line: &str) -> bool {
    let fields = || after_prompt(line).1.split_whitespace();
    maze.game().preset().handout.asks_for_places
        && fields().count() == maze.frame().columns
        && fields().all(|field| Cell::parse(field.as_bytes()).is_ok())
}

fn taken(maze: &Maze, from: Spot, offset: Offset) -> Spot {
    if offset == JUMP {
        jump(maze, from).unwrap_or(from)
    } else {
        maze.frame().shifted(from, offset)
    }
}

/// Where a cell's teleport or ladder leads.
fn jump(maze: &Maze, from: Spot) -> Option<Spot> {
    let mut steps = Vec::new();
    maze.rules().steps(State::at(maze.place(from)?), &mut steps);
    steps.iter().find(|step| step.way == Way::Jump).map(|step| maze.spot(step.to))
}

impl<'a> Run<'a> {
    /// Without words of its own, it takes those `above` it.
    fn new(clause: Clause<'a>, line: usize, above: &mut Vec<&'a str>, maze: &Maze) -> Self {
        let Clause { label, is_announced, ways } = clause;
        let mut run = Self {
            heading: if label.is_empty() { std::mem::take(above) } else { label.clone() },
            is_announced: is_announced || label.is_empty(),
            label,
            lines: line..line + 1,
            ways: Vec::new(),
            end: maze.spot(maze.start()),
            is_in_a_sentence: false,
        };
        run.extend(ways, maze);
        run
    }

    /// One path may be told in legs, or with remarks such as "pick up the key" on the way.
    fn joined(mut runs: Vec<Self>) -> Option<Self> {
        let last = runs.last()?.ways[0].clone();
        runs.retain(|run| run.ways[0].is_like(&last) && !run.is_a_legend());
        runs.into_iter().reduce(|mut whole, leg| {
            whole.ways.extend(leg.ways);
            whole.lines.end = leg.lines.end;
            whole.is_in_a_sentence = false;
            whole
        })
    }

    /// `None` if it is only talk.
    fn sighting(&self, reader: &Reader, room: &mut Room) -> Option<Sighting> {
        let maze = reader.maze;
        let (stops, has_counts) = self.stops(maze, room);
        let arrives = arrives(maze, &stops);
        let is_sure = self.is_sure(arrives);
        let may_be_a_path = (arrives || self.stands_alone()) && !self.is_a_legend();
        if !is_sure && !may_be_a_path {
            return None;
        }
        let mut one = Sighting::of(maze, stops, Form::Directions);
        one.span = reader.span_of(self.lines.clone());
        one.owns = if has_counts || self.lines.len() > 1 { Cue::Length } else { self.owns() };
        one.heading = Heading::of(&self.heading, Form::Directions);
        one.is_faint = !is_sure;
        one.notes.extend(self.note_on_diagonals(maze));
        Some(one)
    }

    fn extend(&mut self, ways: Vec<Bearing<'a>>, maze: &Maze) {
        for &(offset, count) in ways.iter().flat_map(|way| &way.moves) {
            let count = count.min(1 << 30) as i32;
            self.end = taken(maze, self.end, (offset.0 * count, offset.1 * count));
        }
        if self.ways.is_empty() { self.ways = ways } else { self.ways.extend(ways) }
    }

    /// A path goes on over bare lines until it is complete, and over lines of one move that are
    /// worded alike.
    fn goes_on_with(&self, clause: &Clause<'_>, is_next_line: bool, maze: &Maze) -> bool {
        let is_one_move = clause.ways.len() == 1 && clause.ways[0].is_one_move();
        let is_bare = clause.label.is_empty() && is_next_line;
        let is_listed = is_one_move && clause.label == self.label;
        let is_a_sentence =
            !self.is_announced && self.ways.len() == 1 && self.ways[0].is_one_move();
        let goes_on = if maze.is_at_target(self.end) {
            is_bare && is_listed
        } else {
            is_listed || is_bare && !is_a_sentence && !(self.lines.len() == 1 && self.is_a_legend())
        };
        goes_on && self.ways[self.ways.len() - 1].is_like(&clause.ways[0])
    }

    fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.ways.iter().flat_map(|way| &way.moves).map(|(offset, _)| *offset)
    }

    /// As in "N, E, S and W": each direction once.
    fn is_a_legend(&self) -> bool {
        let offsets: Vec<Offset> = self.offsets().take(5).collect();
        offsets.len() == 4 && AROUND[..4].iter().all(|offset| offsets.contains(offset))
    }

    fn stands_alone(&self) -> bool {
        self.is_announced && !self.is_in_a_sentence
    }

    /// Small letters may be a word, as in "sense".
    fn is_sure(&self, arrives: bool) -> bool {
        let may_be_words =
            self.ways.iter().all(|way| matches!(way.alphabet, Alphabet::Letters(_, false)));
        let is_long = self.offsets().nth(2).is_some();
        let turns = self.offsets().any(|offset| Some(offset) != self.offsets().next());
        let is_plain = self.stands_alone() || !may_be_words;
        let may_end = is_plain && (is_long || !self.is_in_a_sentence) || is_long && turns;
        !self.is_a_legend() && (is_long && turns && is_plain || may_end && arrives)
    }

    /// The counts in `2R 2D` look like numbers.
    fn owns(&self) -> Cue {
        let has_counts =
            self.ways.iter().any(|way| way.text.contains(|c: char| c.is_ascii_digit()));
        if has_counts { Cue::None } else { Cue::Aside }
    }

    fn note_on_diagonals(&self, maze: &Maze) -> Option<String> {
        let note = "each letter of a run was read as one move; set a diagonal such as NE apart \
                    with spaces";
        let is_a_run =
            |way: &Bearing| matches!(way.alphabet, Alphabet::Letters(..)) && way.moves.len() > 2;
        (maze.options().keys.has_diagonals() && self.ways.iter().any(is_a_run))
            .then(|| note.to_owned())
    }

    /// Numbers beside the directions are counts if the path then ends at a target, and does not
    /// otherwise. The flag says whether they are.
    fn stops(&self, maze: &Maze, room: &mut Room) -> (Vec<Stop>, bool) {
        let plain = self.walked(maze, None, room);
        for side in [1, 0] {
            if !arrives(maze, &plain) && self.ways.iter().any(|way| way.beside[side].is_some()) {
                let counted = self.walked(maze, Some(side), room);
                if arrives(maze, &counted) {
                    return (counted, true);
                }
            }
        }
        (plain, false)
    }

    fn walked(&self, maze: &Maze, counts: Option<usize>, room: &mut Room) -> Vec<Stop> {
        // Two letters are a diagonal if they stand apart among single moves.
        let is_apart = self.ways.iter().all(Bearing::is_one_move);
        let has_diagonals =
            is_apart && (self.ways.len() > 1 || maze.options().keys.has_diagonals());
        let has_ladders = is_in(maze.rules().outline().jump_words, "ladder");
        let mut here = maze.spot(maze.start());
        let mut stops = vec![Stop::once(here)];
        let mut has_jumped = false;
        for way in &self.ways {
            let diagonal = way.as_diagonal().map(|offset| [(offset, 1)]);
            let moves =
                if has_diagonals && let Some(one) = &diagonal { one } else { &way.moves[..] };
            for &(mut offset, count) in moves {
                let mut count =
                    room.take(counts.and_then(|side| way.beside[side]).unwrap_or(count)) as i32;
                // `R2` on a cell with that ladder is the ladder, and after "ladder" it names it.
                let far = |from: Spot| from.moved((offset.0 * count, offset.1 * count));
                if has_ladders
                    && has_jumped
                    && count > 1
                    && far(stops[stops.len() - 2].spot) == here
                {
                    count = 0;
                } else if has_ladders && count > 1 && jump(maze, here) == Some(far(here)) {
                    offset = JUMP;
                    count = 1;
                }
                has_jumped = way.is_jump() && count > 0;
                for _ in 0..count {
                    here = taken(maze, here, offset);
                    stops.push(Stop::once(here));
                }
            }
        }
        stops
    }
}
