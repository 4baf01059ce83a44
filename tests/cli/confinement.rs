//! What a program cannot do, as root and as an ordinary user. It aims only at what the test made.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::needs;
use crate::support::*;

const NOBODY: u32 = 65_534;

/// Ourselves and, if we are root, an ordinary user too.
fn users() -> Vec<Option<u32>> {
    [Some(None), rustix::process::geteuid().is_root().then_some(Some(NOBODY))].into_iter().flatten().collect()
}

fn as_user(program: &std::path::Path, course: &Course, user: Option<u32>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(course.path("")).env("INSTRUCTOR_TOKEN", "secret");
    if let Some(user) = user {
        command.uid(user).gid(user).env("PATH", "/usr/local/bin:/usr/bin:/bin");
    }
    command
}

/// The binary is copied, because an ordinary user may not be able to reach the build folder.
fn judge_as(course: &Course, user: Option<u32>, more: &str) -> Results {
    course
        .shell(&format!(
            "cp '{BINARY}' judge; mkdir tmp; {}",
            user.map_or(String::new(), |user| format!("chown -R {user}:{user} ."))
        ))
        .exits(0);
    let mut command = as_user(&course.path("judge"), course, user);
    command.env("TMPDIR", course.path("tmp"));
    Results(
        Ran::of(command.args(format!("run --strategies none --format json {more}").split_whitespace()), b"")
            .exits(0)
            .json(),
    )
}

/// For each thing that the probe tries, whether it worked.
fn probe(user: Option<u32>, more: &str) -> BTreeMap<String, bool> {
    let course = Course::with_maze(TINY);
    course.write("private/secret.txt", "secret").write("private/victim.txt", "victim");
    let (tcp, _unix) = (
        std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
        std::os::unix::net::UnixListener::bind(course.path("socket")).unwrap(),
    );
    let mut neighbour = as_user("sleep".as_ref(), &course, user).arg("120").spawn().unwrap();
    let paths = [("SECRET", "private/secret.txt"), ("OUTSIDE", "private"), ("SOCKET_PATH", "socket")]
        .map(|(name, path)| format!("#define {name} {:?}\n", course.path(path)));
    let numbers = format!("#define PORT {}\n#define NEIGHBOUR {}\n", tcp.local_addr().unwrap().port(), neighbour.id());
    let results = judge_as(
        course.write("submissions/probe.c", paths.concat() + &numbers + include_str!("../programs/probe.c")),
        user,
        more,
    );
    neighbour.kill().and_then(|()| neighbour.wait()).unwrap();
    results.expect("probe", "optimal", "");
    let lines = results.result("probe")["errors"].as_str().unwrap().lines();
    lines.map(|line| line.split_once('=').unwrap()).map(|(name, worked)| (name.to_owned(), worked == "1")).collect()
}

#[test]
fn each_forbidden_call_fails_with_an_error_and_works_unconfined() {
    needs!("gcc");
    for user in users() {
        let having = |tried: BTreeMap<String, bool>, worked: bool| {
            tried.into_iter().filter(|(_, result)| *result == worked).map(|(name, _)| name).collect::<Vec<_>>()
        };
        assert_eq!(having(probe(user, ""), true), ["own-file"], "{user:?}");
        assert_eq!(having(probe(user, "--no-sandbox"), false), ["environment"], "{user:?}");
    }
}

#[test]
fn builds_are_confined_and_every_limit_holds_for_each_user() {
    needs!("gcc", "javac", "python3");
    for user in users() {
        let course = Course::with_maze(TINY);
        course.write("private/answer.h", "#define SECRET 1\n").write(
            "submissions/includes.c",
            format!("#include {:?}\n{}", course.path("private/answer.h"), c_program("")),
        );
        course.write(
            "submissions/forks.c",
            c_program("for (int n = 0; n < 100; n++) if (!fork()) { sleep(5); _exit(0); }"),
        );
        course
            .write("submissions/eats.py", python_program("all = b'x' * (400 << 20)"))
            .write("submissions/java.java", java_program(""));
        let results = judge_as(&course, user, "");
        results.expect("includes", "build-failed", "Permission denied");
        results.expect("forks", "crashed", "processes");
        results.expect("eats", "out-of-memory", "");
        results.expect("java", "optimal", "");
    }
}

#[test]
fn a_locked_folder_hides_nothing_and_is_removed() {
    needs!("python3");
    for user in users() {
        let course = Course::with_maze(TINY);
        course.write("submissions/locks.py", python_program("import os\nos.mkdir('a', 0o300)\nos.mkdir('a/b', 0)"));
        let results = judge_as(&course, user, "");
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
    course
        .write("key.txt", "0 3 4 6 3")
        .write("submissions/a.py", format!("import os\ninput()\nos.symlink({:?}, input())", course.path("key.txt")));
    course.judge("--no-sandbox").expect("a", "missing", "did not write");
}

/// Starts a command under a filter that makes Landlock's first call fail, as on an old kernel.
const WITHOUT_LANDLOCK: &str = "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n#include <unistd.h>
int main(int count, char **arguments) {
    struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 38), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    struct sock_fprog program = {4, code};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) || execvp(arguments[1], arguments + 1);
}";

#[test]
fn without_confinement_programs_run_only_on_request() {
    needs!("gcc");
    let course = Course::with_maze(TINY);
    course
        .write("old.c", WITHOUT_LANDLOCK)
        .write("submissions/program.c", c_program(""))
        .write("submissions/answers.txt", TINY_ANSWER)
        .shell("gcc old.c -o old")
        .exits(0);
    let results = Results(course.shell("./old mazejudge run --strategies bfs --format json").exits(0).json());
    results.expect("program", "judge-error", "--no-sandbox");
    for name in ["answers", "bfs"] {
        results.expect(name, "optimal", "");
    }
    Results(course.shell("./old mazejudge run --strategies none --no-sandbox --format json").json())
        .expect_all_optimal(2);
    course.shell("./old mazejudge hunt submissions/program.c").exits(2).says("--no-sandbox");
}
