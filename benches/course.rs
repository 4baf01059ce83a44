//! The real job, beside other ways to do it: `cargo bench --bench course [-- PART]`.

mod support;

use support::{BINARY, Folder, has, race};

/// It reads its input and answers a maze that begins with `S` and `T`.
const TINY_C: &str = "#include <stdio.h>\nint main(void) { char name[99]; scanf(\"%98s\", name); \
                      puts(\"Length: 1 (0, 0) (0, 1)\\nScore = 1\"); }";
const JAVA: [(&str, &str); 3] = [
    ("Main", include_str!("../submissions/hare/example-dijkstra/hare/Main.java")),
    ("Maze", include_str!("../submissions/hare/example-dijkstra/hare/Maze.java")),
    ("Cell", include_str!("../submissions/hare/example-dijkstra/hare/Cell.java")),
];
const PYTHON: &str = include_str!("../submissions/hare/example-forced-ladders/solve.py");

fn main() {
    let parts: [(&str, fn()); _] = [
        ("spawn", spawn),
        ("cases", cases),
        ("java", java),
        ("python", python),
        ("loop", endless_loop),
        ("audit", audit),
        ("jobs", jobs),
        ("hunt", hunt),
        ("answers", answers),
    ];
    parts.into_iter().filter(|(name, _)| support::is_wanted(name)).for_each(|(_, part)| part());
}

fn tiny_maze(index: usize) -> String {
    format!("S\tT\nN\tW{index}\n")
}

/// Times a run with an empty cache, and makes sure that every result was optimal.
fn cold(folder: &Folder, arguments: &str) -> f64 {
    folder.shell("rm -rf results");
    let time = folder.ours(&format!("run --strategies none {arguments}"));
    let results = folder.read("results/results.json");
    assert!(
        results.contains("\"optimal\",")
            && results.matches("\"verdict\"").count()
                == results.matches("\"verdict\": \"optimal\"").count()
    );
    time
}

/// What one more run costs: its folder, its confinement, its verdict and its share of the reports.
fn spawn() {
    const RUNS: usize = 2000;
    let folder = Folder::new();
    if has("gcc") {
        folder.write("submissions/tiny.c", TINY_C);
        (0..=RUNS).for_each(|index| folder.write(&format!("mazes/{index}.txt"), tiny_maze(index)));
        folder.shell("gcc -O2 submissions/tiny.c -o tiny");
        let bare = || {
            (0..RUNS)
                .map(|_| support::seconds(folder.command(folder.path("tiny"), "").env_clear()))
                .sum()
        };
        let [many, one, bare] = race(
            5,
            [&|| cold(&folder, "--jobs 1"), &|| cold(&folder, "--jobs 1 mazes/0.txt"), &bare],
        );
        let each = |time: f64| time * 1e3 / RUNS as f64;
        println!(
            "spawn    a judged run takes {:.2}x a bare spawn ({:.2} ms, {:.2} ms)",
            (many - one) / bare,
            each(many - one),
            each(bare)
        );
    }
}

/// Each tool compiles the program and runs it on 200 cases, on all cores.
fn cases() {
    let folder = Folder::new();
    folder.write("submissions/tiny.c", TINY_C);
    (0..200).for_each(|index| folder.write(&format!("mazes/{index:04}.in"), tiny_maze(index)));
    if has("gcc") && has("pahcer") {
        let [judged, unjudged] = [true, false].map(|is_judged| pahcer(&folder, is_judged));
        let [ours, judged, unjudged] = race(
            9,
            [&|| cold(&folder, ""), &|| folder.shell(&judged), &|| folder.shell(&unjudged)],
        );
        println!(
            "cases    {:.2}x as fast as pahcer, {:.2}x with its judging step left out ({ours:.2} \
             s, {judged:.2} s, {unjudged:.2} s)",
            judged / ours,
            unjudged / ours
        );
    }
    if has("gcc") && has("bt") && has("pypy3") {
        beside_bapctools(&folder);
    }
}

fn beside_bapctools(folder: &Folder) {
    folder.write(
        "hare/problem.yaml",
        "problem_format_version: 2025-09\ntype: pass-fail\nname: Hare\nuuid: \
         8c1f7a52-3a0e-4f0b-9a55-0d1e6b7c2f41\n",
    );
    folder.write("hare/statement/problem.en.tex", "\\problemname{Hare}");
    folder.write("hare/submissions/accepted/tiny.c", TINY_C);
    folder.shell(
        "mkdir -p hare/data; cp -r mazes hare/data/secret; for case in hare/data/secret/*.in; do \
         echo 'Length: 1 (0, 0) (0, 1) Score = 1' > ${case%.in}.ans; done",
    );
    let theirs = || {
        folder.shell(
            "cd hare; TMPDIR=$(mktemp -d -p $PWD/..) bt run --no-generate --no-bar --jobs $(nproc)",
        )
    };
    let [ours, theirs] = race(3, [&|| cold(folder, ""), &theirs]);
    println!("cases    {:.1}x as fast as bapctools ({ours:.2} s, {theirs:.2} s)", theirs / ours);
}

/// Sets pahcer up, and gives its command. It judges by running a second program, here `mazejudge
/// check`.
fn pahcer(folder: &Folder, is_judged: bool) -> String {
    let judge = format!(
        "[[test.test_steps]]\nprogram = '{BINARY}'\nargs = ['check', 'mazes/{{SEED04}}.in', \
         'out/{{SEED04}}.txt']\nmeasure_time = false"
    );
    let config = "[general]\nversion = '0.4.0'\n[problem]\nproblem_name = 'hare'\nobjective = \
         'Min'\nscore_regex = 'Score = (?P<score>\\d+)'\n[test]\nstart_seed = 0\nend_seed = \
         200\nthreads = 0\nout_dir = 'pahcer'\n[[test.compile_steps]]\nprogram = 'gcc'\nargs = \
         ['-O2', 'submissions/tiny.c']\n[[test.test_steps]]\nprogram = './a.out'\nargs = \
         []\nstdin = 'mazes/{SEED04}.in'\nstdout = 'out/{SEED04}.txt'\nmeasure_time = true\n";
    folder.write(
        &format!("{is_judged}.toml"),
        format!("{config}{}", if is_judged { &judge } else { "" })
            .replace("threads = 0", &format!("threads = {}", rayon::current_num_threads())),
    );
    format!("mkdir -p pahcer; exec pahcer run --setting-file {is_judged}.toml")
}

fn java() {
    let folder = Folder::new();
    if has("javac") {
        for student in 0..30 {
            for (class, source) in JAVA {
                let name = format!("submissions/{student}/{class}.java");
                folder.write(&name, format!("{source}// {student}\n"));
            }
        }
        let build = "javac -d classes/$0 $0/*.java";
        beside_a_loop("java", &folder, build, "java -cp classes/$0 hare.Main");
    }
}

/// The example, with its mistake mended and one use of numpy.
fn python() {
    let folder = Folder::new();
    let source = PYTHON
        .replace(" if down or right else ", " + ")
        .replace("import heapq", "import heapq\nimport numpy")
        .replace("len(path)", "len(numpy.array(path))");
    let imports = folder.command("python3", "-c").arg("import numpy").status();
    if !imports.is_ok_and(|status| status.success()) {
        return println!("skipped: python3 with numpy is absent");
    }
    for student in 0..30 {
        folder.write(&format!("submissions/{student}/solve.py"), format!("{source}# {student}\n"));
    }
    // The loop is spared a version manager's shim and numpy's threads, as our runs are.
    folder.shell("python3 -c 'import sys; print(sys.executable, end=str())' > python.txt");
    let run = format!("OMP_NUM_THREADS=1 \"{}\" $0/solve.py", folder.read("python.txt"));
    beside_a_loop("python", &folder, "true", &run);
}

/// The submissions on 20 mazes. In the loop's two commands, `$0` is a submission's folder.
fn beside_a_loop(part: &str, folder: &Folder, build: &str, run: &str) {
    folder.shell(&format!(
        "for seed in $(seq 20); do '{BINARY}' gen hare --seed $seed -o mazes/$seed.txt; done"
    ));
    let script = format!(
        "ls -d submissions/* | xargs -P $(nproc) -n 1 sh -ec '{build}; for maze in mazes/*; do \
         echo $maze | {run}; done'"
    );
    let again = || folder.ours("run --strategies none");
    let [ours, repeat, theirs] = race(3, [&|| cold(folder, ""), &again, &|| folder.shell(&script)]);
    println!(
        "{part:8} {:.2}x as fast as a parallel loop ({ours:.1} s, {theirs:.1} s); a repeat is \
         {:.0}x as fast as the first run",
        theirs / ours,
        ours / repeat
    );
}

/// With one job, so that the time is that of all its runs.
fn endless_loop() {
    let folder = Folder::new();
    if has("gcc") {
        folder.write("submissions/loop.c", "int main(void) { for (;;); }");
        (0..50).for_each(|index| folder.write(&format!("mazes/{index}.txt"), tiny_maze(index)));
        let [time] =
            race(3, [&|| folder.ours("run --strategies none --no-cache --jobs 1 --time-limit 2s")]);
        println!("loop     takes {:.3} of its time limit on 50 mazes ({time:.1} s)", time / 100.0);
    }
}

/// On a maze of 100,000 cells, and one of a million. The answer is that of `bfs`, which ignores
/// waits.
fn audit() {
    let folder = Folder::new();
    for (name, size) in [("small", 316), ("large", 1000)] {
        folder.ours(&format!("gen hare --size {size} --seed 1 -o {name}/m.txt"));
        folder.write(&format!("{name}-class/a/m.out"), "");
        folder.ours(&format!("solve {name}/m.txt --strategy bfs -o {name}-class/a/m.out"));
    }
    let audit = |name: &str| folder.shell(&format!("'{BINARY}' audit {name} || test $? = 1"));
    let run = |name: &str| {
        folder.ours(&format!("run {name} --submissions {name}-class --strategies none --no-cache"))
    };
    let [small, large, few, many] =
        race(5, [&|| audit("small"), &|| audit("large"), &|| run("small"), &|| run("large")]);
    println!(
        "audit    10x the cells take {:.1}x the time ({large:.2} s, {small:.3} s)",
        large / small
    );
    println!(
        "audit    with diagnosis, a run takes {:.1}x the time ({many:.2} s, {few:.3} s)",
        many / few
    );
}

fn jobs() {
    let folder = Folder::new();
    folder.shell(&format!(
        "for seed in $(seq 1000); do for rules in classic four-way; do '{BINARY}' gen hare --size \
         30 --rules $rules --seed $seed -o mazes/$rules-$seed.txt; done; done"
    ));
    let [one, two] = race(
        3,
        [&|| folder.ours("run --no-cache --jobs 1"), &|| folder.ours("run --no-cache --jobs 2")],
    );
    println!("jobs     two are {:.2}x as fast as one ({two:.1} s, {one:.1} s)", one / two);
}

/// `run --hunt` on the examples of this repository.
fn hunt() {
    let folder = Folder::new();
    let root = env!("CARGO_MANIFEST_DIR");
    folder.shell(&format!("cp -r '{root}/mazes' '{root}/submissions' ."));
    let games = ["hare", "prison", "grid"];
    let config = games.map(|game| format!("{game}.submissions = 'submissions/{game}'\n"));
    folder.write("config.toml", config.concat());
    if has("gcc") && has("javac") && has("python3") {
        beside_the_baseline("hunt", &folder, "run --hunt");
    }
}

/// Times one command from cold, in this build and in the other.
fn beside_the_baseline(name: &str, folder: &Folder, arguments: &str) {
    let Some(baseline) = support::baseline() else { return };
    let run = |binary: &str| {
        folder.shell("rm -rf results");
        support::seconds(&mut folder.command(binary, arguments))
    };
    let [ours, theirs] = race(3, [&|| run(BINARY), &|| run(&baseline)]);
    let [our_memory, their_memory] = [BINARY, &baseline].map(|binary| {
        folder.shell("rm -rf results");
        folder.peak_memory_of(binary, arguments) / 1e6
    });
    println!(
        "{name:8} {:.2}x as fast as the baseline ({ours:.1} s, {theirs:.1} s), in \
         {our_memory:.0} MB beside {their_memory:.0} MB",
        theirs / ours
    );
}

/// A third of the entrants answer as `dijkstra` does, a third as `bfs` and a third as `dfs`.
fn answers() {
    let folder = Folder::new();
    for maze in 0..100 {
        folder.ours(&format!("gen hare --seed {maze} -o mazes/{maze}.txt"));
        for way in ["dijkstra", "bfs", "dfs"] {
            folder.ours(&format!("solve mazes/{maze}.txt --strategy {way} -o answer.txt"));
            let answer = folder.read("answer.txt");
            for (class, copies) in [("small", 100), ("large", 1000)] {
                for copy in 0..copies {
                    folder.write(&format!("{class}/{way}-{copy}/{maze}.out"), &answer);
                }
            }
        }
    }
    folder.shell("sync");
    let run = |class: &str| {
        folder.shell("rm -rf results");
        folder.ours(&format!("run --strategies none --submissions {class}"))
    };
    let [small, large] = race(3, [&|| run("small"), &|| run("large")]);
    let memory = folder.peak_memory("run --strategies none --submissions large") / 1e6;
    println!(
        "answers  10x the entrants take {:.1}x the time ({large:.1} s, {small:.2} s) and \
         {memory:.0} MB",
        large / small
    );
    beside_the_baseline("answers", &folder, "run --strategies none --submissions large");
}
