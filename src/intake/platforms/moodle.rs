//! Moodle: `<name>_<id>_assignsubmission_<kind>[_[<file>]]`.
//!
//! For a team the name and the id are the group's, and the default group has no id. Nothing in the
//! download tells a team from a student, so the worksheet decides that.

use super::label::is_number;
use super::{Label, Role};
use crate::intake::Platform;

pub(super) fn label(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    // Moodle takes the underscores out of a name.
    let (full_name, id) = who
        .rsplit_once('_')
        .map_or(Some((who, "")), |parts| is_number(parts.1).then_some(parts))?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let role = if kind == "onlinetext" { Role::Text } else { Role::Work };
    Some(Label { role, ..Label::new(Platform::Moodle, id, full_name, file) })
}
