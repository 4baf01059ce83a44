//! Divides an area into rooms and joins them with doors. Rooms of one cell make corridors.

use std::ops::Range;

use crate::maze::{Frame, NOWHERE, Place, Shape};
use crate::random::Random;

/// The rows and the columns inside any border.
pub(super) type Area = [Range<usize>; 2];

struct Rooms {
    /// The rooms, as the cells of a frame of their own.
    frame: Frame,
    /// The rows of each row of rooms, and the columns of each column of them.
    spans: [Vec<Range<usize>>; 2],
}

/// Which cells are open in a shape that is dug out of solid wall.
pub(super) fn dig(frame: Frame, area: &Area, shape: Shape, random: &mut Random) -> Vec<bool> {
    // The period is a room with one of its walls. The loops are the share of the doors that no
    // path needs which are made too.
    let (period, loops) = match shape {
        Shape::Perfect => (2, 0.0),
        Shape::Deep => (2, (f64::from(2 * frame.size().ilog2()) / frame.size() as f64).min(1.0)),
        Shape::Rooms => ((area[0].len().min(area[1].len()) / 3).clamp(3, 8), 0.35),
        _ => (2, 0.15),
    };
    let spans = area.clone().map(|range| spans(range, period));
    let rooms = Rooms { frame: Frame::new(spans[0].len(), spans[1].len()), spans };
    let mut is_open = vec![false; frame.size()];
    let mut open = |(row, column)| is_open[row * frame.columns + column] = true;
    for row in rooms.spans[0].iter().cloned().flatten() {
        rooms.spans[1].iter().cloned().flatten().for_each(|column| open((row, column)));
    }
    for door in rooms.doors(loops, random) {
        open(rooms.cell_of(door, random));
    }
    // With an even size the corridors stop short of the last corner, and a spur leads on to it.
    open((rooms.spans[0][rooms.frame.rows - 1].end - 1, area[1].end - 1));
    open((area[0].end - 1, area[1].end - 1));
    is_open
}

fn spans(range: Range<usize>, period: usize) -> Vec<Range<usize>> {
    let count = ((range.len() + 1) / period).max(1);
    let span = |index: usize| {
        let first = range.start + index * period;
        let takes_the_rest = index + 1 == count && period > 2;
        first..if takes_the_rest { range.end } else { range.end.min(first + period - 1) }
    };
    (0..count).map(span).collect()
}

impl Rooms {
    fn beside(&self, room: Place) -> impl Iterator<Item = Place> {
        [(0, -1), (0, 1), (-1, 0), (1, 0)]
            .into_iter()
            .filter_map(move |way| self.frame.beside(room, way))
    }

    /// A random walk that backs up when it is stuck makes one way to each room.
    fn doors(&self, loops: f64, random: &mut Random) -> Vec<[Place; 2]> {
        let mut parents = vec![NOWHERE; self.frame.size()];
        let mut trail = vec![0];
        parents[0] = 0;
        while let Some(here) = trail.pop() {
            let unseen: Vec<Place> =
                self.beside(here).filter(|room| parents[*room as usize] == NOWHERE).collect();
            if let Some(next) = random.pick(&unseen) {
                parents[next as usize] = here;
                trail.extend([here, next]);
            }
        }
        let mut doors = Vec::new();
        let mut spare = Vec::new();
        for room in self.frame.places() {
            for other in self.beside(room).filter(|other| *other > room) {
                let is_needed = parents[room as usize] == other || parents[other as usize] == room;
                if is_needed { &mut doors } else { &mut spare }.push([room, other]);
            }
        }
        random.shuffle(&mut spare);
        doors.extend(&spare[..(spare.len() as f64 * loops).ceil() as usize]);
        doors
    }

    fn cell_of(&self, door: [Place; 2], random: &mut Random) -> (usize, usize) {
        let [first, second] = door.map(|room| self.frame.spot(room));
        let rows = &self.spans[0][first.row as usize];
        let columns = &self.spans[1][first.column as usize];
        let mut within = |span: &Range<usize>| span.start + random.below(span.len());
        if second.row > first.row {
            (rows.end, within(columns))
        } else {
            (within(rows), columns.end)
        }
    }
}
