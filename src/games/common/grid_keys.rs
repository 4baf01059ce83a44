//! The keys that say how a character grid is read and played. What is not set is read off the maze.

use std::collections::{BTreeMap, HashSet};
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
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
    pub(crate) moves: Option<Moves>,
    pub(crate) diagonal_cost: Option<DiagonalCost>,
    pub(crate) cut_corners: Option<bool>,
    pub(crate) wrap: Option<bool>,
    pub(crate) teleports: Option<String>,
    pub(crate) require_path: Option<bool>,
    /// Set once the keys are those that a maze was read with.
    #[serde(skip)]
    pub(crate) looks: Option<Looks>,
}

/// What else it takes to make more mazes like one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Looks {
    /// The course's own keys, by which they will be read.
    pub(crate) given: &'static GridKeys,
    pub(crate) is_walled_in: bool,
    pub(crate) has_several_targets: bool,
    pub(crate) is_scenario: bool,
    /// The text above the rows and below them, with a NUL for each number of the header that counts.
    pub(crate) frame: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ends {
    Marked,
    Corners,
    Gaps,
    Header,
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "write 4, 8, or [rows, columns] pairs such as [[0, 1], [1, 0]]")]
pub(crate) enum Moves {
    Count(u8),
    Listed(Vec<(i32, i32)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "write 1 or \"sqrt2\"")]
pub(crate) enum DiagonalCost {
    Number(u8),
    Name(String),
}

impl GridKeys {
    pub(crate) const MOST_COST: u32 = 1_000_000;
    /// Right, down, left and up, and then the diagonals.
    pub(crate) const AROUND: [(i32, i32); 8] =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

    /// Keeps one copy of each set of keys for good, so that options stay cheap to pass around.
    pub(crate) fn kept(self) -> &'static Self {
        static KEPT: LazyLock<Mutex<HashSet<&'static GridKeys>>> = LazyLock::new(Mutex::default);
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let keys = kept.get(&self).copied().unwrap_or_else(|| Box::leak(Box::new(self)));
        kept.insert(keys);
        keys
    }

    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<GridKeys> = LazyLock::new(GridKeys::default);
        &NONE
    }

    /// These keys, and the others where these are not set.
    pub(crate) fn over(self, others: &Self) -> Self {
        macro_rules! each {
            ($($key:ident)*) => { Self { $($key: self.$key.or_else(|| others.$key.clone())),* } };
        }
        each!(walls open start target ends header separator costs digit_costs moves diagonal_cost cut_corners wrap
            teleports require_path looks)
    }

    /// Those of them that the course has set.
    pub(crate) fn given(&'static self) -> &'static Self {
        self.looks.as_ref().map_or(self, |looks| looks.given)
    }

    /// Each move, as rows down and columns right.
    pub(crate) fn offsets(&self) -> &[(i32, i32)] {
        match &self.moves {
            Some(Moves::Listed(offsets)) => offsets,
            Some(Moves::Count(8)) => &Self::AROUND,
            _ => &Self::AROUND[..4],
        }
    }

    pub(crate) fn has_diagonals(&self) -> bool {
        self.offsets().iter().any(|offset| Self::AROUND[4..].contains(offset))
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
        listed.copied().or(symbol.to_digit(10).filter(|_| self.digit_costs == Some(true)))
    }

    /// Each key that is a set of characters, with its name.
    pub(crate) fn sets(&self) -> [(&'static str, &str); 5] {
        let sets = [
            ("walls", &self.walls),
            ("open", &self.open),
            ("start", &self.start),
            ("target", &self.target),
            ("teleports", &self.teleports),
        ];
        sets.map(|(name, set)| (name, set.as_deref().unwrap_or_default()))
    }

    /// The keys that are set, one on each line.
    pub(crate) fn to_toml(&self) -> String {
        let text = toml::to_string(&Self { costs: None, ..self.clone() }).unwrap_or_default();
        let costs = self.costs.as_ref().and_then(|costs| toml::Value::try_from(costs).ok());
        text + &costs.map(|costs| format!("costs = {costs}\n")).unwrap_or_default()
    }
}
