//! A path for the tests of habits to write.

/// The shortest path of Table 1.
pub(crate) const PATH: [(i64, i64); 8] =
    [(0, 0), (0, 1), (0, 2), (0, 4), (3, 4), (3, 4), (4, 4), (5, 4)];

pub(crate) fn plainly(path: &[(i64, i64)]) -> String {
    path.iter().map(|(row, column)| format!("({row},{column})")).collect::<Vec<_>>().join(" ")
}
