//! A mistake is a rule set with flaws. Each rule's file has its mistakes, and says what their flaws
//! do to its steps.

use crate::maze::{Features, Frame, Mix, Place};

/// One way in which a program departs from the rules.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    // The first four are the bits of a cell's blocks.
    PassesRightBlock,
    PassesDownBlock,
    PassesLeftBlock,
    PassesUpBlock,
    LastRowBlocks,
    LastColumnBlocks,
    NoDeadEnds,
    LastRowDeadEnds,
    LastColumnDeadEnds,
    SeeksDeadEnds,
    NoWaits,
    OneDigitWaits,
    ShunsWaits,
    NoLadders,
    ForcedLadders,
    Halves,
    NoDiagonalLadders,
    LadderCostsSum,
    LadderCostsLongerPart,
    OneDigitLadders,
    NoBackParts,
    NoBackLadders,
    LadderReplacesStep,
    FixedCorners,
    FirstTarget,
    LastTarget,
    RightDown,
    Diagonals,
    NoDiagonals,
    DiagonalCostsOne,
    NoWrap,
    WrapsBackwards,
    WalksOutside,
    NoWalls,
    /// The count of rows bounds the columns.
    BoundByRows,
    BoundByColumns,
    Transposed,
    CutsCorners,
    CutsOneCorner,
    CutsNoCorner,
    NoCosts,
    NoTeleports,
    StopsAtUnused,
    TwoWay,
    OneWay,
    AnyTarget,
    NearestFirst,
    NoDoors,
    NoKeys,
    NoReturn,
    /// A flaw of the search, and of no rule.
    FirstPath,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Flaws(pub(super) u64);

impl Flaws {
    pub(crate) const NONE: Self = Self(0);
    /// Those that change what a path costs, and not which paths are legal.
    pub(crate) const OF_COSTS: Self =
        flaws![NoWaits, LadderCostsSum, LadderCostsLongerPart, NoCosts, DiagonalCostsOne];

    pub(crate) const fn with(self, flaw: Flaw) -> Self {
        Self(self.0 | 1 << flaw as u8)
    }

    #[inline(always)]
    pub(crate) fn has(self, flaw: Flaw) -> bool {
        self.0 >> flaw as u8 & 1 == 1
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether a flaw of the last row, or one of the last column, applies at a place.
    #[inline]
    pub(super) fn at_edge(
        self,
        [of_row, of_column]: [Flaw; 2],
        frame: Frame,
        place: Place,
    ) -> bool {
        self.has(of_row) && place as usize >= frame.size() - frame.columns
            || self.has(of_column) && (place as usize + 1).is_multiple_of(frame.columns)
    }
}

pub(crate) struct Mistake {
    pub(crate) name: &'static str,
    /// Explains it to the student.
    pub(crate) sentence: &'static str,
    /// Tells the instructor which maze catches it.
    pub(crate) catch_with: &'static str,
    /// The ways in which programs make it. A set catches the mistake only if it catches each.
    pub(crate) variants: &'static [Flaws],
    pub(crate) sign: Sign,
    /// It is a mistake only in a set of mazes that has these features.
    pub(crate) scope: Features,
    /// A maze without these features cannot catch it.
    pub(crate) needs: Features,
    /// What a maze holds that is likely to catch it.
    pub(crate) bait: Mix,
}

/// How a mistake is recognised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    /// The answers are those that a program with its flaws would give.
    Answers,
    /// One step that only its flaws allow proves it.
    Step,
    /// It has a test of its own. Its flaws only tell which mazes would catch it.
    Symptom,
}

/// The fields that most mistakes have.
pub(crate) const PLAIN: Mistake = Mistake {
    name: "",
    sentence: "",
    catch_with: "",
    variants: &[],
    sign: Sign::Answers,
    scope: Features::empty(),
    needs: Features::empty(),
    bait: Mix::WALLS,
};

/// Each preset adds its own bait.
pub(crate) const FIRST_PATH: Mistake = Mistake {
    name: "first-path",
    sentence: "It keeps one of the paths that it finds, most often the first, and does not make \
               sure that no other is shorter.",
    catch_with: "several routes, where the shortest begins with a different move from maze to maze",
    variants: &[flaws![FirstPath]],
    ..PLAIN
};

impl Mistake {
    pub(crate) fn is_first_path(&self) -> bool {
        self.name == FIRST_PATH.name
    }
}

/// As a program reads it that takes only one character for a number.
pub(super) fn first_digit(number: i32) -> i32 {
    number / 10_i32.pow(number.unsigned_abs().checked_ilog10().unwrap_or(0))
}
