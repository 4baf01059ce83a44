//! What a grid says about itself: its file, and how that was read.

use std::sync::Arc;

use super::model::{Grid, Source};
use super::{features, map};
use crate::games::common::{
    AnyLayout, Ends, Features, Field, Graph, GridKeys, Layout, Moves, RuleOptions, Rules,
};
use crate::text::listed;

const SCENARIO: &str = "a Moving AI scenario, with `.`, `G` and `S` open; eight moves, and a diagonal costs √2 and cuts no corner";

impl Layout for Grid {
    fn to_text(&self) -> String {
        match &self.source {
            Source::File(text, _) => text.to_string(),
            Source::Scenario(map, _) => {
                map::scenario_text(&map.rows, self.spot(self.start), self.spot(self.target()))
            }
        }
    }

    fn dimensions(&self) -> Vec<usize> {
        vec![self.terrain().rows(), self.terrain().columns()]
    }

    fn features(&self) -> Features {
        features::of(self.keys)
    }

    fn reading(&self) -> Option<String> {
        let mut parts = match self.source {
            Source::File(_, was_filled) => {
                let filled = was_filled.then(|| "short rows end in open cells".to_owned());
                [
                    legend(self.keys),
                    form(self.keys),
                    filled,
                    Some(ends(self)),
                    Some(moves(self.keys)),
                ]
                .into_iter()
                .flatten()
                .collect()
            }
            Source::Scenario(..) => vec![SCENARIO.to_owned()],
        };
        parts.extend(
            (self.keys.require_path == Some(false))
                .then(|| "a length alone is an answer".to_owned()),
        );
        Some(parts.join("; "))
    }

    fn rules(&self) -> Option<Rules> {
        None
    }

    fn options(&self) -> RuleOptions {
        RuleOptions { keys: self.keys, ..RuleOptions::default() }
    }

    /// Its rules came with its legend.
    fn with_options(&self, _: RuleOptions) -> AnyLayout {
        Arc::new(self.clone())
    }

    fn wider_rules(&self) -> Option<AnyLayout> {
        None
    }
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
    let [walls, open, _, _, teleports] = keys.sets().map(|(_, set)| set);
    let meanings = [(walls, "is a wall"), (open, "is open"), (teleports, "is a teleport")];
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
            ',' => "commas between cells".to_owned(),
            _ => "spaces between cells".to_owned(),
        });
    [header, separator].into_iter().flatten().reduce(|a, b| format!("{a}; {b}"))
}

fn ends(grid: &Grid) -> String {
    let [_, _, start, target, _] = grid.keys.sets().map(|(_, set)| symbols(set));
    match grid.keys.ends {
        Some(Ends::Corners) => "from the top-left to the bottom-right corner".to_owned(),
        Some(Ends::Gaps) if start.is_empty() => {
            "from one gap in the border to the other".to_owned()
        }
        Some(Ends::Gaps) => format!("from {start} to any gap in the border"),
        Some(Ends::Header) => "the header gives the ends".to_owned(),
        _ if grid.targets.len() > 1 => format!("from {start} to any {target}"),
        _ => format!("from {start} to {target}"),
    }
}

fn moves(keys: &GridKeys) -> String {
    let mut text = match &keys.moves {
        Some(Moves::Listed(offsets)) => {
            format!(
                "the moves {}",
                listed(offsets.iter().map(|(down, right)| format!("[{down}, {right}]")), 8)
            )
        }
        Some(Moves::Count(8)) => "eight moves".to_owned(),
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
