//! A table in a terminal.

use unicode_width::UnicodeWidthStr;

use crate::text::safe;

const WIDTH: usize = 80;

/// The lines of a table whose column `names` is set left, and is shortened to fit. The other
/// columns are set right.
pub(crate) fn lines(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let count = rows.first().map_or(0, Vec::len);
    let mut widths: Vec<usize> = (0..count)
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let total = |gap: usize| widths.iter().sum::<usize>() + gap * count.saturating_sub(1);
    let gap = if total(2) <= WIDTH { 2 } else { 1 };
    widths[names] = widths[names].saturating_sub(total(gap).saturating_sub(WIDTH)).max(7);
    let cell = |(column, (text, width)): (usize, (&String, &usize))| {
        let text = if column == names { shortened(text, *width) } else { text.clone() };
        let padding = " ".repeat(width.saturating_sub(text.width()));
        if column == names { text + &padding } else { padding + &text }
    };
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join(&" ".repeat(gap))
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// A strategy keeps its star.
fn shortened(name: &str, width: usize) -> String {
    name.strip_suffix(" *").map_or_else(
        || safe::shortened(name, width),
        |name| safe::shortened(name, width - 2) + " *",
    )
}
