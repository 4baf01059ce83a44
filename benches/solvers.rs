//! File to answer, beside the csv and pathfinding crates: `cargo bench --bench solvers`.

#[path = "support/peer.rs"]
mod peer;
mod support;

use support::{Folder, in_corners, race, seconds};

const CASES: [(&str, &str, f64); 6] = [
    ("classic", "hare --size 2000", 4e6),
    ("four-way", "hare --size 2000 --rules four-way", 4e6),
    ("prison", "prison --size 1000000", 1e6),
    ("prison-corridors", "prison --size 1000000 --shape corridors", 1e6),
    ("graph", "graph --size 1000000", 1e6),
    ("tour", "grid --size 41 --targets 20", 1681.0),
];

fn main() -> std::io::Result<()> {
    // The peer is this program, started again, so that both sides pay for a process.
    match std::env::var("PEER").as_deref() {
        Ok("classic") => std::fs::write("peer.out", peer::hare("maze.txt", 2)),
        Ok("four-way") => std::fs::write("peer.out", peer::hare("maze.txt", 4)),
        Ok("graph") => std::fs::write("peer.out", peer::graph("maze.txt")),
        Ok("tour") => std::fs::write("peer.out", peer::tour("maze.txt")),
        Ok(_) => std::fs::write("peer.out", peer::prison("maze.txt")),
        Err(_) => CASES.into_iter().filter(|case| support::is_wanted(case.0)).try_for_each(measure),
    }
}

fn measure((name, recipe, places): (&str, &str, f64)) -> std::io::Result<()> {
    let folder = Folder::new();
    let this = std::env::current_exe()?;
    folder.write("config.toml", "[grid]\ntargets = \"all\"\n");
    folder.ours(&format!("gen {recipe} -o maze.txt"));
    if name == "four-way" {
        folder.write("maze.txt", in_corners(&folder.read("maze.txt")));
    }
    let solve = "solve maze.txt -o ours.out";
    let [ours, theirs] =
        race(9, [&|| folder.ours(solve), &|| seconds(folder.command(&this, "").env("PEER", name))]);
    for answer in ["ours.out", "peer.out"] {
        folder.ours(&format!("check maze.txt {answer} --require-optimal"));
    }
    let [solving, running] = [solve, "run maze.txt --no-cache --jobs 2"]
        .map(|command| folder.peak_memory(command) / places);
    println!(
        "{name:17} {:5.1}x the peer ({:.0} ms, {:.0} ms); bytes a place: solve {solving:.1}, run \
         {running:.1}",
        theirs / ours,
        ours * 1e3,
        theirs * 1e3
    );
    Ok(())
}
