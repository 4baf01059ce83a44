//! All that makes a game, apart from what it does with one maze. Every field must be filled in, so
//! a game that lacks a part does not compile.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnyLayout, Bait, Check, Features, Flaws, MazeKind, RuleOptions};
use crate::graph::drawing::Marks;
use crate::graph::{Notation, Scene};
use crate::random::Random;
use crate::text::{Excerpt, Fallible, Problems};

pub(crate) struct Definition {
    pub(crate) title: &'static str,
    pub(crate) notation: Notation,
    /// What a place is called in messages.
    pub(crate) place_noun: &'static str,
    pub(crate) readers: Readers,
    pub(crate) handout: Handout,
    pub(crate) catalogue: Catalogue,
    /// Draws at most so many rows and columns of a scene, around the focus of the marks.
    pub(crate) draw: fn(&Scene, &Marks, (usize, usize)) -> String,
    /// Turns a whole scene back into a maze file.
    pub(crate) scene_to_text: fn(&Scene) -> String,
    /// Adds the game's entry to `LAYOUTS` in `viewer.js`.
    pub(crate) script: &'static str,
}

pub(crate) struct Readers {
    /// Describes the game's files to somebody whose file is no maze.
    pub(crate) format: &'static str,
    /// Refuses a file of this size that is past the game's limits, without holding it in memory.
    pub(crate) check_size: fn(&mut dyn Read, u64) -> io::Result<Fallible<()>>,
    /// Reads a clean file of this size quickly, and gives `None` for any other.
    pub(crate) fast: fn(&mut dyn Read, u64, RuleOptions) -> io::Result<Option<AnyLayout>>,
    /// Whether a line looks like part of one of the game's mazes.
    pub(crate) is_own_line: fn(&str) -> bool,
    /// For a game whose files have no form of their own: whether a file that no other game can read is
    /// its maze. The flag says that some lines look like another game's.
    pub(crate) insists: Option<fn(&str, RuleOptions, bool) -> bool>,
    pub(crate) sets: Option<SetReader>,
    /// Reads a file however it was saved, or says all that is wrong with it.
    pub(crate) tolerant: fn(&str, RuleOptions) -> Result<ParsedMaze, Problems>,
}

/// For files that hold several mazes.
pub(crate) struct SetReader {
    pub(crate) extension: &'static str,
    /// Of the files that such a file refers to, which are no mazes by themselves.
    pub(crate) companion_extension: &'static str,
    pub(crate) open: fn(&Path) -> Result<Arc<dyn MazeSet>, Problems>,
}

/// The mazes of one file, numbered from 0.
pub(crate) trait MazeSet: fmt::Debug + Send + Sync {
    fn count(&self) -> usize;
    fn maze(&self, index: usize, options: RuleOptions) -> AnyLayout;
    /// Covers all that the maze is made of.
    fn digest(&self, index: usize) -> String;
    /// The other files that it was read from.
    fn companions(&self) -> Vec<PathBuf>;
}

pub(crate) struct ParsedMaze {
    pub(crate) layout: AnyLayout,
    /// The clean file. A cell's parts keep the order in which they were written.
    pub(crate) canonical: Vec<u8>,
    /// The lines that were passed over as a title.
    pub(crate) titles: Vec<Excerpt>,
    /// The line of the file for each row.
    pub(crate) lines: Vec<usize>,
    pub(crate) find_column: FindColumn,
}

/// Gives the bytes of a line that hold a column.
type FindColumn = Box<dyn Fn(&str, usize) -> Option<Range<usize>>>;

/// What the assignment asks for, unless config says otherwise.
pub(crate) struct Handout {
    /// The lines that are typed at a program.
    pub(crate) input: &'static [&'static str],
    pub(crate) args: &'static [&'static str],
    pub(crate) answer: AnswerFrom,
    /// Whether a legal path that is not shortest earns a maze's marks.
    pub(crate) accepts_longer: bool,
    pub(crate) extra_credit_for: ExtraCredit,
    /// A percentage of the total.
    pub(crate) extra_credit: f64,
    /// A percentage of the total.
    pub(crate) prize: f64,
    /// The rubric's checks that it asks for.
    pub(crate) standards: &'static [Check],
    /// A small maze that any working program solves. Programs are tried on it to find out how they must be run.
    pub(crate) sample: &'static str,
    /// Each course has its own form of file, so programs are tried on one of its mazes if there is any.
    pub(crate) is_course_specific: bool,
    /// The same for the four-way extra credit, which a program without it cannot solve.
    pub(crate) four_way_sample: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnswerFrom {
    Stdout,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExtraCredit {
    /// The mazes that are marked as extra credit, which by default are the four-way ones.
    HarderMazes,
    ShortestPaths,
}

/// The known mistakes, and the mazes that bring mistakes to light.
pub(crate) struct Catalogue {
    pub(crate) mistakes: &'static [Mistake],
    /// The flaws of a program that ignores every special cell, with and without those of the extra credit.
    pub(crate) starter: &'static [Flaws],
    /// The flaws that change what a path costs, and not which paths are legal.
    pub(crate) cost_flaws: Flaws,
    /// Whether a right answer's length may count places, which is one more than its moves.
    pub(crate) length_may_count_places: bool,
    /// How many kinds of [`Step`](super::flags::Step) a program may try in any order. The other kinds come last.
    pub(crate) ordered_kinds: u8,
    /// Whether a program may also try its moves in order of the place that they lead to.
    pub(crate) may_order_by_id: bool,
    /// The features that mazes of a kind have because of that kind.
    pub(crate) features_of: fn(MazeKind) -> Features,
    /// A maze of so many rows and columns with nothing special in it.
    pub(crate) plain_maze: fn((usize, usize), MazeKind, &mut Random) -> Option<AnyLayout>,
    pub(crate) varied_maze: VariedMaze,
    /// A maze of [`Shape::Deep`](super::Shape::Deep), with about so many places.
    pub(crate) deep_maze: fn(usize, MazeKind, &mut Random) -> Option<AnyLayout>,
}

/// Makes the maze with this index in a series that has everything the rules allow.
type VariedMaze = fn(usize, (usize, usize), MazeKind, &mut Random) -> Option<AnyLayout>;

pub(crate) struct Mistake {
    pub(crate) name: &'static str,
    /// Explains it to the student.
    pub(crate) sentence: &'static str,
    /// Tells the instructor which maze catches it.
    pub(crate) catch_with: &'static str,
    /// It is a mistake only in a set of mazes that has these features.
    pub(crate) scope: Features,
    pub(crate) sign: Sign,
    /// A set that misses it still passes `audit`, because sets were made before it was known.
    pub(crate) is_advice: bool,
    /// The ways in which programs make it. A set catches the mistake only if it catches each.
    pub(crate) variants: &'static [Flaws],
    /// A maze without these features cannot catch it.
    pub(crate) needs: Features,
    /// Generates a maze that is likely to catch it, and holds little else.
    pub(crate) bait: fn(Bait<'_>) -> Option<AnyLayout>,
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

impl Mistake {
    pub(crate) const OVERFLOW: &str = "overflow";
    pub(crate) const WAITS_NOT_COUNTED: &str = "waits-not-counted";
    pub(crate) const FIRST_PATH_SENTENCE: &str =
        "It stops at the first path that it finds, and does not go on to look for a shorter one.";

    pub(crate) fn is_first_path(&self) -> bool {
        self.variants == [Flaws::FIRST_PATH]
    }
}
