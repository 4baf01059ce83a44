//! Programs in shared JVMs and interpreters get the verdicts that fresh processes give them.

use serde_json::Value;

use crate::needs;
use crate::support::*;
use crate::toolchains::{JAVA, toolchain};

const MAZES: usize = 4;

/// Each program's name, whether its runs can be shared, and what it does before its answer. Most of
/// them would fail on a later maze if anything were left from an earlier one.
const PROGRAMS: [(&str, bool, &str); 23] = [
    ("static-state", true, "if (Kept.runs++ > 0) return;"),
    ("exits", true, "System.out.println(ANSWER); System.exit(0);"),
    (
        "catches-its-exit",
        true,
        "System.out.println(ANSWER); try { System.exit(0); \
         } catch (Throwable t) { System.out.println(\"(7, 7)\"); }",
    ),
    ("exits-badly", false, "System.exit(3);"),
    (
        "closes-streams",
        true,
        "new Scanner(System.in).nextLine(); System.in.close(); \
         System.out.println(ANSWER); System.out.close();",
    ),
    ("two-scanners", true, "new Scanner(System.in).nextLine(); new Scanner(System.in).nextLine();"),
    ("redirects", true, "System.out.println(ANSWER); System.setOut(new PrintStream(\"log\"));"),
    ("leaves-a-file", true, "if (!new File(\"seen\").createNewFile()) return;"),
    ("spoils-its-maze", true, "if (!new File(\"maze.txt\").delete()) return;"),
    (
        "answers-in-a-thread",
        true,
        "new Thread(() -> { nap(20); System.out.println(ANSWER); }).start(); \
         if (a != null) return;",
    ),
    ("never-flushes", false, "new PrintWriter(System.out).println(ANSWER); if (a != null) return;"),
    (
        "leaves-a-daemon",
        false,
        "Thread t = new Thread(() -> { nap(3000); System.out.println(\"(7, 7)\"); }); \
         t.setDaemon(true); t.start();",
    ),
    ("sets-a-property", false, "if (System.setProperty(\"seen\", \"yes\") != null) return;"),
    (
        "sets-the-locale",
        false,
        "if (Locale.getDefault() == Locale.GERMANY) return; Locale.setDefault(Locale.GERMANY);",
    ),
    (
        "answers-in-a-hook",
        false,
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> \
         System.out.println(ANSWER))); if (a != null) return;",
    ),
    ("throws", false, "if (a != null) throw new IllegalStateException();"),
    ("keeps-memory", true, "Kept.memory = new byte[20 << 20];"),
    ("needs-most-memory", false, "Kept.memory = new byte[180 << 20];"),
    ("needs-too-much-memory", false, "Kept.memory = new byte[300 << 20];"),
    // At 600,000 calls, JDK 11 now and then passes the memory limit even in a fresh process.
    ("recurses-deeply", false, "deep(200_000);"),
    ("is-slow", false, "nap(1100);"),
    ("prints-much", false, "System.err.print(\"x\".repeat(400_000));"),
    ("is-wrong", true, "System.out.println(\"(0, 0) (5, 5)\"); if (a != null) return;"),
];

fn source(body: &str) -> String {
    let helpers = "static void nap(int ms) { try { Thread.sleep(ms); \
        } catch (InterruptedException e) {} }\n\
        static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\n\
        static class Kept { static int runs; static byte[] memory; }\npublic static void main";
    let program = java_program(body).replace("public static void main", helpers);
    format!("import java.io.*; import java.util.*;\n{program}")
        .replace("ANSWER", &format!("{TINY_ANSWER:?}"))
}

fn course() -> Course {
    let course = Course::new();
    for index in 0..MAZES {
        course.write(&format!("mazes/{index}.txt"), format!("S\tT\nW{}\tN\n", index + 1));
    }
    course.write("config.toml", "limits = { time = '8s', memory = '256 MiB' }");
    course
}

fn shared_runs(results: &Results, entrant: &str) -> usize {
    results.0["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|one| one["entrant"] == entrant && one["shared_jvm"] == true)
        .count()
}

fn told(results: &Results) -> Vec<String> {
    let line = |one: &Value| {
        // The machine's load decides which of the two time limits a message names.
        let message = if one["verdict"] == "timeout" { "verdict" } else { "message" };
        ["entrant", "maze", "verdict", message, "notes"].map(|key| one[key].to_string()).join(" ")
    };
    results.0["results"].as_array().unwrap().iter().map(line).collect()
}

fn both_ways_on(release: u32) {
    let Some(bin) = toolchain(&format!("jdk{release}"), "javac") else { return };
    let course = course();
    for (name, _, body) in PROGRAMS {
        course.write(&format!("submissions/{name}/Main.java"), source(body));
    }
    for (name, _, source) in JAVA.into_iter().filter(|(_, needed, _)| *needed <= release) {
        course.write(
            &format!("submissions/{name}/{name}.java"),
            source.replace("ANSWER", &format!("{TINY_ANSWER:?}")),
        );
    }
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    // The second run takes its builds from the cache.
    let [shared, fresh] = ["", "--fresh"].map(|flag| {
        let mut command = course.command(&format!("run --strategies none --format json {flag}"));
        Results(Ran::of(command.env("PATH", &path), b"").exits(0).json())
    });
    assert_eq!(told(&shared), told(&fresh));
    assert!(!has(&fresh.0, "shared_jvm"));
    // How deep a stack gets depends on the JIT.
    for (name, is_shared, _) in PROGRAMS.into_iter().filter(|(name, ..)| *name != "recurses-deeply")
    {
        assert_eq!(shared_runs(&shared, name) > 0, is_shared, "{name}");
    }
    for (name, verdict) in [
        ("static-state", "optimal"),
        ("never-flushes", "missing"),
        ("needs-too-much-memory", "out-of-memory"),
    ] {
        assert_eq!(shared.verdicts(name), [verdict; MAZES]);
    }
}

#[test]
fn both_ways_on_java_11() {
    both_ways_on(11);
}

#[test]
fn both_ways_on_java_17() {
    both_ways_on(17);
}

#[test]
fn both_ways_on_java_21() {
    both_ways_on(21);
}

#[test]
fn both_ways_on_java_25() {
    both_ways_on(25);
}

#[test]
fn the_examples_get_the_same_verdicts_and_grades_both_ways() {
    needs!("javac");
    let course = Course::new();
    course.run("init .").exits(0);
    course
        .shell(
            "find submissions -mindepth 2 -maxdepth 2 | while read one; \
        do find $one | grep -q java$ || rm -r $one; done",
        )
        .exits(0);
    course.write(
        "submissions/hare/faulty/Hare.java",
        include_str!("../programs/Hare.java")
            .replace("\"\".split", "\"overflow ignores-no-right\".split"),
    );
    // A shared run counts only within a part of the limit, which a busy machine could use up.
    let judge = |flag| course.judge(&format!("--no-cache --time-limit 8s {flag}"));
    let [shared, fresh] = ["", "--fresh"].map(judge);
    assert_eq!(told(&shared), told(&fresh));
    assert!(shared_runs(&shared, "example-dijkstra") > 0 && shared_runs(&shared, "faulty") > 0);
    for name in shared.names() {
        assert_eq!(shared.entrant(name), fresh.entrant(name));
    }
}

/// An interned string outlives a run, so it shows where a JVM begins.
#[test]
fn a_jvm_serves_one_student_and_only_hidden_or_only_visible_mazes() {
    needs!("javac");
    let course = course();
    course.shell("cp -r mazes hidden; sed -i s/W/W1/ hidden/*; mv hidden mazes/").exits(0);
    course.write("config.toml", "limits.time = '8s'\n[[group]]\nmazes = 'hidden/*'\nhidden = true");
    for name in ["a", "b"] {
        let mark = "String mark = new String(\"mark\".toCharArray(), 1, 3).concat(\"!\"); \
            System.err.print(mark.intern() == mark ? \"first\" : \"later\");";
        course.write(
            &format!("submissions/{name}/Main.java"),
            source(&format!("int id_{name}; {mark}")),
        );
    }
    let results = course.judge("");
    let all = results.0["results"].as_array().unwrap();
    let firsts = all
        .iter()
        .filter(|one| one["errors"] == "first")
        .map(|one| format!("{} {}", one["entrant"], one["maze"]).replace('"', ""));
    assert_eq!(
        firsts.collect::<Vec<_>>(),
        ["a 0.txt", "b 0.txt", "a hidden/0.txt", "b hidden/0.txt"]
    );
}

#[test]
fn a_program_that_is_wrong_only_in_a_shared_jvm_is_judged_by_fresh_processes() {
    needs!("javac");
    let body = "String mark = new String(new char[] {'q', 'z', 'x'}); \
        if (mark.intern() != mark) { System.out.println(\"(0, 0) (5, 5)\"); return; }";
    let results = course().write("submissions/a/Main.java", source(body)).judge("");
    assert_eq!((results.verdicts("a"), shared_runs(&results, "a")), (vec!["optimal"; MAZES], 0));
    assert!(results.entrant("a")["varies"] != true);
}

#[test]
fn a_submission_cannot_compile_against_another() {
    needs!("javac");
    let course = course();
    course.write("submissions/a/Main.java", java_program("")).write(
        "submissions/a/Helper.java",
        "class Helper { java.util.List list; { list.add(1); } }",
    );
    let results = course.write("submissions/b/Main.java", java_program("new Helper();")).judge("");
    results.expect("b", "build-failed", "cannot find symbol");
    assert!(has(&results.entrant("a")["build_output"], "Note: Helper.java uses unchecked"));
}

/// As [`PROGRAMS`], in Python.
const SCRIPTS: [(&str, bool, &str); 27] = [
    ("marks-a-module", true, "import re\nassert not hasattr(re, 'seen')\nre.seen = 1"),
    ("marks-the-process", true, "assert os.umask(0o11) != 0o11\nos.mkdir('a')\nos.chdir('a')"),
    ("leaves-a-file", true, "open('seen', 'x')"),
    ("spoils-its-maze", true, "os.remove('maze.txt')"),
    (
        "looks-around",
        true,
        "print(__name__, len(sys.argv), os.listdir(), len(sys.path), hash('a'), os.dup(0), \
         sys._getframe().f_back, file=sys.stderr)",
    ),
    ("finds-its-folder", true, "open(os.path.dirname(__file__) + '/maze.txt')"),
    ("two-readers", true, "input()\nassert os.read(0, 99) == b'\\n'"),
    ("reads-to-the-end", true, "assert sys.stdin.read() == 'maze.txt\\n\\n\\n'"),
    ("exits", true, "print(ANSWER, flush=True)\nos._exit(0)"),
    ("answers-at-exit", true, "import atexit\natexit.register(print, ANSWER)\nsys.exit()"),
    (
        "answers-in-a-thread",
        true,
        "import threading\nthreading.Timer(0.02, print, [ANSWER]).start()\nsys.exit()",
    ),
    ("never-closes", true, "out = open(1, 'w')\nout.write(ANSWER)\ndef f(): pass\nsys.exit()"),
    (
        "answers-when-freed",
        true,
        "class A:\n def __del__(self): print(ANSWER)\na = A()\nsys.exit()",
    ),
    ("waits-for-a-child", true, "os.system('true')"),
    ("recurses-deeply", true, "deep = lambda n: n and deep(n - 1)\ndeep(20_000)"),
    ("is-wrong", true, "print('(0, 0) (5, 5)')\nsys.exit()"),
    ("fails-on-one-maze", true, "assert 'W2' not in open('maze.txt').read()"),
    ("exits-badly", false, "sys.exit(3)"),
    ("kills-itself", false, "os.abort()"),
    ("leaves-a-child", false, "os.system('sleep 1 >/dev/null 2>&1 &')"),
    ("has-its-own-heapq", false, "import heapq\nheapq.own"),
    ("lacks-a-library", false, "import numpy_and_more\nnumpy_and_more.solve()"),
    ("needs-most-memory", false, "memory = b'x' * (160 << 20)"),
    ("needs-too-much-memory", false, "memory = b'x' * (300 << 20)"),
    ("is-slow", false, "import time\ntime.sleep(1.1)"),
    ("prints-much", false, "sys.stderr.write('x' * 400_000)"),
    ("writes-much", false, "open('log', 'w').write('x' * 900_000)"),
];

fn script(body: &str) -> String {
    python_program(&format!("import os, sys\nopen('maze.txt').read()\n{body}"))
        .replace("ANSWER", &format!("{TINY_ANSWER:?}"))
}

/// What each of an entrant's runs printed on standard error.
fn errors<'a>(results: &'a Results, entrant: &str) -> Vec<&'a str> {
    let all = results.0["results"].as_array().unwrap().iter();
    all.filter(|one| one["entrant"] == entrant).map(|one| one["errors"].as_str().unwrap()).collect()
}

#[test]
fn both_ways_in_python() {
    needs!("python3");
    let course = course();
    for (name, _, body) in SCRIPTS {
        course.write(&format!("submissions/{name}/main.py"), script(body));
    }
    course.write("submissions/has-its-own-heapq/heapq.py", "own = 1");
    let [shared, fresh] = ["", "--fresh"].map(|flag| course.judge(flag));
    assert_eq!(told(&shared), told(&fresh));
    assert!(!has(&fresh.0, "shared_jvm"));
    for (name, is_shared, _) in SCRIPTS {
        assert_eq!(shared_runs(&shared, name) > 0, is_shared, "{name}");
        if is_shared && !["is-wrong", "fails-on-one-maze"].contains(&name) {
            assert_eq!(shared_runs(&shared, name), MAZES, "{name}");
            assert_eq!(shared.verdicts(name), ["optimal"; MAZES], "{name}");
        }
    }
    assert_eq!(errors(&shared, "looks-around"), errors(&fresh, "looks-around"));
    assert_eq!(shared.verdicts("fails-on-one-maze"), ["optimal", "crashed", "optimal", "optimal"]);
    assert_eq!(shared.verdicts("needs-too-much-memory"), ["out-of-memory"; MAZES]);
}

/// A fork's parent shows which interpreter it came from.
#[test]
fn an_interpreter_serves_one_student_and_only_hidden_or_only_visible_mazes() {
    needs!("python3");
    let course = course();
    course.shell("cp -r mazes hidden; sed -i s/W/W1/ hidden/*; mv hidden mazes/").exits(0);
    course.write("config.toml", "limits.time = '8s'\n[[group]]\nmazes = 'hidden/*'\nhidden = true");
    for name in ["a", "b"] {
        let body = format!("print(os.getppid(), file=sys.stderr) # {name}");
        course.write(&format!("submissions/{name}/main.py"), script(&body));
    }
    let results = course.judge("");
    let parents = [errors(&results, "a"), errors(&results, "b")].concat();
    let served = Vec::from_iter(parents.chunk_by(|a, b| a == b).map(<[_]>::len));
    assert_eq!(served, [MAZES; 4]);
}

#[test]
fn numpy_is_imported_once_and_each_run_has_seeds_of_its_own() {
    needs!("python3");
    let course = course();
    if course.shell("python3 -c 'import numpy'").code != 0 {
        needs!("numpy");
    }
    let body = "print('numpy' in sys.modules, file=sys.stderr)\nimport random, numpy.random\n\
        print(random.random(), numpy.random.rand(), sep='\\n', file=sys.stderr)";
    let results = course.write("submissions/a/main.py", script(body)).judge("");
    assert_eq!(shared_runs(&results, "a"), MAZES);
    let mut lines = Vec::from_iter(errors(&results, "a").into_iter().flat_map(str::lines));
    lines.sort();
    lines.dedup();
    assert_eq!((lines.pop(), lines.len()), (Some("True"), 2 * MAZES));
}
