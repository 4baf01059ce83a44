//! Says how a grid was read.

use crate::maze::{Ends, Field, Grid, GridKeys, MoveKey, Origin};
use crate::text::listed;

const SCENARIO: &str = "a Moving AI scenario, with `.`, `G` and `S` open; eight moves, and a \
                        diagonal costs √2 and cuts no corner";

pub(crate) fn in_words(grid: &Grid) -> String {
    let keys = &grid.keys;
    let mut parts = Vec::new();
    if let Origin::File { was_filled, .. } = grid.origin {
        parts.extend(if keys.is_thin() {
            Some("rooms with thin walls".to_owned())
        } else {
            legend(keys)
        });
        parts.extend(keys.locks().map(|[key, door]| format!("`{key}` opens `{door}`")));
        parts.extend(form(keys));
        parts.extend(was_filled.then(|| "short rows end in open cells".to_owned()));
        parts.extend([ends(grid), moves(keys)]);
        parts.extend(may_be_a_matrix(grid).then(|| "not an adjacency matrix".to_owned()));
    } else {
        parts.push(SCENARIO.to_owned());
    }
    if keys.require_path == Some(false) {
        parts.push("a length alone is an answer".to_owned());
    }
    parts.join("; ")
}

/// That of a directed graph is a square of 0 and 1 with 0 along its diagonal. So are many grids,
/// and only a mirrored one is refused.
fn may_be_a_matrix(grid: &Grid) -> bool {
    let frame = grid.board.frame;
    let is_guessed = grid.keys.looks.as_ref().is_some_and(|looks| looks.given.walls.is_none());
    let mut diagonal = frame.places().step_by(frame.columns + 1);
    is_guessed
        && grid.keys.walls() == "1"
        && frame.rows == frame.columns
        && diagonal.all(|place| grid.board.glyph(place) == '0')
}

/// Such as "`.` or a space".
fn symbols(set: &str) -> String {
    let names: Vec<String> = set
        .chars()
        .map(|glyph| if glyph == ' ' { "a space".to_owned() } else { format!("`{glyph}`") })
        .collect();
    if names.len() > 3 { format!("any of `{set}`") } else { names.join(" or ") }
}

fn legend(keys: &GridKeys) -> Option<String> {
    let meanings = [
        (keys.walls(), "is a wall"),
        (keys.open(), "is open"),
        (keys.teleports(), "is a teleport"),
    ];
    let mut parts: Vec<String> = meanings
        .iter()
        .filter(|(set, _)| !set.is_empty())
        .map(|(set, meaning)| format!("{} {meaning}", symbols(set)))
        .collect();
    parts.extend(
        keys.costs
            .iter()
            .flatten()
            .map(|(symbol, cost)| format!("{} costs {cost}", symbols(symbol))),
    );
    parts.extend((keys.digit_costs == Some(true)).then(|| "a digit is its cell's cost".to_owned()));
    Some(listed(parts, 12)).filter(|text| !text.is_empty())
}

fn form(keys: &GridKeys) -> Option<String> {
    let header = (!keys.fields().is_empty())
        .then(|| format!("a header of {}", listed(keys.fields().iter().map(Field::to_string), 9)));
    let separator =
        keys.separator.as_ref().and_then(|text| text.chars().next()).map(|first| match first {
            '\t' => "tabs between cells".to_owned(),
            ';' => "semicolons between cells".to_owned(),
            ',' => "commas between cells".to_owned(),
            _ => "spaces between cells".to_owned(),
        });
    [header, separator].into_iter().flatten().reduce(|a, b| format!("{a}; {b}"))
}

fn ends(grid: &Grid) -> String {
    let [start, target] = [grid.keys.start(), grid.keys.target()].map(symbols);
    let which = if grid.keys.needs_all_targets() { "every" } else { "any" };
    match grid.keys.ends {
        Some(Ends::Corners) => "from the top-left to the bottom-right corner".to_owned(),
        Some(Ends::Gaps) if start.is_empty() => {
            "from one gap in the border to the other".to_owned()
        }
        Some(Ends::Gaps) => format!("from {start} to {which} gap in the border"),
        Some(Ends::Header) => "the header gives the ends".to_owned(),
        _ if grid.targets.len() > 1 => format!("from {start} to {which} {target}"),
        _ => format!("from {start} to {target}"),
    }
}

fn moves(keys: &GridKeys) -> String {
    let mut text = match &keys.moves {
        Some(MoveKey::Listed(offsets)) => {
            format!(
                "the moves {}",
                listed(offsets.iter().map(|(down, right)| format!("[{down}, {right}]")), 8)
            )
        }
        Some(MoveKey::Count(8)) => "eight moves".to_owned(),
        _ => "four moves".to_owned(),
    };
    if keys.has_diagonals() {
        let corners =
            if keys.cut_corners == Some(true) { "may cut corners" } else { "cuts no corner" };
        text += &format!(
            ", and a diagonal costs {} and {corners}",
            if keys.has_sqrt2() { "√2" } else { "1" }
        );
    }
    text + if keys.wrap == Some(true) { "; the edges wrap round" } else { "" }
}
