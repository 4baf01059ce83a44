//! The ways in which programs spell a cell.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::words::is_in;
use crate::maze::Spot;

/// A cell, and how many bytes of the text it takes.
type Spelled = Option<(Spot, usize)>;

const ROW_NAMES: &str = "row r fila linha zeile ligne riga";
const COLUMN_NAMES: &str = "col column c columna coluna spalte colonne colonna";
/// These do not say which is the row, so they are taken in the order in which they are written.
const NEUTRAL_NAMES: &str = "x y i j first second";

/// The output with full-width characters and numpy's `np.int64(1)` in their usual form, and on one
/// line each cell that a pretty-printer spread over several.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    static UNUSUAL: LazyLock<Regex> = pattern!(concat!(
        r"[！-～]+|np\.[a-z]+[0-9]*\((-?[0-9.]+)\)|",
        r"[\[{(]\n(?:[^\[\]{}()\n]{1,60},\n){1,5}[^\[\]{}()\n]{1,60}\n *[\]})]"
    ));
    let usual = |c: char| match c {
        '\n' => ' ',
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    let replaced = |found: &Captures<'_>| match found.get(1) {
        Some(number) => number.as_str().to_owned(),
        None => found[0].chars().map(usual).collect::<String>(),
    };
    UNUSUAL.replace_all(text, replaced)
}

/// An integer after any spaces, and the rest. One that is too large is outside every maze.
fn integer(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_ascii_start();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < unsigned.len())
        .then(|| (text[..text.len() - rest.len()].parse().unwrap_or(i32::MAX), rest))
}

/// `(0, 1)` in any brackets, `[0][1]`, and `(0, 1, N)` with a remark.
pub(super) fn bracketed(text: &str) -> Spelled {
    static REMARK: LazyLock<Regex> =
        pattern!(r#"^(?:[,:; ] *['"]?[A-Za-z][^()\[\]{}<>]{0,24}[)\]}>]|, *\d+ *\))"#);
    let (row, rest) = integer(&text[1..])?;
    let spaced = rest.trim_ascii_start();
    let after_comma = spaced.strip_prefix([',', ';', '|', ':']).or(spaced.strip_prefix("]["));
    let (column, rest) = integer(after_comma.or((spaced.len() < rest.len()).then_some(spaced))?)?;
    let closed = rest.trim_ascii_start().strip_prefix([')', ']', '}', '>']);
    let rest = closed.or_else(|| Some(&rest[REMARK.find(rest)?.end()..]))?;
    Some((Spot { row, column }, text.len() - rest.len()))
}

/// Whether two names make a cell, and if so whether the column comes first.
fn is_column_first(first: &str, second: &str) -> Option<bool> {
    match [first, second].map(|name| {
        [ROW_NAMES, COLUMN_NAMES, NEUTRAL_NAMES].iter().position(|names| is_in(names, name))
    }) {
        [Some(0), Some(1)] => Some(false),
        [Some(1), Some(0)] => Some(true),
        [Some(2), Some(2)] if !first.eq_ignore_ascii_case(second) => Some(false),
        _ => None,
    }
}

fn ordered([first, second]: [i32; 2], is_column_first: bool) -> Spot {
    if is_column_first { [second, first] } else { [first, second] }.into()
}

/// `r0c1`, `row 0, column 1`, `x=0,y=1` and `"row": 0, "col": 1`.
pub(super) fn named(text: &str) -> Spelled {
    fn name_and_value(text: &str) -> Option<(&str, i32, &str)> {
        // This is asked at each hump of a word in camel case, which may be of any length.
        let end = text.bytes().take(40).position(|byte| !byte.is_ascii_alphabetic())?;
        let (name, rest) = text.split_at(end);
        let (value, rest) =
            integer(rest.trim_start_matches([' ', '"', '\'', ':', '=', '#', '[', '(']))?;
        Some((name, value, rest))
    }
    let (first, a, rest) = name_and_value(text)?;
    let rest = rest
        .trim_start_matches([' ', '\t', ',', ';', '/', '|', '"', '\'', '_', '-', ':', ']', ')']);
    let (second, b, rest) = name_and_value(rest.strip_prefix("and ").unwrap_or(rest))?;
    Some((ordered([a, b], is_column_first(first, second)?), text.len() - rest.len()))
}

/// `0,1` or `0, 1` without brackets, unless it is part of a longer list of numbers.
pub(super) fn bare(before: &str, text: &str) -> Spelled {
    let (row, rest) = integer(text)?;
    let after_comma = rest.trim_ascii_start().strip_prefix(',')?;
    let (column, rest) = integer(after_comma)?;
    // In `0,0, 0,1` a comma with a space divides the cells, and in `0, 0, 0, 1` nothing does.
    let spaces: &[char] = if after_comma.starts_with(' ') { &[' '] } else { &[] };
    let is_digit = |c: char| c.is_ascii_digit();
    let goes_on = rest
        .strip_prefix([',', '.'])
        .is_some_and(|rest| rest.trim_start_matches(spaces).starts_with(is_digit));
    let went_before = before
        .trim_end_matches(spaces)
        .strip_suffix(',')
        .is_some_and(|before| before.ends_with(is_digit));
    (!goes_on && !went_before).then_some((Spot { row, column }, text.len() - rest.len()))
}

/// The cells of a line such as `0 0 -> 0 1`, `0-0 0-1` or `Step 3: 0 4`, each with its bytes. All
/// of the line's numbers must pair up, with one thing inside every pair and another between the
/// pairs.
pub(super) fn loose_pairs(line: &str) -> Vec<(Spot, Range<usize>)> {
    static NUMBER: LazyLock<Regex> = pattern!(r"(?-u:\b)[0-9]+(?-u:\b)");
    let mut numbers: Vec<Range<usize>> =
        NUMBER.find_iter(line).map(|found| found.range()).collect();
    if numbers.len() % 2 == 1 && line[numbers[0].end..].starts_with([':', '.', ')', ']']) {
        numbers.remove(0);
    }
    let gaps: Vec<&str> =
        numbers.windows(2).map(|pair| &line[pair[0].end..pair[1].start]).collect();
    let kind = |gap: &str| {
        if gap.trim().is_empty() {
            Some(0)
        } else {
            ["-", ":", "/"].iter().position(|mark| *mark == gap).map(|at| at + 1)
        }
    };
    let inside = gaps.first().and_then(|gap| kind(gap));
    let is_paired = gaps.iter().enumerate().all(|(at, gap)| (kind(gap) == inside) == (at % 2 == 0));
    if inside.is_none() || numbers.len() % 2 == 1 || !is_paired {
        return Vec::new();
    }
    let value = |bytes: &Range<usize>| line[bytes.clone()].parse().unwrap_or(i32::MAX);
    numbers
        .chunks(2)
        .map(|pair| {
            (Spot { row: value(&pair[0]), column: value(&pair[1]) }, pair[0].start..pair[1].end)
        })
        .collect()
}

/// A table whose heading names a column of rows and a column of columns.
pub(super) struct Headings {
    fields: [usize; 2],
    is_column_first: bool,
}

fn fields(line: &str) -> Vec<&str> {
    let bars = ['|', '│', '║', ',', ';'];
    let is_divider =
        |c: char| if line.contains(bars) { bars.contains(&c) } else { c.is_whitespace() };
    line.trim()
        .trim_matches(bars)
        .split(is_divider)
        .map(str::trim)
        .filter(|field| !field.is_empty() || line.contains(bars))
        .collect()
}

impl Headings {
    pub(super) fn headed_by(line: &str) -> Option<Self> {
        let names = if line.len() < 200 { fields(line) } else { Vec::new() };
        (1..names.len()).find_map(|at| {
            Some(Self {
                fields: [at - 1, at],
                is_column_first: is_column_first(names[at - 1], names[at])?,
            })
        })
    }

    pub(super) fn cell(&self, line: &str) -> Option<Spot> {
        let values = if line.len() < 200 { fields(line) } else { Vec::new() };
        let [first, second] = self.fields.map(|at| values.get(at)?.parse().ok());
        Some(ordered([first?, second?], self.is_column_first))
    }
}
