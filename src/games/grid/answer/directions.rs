//! Joins the directions of an output into paths, and chooses one by what the output says about it.

use super::ways::{Alphabet, Clause, TELEPORT, Way, clauses};
use crate::games::common::Graph;
use crate::games::common::output::note_on_choice;
use crate::games::common::output::words::{HEADING, NOT_YET, SHORTEST, TRACE, has_any, is_in};
use crate::games::grid::board::Offset;
use crate::games::grid::model::Grid;
use crate::graph::{Spot, Stop};

/// Words that happen to be made of the letters for directions.
const ENGLISH: &str = "see seen sees new news sense senses we wee sew ns dull lull";
/// No count makes a path longer than this many times the cells.
const MOST_ROUNDS: usize = 4;

pub(super) struct Directions {
    pub(super) stops: Vec<Stop>,
    pub(super) notes: Vec<String>,
    /// It is so short or so wordy that it may be only talk.
    pub(super) is_doubtful: bool,
    pub(super) is_one_of_several: bool,
}

/// Directions that follow each other.
struct Run<'a> {
    /// The words before it, on its line or on the line above.
    heading: Vec<&'a str>,
    /// The words on its own line.
    label: Vec<&'a str>,
    ways: Vec<Way<'a>>,
    end: Spot,
    /// Words follow it on its line.
    is_in_a_sentence: bool,
}

pub(super) fn read(grid: &Grid, text: &str) -> Option<Directions> {
    let mut runs = runs(grid, text);
    runs.retain(|run| {
        !run.is_a_legend()
            && (!has_any(run.heading.iter().copied(), TRACE)
                || has_any(run.heading.iter().copied(), HEADING))
    });
    let is_doubtful = !runs.iter().any(|run| run.is_sure(grid));
    runs.retain(|run| if is_doubtful { run.stands_alone() } else { run.is_sure(grid) });
    let is_called_shortest = |run: &&Run<'_>| {
        has_any(run.heading.iter().copied(), SHORTEST)
            && !has_any(run.heading.iter().copied(), NOT_YET)
    };
    let shortest = runs.iter().rfind(is_called_shortest);
    let run = shortest.or(runs.last())?;
    let mut notes = Vec::from_iter(note_on_choice(runs.len(), shortest.is_some()));
    if grid.keys.has_diagonals()
        && run
            .ways
            .iter()
            .any(|way| matches!(way.alphabet, Alphabet::Letters(..)) && way.moves.len() > 2)
    {
        notes.push("each letter of a run was read as one move; set a diagonal such as NE apart with spaces".to_owned());
    }
    Some(Directions {
        stops: run.stops(grid),
        notes,
        is_doubtful,
        is_one_of_several: runs.len() > 1 && shortest.is_none(),
    })
}

fn runs<'a>(grid: &Grid, text: &'a str) -> Vec<Run<'a>> {
    let (mut runs, mut above, mut is_open) = (Vec::<Run<'a>>::new(), Vec::new(), false);
    for line in text.lines() {
        for (index, clause) in
            clauses(line, !grid.terrain().twins().is_empty()).into_iter().enumerate()
        {
            match runs.last_mut() {
                Some(run) if clause.ways.is_empty() && index > 0 => run.is_in_a_sentence = true,
                _ if clause.ways.is_empty() && clause.label.is_empty() => {}
                _ if clause.ways.is_empty() => (above, is_open) = (clause.label, false),
                Some(run) if index == 0 && run.goes_on_with(&clause, is_open, grid) => {
                    run.extend(clause.ways, grid);
                    is_open = true;
                }
                _ => {
                    let heading = if clause.label.is_empty() {
                        std::mem::take(&mut above)
                    } else {
                        clause.label.clone()
                    };
                    let mut run = Run {
                        heading,
                        label: clause.label,
                        ways: Vec::new(),
                        end: grid.spot(grid.start),
                        is_in_a_sentence: false,
                    };
                    run.extend(clause.ways, grid);
                    runs.push(run);
                    is_open = true;
                }
            }
        }
    }
    runs
}

fn taken(grid: &Grid, from: Spot, offset: Offset) -> Spot {
    let twin = || {
        grid.place(from)
            .and_then(|place| grid.terrain().twin(place))
            .map_or(from, |twin| grid.spot(twin))
    };
    if offset == TELEPORT { twin() } else { grid.board.shifted(from, offset) }
}

impl<'a> Run<'a> {
    fn extend(&mut self, ways: Vec<Way<'a>>, grid: &Grid) {
        for &(offset, count) in ways.iter().flat_map(|way| &way.moves) {
            let count = count.min(1 << 30) as i32;
            self.end = taken(grid, self.end, (offset.0 * count, offset.1 * count));
        }
        self.ways.extend(ways);
    }

    /// A path goes on over bare lines until it is complete, and over lines of one move that are worded alike.
    fn goes_on_with(&self, clause: &Clause<'_>, is_next_line: bool, grid: &Grid) -> bool {
        let is_jump = |way: &Way<'_>| way.moves[0].0 == TELEPORT;
        let is_alike =
            [&self.ways[self.ways.len() - 1], &clause.ways[0]].iter().any(|way| is_jump(way))
                || self.ways[self.ways.len() - 1].alphabet == clause.ways[0].alphabet;
        let is_one_move = matches!(&clause.ways[..], [way] if way.moves.len() == 1 || way.as_diagonal().is_some());
        let is_bare = clause.label.is_empty() && is_next_line;
        let is_listed = is_one_move && clause.label == self.label;
        is_alike
            && if grid.is_at_target(self.end) { is_bare && is_listed } else { is_bare || is_listed }
    }

    fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.ways.iter().flat_map(|way| &way.moves).map(|(offset, _)| *offset)
    }

    /// As in "N, E, S and W": each direction once.
    fn is_a_legend(&self) -> bool {
        let offsets: Vec<Offset> = self.offsets().take(5).collect();
        offsets.len() == 4
            && [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().all(|offset| offsets.contains(offset))
    }

    /// Nothing but a heading shares its line.
    fn stands_alone(&self) -> bool {
        let is_a_heading = self
            .label
            .iter()
            .all(|word| [HEADING, SHORTEST, "is found"].iter().any(|list| is_in(list, word)));
        is_a_heading && !self.is_in_a_sentence
    }

    fn is_sure(&self, grid: &Grid) -> bool {
        let is_english = self
            .ways
            .iter()
            .all(|way| is_in(ENGLISH, way.text) && way.text.contains(char::is_lowercase));
        let (is_long, turns) = (
            self.offsets().nth(2).is_some(),
            self.offsets().any(|offset| Some(offset) != self.offsets().next()),
        );
        let arrives = || self.stops(grid).last().is_some_and(|stop| grid.is_at_target(stop.spot));
        let follows_a_prompt = || self.label.len() > 2 && !self.is_in_a_sentence && !is_english;
        is_long && turns && !is_english
            || (self.stands_alone() || is_long && !is_english || follows_a_prompt()) && arrives()
    }

    /// Numbers beside the directions are counts if the path then ends at a target, and does not otherwise.
    fn stops(&self, grid: &Grid) -> Vec<Stop> {
        let plain = self.walked(grid, None);
        let arrives =
            |stops: &Vec<Stop>| stops.last().is_some_and(|stop| grid.is_at_target(stop.spot));
        let sides = [1, 0].into_iter().filter(|side| {
            !arrives(&plain) && self.ways.iter().any(|way| way.beside[*side].is_some())
        });
        sides.map(|side| self.walked(grid, Some(side))).find(arrives).unwrap_or(plain)
    }

    fn walked(&self, grid: &Grid, counts: Option<usize>) -> Vec<Stop> {
        // Two letters are a diagonal if they stand apart among single moves.
        let is_apart =
            self.ways.iter().all(|way| way.moves.len() == 1 || way.as_diagonal().is_some());
        let has_diagonals = is_apart && (self.ways.len() > 1 || grid.keys.has_diagonals());
        let mut stops = vec![Stop { spot: grid.spot(grid.start), times: 1 }];
        for way in &self.ways {
            let diagonal = way.as_diagonal().filter(|_| has_diagonals).map(|offset| [(offset, 1)]);
            for &(offset, count) in diagonal.as_ref().map_or(&way.moves[..], |one| one) {
                let room = (MOST_ROUNDS * grid.size()).saturating_sub(stops.len()).max(1);
                for _ in 0..(counts.and_then(|side| way.beside[side]).unwrap_or(count) as usize)
                    .min(room)
                {
                    stops.push(Stop {
                        spot: taken(grid, stops[stops.len() - 1].spot, offset),
                        times: 1,
                    });
                }
            }
        }
        stops
    }
}
