#!/usr/bin/env bash
# One shard of a campaign for each task of a job array:
#
#     sbatch --array=0-15 --time=8:30:00 array.sbatch DIR --for 8h [OPTION...] [NAME...]
#
# Task I works in DIR/shard-I, and resumes there if it is requeued or submitted again.
# $LOCKSTEP names the command.
#SBATCH --job-name=lockstep-fuzz
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:TERM@60
set -euo pipefail

folder=${1:?usage: sbatch --array=0-N array.sbatch DIR [OPTION...] [NAME...]}
: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch --array}"
task=$SLURM_ARRAY_TASK_ID
first=$SLURM_ARRAY_TASK_MIN
last=$SLURM_ARRAY_TASK_MAX
step=${SLURM_ARRAY_TASK_STEP:-1}

# DIR/array remembers the whole array, so that a part of it that is submitted again keeps its shards.
record=$folder/array
if [[ -f $record && $(<"$record") =~ ^([0-9]+)-([0-9]+):([1-9][0-9]*)$ ]] &&
    ((first >= BASH_REMATCH[1] && last <= BASH_REMATCH[2] &&
        (first - BASH_REMATCH[1]) % BASH_REMATCH[3] == 0 &&
        (task - BASH_REMATCH[1]) % BASH_REMATCH[3] == 0)); then
    first=${BASH_REMATCH[1]} last=${BASH_REMATCH[2]} step=${BASH_REMATCH[3]}
elif (((last - first) / step + 1 != ${SLURM_ARRAY_TASK_COUNT:-(last - first) / step + 1})); then
    echo "lockstep: error: this array has gaps, so some shards would have no task" >&2
    exit 2
else
    mkdir -p -- "$folder"
    echo "$first-$last:$step" >"$record.$task"
    mv -- "$record.$task" "$record"
fi
shard=$(((task - first) / step))
shards=$(((last - first) / step + 1))
echo "Task $task is shard $shard of $shards. To divide the work anew, delete $record."

# With exec, the warning before the time limit reaches the campaign, which then stops cleanly.
exec "${LOCKSTEP:-lockstep}" fuzz --dir "$folder/shard-$shard" --shard "$shard/$shards" \
    --jobs "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "${@:2}"
