//! The known mistakes.
//!
//! To add one, give [`Twist`] a flag, make `World` honour it, and add an entry here. Diagnosis,
//! `audit`, `gen --cover` and `hunt` then know it.

use super::generate::Mix;
use super::world::Twist;
use crate::maze::hare::Direction;
use crate::maze::{Features, Game, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Hare,
    FourWay,
    Prison,
    OneWayDoors,
}

pub(crate) struct Mistake {
    pub(crate) name: &'static str,
    /// For the student.
    pub(crate) sentence: &'static str,
    /// For the instructor: the maze that catches it.
    pub(crate) catch_with: &'static str,
    scope: Scope,
    /// The ways in which programs make it. A set catches the mistake only if it catches each.
    pub(super) variants: &'static [Twist],
    /// A maze without these cannot catch it.
    pub(super) needs: Features,
    /// What generated mazes hold so that they are likely to catch it, and little else.
    pub(super) bait: Mix,
}

/// Which games and rule sets are present.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presence {
    hare: bool,
    four_way: bool,
    prison: bool,
    one_way_doors: bool,
}

impl Presence {
    pub(crate) fn with(self, game: Game, rules: Option<Rules>, features: Features) -> Self {
        Self {
            hare: self.hare || game == Game::Hare,
            four_way: self.four_way || rules == Some(Rules::FourWay),
            prison: self.prison || game == Game::Prison,
            one_way_doors: self.one_way_doors || features.has_any(Features::ONE_WAY_DOORS),
        }
    }

    pub(crate) fn mistakes(self) -> impl Iterator<Item = &'static Mistake> {
        CATALOGUE.iter().filter(move |mistake| match mistake.scope {
            Scope::Hare => self.hare,
            Scope::FourWay => self.four_way,
            Scope::Prison => self.prison,
            Scope::OneWayDoors => self.one_way_doors,
        })
    }
}

impl Mistake {
    pub(crate) fn game(&self) -> Game {
        if matches!(self.scope, Scope::Hare | Scope::FourWay) { Game::Hare } else { Game::Prison }
    }

    /// The `gen` command whose mazes catch it.
    pub(crate) fn cover_command(&self) -> &'static str {
        match self.scope {
            Scope::Hare => "mazejudge gen hare --cover",
            Scope::FourWay => "mazejudge gen hare --cover --rules four-way",
            Scope::Prison => "mazejudge gen prison --cover",
            Scope::OneWayDoors => "mazejudge gen prison --cover --one-way",
        }
    }

    pub(super) fn is_first_path(&self) -> bool {
        self.variants == [Twist::FIRST_PATH]
    }
}

/// The sentence for a mistake that stored results name.
pub(crate) fn sentence(game: Game, name: &str) -> &'static str {
    CATALOGUE
        .iter()
        .find(|mistake| mistake.game() == game && mistake.name == name)
        .map_or("", |mistake| mistake.sentence)
}

const fn blocks(direction: Direction) -> Mix {
    Mix {
        blocks: 0.4,
        block_directions: direction.bit(),
        dead_ends: 0.1,
        moved_ends: !direction.is_classic(),
        ..Mix::EMPTY
    }
}

const LADDERS: Mix = Mix { ladders: 0.3, diagonals: 0.0, ..Mix::EMPTY };
const DOORS: Mix = Mix { extra_doors: 0.5, ..Mix::EMPTY };

static CATALOGUE: [Mistake; 17] = [
    Mistake {
        name: "ignores-waits",
        sentence: "It looks for the fewest moves and overlooks waits: entering a `Wn` cell costs n more steps.",
        catch_with: "a wait on the route with the fewest moves, and a detour that is quicker",
        scope: Scope::Hare,
        variants: &[Twist::NO_WAITS],
        needs: Features::WAITS,
        bait: Mix { waits: 0.35, ladders: 0.15, diagonals: 0.0, ..Mix::EMPTY },
    },
    Mistake {
        name: "ignores-dead-ends",
        sentence: "It walks through dead ends: a `DE` cell can be entered but never left.",
        catch_with: "a dead end on what would otherwise be the only shortest route",
        scope: Scope::Hare,
        variants: &[Twist::NO_DEAD_ENDS],
        needs: Features::DEAD_ENDS,
        bait: Mix { dead_ends: 0.25, waits: 0.25, ..Mix::EMPTY },
    },
    Mistake {
        name: "ignores-no-right",
        sentence: "It moves right out of `XR` cells, which allow no move to the right.",
        catch_with: "an `XR` that closes what would otherwise be the only shortest route",
        scope: Scope::Hare,
        variants: &[Twist::ignoring_block(Direction::Right)],
        needs: Features::NO_RIGHT,
        bait: Mix { waits: 0.25, ..blocks(Direction::Right) },
    },
    Mistake {
        name: "ignores-no-down",
        sentence: "It moves down out of `XD` cells, which allow no move down.",
        catch_with: "an `XD` that closes what would otherwise be the only shortest route",
        scope: Scope::Hare,
        variants: &[Twist::ignoring_block(Direction::Down)],
        needs: Features::NO_DOWN,
        bait: Mix { waits: 0.25, ..blocks(Direction::Down) },
    },
    Mistake {
        name: "ignores-ladders",
        sentence: "It never takes a ladder, although a ladder covers several cells in one step.",
        catch_with: "a ladder that every shortest path takes",
        scope: Scope::Hare,
        variants: &[Twist::NO_LADDERS],
        needs: Features::LADDERS,
        bait: Mix { dead_ends: 0.2, ..LADDERS },
    },
    Mistake {
        name: "forced-ladders",
        sentence: "It takes every ladder that it stands on. A ladder is optional: the ordinary moves stay open too.",
        catch_with: "a ladder that stands on every shortest path and leads somewhere worse",
        scope: Scope::Hare,
        variants: &[Twist::FORCED_LADDERS],
        needs: Features::LADDERS,
        bait: Mix { dead_ends: 0.25, waits: 0.1, ..LADDERS },
    },
    Mistake {
        name: "split-diagonal",
        sentence: "It reads `R1,D2` as two ladders. The two parts make one diagonal jump, and neither can be taken alone.",
        catch_with: "a diagonal ladder of which one half alone would be a short cut",
        scope: Scope::Hare,
        variants: &[Twist::HALVES.and(Twist::NO_DIAGONALS), Twist::HALVES],
        needs: Features::DIAGONALS,
        bait: Mix { diagonals: 1.0, dead_ends: 0.25, ..LADDERS },
    },
    Mistake {
        name: "ladder-costs-length",
        sentence: "It charges a ladder by its length. A ladder costs one step, however long it is.",
        catch_with: "a long ladder that every shortest path takes",
        scope: Scope::Hare,
        variants: &[Twist::LADDER_COSTS_SUM, Twist::LADDER_COSTS_LONGER_PART],
        needs: Features::LADDERS,
        bait: Mix { waits: 0.3, longest_wait: 1, ..LADDERS },
    },
    Mistake {
        name: "one-digit-numbers",
        sentence: "It reads only the first digit of a number, so that `W12` becomes `W1`. Numbers may have several digits.",
        catch_with: "a wait of 10 or more that a path must avoid or pass",
        scope: Scope::Hare,
        variants: &[
            Twist::ONE_DIGIT_WAITS.and(Twist::ONE_DIGIT_LADDERS),
            Twist::ONE_DIGIT_WAITS,
            Twist::ONE_DIGIT_LADDERS,
        ],
        needs: Features::LONG_NUMBERS,
        bait: Mix { waits: 0.5, longest_wait: 19, ladders: 0.1, longest_ladder: 12, diagonals: 0.0, ..Mix::EMPTY },
    },
    Mistake {
        name: "first-path",
        sentence: "It stops at the first path that it finds, and does not go on to look for a shorter one.",
        catch_with: "several routes, where the shortest begins with a different move from maze to maze",
        scope: Scope::Hare,
        variants: &[Twist::FIRST_PATH],
        needs: Features::NONE,
        bait: Mix { waits: 0.4, ladders: 0.2, diagonals: 0.0, ..Mix::EMPTY },
    },
    Mistake {
        name: "right-down-only",
        sentence: "It only moves right and down. Under the four-way rules the hare can move left and up too.",
        catch_with: "a four-way maze whose shortest path must move left or up",
        scope: Scope::FourWay,
        variants: &[
            Twist::RIGHT_DOWN,
            Twist::RIGHT_DOWN.and(Twist::NO_BACK_PARTS),
            Twist::RIGHT_DOWN.and(Twist::NO_BACK_LADDERS),
        ],
        needs: Features::NONE,
        bait: Mix { waits: 0.45, longest_wait: 9, ..Mix::EMPTY },
    },
    Mistake {
        name: "fixed-corners",
        sentence: "It goes from the top-left to the bottom-right corner. Under the four-way rules `S` and `T` can be anywhere.",
        catch_with: "a maze with `S` or `T` away from its corner",
        scope: Scope::FourWay,
        variants: &[Twist::CORNERS],
        needs: Features::MOVED_ENDS,
        bait: Mix { moved_ends: true, dead_ends: 0.15, ..Mix::EMPTY },
    },
    Mistake {
        name: "ignores-no-left",
        sentence: "It moves left out of `XL` cells, which allow no move to the left.",
        catch_with: "an `XL` that closes what would otherwise be the only shortest route",
        scope: Scope::FourWay,
        variants: &[Twist::ignoring_block(Direction::Left)],
        needs: Features::NO_LEFT,
        bait: Mix { waits: 0.15, ..blocks(Direction::Left) },
    },
    Mistake {
        name: "ignores-no-up",
        sentence: "It moves up out of `XU` cells, which allow no move up.",
        catch_with: "an `XU` that closes what would otherwise be the only shortest route",
        scope: Scope::FourWay,
        variants: &[Twist::ignoring_block(Direction::Up)],
        needs: Features::NO_UP,
        bait: Mix { waits: 0.15, ..blocks(Direction::Up) },
    },
    Mistake {
        name: "stops-at-unused-door",
        sentence: "It stops reading a block's doors at the first -1. An unused door can stand in any of the four slots.",
        catch_with: "a prison whose shortest path takes a door that is listed after a -1",
        scope: Scope::Prison,
        variants: &[Twist::STOPS_AT_UNUSED],
        needs: Features::LATE_DOORS,
        bait: Mix { late_doors: 0.4, ..DOORS },
    },
    Mistake {
        name: "first-path",
        sentence: "It stops at the first path that it finds, and does not go on to look for a shorter one.",
        catch_with: "prisons with several routes, where the short one is listed in a different slot each time",
        scope: Scope::Prison,
        variants: &[Twist::FIRST_PATH],
        needs: Features::NONE,
        bait: Mix { extra_doors: 0.8, ..DOORS },
    },
    Mistake {
        name: "two-way-doors",
        sentence: "It takes doors backwards. A door leads only from the block that lists it to the block listed.",
        catch_with: "a one-way door that would be a short cut if it were taken backwards",
        scope: Scope::OneWayDoors,
        variants: &[Twist::TWO_WAY],
        needs: Features::ONE_WAY_DOORS,
        bait: Mix { one_way_doors: 0.5, ..DOORS },
    },
];
