//! Work that was typed or pasted into a course system's page.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::Languages;
use crate::text;

/// What a browser would show, without the title that Canvas puts above it.
pub(super) fn text_of(html: &str) -> String {
    static TITLE: LazyLock<Regex> =
        pattern!(r"(?is)<head\b.*?</head>\s*(<body\b[^>]*>\s*<h1\b.*?</h1>)?");
    static BREAK: LazyLock<Regex> =
        pattern!(r"(?i)(<br\b[^>]*>|</(p|div|li|tr|pre|h[1-6])>)[ \t]*\r?\n?");
    static TAG: LazyLock<Regex> = pattern!(r"(?s)<!--.*?-->|</?[A-Za-z!][^>]*>");
    let body = TITLE.replace(html, "");
    let lines = BREAK.replace_all(&body, "\n");
    text::tidy(html_escape::decode_html_entities(&TAG.replace_all(&lines, "")).trim()).into_owned()
        + "\n"
}

/// The text is a program if it reads input in some language and is right by that language's
/// grammar.
/// C's grammar takes some C++, and JavaScript's some Python, so the later in the table wins.
pub(super) fn file_name(text: &str, languages: &Languages) -> String {
    let mut extension = "txt";
    for language in languages
        .iter()
        .filter(|language| language.reads_input.iter().any(|sign| text.contains(sign)))
    {
        if language
            .syntax
            .and_then(|syntax| syntax.parse(text))
            .is_some_and(|parsed| !parsed.root().has_error())
        {
            extension =
                language.extensions.first().map_or(extension, |own| own.trim_start_matches('.'));
        }
    }
    format!("typed.{extension}")
}
