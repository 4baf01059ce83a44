//! Autolab: `<email>_<version>_<the assessment's file name>`.

use std::sync::LazyLock;

use regex::Regex;

use super::Label;
use crate::intake::Platform;

pub(super) fn label(name: &str) -> Option<Label> {
    static FORMS: [LazyLock<Regex>; 2] = [
        pattern!(r"^([^@\s]+@[^@\s_]+)_([0-9]{1,4})_(.+)$"),
        pattern!(r"^(\S+)_([0-9]{1,3})_(handin(?:\..+)?)$"),
    ];
    let (_, [email, version, file]) = FORMS.iter().find_map(|form| form.captures(name))?.extract();
    Some(Label::new(Platform::Autolab, email, email, file).of_attempt(version))
}
