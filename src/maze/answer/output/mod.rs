//! Cuts whatever a program printed into cells, words and numbers, and joins the cells into paths.
//! Nothing here knows which path is legal or shortest.

pub(crate) mod figures;
pub(crate) mod lines;
pub(crate) mod paths;
pub(crate) mod spelling;
pub(crate) mod tokens;
pub(crate) mod words;
