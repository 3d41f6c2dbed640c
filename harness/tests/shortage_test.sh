#!/usr/bin/env bash
# What a job or a GPU lacks is never a kernel's fault. The host and the GPU are made up.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
compile=(cc -shared -fPIC -D_GNU_SOURCE -I"$checkout/specs/abi")
mkdir driver
expect "${compile[@]}" "$checkout/harness/tests/made_up_host.c" -o driver/libcuda.so.1
expect "${compile[@]}" "$checkout/cli/tests/host_as_gpu.c" -o device.so

cat >zero.yml <<'END'
name: zero
types: {T: [int8, int16, int32, int64]}
symbol: zero_{T}
args: {to: "out T[1]", from: T}
given: from = draw_int(0, 99)
definition: to[0] = from
END
expect_exit 0 "$LOCKSTEP" list zero.yml
cp -r "$XDG_CACHE_HOME"/lockstep/suites/* suite
cp device.so suite/liblockstep-cuda.so

# Each call runs the shell command $TROUBLE if the file `trouble` is there, and notes its pool's
# process. If the command fails, so does the call.
cat >mine.c <<'END'
#include <lockstep/error.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static lockstep_error trouble(void) {
    static int noted;
    if (!noted++) {
        FILE *log = fopen("members", "a");
        fprintf(log, "%d\n", getppid());
        fclose(log);
        usleep(200000);
    }
    if (access("trouble", F_OK) == 0 && system(getenv("TROUBLE")) != 0)
        return (lockstep_error){getenv("WORDS"), LOCKSTEP_COULD_NOT_RUN, 0, 0};
    return lockstep_success();
}
#define ZERO(T)                                                                                    \
    lockstep_error zero_##T(T##_t *to, T##_t from) { return *to = from, trouble(); }               \
    lockstep_error zero_##T##_cuda(void *stream, T##_t *to, T##_t from) { return zero_##T(to, from); }
ZERO(int8) ZERO(int16) ZERO(int32) ZERO(int64)
END
expect "${compile[@]}" mine.c -o mine.so
export MADE_UP_ROOT=$PWD/root

# check [VARIABLE=VALUE...] -- OPTION...
check() {
    local settings=()
    while [[ $1 != -- ]]; do settings+=("$1") && shift; done
    rm -f members
    env LD_LIBRARY_PATH=driver LD_PRELOAD=libcuda.so.1 GPU_MAJOR=9 GPU_MIB=80000 "${settings[@]}" "$LOCKSTEP" \
        check --suite suite --only against --cases 20 --jobs 3 "${@:2}"
}
members() {
    [[ $(sort -u members | wc -l) == "$1" ]]
}
put() {
    mkdir -p "$(dirname "root/$1")" && echo "$2" >"root/$1"
}

# A worker is given room for 216 MiB. The limit may be that of any group above the process's own.
expect_exit 0 check -- --against mine.so
expect members 3
put proc/self/cgroup 0::/slurm/job_7/step_batch
put sys/fs/cgroup/slurm/job_7/step_batch/memory.max max
put sys/fs/cgroup/slurm/job_7/memory.max $((500 << 20))
expect_exit 0 check -- --against mine.so
expect members 2
put proc/self/cgroup $'5:cpu,cpuacct:/\n4:memory:/slurm/job_7/step_batch\n0::/'
put sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes $((300 << 20))
expect_exit 0 check -- --against mine.so
expect members 1
rm -r root
expect_exit 0 check SLURM_MEM_PER_CPU=250 SLURM_CPUS_ON_NODE=2 -- --against mine.so
expect members 2

# Killed once, then each time for lack of memory, and then each time by its own hand.
: >trouble
# shellcheck disable=SC2016
die='kill -KILL $PPID'
expect_exit 0 check TROUBLE="rm trouble; $die" -- zero_int8 --against mine.so
: >trouble
put proc/vmstat "oom_kill 1"
expect_exit 2 check SLURM_MEM_PER_NODE=700 TROUBLE="echo oom_kill \$\$ >root/proc/vmstat; $die" -- \
    zero_int8 --against mine.so
expect_output "zero_int8 could not be judged, since the system ran out of memory, of which this job has 700 MiB"
expect test ! -e lockstep-findings
expect_exit 1 check TROUBLE="$die" -- zero_int8 --against mine.so
expect_output "crashed with signal 9"
rm -r trouble lockstep-findings

on_gpu=(-- --against-cuda mine.so)
expect_exit 0 check "${on_gpu[@]}"
expect members 3
expect_exit 0 check GPU_MODE=3 "${on_gpu[@]}"
expect members 1
expect_exit 0 check GPU_MIB=1400 "${on_gpu[@]}"
expect members 2

: >trouble
expect_exit 0 check TROUBLE='rm trouble; false' WORDS='out of memory' "${on_gpu[@]}" zero_int8
: >trouble
expect_exit 2 check TROUBLE=false WORDS='out of memory' "${on_gpu[@]}" zero_int8 --time-limit 1
expect_output "the GPU is busy or too small"
expect test ! -e lockstep-findings
expect_exit 2 check TROUBLE=false WORDS='no kernel image is available' "${on_gpu[@]}" zero_int8
expect_output "was not built for this GPU"
expect_exit 1 check TROUBLE=false WORDS='illegal address' "${on_gpu[@]}" zero_int8
expect_summary
