//! Judges an answer without the command line: `cargo run --example judge_answer [MAZE ANSWER]`.

use mazejudge::{Maze, Referee};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (maze, answer) = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [maze, answer] => (Maze::read(maze)?, std::fs::read(answer)?),
        _ => (Maze::parse("S\tW2\nN\tT\n")?, b"(0, 0) -> (0, 1) -> (1, 1), length 4".to_vec()),
    };
    let referee = Referee::new(maze)?;
    let judgement = referee.judge(answer);
    println!("{}: {}", judgement.verdict(), judgement.message());
    println!("length {:?}, optimum {:?}", judgement.length(), referee.optimum());
    Ok(())
}
