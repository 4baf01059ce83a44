#!/bin/bash
#SBATCH --job-name=mazejudge-shard
#SBATCH --array=1-@SHARDS@
#SBATCH --cpus-per-task=1
#SBATCH --time=02:00:00
# Judges one shard. If it is cancelled and submitted again, it goes on from its cache.
# Add your site's partition, account and memory above, and any `module load` lines here, before
# `set -u`. Lmod's `module` is a function of bash, which /bin/sh may not see.
set -eu
cd @COURSE@
out=@OUT@/shards/"$SLURM_ARRAY_TASK_ID"
# Results of an earlier submission must not pass for this one's.
rm -f "$out/results.json"
exec @MAZEJUDGE@ run@ARGUMENTS@ --shard "$SLURM_ARRAY_TASK_ID/@SHARDS@" --out "$out" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}"
