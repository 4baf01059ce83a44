//! The referee for `check.html`, which runs it as WebAssembly. `checker.js` is the other side.

use serde_json::{Value, json};

use crate::maze::draw::replay;
use crate::maze::{Maze, Referee, RuleOptions};

/// `options` is the JSON of [`RuleOptions`]. The result has a `verdict`, or else `problems`.
fn check(options: &[u8], maze: &[u8], answer: &[u8]) -> Value {
    match referee(options, maze) {
        Ok(referee) => result(&referee, answer),
        Err(problems) => json!({"problems": problems}),
    }
}

fn referee(options: &[u8], maze: &[u8]) -> Result<Referee, String> {
    let options: RuleOptions =
        serde_json::from_slice(options).map_err(|error| error.to_string())?;
    let maze = Maze::of_bytes(maze, &options).map_err(|problems| problems.to_string())?;
    Referee::new(maze).map_err(|error| error.to_string())
}

/// As `Result` in `viewer.js` has it.
fn result(referee: &Referee, answer: &[u8]) -> Value {
    let judgement = referee.judge(answer);
    let trace = replay::trace(&judgement, referee);
    let proven = referee.standard(judgement.answer.is_widened()).unwrap_or(&referee.proven);
    let maze = &proven.maze;
    let scene = replay::with_shortest_path(proven, replay::part_to_show(proven, trace.as_ref()));
    let rules = maze.layout().rules().map(|rules| format!("Judged by the {rules} rules."));
    let reading = maze.layout().reading().map(|reading| format!("Read as: {reading}."));
    json!({
        "maze": {
            "name": "The maze",
            "game": maze.game(),
            "about": rules.or(reading).unwrap_or_default(),
            "size": maze.dimensions(),
            "two_way": maze.options().two_way,
        },
        "map": scene.tiles().map(|tiles| tiles.rows()),
        "scene": scene,
        "trace": trace,
        "verdict": judgement.verdict,
        "message": judgement.message,
        "notes": judgement.answer.notes,
    })
}

/// The page makes a new instance for each check, so nothing here is ever freed.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the page finds these functions by their names")]
mod exports {
    use std::cell::RefCell;
    use std::ffi::{CString, c_char};

    thread_local!(static INPUTS: RefCell<Vec<Vec<u8>>> = RefCell::default());

    /// Makes room for the next argument of [`super::check`], and says where to write it.
    #[unsafe(no_mangle)]
    extern "C" fn input(length: usize) -> *mut u8 {
        let mut bytes = vec![0; length];
        let place = bytes.as_mut_ptr();
        INPUTS.with_borrow_mut(|inputs| inputs.push(bytes));
        place
    }

    /// JSON, which ends at a NUL.
    #[unsafe(no_mangle)]
    extern "C" fn check() -> *const c_char {
        let inputs = INPUTS.take();
        let result = super::check(&inputs[0], &inputs[1], &inputs[2]);
        CString::new(result.to_string()).unwrap_or_default().into_raw()
    }
}

#[cfg(test)]
mod tests;
