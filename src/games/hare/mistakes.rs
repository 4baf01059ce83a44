//! The known mistakes, and the mazes that bring mistakes to light.

use super::builder::grid_from_cells;
use super::cell::{Cell, Role};
use super::generate::{field, generate};
use super::grid::Grid;
use super::{Mix, Recipe, features, flaws};
use crate::games::common::{
    AnyLayout, Bait, Catalogue, Features, Flaws, MazeKind, Mistake, Rules, Shape, Sign,
};
use crate::graph::Direction;
use crate::random::Random;

pub(super) const CATALOGUE: Catalogue = Catalogue {
    mistakes: MISTAKES,
    starter: &[
        STARTER,
        STARTER.union(flaws::RIGHT_DOWN),
        STARTER.union(flaws::RIGHT_DOWN).union(flaws::CORNERS),
    ],
    cost_flaws: flaws::NO_WAITS
        .union(flaws::LADDER_COSTS_SUM)
        .union(flaws::LADDER_COSTS_LONGER_PART),
    length_may_count_places: false,
    ordered_kinds: 5,
    may_order_by_id: false,
    features_of: |kind| features::FOUR_WAY_RULES.when(kind.rules == Rules::FourWay),
    plain_maze: |size, _, random| field(Rules::Classic, size, Mix::EMPTY, random).map(Grid::shared),
    varied_maze,
    deep_maze: |cells, MazeKind { rules, .. }, random| {
        let (side, shape) = (cells.isqrt(), Shape::Deep);
        generate(
            &Recipe {
                rules,
                rows: side,
                columns: side,
                shape,
                mix: Mix::usual(shape, rules),
                solvable: true,
            },
            random,
        )
    },
};

fn baited(Bait { kind, is_tiny, random }: Bait<'_>, mix: Mix) -> Option<AnyLayout> {
    let sizes: &[(usize, usize)] = match () {
        () if is_tiny => &[(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (1, 4), (4, 1)],
        () if mix.longest_ladder > 9 => &[(2, 12), (12, 2), (3, 4), (2, 13)],
        () => &[(3, 4), (4, 3), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4)],
    };
    let size = random.pick(sizes)?;
    let is_cramped = is_tiny && random.chance(0.5);
    field(kind.rules, size, Mix { moved_ends: mix.moved_ends || is_cramped, ..mix }, random)
        .map(Grid::shared)
}

fn varied_maze(
    index: usize,
    size: (usize, usize),
    kind: MazeKind,
    random: &mut Random,
) -> Option<AnyLayout> {
    let dense = Mix {
        waits: 0.25,
        ladders: 0.25,
        blocks: 0.2,
        dead_ends: 0.1,
        ..Mix::usual(Shape::Open, kind.rules)
    };
    let mix = Mix { longest_wait: [3, 12, 120][index % 3], longest_ladder: 12, ..dense };
    let grid = field(kind.rules, size, mix, random)?;
    let changed = if index % 10 == 9 { with_overshoot(&grid, random) } else { None };
    Some(changed.unwrap_or(grid).shared())
}

/// The grid with one more ladder, which leaves it. The rules allow that, and programs crash on it.
fn with_overshoot(grid: &Grid, random: &mut Random) -> Option<Grid> {
    let mut cells: Vec<Cell> = grid.places().map(|place| grid.cell(place)).collect();
    let plain: Vec<usize> =
        (0..cells.len()).filter(|place| cells[*place] == Cell::of(Role::Plain)).collect();
    let place = random.pick(&plain)?;
    if random.chance(0.5) {
        cells[place].right = grid.columns() as i32
    } else {
        cells[place].down = grid.rows() as i32
    }
    grid_from_cells(&cells, grid.columns(), Rules::Auto)
}

const fn blocks(direction: Direction) -> Mix {
    Mix {
        blocks: 0.4,
        block_directions: direction.bit(),
        dead_ends: 0.1,
        moved_ends: !direction.is_forward(),
        ..Mix::EMPTY
    }
}

const STARTER: Flaws = flaws::NO_WAITS
    .union(flaws::NO_DEAD_ENDS)
    .union(flaws::NO_LADDERS)
    .union(flaws::ignoring_block(Direction::Right))
    .union(flaws::ignoring_block(Direction::Down));
const LADDERS: Mix = Mix { ladders: 0.3, diagonals: 0.0, ..Mix::EMPTY };

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "ignores-waits",
        sentence: "It looks for the fewest moves and overlooks waits: entering a `Wn` cell costs n more steps.",
        catch_with: "a wait on the route with the fewest moves, and a detour that is quicker",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[flaws::NO_WAITS],
        needs: features::WAITS,
        bait: |bait| baited(bait, Mix { waits: 0.35, ladders: 0.15, diagonals: 0.0, ..Mix::EMPTY }),
    },
    Mistake {
        name: "ignores-dead-ends",
        sentence: "It walks through dead ends: a `DE` cell can be entered but never left.",
        catch_with: "a dead end on what would otherwise be the only shortest route",
        scope: Features::empty(),
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::NO_DEAD_ENDS],
        needs: features::DEAD_ENDS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.25, waits: 0.25, ..Mix::EMPTY }),
    },
    Mistake {
        name: "ignores-no-right",
        sentence: "It moves right out of `XR` cells, which allow no move to the right.",
        catch_with: "an `XR` that closes what would otherwise be the only shortest route",
        scope: Features::empty(),
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::ignoring_block(Direction::Right)],
        needs: features::NO_RIGHT,
        bait: |bait| baited(bait, Mix { waits: 0.25, ..blocks(Direction::Right) }),
    },
    Mistake {
        name: "ignores-no-down",
        sentence: "It moves down out of `XD` cells, which allow no move down.",
        catch_with: "an `XD` that closes what would otherwise be the only shortest route",
        scope: Features::empty(),
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::ignoring_block(Direction::Down)],
        needs: features::NO_DOWN,
        bait: |bait| baited(bait, Mix { waits: 0.25, ..blocks(Direction::Down) }),
    },
    Mistake {
        name: "ignores-ladders",
        sentence: "It never takes a ladder, although a ladder covers several cells in one step.",
        catch_with: "a ladder that every shortest path takes",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[flaws::NO_LADDERS],
        needs: features::LADDERS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.2, ..LADDERS }),
    },
    Mistake {
        name: "forced-ladders",
        sentence: "It takes every ladder that it stands on. A ladder is optional: the ordinary moves stay open too.",
        catch_with: "a ladder that stands on every shortest path and leads somewhere worse",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[flaws::FORCED_LADDERS],
        needs: features::LADDERS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.25, waits: 0.1, ..LADDERS }),
    },
    Mistake {
        name: "split-diagonal",
        sentence: "It reads `R1,D2` as two ladders. The two parts make one diagonal jump, and neither can be taken alone.",
        catch_with: "a diagonal ladder of which one half alone would be a short cut",
        scope: Features::empty(),
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::HALVES.union(flaws::NO_DIAGONALS), flaws::HALVES],
        needs: features::DIAGONALS,
        bait: |bait| baited(bait, Mix { diagonals: 1.0, dead_ends: 0.25, ..LADDERS }),
    },
    Mistake {
        name: "ladder-costs-length",
        sentence: "It charges a ladder by its length. A ladder costs one step, however long it is.",
        catch_with: "a long ladder that every shortest path takes",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[flaws::LADDER_COSTS_SUM, flaws::LADDER_COSTS_LONGER_PART],
        needs: features::LADDERS,
        bait: |bait| baited(bait, Mix { waits: 0.3, longest_wait: 1, ..LADDERS }),
    },
    Mistake {
        name: "one-digit-numbers",
        sentence: "It reads only the first digit of a number, so that `W12` becomes `W1`. Numbers may have several digits.",
        catch_with: "a wait of 10 or more that a path must avoid or pass",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[
            flaws::ONE_DIGIT_WAITS.union(flaws::ONE_DIGIT_LADDERS),
            flaws::ONE_DIGIT_WAITS,
            flaws::ONE_DIGIT_LADDERS,
        ],
        needs: features::LONG_NUMBERS,
        bait: |bait| {
            baited(
                bait,
                Mix {
                    waits: 0.5,
                    longest_wait: 19,
                    ladders: 0.1,
                    longest_ladder: 12,
                    diagonals: 0.0,
                    ..Mix::EMPTY
                },
            )
        },
    },
    Mistake {
        name: "first-path",
        sentence: Mistake::FIRST_PATH_SENTENCE,
        catch_with: "several routes, where the shortest begins with a different move from maze to maze",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[Flaws::FIRST_PATH],
        needs: Features::empty(),
        bait: |bait| baited(bait, Mix { waits: 0.4, ladders: 0.2, diagonals: 0.0, ..Mix::EMPTY }),
    },
    Mistake {
        name: "right-down-only",
        sentence: "It only moves right and down. Under the four-way rules the hare can move left and up too.",
        catch_with: "a four-way maze whose shortest path must move left or up",
        scope: features::FOUR_WAY_RULES,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[
            flaws::RIGHT_DOWN,
            flaws::RIGHT_DOWN.union(flaws::NO_BACK_PARTS),
            flaws::RIGHT_DOWN.union(flaws::NO_BACK_LADDERS),
        ],
        needs: Features::empty(),
        bait: |bait| baited(bait, Mix { waits: 0.45, longest_wait: 9, ..Mix::EMPTY }),
    },
    Mistake {
        name: "fixed-corners",
        sentence: "It goes from the top-left to the bottom-right corner. Under the four-way rules `S` and `T` can be anywhere.",
        catch_with: "a maze with `S` or `T` away from its corner",
        scope: features::FOUR_WAY_RULES,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[flaws::CORNERS],
        needs: features::MOVED_ENDS,
        bait: |bait| baited(bait, Mix { moved_ends: true, dead_ends: 0.15, ..Mix::EMPTY }),
    },
    Mistake {
        name: "ignores-no-left",
        sentence: "It moves left out of `XL` cells, which allow no move to the left.",
        catch_with: "an `XL` that closes what would otherwise be the only shortest route",
        scope: features::FOUR_WAY_RULES,
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::ignoring_block(Direction::Left)],
        needs: features::NO_LEFT,
        bait: |bait| baited(bait, Mix { waits: 0.15, ..blocks(Direction::Left) }),
    },
    Mistake {
        name: "ignores-no-up",
        sentence: "It moves up out of `XU` cells, which allow no move up.",
        catch_with: "an `XU` that closes what would otherwise be the only shortest route",
        scope: features::FOUR_WAY_RULES,
        sign: Sign::Step,
        is_advice: false,
        variants: &[flaws::ignoring_block(Direction::Up)],
        needs: features::NO_UP,
        bait: |bait| baited(bait, Mix { waits: 0.15, ..blocks(Direction::Up) }),
    },
    Mistake {
        name: Mistake::WAITS_NOT_COUNTED,
        sentence: "It prints the waits, but leaves them out of the length. Entering a `Wn` cell costs n more steps.",
        catch_with: "a wait that every shortest path passes",
        scope: Features::empty(),
        sign: Sign::Symptom,
        is_advice: true,
        variants: &[flaws::SHUNS_WAITS],
        needs: features::WAITS,
        bait: |bait| baited(bait, Mix { waits: 0.5, dead_ends: 0.15, ..Mix::EMPTY }),
    },
    Mistake {
        name: Mistake::OVERFLOW,
        sentence: "It adds to the largest integer, which wraps round to a hugely negative length, so a dead end looks best.",
        catch_with: "a dead end that can be reached",
        scope: Features::empty(),
        sign: Sign::Symptom,
        is_advice: true,
        variants: &[flaws::SEEKS_DEAD_ENDS],
        needs: features::DEAD_ENDS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.25, ..Mix::EMPTY }),
    },
    Mistake {
        name: "ignores-edge-dead-ends",
        sentence: "It walks through a `DE` cell in the last row or column, where there is only one way on. A dead end is never left.",
        catch_with: "a dead end in the last row, and one in the last column, on what would be the only shortest route",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: true,
        variants: &[
            flaws::LAST_ROW_DEAD_ENDS.union(flaws::LAST_COLUMN_DEAD_ENDS),
            flaws::LAST_ROW_DEAD_ENDS,
            flaws::LAST_COLUMN_DEAD_ENDS,
        ],
        needs: features::DEAD_ENDS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.25, waits: 0.3, ..Mix::EMPTY }),
    },
    Mistake {
        name: "ignores-edge-blocks",
        sentence: "It walks out through a block in the last row or column, where there is only one way on. `XR` and `XD` hold there too.",
        catch_with: "an `XR` in the last row, and an `XD` in the last column, on what would be the only shortest route",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: true,
        variants: &[
            flaws::LAST_ROW_BLOCKS.union(flaws::LAST_COLUMN_BLOCKS),
            flaws::LAST_ROW_BLOCKS,
            flaws::LAST_COLUMN_BLOCKS,
        ],
        needs: Features::empty(),
        bait: |bait| {
            baited(bait, Mix { blocks: 0.4, block_directions: 0b11, waits: 0.3, ..Mix::EMPTY })
        },
    },
    Mistake {
        name: "ladder-replaces-step",
        sentence: "On a ladder's cell it never takes the ordinary step in the ladder's direction. A ladder is one more move, and replaces none.",
        catch_with: "a ladder that overshoots, where every shortest path takes one step in its direction",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: true,
        variants: &[flaws::LADDER_REPLACES_STEP],
        needs: features::LADDERS,
        bait: |bait| baited(bait, Mix { dead_ends: 0.25, waits: 0.1, ..LADDERS }),
    },
];
