//! Which of an entrant's files answers which maze.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::Bundle;
use super::bundle::Content;
use crate::text::files::{base_name, is_readme, split_extension};

/// Best first.
const EXTENSIONS: [&str; 5] = ["out", "ans", "output", "txt", ""];
const SHORT: u64 = 1 << 14;

/// The mazes of a run, by stem.
pub(crate) struct Stems {
    /// Each maze's name without its extension, in lower case.
    stems: Vec<String>,
    /// For the last part of a stem, the mazes that have it.
    by_base: HashMap<String, Vec<usize>>,
    /// For the words of that last part, the part itself. `None` if several parts have those words.
    by_words: HashMap<Vec<String>, Option<String>>,
    /// Each maze's whole name, for answers such as `one.txt.out`.
    names: Vec<String>,
}

impl Stems {
    pub(crate) fn new<'a>(maze_names: impl Iterator<Item = &'a str>) -> Self {
        let mut all = Self {
            stems: Vec::new(),
            by_base: HashMap::new(),
            by_words: HashMap::new(),
            names: Vec::new(),
        };
        for (index, written) in maze_names.enumerate() {
            let written: String = written.nfc().collect();
            let name = written.to_lowercase();
            let stem = split_extension(&name).0.to_owned();
            let base = Some(base_name(&stem).to_owned());
            all.by_base.entry(base_name(&stem).to_owned()).or_default().push(index);
            if name != stem {
                all.by_base.entry(base_name(&name).to_owned()).or_default().push(index);
            }
            let known = all.by_words.entry(words_of(&written)).or_insert(base.clone());
            known.take_if(|known| Some(&*known) != base.as_ref());
            all.stems.push(stem);
            all.names.push(name);
        }
        all
    }

    /// For each maze, the files that may answer it.
    ///
    /// `is_only_maze` says that the game has one maze, which any lone text file then answers.
    pub(crate) fn answer_files(
        &self,
        bundle: &Bundle,
        from_canvas: bool,
        is_only_maze: impl Fn(usize) -> bool,
    ) -> Vec<AnswerFiles> {
        let mut found: Vec<AnswerFiles> = self.stems.iter().map(|_| Default::default()).collect();
        let mut unclaimed = Vec::new();
        for (name, content) in bundle.files.iter().filter(|(name, _)| !is_readme(name)) {
            let Some(preference) = preference(name) else { continue };
            let forms = forms_of(name, from_canvas);
            let (mazes, distance) = self.mazes_named_by(&forms);
            let file =
                Candidate { distance, preference, name: name.clone(), content: content.clone() };
            if mazes.is_empty() {
                let renamed: Vec<String> =
                    forms.iter().filter_map(|form| self.bare(form)).collect();
                for maze in self.mazes_named_by(&renamed).0 {
                    found[maze].mentioning.push(file.clone());
                }
                unclaimed.push(file.clone());
            }
            for maze in mazes {
                // There is rarely a second, and a class has a list for each answer.
                found[maze].named.reserve_exact(1);
                found[maze].named.push(file.clone());
            }
        }
        for (maze, files) in found.iter_mut().enumerate() {
            files.named.sort_by_key(|file| (file.distance, file.preference, file.name.len()));
            if is_only_maze(maze) {
                files.others.clone_from(&unclaimed);
            }
        }
        found
    }

    /// The name without the words around a maze's, so that `a_output.txt` and `outputA.txt` are
    /// `a.txt`. A further number may mean another maze, and so does a second maze's name.
    fn bare(&self, file: &str) -> Option<String> {
        let words = words_of(file);
        let spans =
            (0..words.len()).flat_map(|from| (from + 1..=words.len()).map(move |to| from..to));
        let found: Vec<_> =
            spans.filter(|span| self.by_words.contains_key(&words[span.clone()])).collect();
        let longest = found.iter().max_by_key(|span| span.len())?;
        let is_alone =
            found.iter().all(|span| longest.start <= span.start && span.end <= longest.end);
        let mut around = words[..longest.start].iter().chain(&words[longest.end..]);
        if !is_alone || around.any(|word| word.starts_with(char::is_numeric)) {
            return None;
        }
        let base = self.by_words[&words[longest.clone()]].as_ref()?;
        Some(format!("{}{base}.txt", file.strip_suffix(base_name(file))?))
    }

    /// The mazes that the first fitting form of a file's name fits best, and how far it is off.
    fn mazes_named_by(&self, forms: &[String]) -> (Vec<usize>, usize) {
        for (penalty, name) in forms.iter().map(|form| form.to_lowercase()).enumerate() {
            let stem = split_extension(&name).0;
            let mut mazes = self.by_base.get(base_name(stem)).cloned().unwrap_or_default();
            let fit = |maze: &usize| {
                let own = &self.stems[*maze];
                let depth = shared_tail(stem, own).max(shared_tail(stem, &self.names[*maze]));
                (depth, depth == own.split('/').count())
            };
            let Some(best @ (depth, is_whole)) = mazes.iter().map(fit).max() else { continue };
            mazes.retain(|maze| fit(maze) == best);
            // `one.out` for both a/one.txt and b/one.txt is a guess, and answers neither.
            if is_whole || mazes.len() == 1 {
                return (mazes, penalty * 1000 + 100_usize.saturating_sub(depth));
            }
        }
        (Vec::new(), 0)
    }
}

/// The name as it stands, and without what Canvas may have added.
fn forms_of(name: &str, from_canvas: bool) -> Vec<String> {
    let mut forms = vec![name.to_owned()];
    if from_canvas {
        forms.extend(super::without_resubmission_mark(name));
    }
    forms
}

/// The words and numbers of a file's own name, in lower case. A capital begins a word too.
fn words_of(file: &str) -> Vec<String> {
    // Every run of words is looked up, so a name of thousands must not count in full.
    const MOST: usize = 24;
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in base_name(split_extension(file).0).chars() {
        if c.is_alphanumeric() {
            let goes_on = last.is_alphanumeric()
                && last.is_numeric() == c.is_numeric()
                && !(last.is_lowercase() && c.is_uppercase());
            match words.last_mut() {
                Some(word) if goes_on => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        last = c;
    }
    words.truncate(MOST);
    words
}

fn preference(name: &str) -> Option<usize> {
    let extension = split_extension(name).1;
    EXTENSIONS.iter().position(|known| *known == extension)
}

/// How many last parts two names share.
fn shared_tail(a: &str, b: &str) -> usize {
    a.rsplit('/').zip(b.rsplit('/')).take_while(|(a, b)| a == b).count()
}

#[derive(Clone)]
struct Candidate {
    /// How far its name is from the maze's.
    distance: usize,
    /// The place of its extension in [`EXTENSIONS`].
    preference: usize,
    name: String,
    content: Content,
}

/// The files that may answer one maze.
#[derive(Default)]
pub(crate) struct AnswerFiles {
    /// Named as the maze is, best first.
    named: Vec<Candidate>,
    /// With further words around the maze's name.
    mentioning: Vec<Candidate>,
    /// For a lone maze, every other text file.
    others: Vec<Candidate>,
}

/// Its name, and its bytes unless it is too large.
type AnswerFile<'a> = (&'a str, Option<Vec<u8>>);

impl AnswerFiles {
    /// Whether some file is named after the maze.
    pub(crate) fn has_named(&self) -> bool {
        !self.named.is_empty() || !self.mentioning.is_empty()
    }

    /// Every file that may be read for it.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().chain(&self.mentioning).chain(&self.others).map(|file| &*file.name)
    }

    /// A file of more than `most` bytes is not read. A copy of a maze is never an answer, and a
    /// file of another name is one only if it has no rival.
    pub(crate) fn read(
        &self,
        most: u64,
        is_maze: impl Fn(&[u8]) -> bool,
    ) -> std::io::Result<Option<AnswerFile<'_>>> {
        let read = |file: &Candidate| {
            // Most files are short, and are spared the question of their size.
            let head = file.content.read(SHORT.min(most))?;
            if head.len() < SHORT.min(most) as usize {
                return Ok(Some(head));
            }
            (file.content.size() <= most).then(|| file.content.read(most)).transpose()
        };
        for file in &self.named {
            let bytes = read(file)?;
            if !bytes.as_deref().is_some_and(&is_maze) {
                return Ok(Some((&file.name, bytes)));
            }
        }
        for files in [&self.mentioning, &self.others] {
            let mut texts = Vec::new();
            for file in files.iter().take(100) {
                let bytes = read(file)?;
                let is_a_document = file.name.to_lowercase().contains("design");
                if !bytes.as_deref().is_some_and(&is_maze) && !is_a_document {
                    texts.push((file, bytes));
                }
            }
            let best = texts.iter().map(|(file, _)| file.preference).min();
            texts.retain(|(file, _)| Some(file.preference) == best);
            if let [(file, bytes)] = &mut texts[..] {
                return Ok(Some((&file.name, bytes.take())));
            }
        }
        Ok(None)
    }
}
