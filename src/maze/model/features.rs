//! What a maze holds, and what its rules leave room to get wrong.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Features: u32 {
        // The first four are the bits of a cell's blocks.
        const NO_RIGHT = 1;
        const NO_DOWN = 1 << 1;
        const NO_LEFT = 1 << 2;
        const NO_UP = 1 << 3;
        const WAITS = 1 << 4;
        const DEAD_ENDS = 1 << 5;
        const LADDERS = 1 << 6;
        const DIAGONAL_LADDERS = 1 << 7;
        /// A ladder leads left or up.
        const BACK_LADDERS = 1 << 8;
        const LONG_NUMBERS = 1 << 9;
        /// An end is away from its usual corner.
        const MOVED_ENDS = 1 << 10;
        /// A shortest path may have to move left or up.
        const TURNS_BACK = 1 << 11;
        const ONE_WAY_DOORS = 1 << 12;
        /// Some door is listed after an unused one.
        const LATE_DOORS = 1 << 13;
        const WALLS = 1 << 14;
        const FOUR_MOVES = 1 << 15;
        const EIGHT_MOVES = 1 << 16;
        /// Diagonals may not cut the corners of walls.
        const HARD_CORNERS = 1 << 17;
        const SOFT_CORNERS = 1 << 18;
        const SQRT2 = 1 << 19;
        const COSTS = 1 << 20;
        /// Nothing but a program's own check keeps it inside.
        const OPEN_EDGE = 1 << 21;
        const WRAP = 1 << 22;
        const TELEPORTS = 1 << 23;
        const SEVERAL_TARGETS = 1 << 24;
        /// Two paths may differ in length.
        const DETOURS = 1 << 25;
        /// A maze may have more rows than columns, or fewer.
        const OBLONG = 1 << 26;
        /// Walls are cells, and not thin.
        const WALL_CELLS = 1 << 27;
        const ALL_TARGETS = 1 << 28;
        const KEYS = 1 << 29;
    }
}

impl Features {
    /// The parts of a cell that lead or block left or up.
    pub(crate) const BACK_PARTS: Self = Self::NO_LEFT.union(Self::NO_UP).union(Self::BACK_LADDERS);

    pub(crate) fn when(self, is_present: bool) -> Self {
        if is_present { self } else { Self::empty() }
    }
}
