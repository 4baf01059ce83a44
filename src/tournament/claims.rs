//! What a submission says of itself that we may have failed to switch on.

use std::sync::LazyLock;

use regex::Regex;

use crate::execute::Method;
use crate::language::Doubt;
use crate::record::{Fix, Hold, Scope, SourceFile};

pub(super) struct Claims<'a> {
    files: &'a [SourceFile],
    /// The arguments that it was started with.
    args: Vec<String>,
}

impl<'a> Claims<'a> {
    pub(super) fn of(files: &'a [SourceFile], method: &Method) -> Self {
        Self { files, args: method.dialogue.args.clone() }
    }

    /// Its README names a flag that its sources look for, and we did not pass it.
    pub(super) fn about_a_flag(&self) -> Option<Hold> {
        let (flag, line) = self.flag()?;
        Some(self.hold("its README names a flag that it was not started with", line, Some(flag)))
    }

    pub(super) fn about_extra_credit(&self) -> Option<Hold> {
        let mut own = self.files.iter().rev().filter(|file| !file.is_starter);
        let line = own.find_map(|file| claim_in(&file.text))?;
        let cause = "it says that it has the extra credit, and we could not switch that on";
        Some(self.hold(cause, line, self.flag().map(|(flag, _)| flag)))
    }

    fn hold(&self, cause: &str, line: &str, flag: Option<&str>) -> Hold {
        let advice =
            "read how it is meant to be started, set its `args`, `input` or `main`, and run again";
        let hold = Hold::from(Doubt::new(cause, line, advice));
        let Some(flag) = flag else { return hold };
        let args: Vec<&str> = self.args.iter().map(String::as_str).chain([flag]).collect();
        let purpose = format!("To start it with {flag}, and then run again");
        hold.with_fix(Fix::new(
            &purpose,
            format!("args = {}", toml::Value::from(args)),
            Scope::Entrant,
        ))
    }

    /// With the README's line that names it. One beside the claim of extra credit goes first.
    fn flag(&self) -> Option<(&'a str, &'a str)> {
        static FLAG: LazyLock<Regex> = pattern!(r#"(?:^|[\s`'"(\[])(--?[[:alnum:]][\w-]*)"#);
        let readme = self.files.iter().find(|file| file.is_readme)?;
        let is_looked_for = |flag: &str| {
            let quoted = [format!("\"{flag}\""), format!("'{flag}'")];
            let mut sources = self.files.iter().filter(|file| !file.is_readme && !file.is_starter);
            sources.any(|file| quoted.iter().any(|quoted| file.text.contains(quoted)))
        };
        let mut named = Vec::new();
        for line in readme.text.lines() {
            let flags = FLAG.captures_iter(line).filter_map(|found| found.get(1));
            named.extend(flags.map(|flag| (flag.as_str(), line)));
        }
        named.retain(|(flag, _)| flag.contains(char::is_alphabetic) && is_looked_for(flag));
        // Once it has one of its flags, the instructor or its own sources have chosen.
        if named.iter().any(|(flag, _)| self.args.iter().any(|arg| arg == flag)) {
            return None;
        }
        named.into_iter().min_by_key(|(_, line)| !EXTRA_CREDIT.is_match(line))
    }
}

static EXTRA_CREDIT: LazyLock<Regex> = pattern!(r"(?i)extra[-_ ]?credit|bonus|\b(four|4)[- ]way");

/// The first sentence that speaks of the extra credit without denying it. A heading and the lines
/// below it are read together.
fn claim_in(text: &str) -> Option<&str> {
    static DENIAL: LazyLock<Regex> = pattern!(
        r"(?i)\b(no|not|none|never|without|skip\w*|todo|unfinished|unimplemented|n/a)\b|n['’]t\b"
    );
    let is_a_heading = |line: &str| line.ends_with(':') || line.starts_with("##");
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut heading = "";
    for (at, line) in lines.iter().enumerate() {
        let below = if is_a_heading(line) { lines.get(at + 1).copied() } else { None };
        if !line.starts_with(['-', '*']) {
            heading = if is_a_heading(line) { line } else { "" };
        }
        for sentence in line.split(". ").filter(|sentence| EXTRA_CREDIT.is_match(sentence)) {
            let context = [heading, sentence, below.unwrap_or_default()];
            if !context.iter().any(|text| DENIAL.is_match(text)) {
                return Some(line);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_denial_is_no_claim() {
        let cases = [
            ("Extra credit: run it with --ec", true),
            ("It does not print colours. The bonus is done.", true),
            ("Implemented:\n- waits\n- extra credit\nNot implemented:\n- colours", true),
            ("Implemented:\n- waits\nNot implemented:\n- colours\n- extra credit", false),
            ("## Extra credit\n\nNot attempted.", false),
            ("I didn't do the extra credit", false),
            ("// TODO: four-way moves", false),
            ("Finds the shortest path.", false),
        ];
        for (text, is_a_claim) in cases {
            assert_eq!(super::claim_in(text).is_some(), is_a_claim, "{text}");
        }
    }
}
