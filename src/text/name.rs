//! People's names and ids, apart from what a keyboard, a spreadsheet or a download does to them.

use unicode_normalization::UnicodeNormalization;

/// An id without its case, its leading zeros, Brightspace's `#`, or a spreadsheet's `.0`.
pub(crate) fn id_key(id: &str) -> String {
    let id = super::plain_cell(id).trim_start_matches('#').to_lowercase();
    let whole = id.strip_suffix(".0").or(id.strip_suffix(".00")).unwrap_or(&id);
    whole.parse::<u128>().map(|number| number.to_string()).unwrap_or(id)
}

/// Whether a spreadsheet has rounded a long id, as in `1.23457E+11`.
pub(crate) fn is_rounded_id(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

#[derive(Clone, Default)]
pub(crate) struct Name {
    text: String,
    /// In lower case, without accents or punctuation.
    words: Vec<String>,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let mut plain = String::new();
        for letter in super::tidy(text).to_lowercase().nfkd() {
            match letter {
                // Accents, and what Moodle takes out of a name.
                '\u{300}'..='\u{36F}' | '\'' | '’' | '/' | ':' | '"' => {}
                // Unicode does not take these apart.
                'ß' => plain.push_str("ss"),
                'æ' => plain.push_str("ae"),
                'ø' => plain.push('o'),
                'ł' => plain.push('l'),
                'đ' => plain.push('d'),
                'ı' => plain.push('i'),
                _ => plain.push(letter),
            }
        }
        let words = plain.split(|c: char| c.is_ascii() && !c.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        Self { text: text.trim().to_owned(), words }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The words in their order, for a team, whose name has no other forms.
    pub(crate) fn plain(&self) -> String {
        self.words.join(" ")
    }

    /// Whether both have the same words, in any order, and perhaps run together as Canvas has them.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let length = |name: &Self| name.words.iter().map(String::len).sum::<usize>();
        !self.is_empty() && self.text == other.text
            || length(self) == length(other) && (self.is_within(other) || other.is_within(self))
    }

    /// Whether the name alone shows the person: it is the same, but perhaps for a middle name.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        // A further word in `solver-fast`, a number or a team's other member is no middle name.
        let is_full = |name: &Self| {
            let is_odd = |glyph: char| glyph.is_numeric() || glyph == '&';
            name.words.len() > 1 && name.text.contains(' ') && !name.text.contains(is_odd)
        };
        self.is_same(other) || is_full(self) && is_full(other) && self.agrees_with(other)
    }

    /// Whether both can be one person's, which is all that is asked where the ids are equal.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let is_part = |part: &Self, whole: &Self| {
            part.is_within(whole) || part.abbreviates(whole) || part.is_run_into(whole)
        };
        self.is_same(other) || is_part(self, other) || is_part(other, self)
    }

    fn is_within(&self, other: &Self) -> bool {
        // The search tries every order, and nobody's name is longer than this.
        const MOST_WORDS: usize = 8;
        let words: Vec<&str> = other.words.iter().take(MOST_WORDS).map(String::as_str).collect();
        !self.words.is_empty() && can_spell(&self.words.concat(), &words)
    }

    /// As `Example M. One` does `Example Middle One`.
    fn abbreviates(&self, other: &Self) -> bool {
        let (full, rest): (Vec<_>, Vec<_>) =
            self.words.iter().partition(|word| other.words.contains(word));
        let is_an_initial = |initial: &&String| {
            let mut others = other.words.iter().filter(|word| !full.contains(word));
            initial.chars().count() == 1
                && initial.chars().all(char::is_alphabetic)
                && others.any(|word| word.starts_with(*initial))
        };
        full.len() > 1 && rest.iter().all(is_an_initial)
    }

    /// As `Example One` is into `oneexamplemiddle`. A letter or two more make another first name.
    fn is_run_into(&self, other: &Self) -> bool {
        let [run] = &other.words[..] else { return false };
        let mut rest = run.clone();
        for word in &self.words {
            if !rest.contains(word) {
                return false;
            }
            rest = rest.replacen(word, " ", 1);
        }
        self.words.len() > 1 && rest.split(' ').any(|middle| middle.chars().count() > 2)
    }
}

/// Whether some of the words, each used once, spell the text.
fn can_spell(text: &str, words: &[&str]) -> bool {
    for (index, word) in words.iter().enumerate() {
        if let Some(rest) = text.strip_prefix(word)
            && can_spell(rest, &[&words[..index], &words[index + 1..]].concat())
        {
            return true;
        }
    }
    text.is_empty()
}
