//! GitHub Classroom: `<slug>-submissions/<slug>-<user or team>/`.

use super::Label;
use crate::intake::Platform;
use crate::intake::item::Item;

pub(super) fn slug(container: &str) -> Option<&str> {
    container.strip_suffix(".zip").unwrap_or(container).strip_suffix("-submissions")
}

/// An entrant is named after its repository, and its id is the user's name.
pub(super) fn labels(container: &str, items: &[Item]) -> Vec<Option<Label>> {
    let label = |item: &Item| {
        let user = item.name.strip_prefix(slug(container)?)?.strip_prefix('-')?;
        (!item.is_file()).then(|| Label::new(Platform::GithubClassroom, user, &item.name, ""))
    };
    items.iter().map(label).collect()
}
