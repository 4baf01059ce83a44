//! Which of an entrant's files answers which maze.

use std::collections::HashMap;

use super::Bundle;
use super::bundle::Content;
use crate::text::files::{base_name, is_readme, split_extension};

/// Best first.
const EXTENSIONS: [&str; 5] = ["out", "ans", "output", "txt", ""];

/// The mazes of a run, by stem.
pub(crate) struct Stems {
    /// Each maze's name without its extension, in lower case.
    stems: Vec<String>,
    /// For the last part of a stem, the mazes that have it.
    by_base: HashMap<String, Vec<usize>>,
    /// Each maze's whole name, for answers such as `one.txt.out`.
    names: Vec<String>,
}

impl Stems {
    pub(crate) fn new<'a>(maze_names: impl Iterator<Item = &'a str>) -> Self {
        use unicode_normalization::UnicodeNormalization;
        let names: Vec<String> =
            maze_names.map(|name| name.to_lowercase().nfc().collect()).collect();
        let stems: Vec<String> =
            names.iter().map(|name| split_extension(name).0.to_owned()).collect();
        let mut by_base: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, (stem, name)) in stems.iter().zip(&names).enumerate() {
            by_base.entry(base_name(stem).to_owned()).or_default().push(index);
            if name != stem {
                by_base.entry(base_name(name).to_owned()).or_default().push(index);
            }
        }
        Self { stems, by_base, names }
    }

    /// For each maze, the files that may answer it, best first.
    ///
    /// `is_only_maze` says that the game has one maze, which any lone text file then answers.
    pub(crate) fn answer_files(
        &self,
        bundle: &Bundle,
        from_canvas: bool,
        is_only_maze: impl Fn(usize) -> bool,
    ) -> Vec<AnswerFiles> {
        let (mut found, mut unclaimed) = (vec![Vec::new(); self.stems.len()], Vec::new());
        for (name, content) in &bundle.files {
            let Some(preference) = preference(name).filter(|_| !is_readme(name)) else { continue };
            let (mazes, closeness) = self.mazes_named_by(name, from_canvas);
            if mazes.is_empty() {
                unclaimed.push((preference, name.clone(), content.clone()));
            }
            for maze in mazes {
                found[maze].push(((closeness, preference, name.len()), name, content));
            }
        }
        let of_maze = |(maze, mut named): (usize, Vec<(_, &String, &Content)>)| {
            named.sort_by_key(|(rank, name, _)| (*rank, *name));
            let others = if is_only_maze(maze) { unclaimed.clone() } else { Vec::new() };
            AnswerFiles {
                named: named
                    .into_iter()
                    .map(|(_, name, content)| (name.clone(), content.clone()))
                    .collect(),
                others,
            }
        };
        found.into_iter().enumerate().map(of_maze).collect()
    }

    /// The mazes that a file's name fits best, and how well: lower is closer.
    fn mazes_named_by(&self, file: &str, from_canvas: bool) -> (Vec<usize>, usize) {
        let file = file.to_lowercase();
        let unmarked = super::without_resubmission_mark(&file).filter(|_| from_canvas);
        for (penalty, name) in [Some(&file), unmarked.as_ref()].into_iter().flatten().enumerate() {
            let stem = split_extension(name).0;
            let mazes = self.by_base.get(base_name(stem)).map_or(&[][..], Vec::as_slice);
            let shared = |maze: &usize| {
                shared_tail(stem, &self.stems[*maze]).max(shared_tail(stem, &self.names[*maze]))
            };
            let is_whole = |maze: &usize| shared(maze) == self.stems[*maze].split('/').count();
            let best = mazes.iter().map(|maze| (shared(maze), is_whole(maze))).max();
            let fitting: Vec<usize> = mazes
                .iter()
                .copied()
                .filter(|maze| Some((shared(maze), is_whole(maze))) == best)
                .collect();
            // `one.out` for both a/one.txt and b/one.txt is a guess, and answers neither.
            if let Some((depth, _)) = best.filter(|(_, is_whole)| *is_whole || fitting.len() == 1) {
                return (fitting, penalty * 1000 + 100_usize.saturating_sub(depth));
            }
        }
        (Vec::new(), 0)
    }
}

fn preference(name: &str) -> Option<usize> {
    let extension = split_extension(name).1;
    EXTENSIONS.iter().position(|known| *known == extension)
}

/// How many last parts two names share.
fn shared_tail(a: &str, b: &str) -> usize {
    a.rsplit('/').zip(b.rsplit('/')).take_while(|(a, b)| a == b).count()
}

/// The files that may answer one maze.
#[derive(Default)]
pub(crate) struct AnswerFiles {
    named: Vec<(String, Content)>,
    others: Vec<(usize, String, Content)>,
}

/// Its name, and its bytes unless it is too large.
type AnswerFile<'a> = (&'a str, Option<Vec<u8>>);

impl AnswerFiles {
    /// Whether some file is named after the maze.
    pub(crate) fn has_named(&self) -> bool {
        !self.named.is_empty()
    }

    /// Every file that may be read for it.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.named
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(self.others.iter().map(|(_, name, _)| name.as_str()))
    }

    /// A file of more than `most` bytes is not read. A copy of a maze is never an answer.
    pub(crate) fn read(
        &self,
        most: u64,
        is_maze: impl Fn(&[u8]) -> bool,
    ) -> std::io::Result<Option<AnswerFile<'_>>> {
        let read =
            |content: &Content| (content.size() <= most).then(|| content.read(most)).transpose();
        for (name, content) in &self.named {
            let bytes = read(content)?;
            if !bytes.as_deref().is_some_and(&is_maze) {
                return Ok(Some((name, bytes)));
            }
        }
        let mut texts = Vec::new();
        for (preference, name, content) in self.others.iter().take(100) {
            let bytes = read(content)?;
            if !bytes.as_deref().is_some_and(&is_maze) && !name.to_lowercase().contains("design") {
                texts.push((*preference, name.as_str(), bytes));
            }
        }
        let best = texts.iter().map(|(preference, ..)| *preference).min();
        texts.retain(|(preference, ..)| Some(*preference) == best);
        Ok(texts.pop().filter(|_| texts.is_empty()).map(|(_, name, bytes)| (name, bytes)))
    }
}
