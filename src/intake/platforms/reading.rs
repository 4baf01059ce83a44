//! Tries each system's names on a download, and takes the one that explains most of them.

use std::collections::BTreeSet;

use super::{Label, autolab, blackboard, brightspace, canvas, classroom, gradescope, moodle};
use crate::intake::Platform;
use crate::intake::item::Item;
use crate::text::Fallible;
use crate::text::files::split_extension;

/// Of two that explain equally many names, the later is the less likely to fit by chance.
const KNOWN: [Platform; 7] = [
    Platform::Canvas,
    Platform::Autolab,
    Platform::Gradescope,
    Platform::GithubClassroom,
    Platform::Brightspace,
    Platform::Blackboard,
    Platform::Moodle,
];

pub(in crate::intake) struct Reading {
    pub(in crate::intake) platform: Platform,
    /// One for each item.
    pub(in crate::intake) labels: Vec<Option<Label>>,
    /// A student's own files could have these names too.
    pub(in crate::intake) may_be_chance: bool,
}

impl Reading {
    /// `container` is the name of what holds the items, and `named` the system that the instructor
    /// names.
    pub(in crate::intake) fn of(container: &str, items: &[Item], named: Option<Platform>) -> Self {
        if let Some(platform) = named {
            return Self::as_if(platform, container, items);
        }
        let readings = KNOWN.into_iter().map(|platform| Self::as_if(platform, container, items));
        let best = readings.filter(|reading| reading.is_credible(items)).max_by_key(Self::count);
        best.unwrap_or_else(|| Self::as_if(Platform::Plain, container, items))
    }

    fn as_if(platform: Platform, container: &str, items: &[Item]) -> Self {
        let labels = match platform {
            Platform::Canvas | Platform::CanvasAnonymous => canvas::labels(items),
            Platform::Moodle => items.iter().map(|item| moodle::label(&item.name)).collect(),
            Platform::Blackboard => blackboard::labels(items),
            Platform::Gradescope => gradescope::labels(items),
            Platform::Brightspace => {
                items.iter().map(|item| brightspace::label(&item.name)).collect()
            }
            Platform::Autolab => autolab::labels(items),
            Platform::GithubClassroom => classroom::labels(container, items),
            Platform::Plain => vec![None; items.len()],
        };
        let names: BTreeSet<&str> =
            labels.iter().flatten().map(|label| label.student.name.as_str()).collect();
        let may_be_chance = match platform {
            Platform::Canvas | Platform::Autolab => names.len() < 2,
            Platform::Gradescope => !items.iter().any(|item| item.name == gradescope::METADATA),
            _ => false,
        };
        Self { platform, labels, may_be_chance }
    }

    /// Refuses a download whose own list of its students cannot be read.
    pub(in crate::intake) fn check(&self, items: &[Item]) -> Fallible<()> {
        if self.platform == Platform::Gradescope { gradescope::check(items) } else { Ok(()) }
    }

    pub(in crate::intake) fn count(&self) -> usize {
        self.labels.iter().flatten().count()
    }

    /// Students may hit on Canvas's names by themselves, so most names must fit, and agree with
    /// each other.
    fn is_credible(&self, items: &[Item]) -> bool {
        let strays = items
            .iter()
            .zip(&self.labels)
            .filter(|(item, label)| label.is_none() && !is_paperwork(item));
        let fits_most = self.count() >= strays.count();
        match self.platform {
            _ if self.count() == 0 => false,
            Platform::Canvas => fits_most && canvas::is_consistent(self.labels.iter().flatten()),
            _ => fits_most || !self.may_be_chance,
        }
    }

    /// Whether an item that has no label is the system's own list or table.
    pub(in crate::intake) fn is_paperwork(&self, item: &Item) -> bool {
        self.platform != Platform::Plain && is_paperwork(item)
    }
}

fn is_paperwork(item: &Item) -> bool {
    item.is_file()
        && ["yml", "csv", "html", "xls", "xlsx"].contains(&split_extension(&item.name).1.as_str())
}

/// A quick look at one name, which spares unpacking every student's archive twice.
pub(in crate::intake) fn may_be_from_a_download(name: &str) -> bool {
    canvas::fits(name)
        || blackboard::fits(name)
        || classroom::slug(name).is_some()
        || name.starts_with(gradescope::FOLDER)
        || autolab::fits(name)
        || moodle::label(name).or_else(|| brightspace::label(name)).is_some()
}
