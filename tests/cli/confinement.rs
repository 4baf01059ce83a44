//! What a program cannot do, as root and as an ordinary user. It aims only at what the test made.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::needs;
use crate::support::*;

const NOBODY: u32 = 65_534;

/// Ourselves and, if we are root, an ordinary user too.
fn users() -> Vec<Option<u32>> {
    [Some(None), rustix::process::geteuid().is_root().then_some(Some(NOBODY))]
        .into_iter()
        .flatten()
        .collect()
}

fn as_user(program: &std::path::Path, course: &Course, user: Option<u32>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(course.path("")).env("INSTRUCTOR_TOKEN", "secret");
    if let Some(user) = user {
        command.uid(user).gid(user);
    }
    let path = if user.is_some() {
        "/usr/local/bin:/usr/bin:/bin".to_owned()
    } else {
        std::env::var("PATH").unwrap()
    };
    command.env("PATH", format!("{}:{path}", course.path("own").display()));
    command
}

/// What the kernel refuses: nothing, Landlock, or as in a container or on RHEL 8 more than that.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kernel {
    Whole,
    NoLandlock,
    NoMounts,
    Old,
}

/// Each level of confinement, as a user and a kernel.
fn levels() -> Vec<(Option<u32>, Kernel)> {
    let mut levels: Vec<_> = users().into_iter().map(|user| (user, Kernel::Whole)).collect();
    if !is_absent("root") {
        levels.extend(
            [Kernel::NoLandlock, Kernel::NoMounts, Kernel::Old].map(|kernel| (None, kernel)),
        );
    }
    if !is_absent("bwrap") {
        levels.extend(
            [Kernel::NoLandlock, Kernel::Old].map(|kernel| (users().pop().unwrap(), kernel)),
        );
    }
    levels
}

/// The binary is copied, because an ordinary user may not be able to reach the build folder.
fn run_at(course: &Course, (user, kernel): (Option<u32>, Kernel), arguments: &str) -> Ran {
    let refused = match kernel {
        Kernel::Whole => "-1",
        Kernel::NoLandlock => "SYS_landlock_create_ruleset",
        Kernel::NoMounts => "SYS_landlock_create_ruleset,SYS_unshare",
        Kernel::Old => "SYS_landlock_create_ruleset,SYS_close_range,SYS_pidfd_open",
    };
    let owner = user.map_or(String::new(), |user| format!("chown -R {user}:{user} ."));
    course.write("old.c", include_str!("../programs/old_kernel.c"));
    course
        .shell(&format!(
            "gcc -DREFUSED={refused} old.c -o old; cp '{BINARY}' judge; mkdir -p tmp; \
             chmod 755 .; {owner}"
        ))
        .exits(0);
    let mut command = as_user(&course.path("old"), course, user);
    Ran::of(
        command.env("TMPDIR", course.path("tmp")).arg("./judge").args(arguments.split_whitespace()),
        b"",
    )
}

fn judge_at(course: &Course, level: (Option<u32>, Kernel), more: &str) -> Results {
    Results(
        run_at(course, level, &format!("run --strategies none --format json {more}"))
            .exits(0)
            .json(),
    )
}

/// For each thing that the probe tries, whether it worked.
fn probe(level: (Option<u32>, Kernel), more: &str) -> BTreeMap<String, bool> {
    let course = Course::with_maze(TINY);
    course.write("private/secret.txt", "secret").write("private/victim.txt", "victim");
    let tcp = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix = std::os::unix::net::UnixListener::bind(course.path("socket")).unwrap();
    let mut neighbour = as_user("sleep".as_ref(), &course, level.0).arg("120").spawn().unwrap();
    let paths =
        [("SECRET", "private/secret.txt"), ("OUTSIDE", "private"), ("SOCKET_PATH", "socket")]
            .map(|(name, path)| format!("#define {name} {:?}\n", course.path(path)));
    let numbers = format!(
        "#define PORT {}\n#define NEIGHBOUR {}\n",
        tcp.local_addr().unwrap().port(),
        neighbour.id()
    );
    let results = judge_at(
        course.write(
            "submissions/probe.c",
            paths.concat() + &numbers + include_str!("../programs/probe.c"),
        ),
        level,
        more,
    );
    neighbour.kill().and_then(|()| neighbour.wait()).unwrap();
    results.expect("probe", "optimal", "");
    let lines = results.result("probe")["errors"].as_str().unwrap().lines();
    lines
        .map(|line| line.split_once('=').unwrap())
        .map(|(name, worked)| (name.to_owned(), worked == "1"))
        .collect()
}

#[test]
fn each_forbidden_call_has_no_effect_and_works_unconfined() {
    needs!("gcc");
    let having = |tried: BTreeMap<String, bool>, worked: bool| {
        tried
            .into_iter()
            .filter(|(_, result)| *result == worked)
            .map(|(name, _)| name)
            .collect::<Vec<_>>()
    };
    for level in levels() {
        let allowed: &[&str] = match level {
            // The test's secret can be read by every user.
            (_, Kernel::NoMounts) => &["list", "own-file", "read"],
            _ => &["own-file"],
        };
        assert_eq!(having(probe(level, ""), true), allowed, "{level:?}");
    }
    for user in users() {
        assert_eq!(
            having(probe((user, Kernel::Whole), "--no-sandbox"), false),
            ["environment"],
            "{user:?}"
        );
    }
}

#[test]
fn with_only_the_modes_to_protect_them_open_folders_are_named() {
    needs!("gcc", "root");
    let course = Course::with_maze(TINY);
    let level = (None, Kernel::NoMounts);
    course.write(
        "submissions/a.c",
        c_program(&format!("if (fopen({:?}, \"r\")) return 1", course.path("mazes/m.txt"))),
    );
    assert!(has(
        &judge_at(&course, level, "").0["warnings"],
        "programs can read mazes, because every user can"
    ));
    course.write("mazes/hidden/m.txt", TINY);
    run_at(&course, level, "run").exits(2).says("could read the hidden mazes").says("chmod go-rwx");
    course.shell("rm -r mazes/hidden; chmod go-rwx mazes submissions").exits(0);
    let results = judge_at(&course, level, "--no-cache");
    results.expect("a", "optimal", "");
    assert!(!has(&results.0["warnings"], "can read"));
}

#[test]
fn doctor_names_the_level_and_what_it_does_not_stop() {
    needs!("gcc", "root", "bwrap");
    let cases = [
        ((None, Kernel::NoLandlock), "a private view of the files, and seccomp; it does not stop"),
        ((None, Kernel::NoMounts), "reading what every user can read"),
        ((Some(NOBODY), Kernel::NoLandlock), "bubblewrap and seccomp; it does not stop"),
    ];
    for (level, told) in cases {
        let ran = run_at(&Course::new(), level, "doctor")
            .says("confinement ready")
            .says(told)
            .says("java ready");
        assert!(!ran.out.contains("broken"), "{}", ran.out);
    }
}

#[test]
fn builds_are_confined_and_every_limit_holds_for_each_user() {
    needs!("gcc", "javac", "python3");
    for level in levels() {
        let course = Course::with_maze(TINY);
        course.write("private/answer.h", "#define SECRET 1\n").write(
            "submissions/includes.c",
            format!("#include {:?}\n{}", course.path("private/answer.h"), c_program("")),
        );
        course.write(
            "submissions/forks.c",
            c_program(
                "for (int n = 0; n < 100; n++) if (!fork()) { sleep(5); _exit(0); } sleep(1)",
            ),
        );
        course
            .write("submissions/eats.py", python_program("all = b'x' * (400 << 20)"))
            .write("submissions/java.java", java_program(""));
        course
            .write(
                "submissions/reopens.py",
                python_program("open(open('/dev/stdin').readline().strip())"),
            )
            .write("submissions/faults.c", c_program("*(volatile int *)0 = 1"));
        course
            .write("submissions/loops.c", c_program("for (;;) {}"))
            .shell("chmod 700 private")
            .exits(0);
        let results = judge_at(&course, level, "--time-limit 1s");
        results.expect("includes", "build-failed", "answer.h");
        results.expect("reopens", "optimal", "");
        results.expect("faults", "crashed", "segmentation");
        results.expect("loops", "timeout", "CPU time");
        assert_eq!(course.list("tmp"), [""; 0], "{level:?}");
        results.expect("forks", "crashed", "processes");
        results.expect("eats", "out-of-memory", "");
        results.expect("java", "optimal", "");
    }
}

#[test]
fn a_locked_folder_hides_nothing_and_is_removed() {
    needs!("gcc", "python3");
    for user in users() {
        let course = Course::with_maze(TINY);
        course.write(
            "submissions/locks.py",
            python_program("import os\nos.mkdir('a', 0o300)\nos.mkdir('a/b', 0)"),
        );
        let results = judge_at(&course, (user, Kernel::Whole), "");
        // Root can look inside and finds nothing. Anyone else must assume that the folder is full.
        if user.is_none() && rustix::process::geteuid().is_root() {
            results.expect("locks", "optimal", "");
        } else {
            results.expect("locks", "output-limit", "files");
        }
        assert_eq!(course.list("tmp"), [""; 0], "{user:?}");
    }
}

#[test]
fn an_output_file_that_is_a_link_is_not_followed() {
    needs!("python3");
    let course = Course::with_maze(PRISON);
    course.write("key.txt", "0 3 4 6 3").write(
        "submissions/a.py",
        format!("import os\ninput()\nos.symlink({:?}, input())", course.path("key.txt")),
    );
    course.judge("--no-sandbox").expect("a", "missing", "did not write");
}

#[test]
fn a_program_is_seen_to_ask_at_every_level() {
    needs!("gcc", "python3");
    for level in levels() {
        let course = Course::with_maze(PRISON);
        course.write(
            "submissions/again.py",
            "while True:\n    open(input())\n    with open(input(), 'w') as out: \
             out.write('0 3 4 6 3')",
        );
        judge_at(&course, level, "").expect("again", "optimal", "");
    }
}

#[test]
fn without_confinement_programs_run_only_on_request() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    let level = (users().pop().unwrap(), Kernel::NoLandlock);
    course
        .write("submissions/program.c", c_program(""))
        .write("submissions/answers.txt", TINY_ANSWER);
    course
        .write("own/bwrap", "#!/bin/sh\necho 'bwrap: no permission' >&2; exit 1")
        .shell("chmod +x own/bwrap")
        .exits(0);
    let results = judge_at(&course, level, "");
    results.expect(
        "program",
        "judge-error",
        "no permission); programs are not run unless you pass --no-sandbox",
    );
    results.expect("answers", "optimal", "");
    judge_at(&course, level, "--no-sandbox").expect_all_optimal(2);
    run_at(&course, level, "hunt submissions/program.c").exits(2).says("--no-sandbox");
}
