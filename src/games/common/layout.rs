//! What a game must be able to do with one of its mazes. No method has a default, so a game that
//! lacks one does not compile.

use std::fmt;
use std::io::{self, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Answer, Fault, Features, Flaws, RuleOptions, Rules, Step, Style, Warning};
use crate::graph::{Labels, Length, Neighbours, Place, Scene, Spot, Stop};

/// One maze of some game. Copies of the `Arc` share it.
pub(crate) type AnyLayout = Arc<dyn Layout>;

pub(crate) trait Layout:
    Graph + Search + Judging + Drawing + Analysis + fmt::Debug + Send + Sync + RefUnwindSafe
{
    /// The canonical file.
    fn to_text(&self) -> String;
    /// Rows and columns, or just the number of places.
    fn dimensions(&self) -> Vec<usize>;
    fn features(&self) -> Features;
    /// How its file was read, in a game where that is not the same for every file.
    fn reading(&self) -> Option<String>;
    /// The rule set in force, which is never `Auto`. `None` in a game without rule sets.
    fn rules(&self) -> Option<Rules>;
    /// The options that it was read with, as far as they matter in its game.
    fn options(&self) -> RuleOptions;
    fn with_options(&self, options: RuleOptions) -> AnyLayout;
    /// The same maze under a second rule set that a program may rightly play it by.
    fn wider_rules(&self) -> Option<AnyLayout>;
}

/// The maze as a directed graph.
pub(crate) trait Graph {
    fn size(&self) -> usize;
    fn start(&self) -> Place;
    /// Of several, a nearest one.
    fn target(&self) -> Place;
    fn spot(&self, place: Place) -> Spot;
    fn place(&self, spot: Spot) -> Option<Place>;
    /// Where the legal moves lead.
    fn exits(&self, from: Place) -> Neighbours<'_>;
    /// What a legal move costs, in ticks.
    fn cost(&self, from: Place, to: Place) -> u64;
    /// The ticks of a plain move.
    fn unit(&self) -> u64;
    /// The steps that entering a place takes, beyond the move.
    fn wait(&self, place: Place) -> u32;
    /// The places that may have a move to `to`, and others that surely do. Jumps are left out.
    fn entrances(&self, to: Place) -> (Neighbours<'_>, &[Place]);
    /// The other moves, each as where it lands and where it begins.
    fn jumps(&self) -> Vec<(Place, Place)>;
    /// A lower bound on the ticks to the target, which no move lowers by more than it costs.
    fn estimate(&self, from: Place) -> u64;
    fn may_have_cycles(&self) -> bool;
    fn unreached_labels(&self) -> Labels;
}

/// The searches that find the optimum, and the check of their result.
pub(crate) trait Search {
    /// Uses the fastest search for this maze.
    fn optimum(&self) -> Optimum;
    /// Settles places in order of their distance from the start.
    fn nearest_first(&self) -> Optimum;
    /// Whether no move that ends before `bound` undercuts the label of the place that it enters.
    /// It must work from the maze as written, and not from [`Graph::exits`] as the searches do.
    fn labels_hold(&self, labels: &Labels, bound: u64) -> bool;
}

/// What a search claims. Only the referee's proof makes it the optimum.
pub(crate) struct Optimum {
    pub(crate) path: Option<Vec<Place>>,
    /// The length at which each place is entered, before its own wait.
    pub(crate) labels: Labels,
    pub(crate) steps: u64,
}

pub(crate) trait Judging {
    /// The length of a legal path. `may_back_up` allows any moves that are legal but never shortest.
    fn walk(&self, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault>;
    /// Finds the path in an answer and walks it. In the default style it also gathers the clues to other styles.
    fn read_answer(&self, text: &str, style: &Style) -> Answer;
    /// Writes an answer as the handout asks for it. Without a `length`, there is no path.
    fn write_answer(
        &self,
        out: &mut dyn Write,
        stops: &[Stop],
        length: Option<Length>,
        is_shortest: bool,
    ) -> io::Result<()>;
}

pub(crate) trait Drawing {
    /// Whether the whole maze is stored with the results.
    fn is_small(&self) -> bool;
    fn whole_scene(&self) -> Scene;
    /// The part around `centre`. `nearby` are the places of the paths that pass there.
    fn scene_around(&self, centre: Place, nearby: &[Place]) -> Scene;
}

pub(crate) trait Analysis {
    /// The start and the targets, in order, as a program with these flaws sees them.
    fn misread_ends(&self, flaws: Flaws) -> (Place, Vec<Place>);
    fn misread_wait(&self, place: Place, flaws: Flaws) -> u64;
    /// Adds to `steps` the moves that a program with these flaws would make from a place.
    fn misread_moves(&self, from: Place, flaws: Flaws, steps: &mut Vec<Step>);
    /// What is legal and still makes a contest unfair. `shortest` is the maze's optimum.
    fn warnings(&self, shortest: Option<u64>) -> Vec<Warning>;
    /// The mazes that are one step simpler, boldest first. Each is smaller, or has fewer parts or
    /// smaller numbers, so that shrinking always ends.
    fn simpler(&self) -> Vec<AnyLayout>;
}
