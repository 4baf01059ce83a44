//! Whether time and memory keep in line with the input: `cargo bench --bench scaling`.

mod support;

use support::{Folder, in_corners, race};

type Make = fn(&Folder, usize) -> String;

fn generated(folder: &Folder, recipe: &str) -> String {
    folder.ours(&format!("gen {recipe} -o made.txt"));
    folder.read("made.txt")
}

fn side(scale: usize) -> usize {
    (4_000_000 * scale).isqrt()
}

const CASES: [(&str, Make); 6] = [
    ("classic", |folder, scale| generated(folder, &format!("hare --size {}", side(scale)))),
    ("four-way", |folder, scale| {
        in_corners(&generated(folder, &format!("hare --rules four-way --size {}", side(scale))))
    }),
    ("prison", |folder, scale| generated(folder, &format!("prison --size {}", 1_000_000 * scale))),
    ("one-line", |_, scale| format!("S\t{}T", "N\t".repeat(4_000_000 * scale))),
    ("tolerant", |folder, scale| {
        generated(folder, &format!("hare --size {}", side(scale))).to_lowercase().replace('\t', ";")
    }),
    ("long-waits", |_, scale| format!("S\t{}T", "W1000000\t".repeat(10 * scale))),
];

fn main() {
    for (name, make) in CASES.into_iter().filter(|(name, _)| support::is_wanted(name)) {
        let folder = Folder::new();
        [1, 10]
            .into_iter()
            .for_each(|scale| folder.write(&format!("{scale}.txt"), make(&folder, scale)));
        let [small, large] =
            race(3, [&|| folder.ours("solve 1.txt"), &|| folder.ours("solve 10.txt")]);
        let [little, much] =
            ["solve 1.txt", "solve 10.txt"].map(|command| folder.peak_memory(command) / 1e6);
        println!(
            "{name:11} at 10x: time {:4.1}x ({small:.2} s, {large:.2} s), memory {:4.1}x \
             ({little:.0} MB, {much:.0} MB)",
            large / small,
            much / little
        );
    }
    if support::is_wanted("refusal") {
        let folder = Folder::new();
        folder.write("over.txt", format!("S\t{}T", "N\t".repeat(101_000_000)));
        let time =
            folder.shell(&format!("'{}' solve over.txt 2>&1 | grep -q limit", support::BINARY));
        println!(
            "refusal     of 101 million cells: {time:.2} s, {:.0} MB",
            folder.peak_memory("solve over.txt") / 1e6
        );
    }
}
