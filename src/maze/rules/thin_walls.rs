//! A wall between two rooms closes the way from either to the other.

use std::sync::Arc;

use crate::maze::{Board, Direction, Flaw, Flaws, Frame, Place, Refused, Rule, State, Step, Way};

pub(crate) struct ThinWalls(pub(crate) Arc<Board>);

/// Whether a wall or the border is on one side of a room. Each of the `edges` has the
/// [`Direction::bit`]s of its room's walls to the right and below.
pub(crate) fn is_walled(frame: Frame, edges: &[u8], room: Place, way: Direction) -> bool {
    let Some(other) = frame.beside(room, way.offset()) else { return true };
    let side = if way.is_horizontal() { Direction::Right } else { Direction::Down };
    edges[room.min(other) as usize] & side.bit() != 0
}

impl Rule for ThinWalls {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let is_shut = |way| is_walled(self.0.frame, &self.0.edges, from.place, way);
        if !flaws.has(Flaw::NoWalls) {
            steps.retain(|step| !matches!(step.way, Way::Straight(way) if is_shut(way)));
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let way = Direction::of_offset(step.offset()?)?;
        is_walled(self.0.frame, &self.0.edges, step.from.place, way)
            .then(|| step.but("a wall stands between them"))?
    }
}
