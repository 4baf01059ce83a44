//! Finds a maze with thin walls where an output draws it again with `+--+` and `|`.

use super::find::{Picture, after_prompt};
use crate::maze::Frame;

/// The pictures from the last to the first. Their lines are emptied.
pub(super) fn take_out(frame: Frame, lines: &mut [&str]) -> Vec<Picture> {
    let height = 2 * frame.rows + 1;
    let mut pictures = Vec::new();
    let mut end = lines.len();
    while let Some(first) = end.checked_sub(height) {
        let Some(glyphs) = rooms(frame, &lines[first..end]) else {
            end -= 1;
            continue;
        };
        for line in &mut lines[first..end] {
            *line = after_prompt(line).0;
        }
        pictures
            .push(Picture::of_rooms(first + usize::from(!lines[first].is_empty())..end, glyphs));
        end = first;
    }
    pictures
}

/// What stands in each room, if these lines have the maze's posts. Marks in the gaps between the
/// rooms add nothing.
fn rooms(frame: Frame, lines: &[&str]) -> Option<Vec<char>> {
    let bottom = lines.last()?.trim_end();
    let indent = bottom.find('+')?;
    let pitch = (bottom[indent..].chars().count() - 1) / frame.columns;
    let cut = |line: &str| Vec::from_iter(after_prompt(line).1.chars().skip(indent));
    let has_posts = |line: &&str| {
        let glyphs = cut(line);
        (0..=frame.columns).all(|post| glyphs.get(post * pitch) == Some(&'+'))
    };
    if pitch < 2 || !lines.iter().step_by(2).all(has_posts) {
        return None;
    }
    let mut glyphs = Vec::new();
    for line in lines.iter().skip(1).step_by(2).map(|line| cut(line)) {
        for column in 0..frame.columns {
            let mut inside = line.iter().skip(column * pitch + 1).take(pitch - 1);
            glyphs.push(inside.find(|glyph| **glyph != ' ').copied().unwrap_or(' '));
        }
    }
    Some(glyphs)
}
