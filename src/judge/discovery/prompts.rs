//! Reads a program's prompts as a person would, and decides what to type at each.

use std::sync::LazyLock;

use regex::Regex;

/// What has been typed so far, and what is still wanted.
pub(super) struct Conversation {
    pub(super) typed: Vec<String>,
    /// The handout's lines that have not been typed yet.
    pending: Vec<String>,
    /// The text of each menu option that was chosen.
    chosen: Vec<String>,
    wants_extra_credit: bool,
    /// What else could have been typed at some prompts.
    pub(super) forks: Vec<Fork>,
    /// The one of those that is taken.
    pub(super) taken: Option<Fork>,
    /// Something was typed at a prompt that offered nothing that we could read.
    pub(super) is_blind: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fork {
    /// How many lines were typed before.
    at: usize,
    key: String,
    text: String,
}

static QUITS: LazyLock<Regex> = pattern!(r"(?i)\b(quit|exit|end|stop|close|leave|salir)\b");
static EXTRA_CREDIT: LazyLock<Regex> = pattern!(
    r"(?i)extra|bonus|four|\b4[- ]?(way|dir)|advanced|all directions|any direction|\bleft\b"
);

impl Conversation {
    pub(super) fn new(lines: &[String], wants_extra_credit: bool) -> Self {
        Self {
            typed: Vec::new(),
            pending: lines.to_vec(),
            chosen: Vec::new(),
            wants_extra_credit,
            forks: Vec::new(),
            taken: None,
            is_blind: false,
        }
    }

    /// Whether it took more than the handout's lines, Enter, and a word to end it.
    pub(super) fn has_made_a_choice(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// `prompt` is what the program has printed since the last line was typed.
    pub(super) fn reply(&mut self, prompt: &str) {
        static FILE: LazyLock<Regex> =
            pattern!(r"(?i)file|txt|maze|map|path|archivo|datei|fichier");
        static CHOICE: LazyLock<Regex> =
            pattern!(r"(?i)choice|choose|option|select|pick|menu|mode|strategy|algorithm");
        if let Some(fork) = self.taken.take_if(|fork| fork.at == self.typed.len()) {
            self.chosen.push(fork.text);
            self.typed.push(fork.key);
            return;
        }
        let last =
            prompt.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default();
        let asks_for_a_file = FILE.is_match(last)
            && !CHOICE.is_match(last)
            && options(last).is_empty()
            && !is_an_option(last);
        let line = match self.answer_to_question(last) {
            Some(answer) => answer,
            None if asks_for_a_file => self.name_for(last),
            None => self.choose(&options(prompt)).unwrap_or_else(|| self.next_line(last)),
        };
        self.pending.retain(|pending| *pending != line);
        self.typed.push(line);
    }

    fn pass_over(&mut self, key: &str, text: &str) {
        self.forks.push(Fork { at: self.typed.len(), key: key.to_owned(), text: text.to_owned() });
    }

    /// A question for yes or no, or a request for one key.
    fn answer_to_question(&mut self, question: &str) -> Option<String> {
        static YES_OR_NO: LazyLock<Regex> = pattern!(r"(?i)\b(y|yes) ?(/|or|\|) ?(n|no)\b");
        static DECLINED: LazyLock<Regex> =
            pattern!(r"(?i)again|another|more|debug|verbose|animat|all paths");
        static KEY: LazyLock<Regex> = pattern!(concat!(
            r#"(?i)(?:press|type|enter|hit) ['"]?(q|quit|exit|x|0)['"]? "#,
            "to (?:quit|exit|end|stop|close|finish)"
        ));
        let Some(found) = YES_OR_NO.captures(question) else {
            let key = KEY.captures(question)?[1].to_owned();
            return self.pending.is_empty().then_some(key);
        };
        let is_yes = if EXTRA_CREDIT.is_match(question) {
            self.wants_extra_credit
        } else {
            !DECLINED.is_match(question)
        };
        // To decline another round at the end is no choice: it only ends the program.
        let is_the_end = DECLINED.is_match(question) && self.pending.is_empty();
        if is_yes || !is_the_end {
            self.chosen.push(question.to_owned());
        }
        self.pass_over(&found[if is_yes { 3 } else { 1 }].to_lowercase(), question);
        Some(found[if is_yes { 1 } else { 3 }].to_lowercase())
    }

    fn name_for(&self, prompt: &str) -> String {
        static OUTPUT: LazyLock<Regex> =
            pattern!(r"(?i)output|write|written|save|result|answer|solution|salida");
        let wanted = if OUTPUT.is_match(prompt) { "{output}" } else { "{maze}" };
        // A line that was already found to need more, such as a slash, keeps that.
        let among = |lines: &[String]| lines.iter().find(|line| line.contains(wanted)).cloned();
        among(&self.pending)
            .or(self.pending.first().cloned())
            .or(among(&self.typed))
            .unwrap_or(wanted.to_owned())
    }

    fn next_line(&mut self, prompt: &str) -> String {
        static PAUSE: LazyLock<Regex> = pattern!(r"(?i)(press|hit) .*(enter|return|key)");
        static NUMBER: LazyLock<Regex> = pattern!(r"(?i)choice|choose|option|select|mode|strategy");
        if NUMBER.is_match(prompt) {
            self.chosen.push(prompt.to_owned());
            self.is_blind = true;
            self.pass_over("2", prompt);
            self.pass_over("3", prompt);
            return "1".to_owned();
        } else if PAUSE.is_match(prompt) {
            return String::new();
        }
        self.is_blind |= self.pending.is_empty() && !prompt.is_empty();
        self.pending.first().cloned().unwrap_or_default()
    }

    /// Takes the best option that has not been taken yet, and in the end the one that quits.
    fn choose(&mut self, options: &[(&str, &str)]) -> Option<String> {
        let fresh = options.iter().filter(|(_, text)| {
            !self.chosen.iter().any(|chosen| chosen == text) && !is_quitting(text)
        });
        let best = fresh
            .rev()
            .max_by_key(|(_, text)| self.merit(text))
            .filter(|(_, text)| self.merit(text) >= 0 || self.chosen.is_empty());
        let Some((key, text)) = best else {
            return options
                .iter()
                .find(|(_, text)| is_quitting(text))
                .map(|(key, _)| (*key).to_owned());
        };
        self.chosen.push((*text).to_owned());
        for (other, text) in options.iter().filter(|(_, text)| !is_quitting(text)) {
            if other != key && !self.forks.iter().any(|fork| fork.text == *text) {
                self.pass_over(other, text);
            }
        }
        Some((*key).to_owned())
    }

    fn merit(&self, option: &str) -> i32 {
        static KINDS: [(LazyLock<Regex>, i32); 5] = [
            (pattern!(r"(?i)\b(load|open|read)"), 8),
            (pattern!(r"(?i)shortest|optimal|best|bfs|breadth|dijkstra|smart"), 4),
            (pattern!(r"(?i)solve|find|run|start|escape|search"), 2),
            (pattern!(r"(?i)path|save|write|result"), 1),
            (pattern!(r"(?i)random|dfs|depth|help|about|instructions|generate|sample|default"), -6),
        ];
        let extra = if !EXTRA_CREDIT.is_match(option) {
            0
        } else if self.wants_extra_credit {
            7
        } else {
            -7
        };
        extra
            + KINDS
                .iter()
                .filter(|(kind, _)| kind.is_match(option))
                .map(|(_, merit)| merit)
                .sum::<i32>()
    }
}

/// "Exit" quits, and "Find the exit" does not.
fn is_quitting(option: &str) -> bool {
    QUITS.find(option).is_some_and(|found| found.start() < 4)
}

/// `1)`, `[2]`, `a.`, `3 =` and `4 for` before an option's text.
static KEY: LazyLock<Regex> =
    pattern!(r"(?:^|[\s(\[,])([0-9]|[A-Za-z]) ?(?:[)\]]|[.:=-] |=| for )");

fn is_an_option(line: &str) -> bool {
    KEY.captures(line.trim_start())
        .is_some_and(|found| found.get(0).is_some_and(|key| key.start() == 0))
}

/// The key and the text of each option, if the prompt offers two or more.
fn options(prompt: &str) -> Vec<(&str, &str)> {
    static WORDS: LazyLock<Regex> =
        pattern!(r"[(\[]([A-Za-z0-9-]+(?: ?(?:/|\||, | or ) ?[A-Za-z0-9-]+)+)[)\]]\W*$");
    let keys: Vec<_> = KEY
        .captures_iter(prompt)
        .filter_map(|found| Some((found.get(1)?.as_str(), found.get(0)?.range())))
        .collect();
    let text = |at: usize| {
        prompt[keys[at].1.end..keys.get(at + 1).map_or(prompt.len(), |next| next.1.start)]
            .lines()
            .next()
    };
    if keys.len() > 1 {
        return (0..keys.len())
            .map(|at| (keys[at].0, text(at).unwrap_or_default().trim()))
            .collect();
    }
    let words =
        WORDS.captures(prompt).and_then(|found| found.get(1)).map_or("", |list| list.as_str());
    words
        .split(['/', '|', ',', ' '])
        .filter(|word| !matches!(*word, "" | "or"))
        .map(|word| (word, word))
        .collect()
}

#[cfg(test)]
mod tests;
