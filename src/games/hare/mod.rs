//! The hare: a grid with waits, ladders, blocks and dead ends.

mod builder;
mod cell;
mod drawing;
mod fast;
mod features;
mod flaws;
mod flood;
mod generate;
mod grid;
mod judging;

mod lint;
mod misread;
mod mistakes;
mod proof;
mod recipe;
mod search;
mod shrink;
mod stretch;
mod sweep;
mod table;
mod terrain;
mod tolerant;
mod walk;

pub(crate) use builder::MAX_CELLS;
pub(crate) use cell::MAX_WAIT;
pub(crate) use generate::generate;
pub(crate) use recipe::{Mix, Recipe};

use super::common::{AnswerFrom, Check, Definition, ExtraCredit, Handout, Readers};
use crate::graph::Notation;

pub(super) static DEFINITION: Definition = Definition {
    title: "Hare",
    notation: Notation::Cells,
    place_noun: "cell",
    readers: Readers {
        format: "a hare maze is a table of cells such as S, N, W2 and T",
        check_size: fast::check_size,
        fast: fast::read,
        is_own_line: table::is_mostly_cells,
        insists: None,
        sets: None,
        tolerant: tolerant::read,
    },
    handout: Handout {
        input: &["{maze}"],
        args: &[],
        answer: AnswerFrom::Stdout,
        accepts_longer: false,
        extra_credit_for: ExtraCredit::HarderMazes,
        extra_credit: 50.0,
        prize: 0.0,
        standards: &[Check::Readme],
        sample: "S\tN\tN\tN\nN\tN\tN\tN\nN\tN\tN\tT\n",
        is_course_specific: false,
        four_way_sample: Some("N\tT\tN\tN\nN\tN\tN\tN\nN\tN\tS\tXU\n"),
    },
    catalogue: mistakes::CATALOGUE,
    draw: drawing::draw,
    scene_to_text: |scene| scene.rows.join("\n"),
    script: include_str!("layout.js"),
};
