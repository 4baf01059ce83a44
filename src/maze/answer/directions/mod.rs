//! A path as directions, such as `EESS` or `right, down`. Of several, one is chosen by what the
//! output says about it.

mod spelling;

use super::output::choice::note_on_choice;
use super::output::words::{HEADING, NOT_YET, SHORTEST, TRACE, has_any, is_in};
use super::reader::{Certainty, Reader, Sighting};
use crate::maze::{AROUND, Maze, Offset, Spot, State, Stop, Way};
use spelling::{Alphabet, Bearing, Clause, JUMP, clauses};

/// Words that happen to be made of the letters for directions.
const ENGLISH: &str = "see seen sees new news sense senses we wee sew ns dull lull";
/// No count makes a path longer than this many times the cells.
const MOST_ROUNDS: usize = 4;

/// Directions that follow each other.
struct Run<'a> {
    /// The words before it, on its line or on the line above.
    heading: Vec<&'a str>,
    /// The words on its own line.
    label: Vec<&'a str>,
    ways: Vec<Bearing<'a>>,
    end: Spot,
    /// Words follow it on its line.
    is_in_a_sentence: bool,
}

pub(super) fn find(&Reader { maze, text, .. }: &Reader) -> Option<Sighting> {
    let mut runs = runs(maze, text);
    runs.retain(|run| {
        !run.is_a_legend()
            && (!has_any(run.heading.iter().copied(), TRACE)
                || has_any(run.heading.iter().copied(), HEADING))
    });
    let is_doubtful = !runs.iter().any(|run| run.is_sure(maze));
    runs.retain(|run| if is_doubtful { run.stands_alone() } else { run.is_sure(maze) });
    let is_called_shortest = |run: &&Run<'_>| {
        has_any(run.heading.iter().copied(), SHORTEST)
            && !has_any(run.heading.iter().copied(), NOT_YET)
    };
    let shortest = runs.iter().rfind(is_called_shortest);
    let run = shortest.or(runs.last())?;
    let mut notes = Vec::from_iter(note_on_choice(runs.len(), shortest.is_some()));
    if maze.options().keys.has_diagonals()
        && run
            .ways
            .iter()
            .any(|way| matches!(way.alphabet, Alphabet::Letters(..)) && way.moves.len() > 2)
    {
        notes.push(
            "each letter of a run was read as one move; set a diagonal such as NE apart with \
             spaces"
                .to_owned(),
        );
    }
    Some(Sighting {
        certainty: if is_doubtful { Certainty::MayBeTalk } else { Certainty::Sure },
        is_one_of_several: runs.len() > 1 && shortest.is_none(),
        ..Sighting::of(maze, run.stops(maze), notes)
    })
}

fn runs<'a>(maze: &Maze, text: &'a str) -> Vec<Run<'a>> {
    let mut runs = Vec::<Run<'a>>::new();
    let mut above = Vec::new();
    let mut is_open = false;
    for line in text.lines() {
        for (index, clause) in
            clauses(line, maze.rules().outline().jump_words).into_iter().enumerate()
        {
            match runs.last_mut() {
                Some(run) if clause.ways.is_empty() && index > 0 => run.is_in_a_sentence = true,
                _ if clause.ways.is_empty() && clause.label.is_empty() => {}
                _ if clause.ways.is_empty() => (above, is_open) = (clause.label, false),
                Some(run) if index == 0 && run.goes_on_with(&clause, is_open, maze) => {
                    run.extend(clause.ways, maze);
                    is_open = true;
                }
                _ => {
                    runs.push(Run::new(clause, &mut above, maze));
                    is_open = true;
                }
            }
        }
    }
    runs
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
    fn new(clause: Clause<'a>, above: &mut Vec<&'a str>, maze: &Maze) -> Self {
        let Clause { label, ways } = clause;
        let heading = if label.is_empty() { std::mem::take(above) } else { label.clone() };
        let end = maze.spot(maze.start());
        let mut run = Self { heading, label, ways: Vec::new(), end, is_in_a_sentence: false };
        run.extend(ways, maze);
        run
    }

    fn extend(&mut self, ways: Vec<Bearing<'a>>, maze: &Maze) {
        for &(offset, count) in ways.iter().flat_map(|way| &way.moves) {
            let count = count.min(1 << 30) as i32;
            self.end = taken(maze, self.end, (offset.0 * count, offset.1 * count));
        }
        self.ways.extend(ways);
    }

    /// A path goes on over bare lines until it is complete, and over lines of one move that are
    /// worded alike.
    fn goes_on_with(&self, clause: &Clause<'_>, is_next_line: bool, maze: &Maze) -> bool {
        let is_jump = |way: &Bearing<'_>| way.moves[0].0 == JUMP;
        let is_alike =
            [&self.ways[self.ways.len() - 1], &clause.ways[0]].iter().any(|way| is_jump(way))
                || self.ways[self.ways.len() - 1].alphabet == clause.ways[0].alphabet;
        let is_one_move = clause.ways.len() == 1 && clause.ways[0].is_one_move();
        let is_bare = clause.label.is_empty() && is_next_line;
        let is_listed = is_one_move && clause.label == self.label;
        is_alike
            && if maze.is_at_target(self.end) { is_bare && is_listed } else { is_bare || is_listed }
    }

    fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.ways.iter().flat_map(|way| &way.moves).map(|(offset, _)| *offset)
    }

    /// As in "N, E, S and W": each direction once.
    fn is_a_legend(&self) -> bool {
        let offsets: Vec<Offset> = self.offsets().take(5).collect();
        offsets.len() == 4 && AROUND[..4].iter().all(|offset| offsets.contains(offset))
    }

    /// Nothing but a heading shares its line.
    fn stands_alone(&self) -> bool {
        let is_a_heading = self
            .label
            .iter()
            .all(|word| [HEADING, SHORTEST, "is found"].iter().any(|list| is_in(list, word)));
        is_a_heading && !self.is_in_a_sentence
    }

    fn is_sure(&self, maze: &Maze) -> bool {
        let is_english = self
            .ways
            .iter()
            .all(|way| is_in(ENGLISH, way.text) && way.text.contains(char::is_lowercase));
        let is_long = self.offsets().nth(2).is_some();
        let turns = self.offsets().any(|offset| Some(offset) != self.offsets().next());
        let arrives = || self.stops(maze).last().is_some_and(|stop| maze.is_at_target(stop.spot));
        let follows_a_prompt = || self.label.len() > 2 && !self.is_in_a_sentence && !is_english;
        is_long && turns && !is_english
            || (self.stands_alone() || is_long && !is_english || follows_a_prompt()) && arrives()
    }

    /// Numbers beside the directions are counts if the path then ends at a target, and does not
    /// otherwise.
    fn stops(&self, maze: &Maze) -> Vec<Stop> {
        let plain = self.walked(maze, None);
        let arrives =
            |stops: &Vec<Stop>| stops.last().is_some_and(|stop| maze.is_at_target(stop.spot));
        let sides = [1, 0].into_iter().filter(|side| {
            !arrives(&plain) && self.ways.iter().any(|way| way.beside[*side].is_some())
        });
        sides.map(|side| self.walked(maze, Some(side))).find(arrives).unwrap_or(plain)
    }

    fn walked(&self, maze: &Maze, counts: Option<usize>) -> Vec<Stop> {
        // Two letters are a diagonal if they stand apart among single moves.
        let is_apart = self.ways.iter().all(Bearing::is_one_move);
        let has_diagonals =
            is_apart && (self.ways.len() > 1 || maze.options().keys.has_diagonals());
        let has_ladders = is_in(maze.rules().outline().jump_words, "ladder");
        let mut here = maze.spot(maze.start());
        let mut stops = vec![Stop::once(here)];
        for way in &self.ways {
            let diagonal = way.as_diagonal().map(|offset| [(offset, 1)]);
            let moves =
                if has_diagonals && let Some(one) = &diagonal { one } else { &way.moves[..] };
            for &(mut offset, count) in moves {
                let room = (MOST_ROUNDS * maze.size()).saturating_sub(stops.len()).max(1);
                let mut count =
                    counts.and_then(|side| way.beside[side]).unwrap_or(count).min(room as u32)
                        as i32;
                // `R2` on a cell with that ladder is the ladder.
                if has_ladders
                    && jump(maze, here) == Some(here.moved((offset.0 * count, offset.1 * count)))
                {
                    offset = JUMP;
                    count = 1;
                }
                for _ in 0..count {
                    here = taken(maze, here, offset);
                    stops.push(Stop::once(here));
                }
            }
        }
        stops
    }
}
