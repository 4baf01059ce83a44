#!/usr/bin/env bash
# Starts an ssh server on loopback, runs the shards through GNU parallel as docs/instructor.md
# shows, cancels one midway, runs it again, and stops the server. Needs parallel and OpenSSH.
source "$(dirname "$0")/rehearsal.sh"

declare -i port=$((20000 + $$ % 10000))
for key in host user; do
    ssh-keygen -q -t ed25519 -N '' -f "$work/$key"
done
[ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd
"$(command -v sshd)" -D -e -f /dev/null -h "$work/host" -o "ListenAddress=127.0.0.1:$port" \
    -o PidFile=none -o "AuthorizedKeysFile=$work/user.pub" -o StrictModes=no \
    -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no -o UsePAM=yes \
    >"$work/sshd.log" 2>&1 &
daemons+=($!)
ssh="ssh -F /dev/null -p $port -i $work/user -o UserKnownHostsFile=$work/known"
ssh+=" -o StrictHostKeyChecking=accept-new"
await $ssh 127.0.0.1 true

# Each job notes its process id, so that one can be cancelled.
export PARALLEL_HOME="$work"
echo 3/127.0.0.1 >hosts.txt
run_shards() {
    parallel --ssh "$ssh" --sshloginfile hosts.txt --workdir "$PWD" --joblog jobs.log \
        --resume-failed \
        "echo \$\$ > {}.pid; exec $mazejudge run --jobs 1 --shard {}/3 --out shards/{}" \
        ::: 1 2 3 >/dev/null
}

run_shards &
first=$!
await grep -q 'Length' shards/2/cache/journal.log
kill "$(cat 2.pid)"
wait "$first" || true
("$mazejudge" merge shards/* --out results 2>&1 || true) | grep 'shard 2/3 is missing'

run_shards
"$mazejudge" merge shards/* --out results
compare_with_single_run
