//! Enters a strategy of your own: `cargo run --release --example own_strategy`.

use mazejudge::{Effort, Found, Maze, Strategy, Tournament};

/// Takes the move that looks cheapest, and backs up at a dead end.
struct Impatient;

impl Strategy for Impatient {
    fn name(&self) -> &str {
        "impatient"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        let mut visited = vec![false; maze.size()];
        let mut path = vec![maze.start()];
        while let Some(&here) = path.last().filter(|here| **here != maze.target()) {
            effort.explore(here)?;
            visited[here as usize] = true;
            let open = maze.moves(here).filter(|step| !visited[step.to as usize]);
            match open.min_by_key(|step| step.cost + maze.estimate(step.to)) {
                Some(step) => path.push(step.to),
                None => path.truncate(path.len() - 1),
            }
        }
        Ok((!path.is_empty()).then_some(path))
    }
}

fn main() -> std::process::ExitCode {
    Tournament::new().enter(Impatient).run()
}
