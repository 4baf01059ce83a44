//! The prison: cell blocks with four doors each.

mod blocks;
mod drawing;
mod fast;
mod generate;
mod judging;
mod mistakes;
mod search;
mod shrink;
mod tolerant;
mod walk;

pub(crate) use blocks::MAX_BLOCKS;
pub(crate) use generate::{Recipe, generate};

use super::common::{AnswerFrom, Check, Definition, ExtraCredit, Handout, Readers};
use crate::graph::Notation;

pub(super) static DEFINITION: Definition = Definition {
    title: "Prison",
    notation: Notation::Ids,
    place_noun: "block",
    readers: Readers {
        format: "a prison is a list of numbers",
        // The readers check the count at the top of the file before they reserve any memory.
        check_size: |_, _| Ok(Ok(())),
        fast: fast::read,
        is_own_line: tolerant::is_numbers,
        insists: None,
        sets: None,
        tolerant: tolerant::read,
    },
    handout: Handout {
        input: &["{maze}", "{output}"],
        args: &[],
        answer: AnswerFrom::File,
        accepts_longer: true,
        extra_credit_for: ExtraCredit::ShortestPaths,
        extra_credit: 20.0,
        prize: 5.0,
        standards: &[
            Check::ShortFunctions,
            Check::TwoClasses,
            Check::PrivateFields,
            Check::Comments,
            Check::DesignDocument,
        ],
        // The way through blocks 1 and 2 is one move longer than the way through block 3.
        sample: "6\n0\n1\n3\n-1\n-1\n1\n0\n2\n-1\n-1\n2\n1\n4\n-1\n-1\n3\n0\n4\n-1\n-1\n4\n2\n3\n5\n-1\n5\n4\n-1\n-1\n-1\n",
        is_course_specific: false,
        four_way_sample: None,
    },
    catalogue: mistakes::CATALOGUE,
    draw: drawing::draw,
    scene_to_text: drawing::scene_to_text,
    script: include_str!("layout.js"),
};
