//! The known mistakes, and the mazes that bring mistakes to light.

use super::generate::{Mix, small};
use super::sketch::complete;
use super::{features, misread};
use crate::games::common::{
    AnyLayout, Bait, Catalogue, Features, Flaws, MazeKind, Mistake, Shape, Sign,
};
use crate::random::Random;

pub(super) const CATALOGUE: Catalogue = Catalogue {
    mistakes: MISTAKES,
    starter: &[],
    cost_flaws: misread::NO_COSTS.union(misread::DIAGONAL_COSTS_ONE),
    length_may_count_places: false,
    ordered_kinds: 4,
    may_order_by_id: false,
    features_of: |kind| features::of(complete(kind.keys)),
    plain_maze: |size, kind, random| small(size, kind.keys, Shape::Open, Mix::EMPTY, random),
    varied_maze,
    deep_maze: |cells, kind, random| {
        small((cells.isqrt() | 1, cells.isqrt() | 1), kind.keys, Shape::Deep, Mix::DEEP, random)
    },
};

const WALLS: Mix = Mix { walls: 0.28, moved_ends: true, ..Mix::EMPTY };
const COSTS: Mix = Mix { walls: 0.1, costs: 0.4, ..WALLS };
const TELEPORTS: Mix = Mix { teleports: true, ..WALLS };
const TARGETS: Mix = Mix { more_targets: true, ..WALLS };

fn baited(Bait { kind, is_tiny, random }: Bait<'_>, mix: Mix) -> Option<AnyLayout> {
    let sizes: &[(usize, usize)] = match is_tiny {
        true => &[(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (1, 4), (4, 1)],
        false => &[(3, 4), (4, 3), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4)],
    };
    small(random.pick(sizes)?, kind.keys, Shape::Open, mix, random)
}

/// Between fixed ends, it takes corridors to make a path turn back.
fn winding(bait: Bait<'_>) -> Option<AnyLayout> {
    if bait.is_tiny || bait.random.chance(0.6) {
        return baited(bait, Mix { walls: 0.35, ..WALLS });
    }
    let (size, shape) = (
        bait.random.pick(&[(5, 5), (5, 7), (7, 5), (5, 3), (3, 5)])?,
        bait.random.pick(&[Shape::Perfect, Shape::Open])?,
    );
    small(size, bait.kind.keys, shape, Mix { walls: 0.4, moved_ends: false, ..WALLS }, bait.random)
}

/// Four diagonals are longer than five straight moves, and that takes room.
fn wide(bait: Bait<'_>) -> Option<AnyLayout> {
    let size = bait
        .random
        .pick(&[(3, 5), (5, 3), (3, 6), (6, 3), (4, 5), (5, 4)])
        .filter(|_| !bait.is_tiny)?;
    small(size, bait.kind.keys, Shape::Open, Mix { walls: 0.2, costs: 0.15, ..WALLS }, bait.random)
}

fn varied_maze(
    index: usize,
    size: (usize, usize),
    kind: MazeKind,
    random: &mut Random,
) -> Option<AnyLayout> {
    let shape = [Shape::Open, Shape::Open, Shape::Loops, Shape::Open, Shape::Rooms][index % 5];
    small(size, kind.keys, shape, Mix { moved_ends: shape == Shape::Open, ..Mix::USUAL }, random)
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "walks-through-walls",
        sentence: "It moves into walls, which cannot be entered.",
        catch_with: "a wall across what would otherwise be the shortest route",
        scope: features::WALLS.union(features::DETOURS),
        sign: Sign::Step,
        is_advice: false,
        variants: &[misread::NO_WALLS],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "moves-diagonally",
        sentence: "It moves diagonally. Only up, down, left and right are allowed.",
        catch_with: "a shortest path that turns a corner",
        scope: features::FOUR_MOVES,
        sign: Sign::Step,
        is_advice: false,
        variants: &[misread::DIAGONALS.union(misread::CUTS_CORNERS), misread::DIAGONALS],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "ignores-diagonals",
        sentence: "It never moves diagonally, although that is allowed and often shorter.",
        catch_with: "open ground that a shortest path crosses at a slant",
        scope: features::EIGHT_MOVES,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::NO_DIAGONALS],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "cuts-corners",
        sentence: "It moves diagonally past the corner of a wall. A diagonal needs both cells beside it open.",
        catch_with: "a shortest path that goes round the corner of a wall",
        scope: features::HARD_CORNERS,
        sign: Sign::Step,
        is_advice: false,
        variants: &[misread::CUTS_CORNERS, misread::CUTS_ONE_CORNER],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "avoids-corners",
        sentence: "It never moves diagonally past the corner of a wall, although these rules allow that.",
        catch_with: "a shortest path that cuts the corner of a wall",
        scope: features::SOFT_CORNERS,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::CUTS_NO_CORNER],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "diagonal-costs-one",
        sentence: "It counts a diagonal as 1. A diagonal costs √2, so the fewest moves need not be the shortest path.",
        catch_with: "a route of few, diagonal moves beside a shorter one of more, straight moves",
        scope: features::SQRT2,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::DIAGONAL_COSTS_ONE],
        needs: Features::empty(),
        bait: wide,
    },
    Mistake {
        name: "ignores-costs",
        sentence: "It looks for the fewest moves, and overlooks that some cells cost more to enter.",
        catch_with: "a costly cell on the route with the fewest moves, and a detour that is cheaper",
        scope: features::COSTS,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::NO_COSTS],
        needs: Features::empty(),
        bait: |bait| baited(bait, COSTS),
    },
    Mistake {
        name: "negative-index",
        sentence: "It steps to row or column -1, which Python takes for the last one. Check that an index is not below 0.",
        catch_with: "a maze without a border, where going out at the top or the left would be a short cut",
        scope: features::OPEN_EDGE,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::WRAPS_BACKWARDS, misread::WALKS_OUTSIDE],
        needs: Features::empty(),
        bait: winding,
    },
    Mistake {
        name: "ignores-wrap",
        sentence: "It stops at the edges. Here a move off one edge comes back in at the opposite one.",
        catch_with: "a shortest path that crosses an edge",
        scope: features::WRAP,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::NO_WRAP],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "ignores-teleports",
        sentence: "It never takes a teleport, although the move to its twin costs only 1.",
        catch_with: "a teleport that every shortest path takes",
        scope: features::TELEPORTS,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::NO_TELEPORTS],
        needs: Features::empty(),
        bait: |bait| baited(bait, TELEPORTS),
    },
    Mistake {
        name: "one-target-only",
        sentence: "It heads for the first or the last target in the file. Any target will do, so the nearest counts.",
        catch_with: "several targets, of which the nearest is sometimes the first in the file and sometimes not",
        scope: features::SEVERAL_TARGETS,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::FIRST_TARGET, misread::LAST_TARGET],
        needs: Features::empty(),
        bait: |bait| baited(bait, TARGETS),
    },
    Mistake {
        name: "right-down-only",
        sentence: "It only moves right and down. A path may have to go left or up too.",
        catch_with: "a shortest path that must move left or up",
        scope: features::TURNS_BACK,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::RIGHT_DOWN],
        needs: Features::empty(),
        bait: winding,
    },
    Mistake {
        name: "swaps-rows-and-columns",
        sentence: "It mixes rows with columns: in an index such as grid[x][y], or where it checks the edges.",
        catch_with: "a maze that is not square, and not the same when it is mirrored",
        scope: features::WALLS.union(features::OBLONG),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[misread::SWAPPED_BOUNDS, misread::TRANSPOSED],
        needs: Features::empty(),
        bait: |bait| baited(bait, WALLS),
    },
    Mistake {
        name: "first-path",
        sentence: Mistake::FIRST_PATH_SENTENCE,
        catch_with: "several routes, where the shortest begins with a different move from maze to maze",
        scope: features::DETOURS,
        sign: Sign::Answers,
        is_advice: false,
        variants: &[Flaws::FIRST_PATH],
        needs: Features::empty(),
        bait: |bait| baited(bait, Mix { walls: 0.2, costs: 0.25, teleports: true, ..WALLS }),
    },
];
