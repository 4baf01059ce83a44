//! The character grid: one character a cell, with a legend and rules that differ from course to course.

mod answer;
mod board;
mod drawing;
mod features;
mod generate;
mod guided;
mod landmarks;
mod layout;
mod lint;
mod map;
mod misread;
mod mistakes;
mod model;
mod moving_ai;
mod proof;
mod read;
mod rooms;
mod search;
mod shrink;
mod sketch;
mod terrain;
mod walk;

pub(crate) use generate::{Recipe, generate};
pub(crate) use terrain::MAX_CELLS;

use super::common::{AnswerFrom, Definition, ExtraCredit, Handout, Readers, SetReader};
use crate::graph::Notation;

pub(super) static DEFINITION: Definition = Definition {
    title: "Grid",
    notation: Notation::Cells,
    place_noun: "cell",
    readers: Readers {
        format: "a grid is rows of characters such as #, ., S and E",
        // The reader counts the cells before it reserves memory for them.
        check_size: |_, _| Ok(Ok(())),
        fast: |_, _, _| Ok(None),
        is_own_line: |_| false,
        insists: Some(read::insists),
        sets: Some(SetReader {
            extension: "scen",
            companion_extension: "map",
            open: moving_ai::open,
        }),
        tolerant: read::parse,
    },
    handout: Handout {
        input: &["{maze}"],
        args: &["{maze}"],
        answer: AnswerFrom::Stdout,
        accepts_longer: false,
        extra_credit_for: ExtraCredit::HarderMazes,
        extra_credit: 10.0,
        prize: 0.0,
        standards: &[],
        sample: "######\n#S..##\n#.#.E#\n######\n",
        is_course_specific: true,
        four_way_sample: None,
    },
    catalogue: mistakes::CATALOGUE,
    draw: drawing::draw,
    scene_to_text: |scene| scene.tiles.as_ref().map(|tiles| tiles.file.clone()).unwrap_or_default(),
    script: include_str!("layout.js"),
};
