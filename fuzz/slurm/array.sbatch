#!/usr/bin/env bash
# One shard of a campaign for each task of a job array:
#
#     sbatch --array=0-15 --time=8:30:00 array.sbatch DIR --for 8h [OPTION...] [NAME...]
#
# Task I works in DIR/shard-I, and resumes there if it is requeued. $LOCKSTEP names the command.
#SBATCH --job-name=lockstep-fuzz
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:TERM@60
set -euo pipefail

folder=${1:?usage: sbatch --array=0-N array.sbatch DIR [OPTION...] [NAME...]}
: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch --array}"
step=${SLURM_ARRAY_TASK_STEP:-1}
shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / step))
shards=$(((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN) / step + 1))

# With exec, the warning before the time limit reaches the campaign, which then stops cleanly.
exec "${LOCKSTEP:-lockstep}" fuzz --dir "$folder/shard-$shard" --shard "$shard/$shards" \
    --jobs "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "${@:2}"
