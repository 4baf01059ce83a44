//! Every scenario of a Moving AI map, beside the pathfinding crate's A* on as many threads:
//! `SCENARIOS=FILE.scen cargo bench --bench scenarios`. Without a file it makes a map of rooms.

mod support;

use std::path::{Path, PathBuf};

use pathfinding::prelude::astar;
use rayon::prelude::*;
use support::{Folder, race, seconds};

/// The peer counts in millionths of a move.
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;
const RUN: &str = "run --strategies none --no-cache";

type Cell = (i32, i32);

fn main() -> std::io::Result<()> {
    // The peer is this program, started again, so that both sides pay for a process.
    if let Some(scenarios) = std::env::var_os("PEER") {
        return std::fs::write("peer.json", serde_json::to_string(&peer(Path::new(&scenarios))?)?);
    }
    let folder = Folder::new();
    let this = std::env::current_exe()?;
    let scenarios =
        std::env::var_os("SCENARIOS").map_or_else(|| Ok(rooms(&folder)), std::fs::canonicalize)?;
    let ours = || seconds(folder.command(support::BINARY, RUN).arg(&scenarios));
    let [ours, theirs] =
        race(3, [&ours, &|| seconds(folder.command(&this, "").env("PEER", &scenarios))]);
    let results: serde_json::Value = serde_json::from_str(&folder.read("results/results.json"))?;
    let lengths: Vec<f64> = serde_json::from_str(&folder.read("peer.json"))?;
    for (index, length) in lengths.iter().enumerate() {
        let optimum = results["mazes"][index]["optimum"].as_f64();
        assert!(
            optimum.is_some_and(|optimum| (optimum - length).abs() < 0.01),
            "scenario {index} differs"
        );
    }
    let count = lengths.len();
    let threads = rayon::current_num_threads();
    println!(
        "{count} scenarios on {threads} threads: {:.1}x the peer ({ours:.2} s, {theirs:.2} s)",
        theirs / ours
    );
    Ok(())
}

/// A map of 513×513 cells, with 2,000 scenarios between cells that are spread over it.
fn rooms(folder: &Folder) -> PathBuf {
    folder.ours("gen grid --size 513 --shape rooms -o rooms.txt");
    let map = folder.read("rooms.txt").replace(['S', 'E'], ".").replace('#', "@");
    let open: Vec<usize> = map.match_indices('.').map(|(at, _)| at).collect();
    let mut scenarios = "version 1\n".to_owned();
    for index in 0..2000 {
        let [from, to] = [index * 7919, index * 104_729 + 1].map(|pick| open[pick % open.len()]);
        scenarios += &format!(
            "0 rooms.map 513 513 {} {} {} {} 0\n",
            from % 514,
            from / 514,
            to % 514,
            to / 514
        );
    }
    folder.write("rooms.map", format!("type octile\nheight 513\nwidth 513\nmap\n{map}"));
    folder.write("rooms.map.scen", scenarios);
    folder.path("rooms.map.scen")
}

/// Each scenario's length. The map has the name of the scenarios, without `.scen`.
fn peer(scenarios: &Path) -> std::io::Result<Vec<f64>> {
    let map = std::fs::read_to_string(scenarios.with_extension(""))?;
    let scenarios = std::fs::read_to_string(scenarios)?;
    let rows: Vec<&[u8]> = map.lines().skip(4).map(str::as_bytes).collect();
    let length = |line: &&str| {
        let ends: Vec<i32> = line.split_whitespace().skip(4).take(4).flat_map(str::parse).collect();
        shortest(&rows, (ends[0], ends[1]), (ends[2], ends[3])) as f64 / STRAIGHT as f64
    };
    Ok(scenarios.lines().skip(1).collect::<Vec<_>>().par_iter().map(length).collect())
}

fn shortest(rows: &[&[u8]], start: Cell, target: Cell) -> u64 {
    let is_open =
        |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'.');
    let moves = |&(x, y): &Cell| {
        let ways =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        ways.filter(move |(right, down)| {
            is_open(x + right, y + down) && is_open(x + right, y) && is_open(x, y + down)
        })
        .map(move |(right, down)| {
            ((x + right, y + down), if right * down == 0 { STRAIGHT } else { DIAGONAL })
        })
    };
    let octile = |&(x, y): &Cell| {
        let across = u64::from(x.abs_diff(target.0));
        let down = u64::from(y.abs_diff(target.1));
        across.abs_diff(down) * STRAIGHT + across.min(down) * DIAGONAL
    };
    astar(&start, moves, octile, |at| *at == target).expect("a path").1
}
