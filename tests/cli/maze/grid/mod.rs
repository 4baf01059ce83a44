//! The character grid.

mod mistakes;
mod moving_ai;
mod programs;
mod reading;

/// Its shortest path has 8 moves, and is the only one that passes no cell twice.
pub(crate) const WALLED: &str = "#######\n#S..#E#\n#.#.#.#\n#.#...#\n#######\n";
const CELLS: &str = "(1,1) (1,2) (1,3) (2,3) (3,3) (3,4) (3,5) (2,5) (1,5)";

/// The separately written solver, under these rules and printing in this form.
fn solver(faults: &[&str], ties: usize, rules: &[&str], prints: &str) -> String {
    include_str!("../../../programs/grid.py")
        .replace("FAULTS = []", &format!("FAULTS = {faults:?}"))
        .replace("TIES = 0", &format!("TIES = {ties}"))
        .replace("RULES = []", &format!("RULES = {rules:?}"))
        .replace("PRINTS = \"cells\"", &format!("PRINTS = {prints:?}"))
}
