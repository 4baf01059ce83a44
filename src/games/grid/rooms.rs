//! Divides an area into rooms and joins them with doors. Rooms of one cell make corridors.

use std::ops::Range;

use super::sketch::Sketch;
use crate::random::Random;

/// The rows and the columns inside any border.
pub(super) type Area = [Range<usize>; 2];

/// A door joins two rooms, by their numbers in reading order.
type Door = (usize, usize);

struct Plan {
    /// The rows of each row of rooms, and the columns of each column of them.
    spans: [Vec<Range<usize>>; 2],
}

/// `period` is a room with one of its walls. `loops` is the share of the doors that no path needs which are made too.
pub(super) fn dig(
    sketch: &mut Sketch,
    area: &Area,
    period: usize,
    loops: f64,
    random: &mut Random,
) {
    let Some(wall) = sketch.wall() else { return };
    let (plan, floor, width) = (
        Plan { spans: area.clone().map(|range| spans(range, period)) },
        sketch.floor(),
        sketch.columns,
    );
    sketch.cells.fill(wall);
    for row in plan.spans[0].iter().cloned().flatten() {
        for column in plan.spans[1].iter().cloned().flatten() {
            sketch.cells[row * width + column] = floor;
        }
    }
    for door in plan.doors(loops, random) {
        let (row, column) = plan.place_of(door, random);
        sketch.cells[row * width + column] = floor;
    }
    // With an even size the corridors stop short of the last corner, and a spur leads on to it.
    let [last_row, last_column] =
        [0, 1].map(|axis| plan.spans[axis][plan.spans[axis].len() - 1].end - 1);
    for (row, column) in
        [(last_row, area[1].end - 1), (area[0].end - 1, area[1].end - 1), (last_row, last_column)]
    {
        sketch.cells[row * width + column] = floor;
    }
}

fn spans(range: Range<usize>, period: usize) -> Vec<Range<usize>> {
    let count = ((range.len() + 1) / period).max(1);
    let end = |index: usize| {
        if index + 1 == count && period > 2 {
            range.end
        } else {
            range.end.min(range.start + (index + 1) * period - 1)
        }
    };
    (0..count).map(|index| range.start + index * period..end(index)).collect()
}

impl Plan {
    fn beside(&self, room: usize) -> impl Iterator<Item = usize> + use<> {
        let (across, count) = (self.spans[1].len(), self.spans[0].len() * self.spans[1].len());
        let sideways = [
            (!room.is_multiple_of(across)).then(|| room - 1),
            (!(room + 1).is_multiple_of(across)).then_some(room + 1),
        ];
        sideways
            .into_iter()
            .chain([room.checked_sub(across), Some(room + across).filter(|below| *below < count)])
            .flatten()
    }

    /// A random walk that backs up when it is stuck makes one way to each room.
    fn doors(&self, loops: f64, random: &mut Random) -> Vec<Door> {
        let count = self.spans[0].len() * self.spans[1].len();
        let (mut parents, mut trail) = (vec![None; count], vec![0]);
        parents[0] = Some(0);
        while let Some(&here) = trail.last() {
            let unseen: Vec<usize> =
                self.beside(here).filter(|room| parents[*room].is_none()).collect();
            match random.pick(&unseen) {
                Some(next) => {
                    parents[next] = Some(here);
                    trail.push(next);
                }
                None => trail.truncate(trail.len() - 1),
            }
        }
        let all = (0..count).flat_map(|room| {
            self.beside(room).filter(move |other| *other > room).map(move |other| (room, other))
        });
        let (mut doors, mut spare): (Vec<Door>, Vec<Door>) =
            all.partition(|&(a, b)| parents[a] == Some(b) || parents[b] == Some(a));
        random.shuffle(&mut spare);
        doors.extend(&spare[..(spare.len() as f64 * loops).ceil() as usize]);
        doors
    }

    fn place_of(&self, (first, second): Door, random: &mut Random) -> (usize, usize) {
        let across = self.spans[1].len();
        let (rows, columns) = (&self.spans[0][first / across], &self.spans[1][first % across]);
        let mut within = |span: &Range<usize>| span.start + random.below(span.len());
        if second == first + across {
            (rows.end, within(columns))
        } else {
            (within(rows), columns.end)
        }
    }
}
