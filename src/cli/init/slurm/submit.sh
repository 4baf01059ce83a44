#!/bin/sh
# Submits every shard, or those named (`submit.sh 2,5`), and then the merge.
set -eu
cd @SCRIPTS@
mkdir -p logs
array=$(sbatch --parsable --array="${1:-1-@SHARDS@}" --output=logs/shard-%a.log shard.sbatch)
# afterany: the merge also runs after a failure, to say which shards are missing.
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output=logs/merge.log merge.sbatch)
echo "Submitted array ${array%%;*} and merge ${merge%%;*};" \
    "the standings will be in $PWD/logs/merge.log"
