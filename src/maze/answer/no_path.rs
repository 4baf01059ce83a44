//! Recognises "there is no path", said in words.

const WAYS: [&str; 11] = [
    "path",
    "paths",
    "solution",
    "solutions",
    "route",
    "routes",
    "way",
    "exit",
    "escape",
    "answer",
    "journey",
];
const VERDICTS: [&str; 8] = [
    "unreachable",
    "unsolvable",
    "insolvable",
    "insoluble",
    "impossible",
    "nopath",
    "trapped",
    "unescapable",
];
const DENIALS: [&str; 12] = [
    "not", "cannot", "can't", "cant", "couldn't", "doesn't", "didn't", "isn't", "wasn't", "unable",
    "never", "failed",
];
const SUCCESSES: [&str; 8] =
    ["reach", "reached", "reachable", "solve", "solved", "solvable", "escape", "possible"];
/// "The system cannot find the path specified" is about a file.
const FILE_TALK: [&str; 5] =
    ["specified", "directory", "filenotfoundexception", "filenotfounderror", "extension"];

pub(crate) fn is_said_in(text: &str) -> bool {
    text.split(['\n', '.', ':', ';', '!']).any(says_it)
}

fn says_it(sentence: &str) -> bool {
    let words = sentence
        .split(|c: char| !c.is_alphabetic() && c != '\'' && c != '’')
        .filter(|word| !word.is_empty());
    let words: Vec<String> =
        words.take(200).map(|word| word.to_lowercase().replace('’', "'")).collect();
    let has =
        |set: &[&str], words: &[String]| words.iter().any(|word| set.contains(&word.as_str()));
    let denies = |(at, word): (usize, &String)| {
        let after = &words[at + 1..words.len().min(at + 6)];
        let is_denial = DENIALS.contains(&word.as_str());
        let denies_a_way =
            is_denial && has(&WAYS, &words) && !has(&["file", "open", "read"], &words);
        word == "no" && has(&WAYS, &after[..after.len().min(3)])
            || denies_a_way
            || is_denial && has(&SUCCESSES, after)
    };
    !has(&FILE_TALK, &words) && (has(&VERDICTS, &words) || words.iter().enumerate().any(denies))
}
