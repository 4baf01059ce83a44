//! Mazes, their rules and their answers. Nothing here touches a file, a process or the terminal.

/// A set of the flaws with these names.
macro_rules! flaws {
    ($($flaw:ident),*) => { $crate::maze::Flaws::NONE$(.with($crate::maze::Flaw::$flaw))* };
}

pub(crate) mod answer;
pub(crate) mod draw;
pub(crate) mod formats;
pub(crate) mod lint;
pub(crate) mod make;
pub(crate) mod model;
pub(crate) mod presets;
pub(crate) mod referee;
pub(crate) mod rules;
pub(crate) mod sample;
pub(crate) mod solve;
pub(crate) mod strategy;

pub(crate) use answer::clues::{Clues, LegalReading};
pub(crate) use answer::form::{Asked, Form};
pub(crate) use answer::habit::{Habit, Habits, Style};
pub(crate) use answer::{Answer, Claim, WalkedPath};
pub(crate) use draw::LAYOUTS_SCRIPT;
pub(crate) use draw::nodes::Nodes;
pub(crate) use draw::scene::{Content, Map, Scene, Tiles, Window};
pub(crate) use draw::text::Marks;
pub(crate) use draw::trace::Trace;
pub(crate) use formats::moving_ai::{Scenario, SharedMap};
pub(crate) use formats::scan::Lexeme;
pub(crate) use formats::{Document, Format};
pub(crate) use lint::Warning;
pub(crate) use make::graph::GraphMaker;
pub(crate) use make::grid::GridMaker;
pub(crate) use make::network::NetworkMaker;
pub(crate) use make::table::TableMaker;
pub(crate) use make::{Maker, Mix, Offer, Recipe, Room, Series, Shape, Size};
pub(crate) use model::board::{Board, Grid, Origin, Symbol};
pub(crate) use model::builder::TableBuilder;
pub(crate) use model::cell::{Cell, MAX_WAIT, Role};
pub(crate) use model::direction::Direction;
pub(crate) use model::features::Features;
pub(crate) use model::frame::{AROUND, Frame, MAX_CELLS, Offset};
pub(crate) use model::graph::{Edge, Graph, GraphKeys, ListStyle, MAX_NODES};
pub(crate) use model::keys::{
    DiagonalCost, Drawing, Ends, Field, GridKeys, Looks, MoveKey, Targets,
};
pub(crate) use model::length::{DIAGONAL, Length, STRAIGHT};
pub(crate) use model::maze::Layout;
pub use model::maze::Maze;
pub(crate) use model::network::{MAX_BLOCKS, Network, Slots};
pub(crate) use model::options::{LengthCounts, RuleOptions, Rules};
pub use model::place::{Move, Place};
pub(crate) use model::place::{NOWHERE, Notation, Spot, Stop};
pub(crate) use model::table::{
    ALL_CLOSED, BLOCKS_SHIFT, LADDER, PAYLOAD_SHIFT, ROLE_SHIFT, Table, WAIT_MASK,
};
pub(crate) use presets::check::Check;
pub(crate) use presets::graph::EdgeList;
pub(crate) use presets::{AnswerFrom, ExtraCredit, Game, Handout, Preset};
pub use referee::judge::Referee;
pub use referee::judgement::Judgement;
pub use referee::verdict::Verdict;
pub(crate) use rules::all_targets::AllTargets;
pub(crate) use rules::backing_up::BackingUp;
pub(crate) use rules::blocks::Blocks;
pub(crate) use rules::corners::Corners;
pub(crate) use rules::costs::Costs;
pub(crate) use rules::dead_ends::DeadEnds;
pub(crate) use rules::doors::Doors;
pub(crate) use rules::edges::Edges;
pub(crate) use rules::keys::Keys;
pub(crate) use rules::ladders::Ladders;
pub(crate) use rules::mistake::{FIRST_PATH, Flaw, Flaws, Mistake, PLAIN, Sign};
pub(crate) use rules::moves::Moves;
pub(crate) use rules::set::RuleSet;
pub(crate) use rules::teleports::Teleports;
pub(crate) use rules::thin_walls::ThinWalls;
pub(crate) use rules::waits::Waits;
pub(crate) use rules::walk::{Fault, Refused};
pub(crate) use rules::walls::Walls;
pub(crate) use rules::{Outline, Rule, State, Step, Way};
pub(crate) use sample::Sample;
pub(crate) use solve::buckets::Buckets;
pub(crate) use solve::fast::guided::{GuideSlot, Guided};
pub(crate) use solve::labels::{Label, Labels};
pub(crate) use solve::proof::Proven;
pub(crate) use solve::tour::{MOST_SEARCHED, MOST_TARGETS, Tour};
pub(crate) use solve::{Optimum, Tuned};
pub use strategy::effort::{Effort, OutOfSteps};
pub(crate) use strategy::exploration::Exploration;
pub(crate) use strategy::guard::SearchResult;
pub use strategy::interface::{Found, Strategy};
