//! The machine's trouble is never the student's. Every signal here goes to a process that the test
//! started.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::needs;
use crate::support::*;

const RUN: &str = "run --strategies none --format json";
/// C that works for so many milliseconds of CPU time.
const WORK: &str = "while (clock() < CLOCKS_PER_SEC / 1000 * MILLISECONDS) {}";

fn start(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn finish(judge: Child) -> Results {
    Results(serde_json::from_slice(&judge.wait_with_output().unwrap().stdout).unwrap())
}

fn signal(pid: u32, signal: Signal) {
    let _ = kill_process(Pid::from_raw(pid as i32).unwrap(), signal);
}

/// The judge's own child of this name.
fn child_of(judge: &Child, name: &str) -> Option<u32> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", judge.id())).ok()?.flatten();
    let lists: Vec<String> = threads
        .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let is_named = |pid: &&str| {
        std::fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|own| own.trim() == name)
    };
    lists.iter().flat_map(|list| list.split_whitespace()).find(is_named)?.parse().ok()
}

/// Runs the tournament, and sends the signal to so many of its children of that name.
fn with_signals(course: &Course, name: &str, sent: Signal, most: usize) -> Results {
    let mut judge = start(course.command(&format!("{RUN} --time-limit 200ms")));
    let mut hit = Vec::new();
    eventually(|| {
        if let Some(pid) =
            child_of(&judge, name).filter(|pid| hit.len() < most && !hit.contains(pid))
        {
            signal(pid, sent);
            hit.push(pid);
        }
        judge.try_wait().unwrap().is_some()
    });
    assert!(!hit.is_empty());
    finish(judge)
}

fn sleeper() -> Course {
    let course = Course::with_maze(TINY);
    course.write("submissions/a.c", c_program("fopen(\"maze.txt\", \"r\"); usleep(900000)"));
    course
}

#[test]
fn a_signal_from_outside_leads_to_another_try() {
    needs!("gcc");
    for sent in [Signal::KILL, Signal::TERM, Signal::STOP] {
        with_signals(&sleeper(), "program", sent, 2).expect("a", "optimal", "");
    }
}

#[test]
fn a_program_that_is_killed_every_time_gets_a_judge_error_that_is_not_cached() {
    needs!("gcc");
    let course = sleeper();
    with_signals(&course, "program", Signal::KILL, usize::MAX).expect(
        "a",
        "judge-error",
        "from outside",
    );
    course.judge("--time-limit 200ms").expect("a", "optimal", "");
    // Now the way to run it is known, so the runs on a new maze are hit.
    course.write("mazes/m.txt", "S\tT\nN\tN");
    with_signals(&course, "program", Signal::KILL, usize::MAX).expect(
        "a",
        "judge-error",
        "from outside",
    );
    course.judge("--time-limit 200ms").expect("a", "optimal", "");
}

#[test]
fn a_killed_compiler_is_started_again() {
    needs!("javac");
    let course = Course::with_maze(TINY);
    course.write("submissions/a.java", java_program(""));
    let results = with_signals(&course, "javac", Signal::KILL, 1);
    assert_ne!(results.result("a")["verdict"], "build-failed");
    course.judge("").expect("a", "optimal", "");
}

#[test]
fn a_program_that_kills_itself_has_crashed() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    course
        .write("submissions/a.c", c_program("raise(SIGKILL)"))
        .write("submissions/b.c", c_program("kill(0, SIGTERM)"));
    let results = course.judge("");
    results.expect("a", "crashed", "SIGKILL");
    results.expect("b", "crashed", "SIGTERM");
}

#[test]
fn a_pause_costs_nothing() {
    needs!("gcc");
    let course = Course::with_maze(PRISON);
    let asks = "char name[99]; scanf(\"%98s\", name); fopen(name, \"r\"); usleep(900000); \
        scanf(\"%98s\", name)";
    course
        .write(
            "submissions/a.c",
            c_program(&format!("{asks}; fputs(\"0 3 4 6 3\", fopen(name, \"w\"))")),
        )
        .judge("--time-limit 200ms");
    let judge = start(
        course
            .write("mazes/m.txt", format!("{PRISON}\n"))
            .command(&format!("{RUN} --time-limit 200ms")),
    );
    eventually(|| child_of(&judge, "program").is_some());
    signal(judge.id(), Signal::STOP);
    std::thread::sleep(Duration::from_secs(4));
    signal(judge.id(), Signal::CONT);
    finish(judge).expect("a", "optimal", "");
}

#[test]
fn a_busy_processor_costs_nothing() {
    needs!("gcc", "taskset");
    let course = Course::with_maze(TINY);
    course.write(
        "submissions/a.c",
        c_program(&format!(
            "if (fgetc(fopen(\"maze.txt\", \"r\")) == 'S') {}",
            WORK.replace("MILLISECONDS", "450")
        )),
    );
    course.judge("--time-limit 500ms").expect("a", "optimal", "");
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let core = status
        .split("Cpus_allowed_list:")
        .nth(1)
        .unwrap()
        .trim()
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .unwrap();
    let pinned = |words: &[&str]| {
        let mut command = Command::new("taskset");
        command.args(["-c", core]).args(words).current_dir(course.path(""));
        start(command)
    };
    // A session has a share of its own, as a program's has.
    let busy: Vec<Child> = (0..7)
        .map(|_| pinned(&["setsid", "sh", "-c", "ulimit -t 20; while :; do :; done"]))
        .collect();
    course.write("mazes/m.txt", "S\tT\nN\tN");
    let results = finish(pinned(&[
        BINARY,
        "run",
        "--strategies",
        "none",
        "--format",
        "json",
        "--time-limit",
        "500ms",
    ]));
    for mut one in busy {
        one.kill().and_then(|()| one.wait()).unwrap();
    }
    results.expect("a", "optimal", "");
}

#[test]
fn pages_that_forked_processes_share_count_once() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    let forking = |then: &str| {
        c_program(&format!(
            "char *volatile all = malloc(100 << 20); memset(all, 1, 100 << 20); \
             for (int n = 0; n < 4; n++) if (!fork()) {{ {then}; write(-1, all, 1); \
             sleep(3); _exit(0); }} sleep(2)"
        ))
    };
    course
        .write("submissions/shares.c", forking(""))
        .write("submissions/copies.c", forking("memset(all, 2, 100 << 20)"));
    let results = course.judge("--time-limit 5s");
    results.expect("shares", "optimal", "");
    results.expect("copies", "out-of-memory", "");
}

#[test]
fn retry_failed_repeats_only_what_failed() {
    needs!("python3");
    let course = Course::with_maze(TINY);
    let library = course.path("library/extra.py");
    let tries = format!(
        "import sys, time\nsys.path.append({:?})\ntry: import extra\n\
         except ImportError: sys.exit(3)",
        library.parent().unwrap()
    );
    course.write(
        "submissions/needs.py",
        python_program(&format!("open(input())\n{tries}\nextra.go()")),
    );
    course.write(
        "submissions/fine.py",
        python_program("import sys, time\nprint(time.time(), file=sys.stderr)"),
    );
    let first = course.judge("--no-sandbox");
    course
        .write("library/extra.py", "def go(): pass")
        .judge("--no-sandbox")
        .expect("needs", "crashed", "");
    let again = course.judge("--no-sandbox --retry-failed");
    again.expect_all_optimal(2);
    assert_eq!(again.result("fine"), first.result("fine"));
}

#[test]
fn a_temporary_folder_that_starts_nothing_is_named() {
    needs!("gcc", "root", "unshare");
    let course = Course::with_maze(TINY);
    course.write("submissions/a.c", c_program("")).write("tmp/.keep", "");
    let inside = |command: &str| {
        course.shell(&format!(
            "unshare -m sh -ec 'mount -t tmpfs -o noexec none tmp; \
             TMPDIR=$PWD/tmp mazejudge {command}'"
        ))
    };
    inside("doctor").says("c broken the temporary folder is mounted noexec");
    Results(inside(RUN).json()).expect("a", "judge-error", "noexec");
}
