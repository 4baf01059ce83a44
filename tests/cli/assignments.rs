//! Assignments with provided files and libraries, and the example courses that show them.

use crate::needs;
use crate::support::{Course, Results, TINY, TINY_ANSWER, has, python_program, repository, unzip};

fn example(name: &str) -> Course {
    let course = Course::new();
    let folder = repository().join("examples/courses").join(name);
    course.shell(&format!("cp -R '{}'/. .", folder.display())).exits(0);
    course
}

fn points(results: &Results, entrant: &str) -> Option<f64> {
    results.grade(entrant)["points"].as_f64()
}

fn with_keys(keys: &str) -> Course {
    let course = Course::with_maze(TINY);
    course.write("config.toml", format!("[hare]\n{keys}\n"));
    course
}

#[test]
fn the_course_in_c_with_a_makefile() {
    needs!("gcc", "make");
    let results = example("c-makefile").judge("");
    assert_eq!(results.verdicts("depth-first"), ["longer", "optimal", "optimal"]);
    assert_eq!(points(&results, "depth-first"), Some(100.0));
    assert_eq!(results.verdicts("never-goes-up"), ["longer", "optimal", "gave-up"]);
    assert_eq!(points(&results, "never-goes-up"), Some(66.67));
}

#[test]
fn the_course_in_java_with_maven_and_a_library() {
    needs!("javac", "jar");
    let course = example("java-maven");
    course.run("run").exits(2).says("`libraries` names lib, which is not there");
    course.shell("sh library/make-jar.sh").exits(0);
    let results = course.judge("");
    assert_eq!(points(&results, "right-hand"), Some(100.0));
    assert_eq!(results.verdicts("stops-short"), ["illegal"; 3]);
}

#[test]
fn the_course_in_cpp_with_two_functions() {
    needs!("g++");
    let results = example("cpp-functions").judge("");
    assert_eq!(points(&results, "both-right"), Some(100.0));
    assert!(!has(&results.entrant("both-right")["repairs"], "was changed"));
    assert_eq!(points(&results, "queue-never-goes-up"), Some(83.33));
}

#[test]
fn a_provided_main_in_c() {
    needs!("gcc", "ar");
    let course = with_keys("provided = 'given'\nsubmit = ['solve.c', '*.h']\nlibraries = ['lib']");
    let main = "#include <stdio.h>\nconst char *solve(void);\nint main(void) { puts(solve()); }\n";
    let solve = "#include <answer.h>\nconst char *solve(void) { return answer(); }\n";
    course
        .write("given/main.c", main)
        .write("lib/include/answer.h", "const char *answer(void);\n")
        .write("answer.c", format!("const char *answer(void) {{ return \"{TINY_ANSWER}\"; }}\n"))
        .write("submissions/own-main/a/b/Solve.c", format!("{solve}int main() {{ gone(); }}\n"))
        .write("submissions/own-main/draft.c", solve)
        .write("submissions/changed/solve.c", solve)
        .write("submissions/changed/main.c", "int main(void) { return 1; }\n")
        .write("submissions/no-file/solver.c", solve)
        .write("submissions/no-function/solve.c", solve.replace("solve", "slove"))
        .write("submissions/syntax/solve.c", solve.replace(';', ""));
    course.shell("gcc -c answer.c && ar rc lib/libanswer.a answer.o").exits(0);
    let results = course.judge("");
    results.expect("own-main", "optimal", "");
    results.expect("changed", "optimal", "");
    assert!(has(&results.entrant("changed")["repairs"], "main.c, which was changed"));
    results.expect("no-file", "build-failed", "solve.c was not handed in (there is solver.c)");
    results.expect("no-function", "build-failed", "use `solve`, which is not defined");
    results.expect_held("no-file", Some("that the assignment asks for"));
    results.expect_held("no-function", Some("that the assignment asks for"));
    assert_eq!(points(&results, "syntax"), Some(0.0));

    // The cache must not hide that the provided file has changed.
    course.write("given/main.c", main.replace("puts(solve())", "puts(solve(), 1)"));
    let results = Results(course.run("run --strategies none --format json").json());
    results.expect("changed", "judge-error", "the provided file main.c does not compile");
}

#[test]
fn a_provided_driver_in_java_shares_jvms_with_a_jar() {
    needs!("javac", "jar");
    let course = with_keys("provided = 'given'\nmain = 'Driver.java'\nlibraries = ['a.jar']");
    let main = "public static void main(String[] a) { System.out.println(Solver.solve()); }";
    let solver = "public class Solver { static String solve() { return lib.Answer.get(); } }\n";
    let answer = format!("public static String get() {{ return \"{TINY_ANSWER}\"; }}");
    for name in ["a", "b", "c", "d"] {
        course.write(&format!("mazes/{name}.txt"), TINY);
    }
    course
        .write("given/Driver.java", format!("public class Driver {{ {main} }}\n"))
        .write("Answer.java", format!("package lib; public class Answer {{ {answer} }}\n"))
        .write("submissions/plain/Solver.java", solver)
        .write("submissions/plain/Main.java", format!("public class Main {{ {main} }}\n"))
        .write("submissions/packaged/src/hw/Solver.java", format!("package hw;\n{solver}"))
        .write("submissions/no-method/Solver.java", solver.replace("solve(", "run("))
        .write("submissions/no-class/Mine.java", solver.replace("Solver", "Mine"))
        .write(
            "submissions/no-jar/Solver.java",
            format!("import org.x.Y;\n{solver}class Z extends Y {{}}"),
        )
        .write("submissions/syntax/Solver.java", solver.replace(';', ""));
    course.shell("javac -d out Answer.java && jar cf a.jar -C out .").exits(0);
    let results = course.judge("");
    assert_eq!(results.verdicts("plain"), ["optimal"; 5]);
    assert!(has(&results.0["results"], "\"shared_jvm\":true"));
    results.expect("packaged", "optimal", "");
    results.expect("no-method", "build-failed", "use `solve`, which is not defined");
    results.expect("no-class", "build-failed", "use `Solver`, which is not defined");
    results.expect_held("no-jar", Some("library"));
    assert_eq!(points(&results, "syntax"), Some(0.0));
    course.run("review").says("libraries = [\"lib\"]");
}

#[test]
fn provided_python_goes_wherever_the_course_does() {
    needs!("python3");
    let course = with_keys(
        "provided = 'submissions/given'\nsubmit = ['search.py']\nlibraries = ['lib']\n\
         maze_name = 'in/maze.txt'\noutput_name = 'out/a/path.txt'\nanswer = 'file'",
    );
    let main = "import search\nopen('in/maze.txt'), open('data/' + 'x' + '.cfg')\n\
                open('out/a/path.txt', 'w').write(search.solve())\n";
    course
        .write("submissions/given/run.py", main)
        .write("submissions/given/data/x.cfg", "")
        .write("submissions/given/search.py", "def solve(): pass\n")
        .write("lib/course/__init__.py", format!("ANSWER = '{TINY_ANSWER}'\n"))
        .write("submissions/right/hw/run.py", main)
        .write("submissions/right/hw/search.py", "import course\nsolve = lambda: course.ANSWER\n")
        .write("submissions/misnamed/search.py", "def bfs(): pass\n");
    let results = course.judge("");
    assert_eq!(results.names(), ["misnamed", "right"]);
    results.expect("right", "optimal", "");
    results.expect("misnamed", "crashed", "has no attribute 'solve'");
    course.run("export sources -o sources").exits(0);
    assert_eq!(course.list("sources/right"), ["search.py"]);
    course.run("hunt submissions/right --budget 1s").exits(1);

    course.run("init student").exits(0);
    for (name, text) in unzip(&course.path("student.zip")) {
        assert!(!name.contains("right"), "{name}");
        course.write(&format!("kit/{name}"), text);
    }
    course.shell("cd kit && mazejudge check mazes ../submissions/right").exits(0).says("optimal");
}

#[test]
fn a_starter_may_be_the_entry_point_and_a_file_that_is_not_asked_for_is_named() {
    needs!("python3");
    let course = with_keys("provided = 'provided'\nsubmit = ['solver.py']\nmain = 'solver.py'");
    let right = python_program("");
    course.write("provided/solver.py", "# to do").write("submissions/alone/solver.py", &right);
    course.write("submissions/split/solver.py", "import helper\nhelper.solve()");
    let results = course.write("submissions/split/helper.py", &right).judge("");
    results.expect("alone", "optimal", "");
    results.expect_held("split", Some("that the assignment does not ask for"));
    course.run("review").says("helper.py").says("widen `submit`");
}
