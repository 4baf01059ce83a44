# What try-slurm.sh and try-parallel.sh share: a small course, and its results from a single run.
# They source this. It leaves them in the course, with $work as their scratch folder.
set -euo pipefail

work=$(mktemp -d)
mazejudge=$(command -v mazejudge) || { echo "put mazejudge on the PATH first" >&2; exit 2; }
declare -a daemons=()

finish() {
    [ ${#daemons[@]} -eq 0 ] || kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap finish EXIT

# Runs a command until it succeeds, for at most two minutes.
await() {
    local -i attempt
    for attempt in $(seq 1200); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "gave up after $attempt tries of: $*" >&2
    tail -n 20 "$work"/*.log >&2
    exit 1
}

# Everything but the times.
standings() {
    "$mazejudge" export csv --from "$1" | cut -d, -f1-7,9-
    "$mazejudge" export csv --table results --from "$1" | cut -d, -f1-6
}

compare_with_single_run() {
    diff <(standings single) <(standings results)
    echo "The standings and grades equal those of a single run."
}

# Three programs that are slow enough to be cancelled midway.
mkdir -p "$work/course/mazes" "$work/course/submissions"
cd "$work/course"
for wait in 1 2 3 4 5 6; do
    printf 'S\tT\nN\tW%d\n' "$wait" >"mazes/$wait.txt"
done
for length in 1 2 3; do
    cat >"submissions/example-states-$length.c" <<C
#include <stdio.h>
#include <unistd.h>
int main(void) { usleep(400000); puts("Length: $length (0, 0) (0, 1)"); }
C
done
"$mazejudge" run --jobs 18 --out single >/dev/null
