//! Each limit and its verdict. Every program here ends by itself even without the limit.

use crate::needs;
use crate::support::*;

const LIMITS: &str =
    "[limits]\ntime = '300ms'\nmemory = '64 MiB'\noutput = '1 MiB'\nprocesses = 40";

#[test]
fn c_programs_get_each_verdict() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    let cases = [
        ("spins", "while (clock() < 5 * CLOCKS_PER_SEC);", "timeout", "CPU time"),
        (
            "child-spins",
            "if (!fork()) while (clock() < 5 * CLOCKS_PER_SEC); sleep(2)",
            "timeout",
            "CPU time",
        ),
        ("sleeps", "sleep(20)", "timeout", "on the clock"),
        (
            "eats",
            "volatile char *p = malloc(200 << 20); for (long n = 0; n < 200 << 20; \
             n += 4096) p[n] = 1",
            "out-of-memory",
            "64.0 MiB",
        ),
        ("reserves", "static volatile char table[1 << 30]; table[argc] = 1", "optimal", ""),
        ("prints", "for (int n = 0; n < 999999; n++) puts(\"chatter\")", "output-limit", "printed"),
        (
            "complains",
            "for (int n = 0; n < 9999; n++) fprintf(stderr, \"%999d\", n)",
            "output-limit",
            "printed",
        ),
        (
            "fills",
            "FILE *f = fopen(\"big\", \"w\"); for (int n = 0; n < 999999; \
             n++) fputs(\"chatter\", f)",
            "output-limit",
            "files",
        ),
        (
            "scatters",
            "for (char name[2] = \"a\"; *name < 'j'; \
             ++*name) { FILE *f = fopen(name, \"w\"); fprintf(f, \"%500000d\", 1); \
             fclose(f); }",
            "output-limit",
            "files",
        ),
        (
            "forks",
            "for (int n = 0; n < 100; n++) if (!fork()) { sleep(5); _exit(0); }",
            "crashed",
            "40 processes",
        ),
        ("segfaults", "*(volatile int *)0 = 1", "crashed", "segmentation fault"),
        ("fails", "puts(\"no path\"); return 3", "crashed", "status 3"),
        ("silent", "return 0", "missing", "printed nothing"),
        ("fails-late", &format!("puts(\"{TINY_ANSWER}\"); return 3"), "optimal", ""),
        (
            "answers-then-spins",
            &format!("puts(\"{TINY_ANSWER}\"); while (clock() < 5 * CLOCKS_PER_SEC);"),
            "optimal",
            "",
        ),
        ("just-over", "while (clock() < CLOCKS_PER_SEC * 0.33);", "timeout", ""),
    ];
    cases.iter().for_each(|(name, body, ..)| {
        _ = course.write(&format!("submissions/{name}.c"), c_program(body))
    });
    let results = course.write("config.toml", LIMITS).judge("");
    cases.iter().for_each(|(name, _, verdict, message)| results.expect(name, verdict, message));
    assert!(has(&results.result("fails-late")["notes"], "status 3"));
    assert_eq!(
        ["just-over", "spins"].map(|name| has(&results.result(name)["notes"], "run again")),
        [true, false]
    );
    assert!(
        (100_000..8_000_000).contains(&results.result("reserves")["peak_memory"].as_u64().unwrap()),
        "the peak is the program's own"
    );
    assert!(results.result("just-over")["time_us"].as_u64().unwrap() >= 330_000);
}

#[test]
fn honest_recursion_works_and_endless_recursion_crashes() {
    needs!("gcc", "javac", "python3");
    let course = Course::with_maze(TINY);
    for (name, depth) in [("deep", 200_000), ("endless", 2_000_000_000)] {
        let java = java_program(&format!("down({depth});")).replacen(
            '{',
            "{ static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }",
            1,
        );
        let c = format!(
            "int down(int n) {{ volatile char pad[200]; pad[0] = 1; \
             return n ? down(n - 1) + pad[0] : 0; }}\n{}",
            c_program(&format!("down({depth})"))
        );
        course
            .write(&format!("submissions/{name}-java.java"), java)
            .write(&format!("submissions/{name}-c.c"), c);
        course.write(
            &format!("submissions/{name}-python.py"),
            python_program(&format!(
                "def down(n):\n    return n and 1 + down(n - 1)\ndown({depth})"
            )),
        );
    }
    let results = course.judge("--time-limit 20s");
    for (language, cause) in
        [("c", "segmentation"), ("java", "StackOverflowError"), ("python", "RecursionError")]
    {
        results.expect(&format!("deep-{language}"), "optimal", "");
        results.expect(&format!("endless-{language}"), "crashed", cause);
    }
}

#[test]
fn java_and_python_get_each_verdict() {
    needs!("javac", "python3");
    let course = Course::with_maze(TINY);
    course.write(
        "submissions/java-eats.java",
        java_program(
            "long[][] all = new long[50][]; for (int n = 0; n < 50; \
            n++) all[n] = new long[1 << 20];",
        ),
    );
    course.write("submissions/java-fits.java", java_program("long[] most = new long[5 << 20];"));
    course.write(
        "submissions/java-spins.java",
        java_program(
            "for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end;);",
        ),
    );
    course.write(
        "submissions/java-prints.java",
        java_program("for (int n = 0; n < 9999; n++) System.out.println(\"x\".repeat(999));"),
    );
    course
        .write(
            "submissions/python-eats.py",
            python_program("all = [b'x' * (1 << 20) + bytes([n]) for n in range(200)]"),
        )
        .write("submissions/python-fails.py", "[][1]");
    let results = course.write("config.toml", LIMITS).judge("--time-limit 1s");
    for (name, verdict, message) in [
        ("java-eats", "out-of-memory", ""),
        ("java-fits", "optimal", ""),
        ("java-spins", "timeout", ""),
        ("java-prints", "output-limit", ""),
        ("python-eats", "out-of-memory", ""),
        ("python-fails", "crashed", "IndexError"),
    ] {
        results.expect(name, verdict, message);
    }
}

/// How many live processes run from the course's temporary folder.
fn survivors(course: &Course) -> usize {
    let is_ours = |entry: &std::fs::DirEntry| {
        std::fs::read_link(entry.path().join("exe"))
            .is_ok_and(|program| program.starts_with(course.path("tmp")))
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter(is_ours).count()
}

#[test]
fn the_whole_tree_dies_however_the_run_ends() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    std::fs::create_dir(course.path("tmp")).unwrap();
    course.write(
        "submissions/a.c",
        c_program("if (!fork()) { setsid(); if (!fork()) sleep(100); _exit(0); } usleep(50000)"),
    );
    for more in ["", "--no-sandbox"] {
        Results(
            Ran::of(
                course
                    .command(&format!("run --strategies none --format json {more}"))
                    .env("TMPDIR", course.path("tmp")),
                b"",
            )
            .json(),
        )
        .expect_all_optimal(1);
        assert_eq!((survivors(&course), course.list("tmp").len()), (0, 0), "{more}");
    }
    course
        .write("submissions/a.c", c_program("signal(SIGINT, SIG_IGN); fork(); fork(); sleep(100)"));
    // A background job ignores Ctrl-C, and its children inherit that, but not a handler.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(libc::SIGINT, always).unwrap();
    for (signal, code) in [
        (rustix::process::Signal::KILL, None),
        (rustix::process::Signal::INT, Some(130)),
        (rustix::process::Signal::TERM, Some(143)),
    ] {
        let mut judge = course
            .command("run --time-limit 60s")
            .env("TMPDIR", course.path("tmp"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| survivors(&course) == 4);
        course.run("run").exits(2).says("another run is using this output folder");
        rustix::process::kill_process(rustix::process::Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().code(), code);
        eventually(|| survivors(&course) == 0);
    }
    assert_eq!(course.list("tmp").len(), 0, "the next run removes what a killed one left");
}
