#!/usr/bin/env bash
# A job array on a real Slurm of this test's own, on loopback, with one task killed and requeued.
PATH=$PATH:/usr/sbin
for program in munged slurmctld slurmd sbatch; do
    command -v $program >/dev/null || exit 77
done
# shellcheck source=fuzz/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

cluster=$(mktemp -d) # Slurm's settings take no path with a space in it
daemons=()
clean_up() {
    scancel --user "$(id -un)" --signal KILL --full 2>/dev/null
    kill "${daemons[@]}" 2>/dev/null
    wait
    rm -rf "$cluster" "$scratch"
}
chmod 755 "$cluster"
mkdir "$cluster"/{state,spool}
port=$((20000 + RANDOM % 10000))
while grep -qE "$(printf ':(%04X|%04X) ' $port $((port + 1)))" /proc/net/tcp*; do
    port=$((port + 2))
done
export SLURM_CONF=$cluster/slurm.conf
echo CgroupPlugin=cgroup/v1 >"$cluster/cgroup.conf"
cat >"$SLURM_CONF" <<END
ClusterName=lockstep
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$cluster/munge,cred_expire=5
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
END
trap clean_up EXIT

(umask 77 && head -c 128 /dev/urandom >"$cluster/key")
munged --foreground --force --socket "$cluster/munge" --key-file "$cluster/key" \
    --pid-file "$cluster/munge.pid" --seed-file "$cluster/seed" >munged.log 2>&1 &
daemons+=($!)
expect await test -S "$cluster/munge"
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N node >slurmd.log 2>&1 &
daemons+=($!)
node_is_idle() {
    [[ $(sinfo --noheader --format %t) == idle ]]
}
queue_is_empty() {
    [[ ! $(squeue --noheader 2>&1) ]]
}
await node_is_idle || {
    tail ./*.log
    exit 1
}

build_mine '-DTIE_GOES_BEHIND=false'
expect_exit 0 sbatch --parsable --array=1-2 --cpus-per-task=1 --output=task-%a.log \
    "$checkout/fuzz/slurm/array.sbatch" night --for 10s --only against --against mine.so
job=$output
expect await any_file night/shard-1/findings -name '*.yml'
expect scancel --signal KILL --batch "${job}_2"
expect await scontrol requeue "${job}_2"
expect await grep -q 'passed' task-1.log
expect await queue_is_empty

# The killed run left no summary, and the requeued one found what it had saved.
output=$(<task-2.log)
expect test "$(grep -c '^seed' task-2.log) $(grep -c '^FAILED' task-2.log)" = "2 1"
expect test "$(grep -c '^distinct faults: 1' task-2.log)" = 1
expect_exit 1 "$LOCKSTEP" fuzz --merge --dir night/all night/shard-*
expect has_files 1 night/all/findings/*.yml
expect has_files 3 night/all/corpus/*

# A task that is submitted again, alone, has the same shard.
write_program "$cluster/echo" <<<'echo "$@"'
expect_exit 0 env LOCKSTEP="$cluster/echo" sbatch --array=2 --output=again.log \
    "$checkout/fuzz/slurm/array.sbatch" night
expect await grep -q -- '--dir night/shard-1 --shard 1/2' again.log
expect_exit 0 sbatch --array=0,1,5 --output=gaps-%a.log "$checkout/fuzz/slurm/array.sbatch" other
expect await grep -q 'has gaps' gaps-5.log
expect_summary
