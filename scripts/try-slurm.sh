#!/usr/bin/env bash
# Starts a one-node Slurm cluster, runs what `mazejudge init slurm` writes, cancels one task midway,
# submits it again, and stops the cluster. Needs root, and Debian's slurm-wlm, munge and iproute2.
# The cluster has a network of its own with only loopback in it, and touches no system settings.
if [ -z "${IN_OWN_NETWORK:-}" ]; then
    IN_OWN_NETWORK=1 exec unshare --net --uts bash "$0"
fi
source "$(dirname "$0")/rehearsal.sh"
ip link set lo up
# Slurm resolves names only if some address other than 127.0.0.1 exists.
ip address add 127.0.0.2/8 dev lo
hostname localhost

export SLURM_CONF="$work/slurm.conf"
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=rehearsal
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=main Nodes=localhost Default=YES State=UP
CONF

mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munged.pid" --seed-file "$work/munged.seed" >"$work/munged.log" 2>&1 &
daemons+=($!)
await test -S "$work/munge.socket"
for daemon in slurmctld slurmd; do
    "$daemon" -D >"$work/$daemon.log" 2>&1 &
    daemons+=($!)
done
await sh -c 'sinfo --noheader --format=%T | grep -qx idle'

queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

"$mazejudge" init slurm --shards 3
array=$(slurm/submit.sh | cut -d' ' -f3)
await grep -q 'Length' results/shards/2/cache/journal.log
scancel "${array}_2"
await queue_is_empty
grep 'shard 2/3 is missing' slurm/logs/merge.log

slurm/submit.sh 2
await queue_is_empty
cat slurm/logs/merge.log
compare_with_single_run
