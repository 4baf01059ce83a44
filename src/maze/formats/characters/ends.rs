//! Finds the start and the targets.

use super::glyphs::Glyphs;
use super::header::Header;
use super::legend::Legend;
use crate::maze::{Ends, Field, GridKeys, Place};
use crate::text::{Fallible, Problem};

pub(super) struct EndFinder<'a> {
    pub(super) table: &'a Glyphs<'a>,
    pub(super) legend: &'a Legend,
    pub(super) header: &'a Header,
}

impl EndFinder<'_> {
    fn is_wall(&self, place: Place) -> bool {
        self.legend.walls.contains(self.table.at(place))
    }

    pub(super) fn kind(&self, keys: &GridKeys) -> Fallible<Ends> {
        let last = self.table.last();
        let width = self.table.columns as Place;
        let are_corners_walls =
            [0, width - 1, last + 1 - width, last].iter().all(|at| self.is_wall(*at));
        let is_in_the_header = |field| self.header.get(field).is_some();
        match keys.ends {
            Some(ends) => Ok(ends),
            None if is_in_the_header(Field::StartRow) || is_in_the_header(Field::TargetRow) => {
                Ok(Ends::Header)
            }
            None if self.legend.is_marked() => Ok(Ends::Marked),
            None if !self.is_wall(0) && !self.is_wall(last) => Ok(Ends::Corners),
            None if are_corners_walls && self.gaps().len() == 2 => Ok(Ends::Gaps),
            // A wall on one end means that there is no path, unless the open one is a gap.
            None if self.is_wall(0) != self.is_wall(last) && self.gaps().len() != 2 => {
                Ok(Ends::Corners)
            }
            None => {
                let cause = "no start and target are marked, and they are neither in open corners \
                             nor two gaps in the border";
                let remedy = "mark them with S and E, or set `start` and `target`, or `walls` and \
                              `ends`, under [grid]";
                Err(self.table.blame(0, cause, remedy))
            }
        }
    }

    /// The start, and the targets in order.
    pub(super) fn find(&self, kind: Ends) -> Fallible<(Place, Vec<Place>)> {
        match kind {
            Ends::Marked => Ok((self.marked_start()?, self.marked_targets()?)),
            Ends::Corners => Ok((0, vec![self.table.last()])),
            Ends::Gaps => self.by_gaps(),
            Ends::Header => {
                let start = self
                    .given("start", [Field::StartRow, Field::StartColumn])
                    .unwrap_or_else(|| self.marked_start())?;
                let target =
                    self.given("target", [Field::TargetRow, Field::TargetColumn]).transpose()?;
                Ok((
                    start,
                    target.map_or_else(|| self.marked_targets(), |target| Ok(vec![target]))?,
                ))
            }
        }
    }

    fn marked_start(&self) -> Fallible<Place> {
        match self.table.find(&self.legend.start)[..] {
            [start] => Ok(start),
            [] => Err(self.table.blame(
                0,
                "the maze has no start",
                "mark one, and name its character in `start` under [grid] unless it is S; or give \
                 its row and column in `header`",
            )),
            [_, second, ..] => Err(self.table.blame(
                second,
                "this is a second start",
                "keep one; of two mazes, put each in a file of its own",
            )),
        }
    }

    fn marked_targets(&self) -> Fallible<Vec<Place>> {
        let remedy = "mark one, and name its character in `target` under [grid] unless it is E; \
                      if the way out is a gap in the border, set `ends` to \"gaps\"";
        Some(self.table.find(&self.legend.target))
            .filter(|targets| !targets.is_empty())
            .ok_or_else(|| self.table.blame(0, "the maze has no target", remedy))
    }

    /// Whether the border is all wall, but for the ends.
    pub(super) fn is_walled_in(&self, start: Place, targets: &[Place]) -> bool {
        let is_an_end = |gap: &Place| *gap == start || targets.binary_search(gap).is_ok();
        self.table.rows().min(self.table.columns) >= 3 && self.gaps().iter().all(is_an_end)
    }

    fn gaps(&self) -> Vec<Place> {
        self.table.border().filter(|place| !self.is_wall(*place)).collect()
    }

    /// From a marked start to any gap, or else from the gap at the top or on the left to the other.
    fn by_gaps(&self) -> Fallible<(Place, Vec<Place>)> {
        let start = if self.table.find(&self.legend.start).is_empty() {
            None
        } else {
            Some(self.marked_start()?)
        };
        let gaps: Vec<Place> = self.gaps().into_iter().filter(|gap| Some(*gap) != start).collect();
        let is_entrance = |gap: Place| {
            (gap as usize) < self.table.columns || (gap as usize).is_multiple_of(self.table.columns)
        };
        match (start, &gaps[..]) {
            (Some(start), [_, ..]) => Ok((start, gaps)),
            (None, &[first, second]) if is_entrance(second) && !is_entrance(first) => {
                Ok((second, vec![first]))
            }
            (None, &[first, second]) => Ok((first, vec![second])),
            _ => {
                let cause =
                    format!("`ends` is \"gaps\", and the border has {} of them", gaps.len());
                Err(self.table.blame(
                    gaps.get(2).copied().unwrap_or(0),
                    cause,
                    "leave exactly two, or mark the start and leave at least one",
                ))
            }
        }
    }

    /// `None` if the header has no numbers for this end.
    fn given(&self, name: &str, fields: [Field; 2]) -> Option<Fallible<Place>> {
        let (row, line) = self.header.get(fields[0])?;
        let (column, _) = self.header.get(fields[1])?;
        let place = (*row < self.table.rows() && *column < self.table.columns)
            .then(|| (row * self.table.columns + column) as Place);
        let cause = format!(
            "the header puts the {name} at row {row} and column {column}, outside the maze"
        );
        let wrong = || {
            Problem::new(cause, "rows and columns are counted from 0; check the order of `header`")
                .at(line.clone())
        };
        Some(place.ok_or_else(wrong))
    }
}
