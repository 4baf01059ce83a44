#!/bin/bash
#SBATCH --job-name=mazejudge-merge
#SBATCH --time=00:30:00
# Joins the shards. If one did not finish, this job's log says which to submit again.
# Add your site's partition and account above, as in shard.sbatch.
set -eu
cd @COURSE@
set --
for shard in $(seq @SHARDS@); do
    set -- "$@" @OUT@/shards/"$shard"
done
exec @MAZEJUDGE@ merge "$@" --out @OUT@
