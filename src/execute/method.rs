//! The way in which one program is run on every maze.

use serde::{Deserialize, Serialize};

use super::Dialogue;
use crate::maze::{Habit, Habits};
use crate::sandbox::Afterwards;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Method {
    pub(crate) dialogue: Dialogue,
    /// Further names under which the maze is put into its folder.
    pub(crate) copies: Vec<String>,
    pub(crate) afterwards: Afterwards,
    /// Another entry point than the one that its build chose.
    pub(crate) main: Option<String>,
    /// The habits that make it differ from the handout's way.
    pub(crate) habits: Habits,
    /// What was done for it, for the student to read.
    pub(crate) notes: Vec<String>,
}

impl Method {
    /// As the handout, or the config, says.
    pub(crate) fn standard(dialogue: Dialogue) -> Self {
        // An empty line after a maze would be one more row.
        let afterwards =
            if dialogue.types_the_maze() { Afterwards::EndInput } else { Afterwards::PressEnter };
        Self {
            dialogue,
            copies: Vec::new(),
            afterwards,
            main: None,
            habits: Habits::default(),
            notes: Vec::new(),
        }
    }

    /// A copy with one change, which is a habit unless it is too small to count as one.
    pub(crate) fn with(
        &self,
        habit: Option<Habit>,
        note: impl Into<Option<String>>,
        change: impl FnOnce(&mut Self),
    ) -> Self {
        let mut changed = self.clone();
        changed.habits.extend(habit);
        changed.notes.extend(note.into());
        change(&mut changed);
        changed
    }
}
