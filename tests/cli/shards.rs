//! `--shard` and `merge`.

use crate::needs;
use crate::support::*;

fn course() -> Course {
    let course = Course::with_maze(TABLE_1);
    course
        .shell(
            "mazejudge gen hare --size 150 -o mazes/huge.txt; mazejudge gen prison -o \
         mazes/prison.txt",
        )
        .exits(0);
    for (index, answer) in [BEST, LONGER, "no path", BEST, "(0,0) (3,3)"].iter().enumerate() {
        course.write(&format!("submissions/{index}/m.out"), answer);
    }
    course
}

fn stored(course: &Course, folder: &str) -> serde_json::Value {
    timeless(serde_json::from_str(&course.read(&format!("{folder}/results.json"))).unwrap())
}

#[test]
fn merged_shards_are_exactly_a_single_run() {
    let course = course();
    course.run("run --out whole").exits(0);
    for count in [1, 3, 40] {
        course
            .shell(&format!(
                "rm -rf shards; for i in $(seq {count}); do mazejudge run --shard \
             $i/{count} --out shards/$i; done; mazejudge merge shards/* --out merged"
            ))
            .exits(0)
            .says("Prize (provisional), shared: 0, 3");
        assert_eq!(stored(&course, "merged"), stored(&course, "whole"), "{count}");
        assert_eq!(course.read("merged/feedback/1.html"), course.read("whole/feedback/1.html"));
    }
    course.run("export canvas --from shards/10").exits(2).says("merge");
}

#[test]
fn merge_says_which_shards_to_run_again() {
    let course = course();
    course
        .shell(
            "for i in 1 2 3; do mazejudge run --shard $i/3 --out $i; done; cp -r 2 \
         copy; mazejudge run --shard 3/3 --seed 9 --out other; mazejudge run --shard 3/4 --out \
         four; mazejudge run --out whole",
        )
        .exits(0);
    course.run("merge 1 3").exits(2).says("shard 2/3 is missing; run it again with --shard 2/3");
    course.run("merge 1 absent 3").exits(2).says("did not finish").says("--shard 2/3");
    course.run("merge 1 2 copy 3").exits(2).says("shard 2/3 is repeated");
    course
        .run("merge other 1 2")
        .exits(2)
        .says("other: shard 3/3 does not match the others in its seed");
    course.run("merge 1 2 four").exits(2).says("shards of 3").says("3/3 is missing");
    course.run("merge 1 2 3 whole").exits(2).says("not a shard");
    course
        .write("mazes/m.txt", TINY)
        .shell("mazejudge run --shard 1/3 --out 1; mazejudge merge 1 2 3")
        .exits(2)
        .says("shard 1/3 does not match the others in its mazes");
    assert!(!course.path("results/results.json").exists());
    for shard in ["0/3", "4/3", "3"] {
        course.run(&format!("run --shard {shard}")).exits(2);
    }
}

fn run_script(name: &str) -> Ran {
    Course::new()
        .shell(&format!("'{}'", repository().join("scripts").join(name).display()))
        .exits(0)
}

#[test]
#[ignore = "starts a Slurm cluster; run it with --include-ignored"]
fn a_cancelled_slurm_task_is_submitted_again() {
    needs!("root", "slurmctld", "munged", "gcc");
    run_script("try-slurm.sh")
        .says("shard 2/3 is missing")
        .says("The standings and grades equal those of a single run");
}

#[test]
#[ignore = "starts sshd; run it with --include-ignored"]
fn gnu_parallel_runs_shards_over_ssh() {
    needs!("parallel", "sshd", "ssh", "gcc");
    run_script("try-parallel.sh")
        .says("shard 2/3 is missing")
        .says("The standings and grades equal those of a single run");
}

#[test]
fn shards_whose_answers_differ_in_content_are_refused() {
    let course = course();
    course.run("run --shard 1/2 --out 1").exits(0);
    course.write("submissions/1/m.out", BEST).run("run --shard 2/2 --out 2").exits(0);
    course.run("merge 1 2").exits(2).says("does not match the others in its entrants");
}
