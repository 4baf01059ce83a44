//! A block such as `XR` closes the way out of its cell in one direction.

use crate::maze::{
    Cell, Direction, Features, Flaw, Flaws, Mistake, Mix, PLAIN, Place, Refused, Rule, Sign, State,
    Step, Table, Way,
};

pub(crate) struct Blocks(pub(crate) Table);

/// A cell with only the blocks that a program heeds.
#[inline]
pub(super) fn heeded(table: &Table, place: Place, flaws: Flaws) -> Cell {
    let cell = table.cell(place);
    if flaws.at_edge([Flaw::LastRowBlocks, Flaw::LastColumnBlocks], table.frame, place) {
        return Cell { blocks: 0, ..cell };
    }
    Cell { blocks: cell.blocks & !(flaws.0 as u8), ..cell }
}

impl Rule for Blocks {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        let cell = heeded(&self.0, from.place, flaws);
        if cell.blocks != 0 {
            steps.retain(|step| !matches!(step.way, Way::Straight(way) if cell.is_blocked(way)));
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let cell = self.0.cell(step.from.place);
        let way = Direction::of_offset(step.offset()?).filter(|way| cell.is_blocked(*way))?;
        step.but(format!("{} is `{cell}`, which allows no move {}", step.spots[0], way.word()))
    }
}

const fn ignored(way: Direction) -> Mistake {
    let is_back = !way.is_forward();
    let bait = Mix {
        waits: if is_back { 0.15 } else { 0.25 },
        blocks: 0.4,
        block_directions: way.bit(),
        dead_ends: 0.1,
        moved_ends: is_back,
        ..Mix::EMPTY
    };
    let scope = if is_back { Features::TURNS_BACK } else { Features::empty() };
    let needs = Features::from_bits_retain(way.bit() as u32);
    Mistake { sign: Sign::Step, scope, needs, bait, ..PLAIN }
}

macro_rules! ignored {
    ($way:ident, $word:literal, $block:literal, $towards:literal, $flaw:ident) => {
        Mistake {
            name: concat!("ignores-no-", $word),
            sentence: concat!(
                "It moves ",
                $word,
                " out of `",
                $block,
                "` cells, which allow no move ",
                $towards,
                $word,
                "."
            ),
            catch_with: concat!(
                "an `",
                $block,
                "` that closes what would otherwise be the only shortest route"
            ),
            variants: &[flaws![$flaw]],
            ..ignored(Direction::$way)
        }
    };
}

pub(crate) const RIGHT: Mistake = ignored!(Right, "right", "XR", "to the ", PassesRightBlock);
pub(crate) const DOWN: Mistake = ignored!(Down, "down", "XD", "", PassesDownBlock);
pub(crate) const LEFT: Mistake = ignored!(Left, "left", "XL", "to the ", PassesLeftBlock);
pub(crate) const UP: Mistake = ignored!(Up, "up", "XU", "", PassesUpBlock);

pub(crate) const AT_EDGE: Mistake = Mistake {
    name: "ignores-edge-blocks",
    sentence: "It walks out through a block in the last row or column, where there is only one \
               way on. `XR` and `XD` hold there too.",
    catch_with: "an `XR` in the last row, and an `XD` in the last column, on what would be the \
                 only shortest route",
    variants: &[
        flaws![LastRowBlocks, LastColumnBlocks],
        flaws![LastRowBlocks],
        flaws![LastColumnBlocks],
    ],
    bait: Mix { blocks: 0.4, block_directions: 0b11, waits: 0.3, ..Mix::EMPTY },
    ..PLAIN
};
