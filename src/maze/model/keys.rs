//! The keys that say how a character grid is read and played. What is not set is read off the maze.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::is_diagonal;
use crate::maze::{AROUND, Direction, Features, Offset};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GridKeys {
    pub(crate) walls: Option<String>,
    pub(crate) open: Option<String>,
    pub(crate) start: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) ends: Option<Ends>,
    pub(crate) header: Option<Vec<Field>>,
    pub(crate) separator: Option<String>,
    pub(crate) costs: Option<BTreeMap<String, u32>>,
    pub(crate) digit_costs: Option<bool>,
    pub(crate) moves: Option<MoveKey>,
    pub(crate) diagonal_cost: Option<DiagonalCost>,
    pub(crate) cut_corners: Option<bool>,
    pub(crate) wrap: Option<bool>,
    pub(crate) teleports: Option<String>,
    pub(crate) require_path: Option<bool>,
    pub(crate) targets: Option<Targets>,
    /// The door that each key opens.
    pub(crate) keys: Option<BTreeMap<String, String>>,
    pub(crate) layout: Option<Drawing>,
    pub(crate) code_bits: Option<Vec<Direction>>,
    /// Set once the keys are those that a maze was read with.
    #[serde(skip)]
    pub(crate) looks: Option<Looks>,
}

/// What else it takes to make more mazes like one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Looks {
    /// The course's own keys, by which they will be read.
    pub(crate) given: Arc<GridKeys>,
    pub(crate) is_walled_in: bool,
    /// The start is in the left border, and not in a corner.
    pub(crate) is_entered_from_the_left: bool,
    pub(crate) has_several_targets: bool,
    pub(crate) is_scenario: bool,
    /// The text above the rows and below them, with a NUL for each number of the header that
    /// counts.
    pub(crate) surroundings: [String; 2],
    pub(crate) has_final_newline: bool,
    /// The characters between two posts of a drawing with thin walls.
    pub(crate) room_width: usize,
}

impl Looks {
    pub(crate) fn plain(given: &Arc<GridKeys>) -> Self {
        Self {
            given: Arc::clone(given),
            is_walled_in: false,
            is_entered_from_the_left: false,
            has_several_targets: false,
            is_scenario: false,
            surroundings: Default::default(),
            has_final_newline: true,
            room_width: 2,
        }
    }

    /// Ends a text that ends in a newline as the course's file does. Some programs take a last
    /// newline for one more row.
    pub(crate) fn ended(&self, mut text: String) -> String {
        if !self.has_final_newline {
            text.pop();
        }
        text
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ends {
    Marked,
    Corners,
    Gaps,
    Header,
}

/// Which of several targets a path must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Targets {
    Any,
    All,
}

/// How a file shows its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Drawing {
    Characters,
    Lines,
    Codes,
}

/// What one number of a header gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Field {
    Rows,
    Columns,
    /// The rows or the columns. A square maze does not show which.
    Size,
    StartRow,
    StartColumn,
    TargetRow,
    TargetColumn,
    Skip,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "write 4, 8, or [rows, columns] pairs such as [[0, 1], [1, 0]]")]
pub(crate) enum MoveKey {
    Count(u8),
    Listed(Vec<Offset>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "write 1 or \"sqrt2\"")]
pub(crate) enum DiagonalCost {
    Number(u8),
    Name(String),
}

impl GridKeys {
    pub(crate) const MOST_COST: u32 = 1_000_000;

    /// These keys, and the others where these are not set.
    pub(crate) fn over(&self, others: &Self) -> Self {
        macro_rules! each {
            ($($key:ident)*) => {
                Self { $($key: self.$key.clone().or_else(|| others.$key.clone())),* }
            };
        }
        each!(walls open start target ends header separator costs digit_costs moves
            diagonal_cost cut_corners wrap teleports require_path targets keys layout
            code_bits looks)
    }

    /// Those of them that the course has set.
    pub(crate) fn given(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self.looks.as_ref().map_or(self, |looks| &looks.given))
    }

    /// Each move, as rows down and columns right.
    pub(crate) fn offsets(&self) -> &[Offset] {
        match &self.moves {
            Some(MoveKey::Listed(offsets)) => offsets,
            Some(MoveKey::Count(8)) => &AROUND,
            _ => &AROUND[..4],
        }
    }

    pub(crate) fn has_diagonals(&self) -> bool {
        self.offsets().iter().any(|offset| is_diagonal(*offset))
    }

    pub(crate) fn has_sqrt2(&self) -> bool {
        matches!(self.diagonal_cost, Some(DiagonalCost::Name(_))) && self.has_diagonals()
    }

    pub(crate) fn fields(&self) -> &[Field] {
        self.header.as_deref().unwrap_or_default()
    }

    /// What `costs` or `digit_costs` say that it costs to enter a cell.
    pub(crate) fn cost_of(&self, symbol: char) -> Option<u32> {
        let listed =
            self.costs.as_ref().and_then(|costs| costs.get(&*symbol.encode_utf8(&mut [0; 4])));
        listed.copied().or(if self.digit_costs == Some(true) { symbol.to_digit(10) } else { None })
    }

    /// Whether a key that is a set of characters has this one.
    pub(crate) fn names(&self, glyph: char) -> bool {
        [self.walls(), self.open(), self.start(), self.target(), self.teleports()]
            .iter()
            .any(|set| set.contains(glyph))
            || self.locks().any(|lock| lock.contains(&glyph))
    }

    /// The characters of each key and its door.
    pub(crate) fn locks(&self) -> impl Iterator<Item = [char; 2]> {
        self.keys
            .iter()
            .flatten()
            .filter_map(|(key, door)| Some([key.chars().next()?, door.chars().next()?]))
    }

    pub(crate) fn is_thin(&self) -> bool {
        matches!(self.layout, Some(Drawing::Lines | Drawing::Codes))
    }

    pub(crate) fn needs_all_targets(&self) -> bool {
        self.targets == Some(Targets::All)
    }

    pub(crate) fn has_meaning(&self, glyph: char) -> bool {
        self.names(glyph) || self.cost_of(glyph).is_some()
    }

    pub(crate) fn walls(&self) -> &str {
        self.walls.as_deref().unwrap_or_default()
    }

    pub(crate) fn open(&self) -> &str {
        self.open.as_deref().unwrap_or_default()
    }

    pub(crate) fn start(&self) -> &str {
        self.start.as_deref().unwrap_or_default()
    }

    pub(crate) fn target(&self) -> &str {
        self.target.as_deref().unwrap_or_default()
    }

    pub(crate) fn teleports(&self) -> &str {
        self.teleports.as_deref().unwrap_or_default()
    }

    /// What an open cell is written as. A grid of costs has no other than 1.
    pub(crate) fn floor(&self) -> char {
        self.open().chars().next().unwrap_or('1')
    }

    pub(crate) fn is_walled_in(&self) -> bool {
        let has_border = self.looks.as_ref().is_some_and(|looks| looks.is_walled_in);
        !self.is_thin() && (has_border || self.ends == Some(Ends::Gaps))
    }

    pub(crate) fn has_several_targets(&self) -> bool {
        self.looks.as_ref().is_some_and(|looks| looks.has_several_targets)
    }

    pub(crate) fn is_scenario(&self) -> bool {
        self.looks.as_ref().is_some_and(|looks| looks.is_scenario)
    }

    pub(crate) fn row_text(&self, glyphs: impl Iterator<Item = char>) -> String {
        let separator = self.separator.as_deref().unwrap_or_default();
        let mut text = String::new();
        for glyph in glyphs {
            text.push(glyph);
            text += separator;
        }
        text.truncate(text.len() - separator.len());
        text
    }

    /// What these rules leave room to get wrong.
    pub(crate) fn features(&self) -> Features {
        let offsets = self.offsets();
        let has_exactly = |count: usize| {
            offsets.len() == count && AROUND[..count].iter().all(|offset| offsets.contains(offset))
        };
        let is_usual = has_exactly(4) || has_exactly(8);
        let wraps = self.wrap == Some(true);
        let cuts = self.cut_corners == Some(true);
        let has_walls = !self.walls().is_empty();
        let has_teleports = !self.teleports().is_empty();
        let has_costs = self.digit_costs == Some(true)
            || self.costs.iter().flatten().any(|(_, cost)| *cost > 1);
        let has_corners = has_walls && self.has_diagonals();
        let has_open_edges = is_usual && !self.is_walled_in();
        Features::WALLS.when(has_walls || self.is_thin())
            | Features::WALL_CELLS.when(has_walls)
            | Features::KEYS.when(self.locks().next().is_some())
            | Features::ALL_TARGETS.when(self.has_several_targets() && self.needs_all_targets())
            | Features::FOUR_MOVES.when(has_exactly(4))
            | Features::EIGHT_MOVES.when(has_exactly(8))
            | Features::HARD_CORNERS.when(has_corners && !cuts)
            | Features::SOFT_CORNERS.when(has_corners && cuts)
            | Features::SQRT2.when(self.has_sqrt2() && has_exactly(8))
            | Features::COSTS.when(has_costs)
            | Features::OPEN_EDGE.when(has_open_edges && has_walls && !wraps)
            | Features::WRAP.when(has_open_edges && wraps)
            | Features::TELEPORTS.when(has_teleports)
            | Features::SEVERAL_TARGETS
                .when(self.has_several_targets() && !self.needs_all_targets())
            | Features::TURNS_BACK.when(is_usual)
            | Features::DETOURS.when(is_usual || has_costs || has_teleports)
            | Features::OBLONG.when(!self.fields().contains(&Field::Size))
    }

    /// The keys that are set, one on each line.
    pub(crate) fn to_toml(&self) -> String {
        let Ok(toml::Value::Table(mut table)) = toml::Value::try_from(self) else {
            return String::new();
        };
        // Tables go last, and each on one line.
        let tables = ["costs", "keys"]
            .map(|key| table.remove(key).map(|value| format!("{key} = {value}\n")));
        let text =
            toml::to_string(&Self { costs: None, keys: None, ..self.clone() }).unwrap_or_default();
        tables.into_iter().flatten().fold(text, |text, line| text + &line)
    }
}
