#!/usr/bin/env bash
# A wheel, installed in a clean environment that is then moved, and used as a newcomer would.
# It compiles Lockstep again and needs pip's index, so .ci/run runs it once, and ctest does not.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
unset LOCKSTEP PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1

mkdir source
git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -cf - | tar -C source -xf -
expect_exit 0 python3 -m venv builder
expect_exit 0 builder/bin/pip install scikit-build-core
wheel=(builder/bin/pip wheel --no-build-isolation --wheel-dir wheels ./source)

LOCKSTEP_CUDA=perhaps expect_exit 1 "${wheel[@]}"
expect_output "LOCKSTEP_CUDA must be ON, OFF or AUTO"
expect_exit 1 "${wheel[@]}" --config-settings cmake.define.CMAKE_FIND_ROOT_PATH="$scratch/none" \
    --config-settings cmake.define.CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
expect_output "apt-get install libyaml-dev libjansson-dev libpopt-dev libxxhash-dev"
LOCKSTEP_CUDA=OFF LOCKSTEP_SPECS=reducers/reduce_count_64 expect_exit 0 "${wheel[@]}" \
    --config-settings build-dir="$scratch/build"

# Like a plain ./run, that built no test and no CUDA. The rest can still be installed.
expect_exit 0 cmake -B build -S source -U 'SKBUILD*' -DLOCKSTEP_TESTS=ON -DLOCKSTEP_CUDA=AUTO
expect_exit 0 cmake --install build --prefix installed
expect_exit 0 ctest --test-dir installed/share/lockstep/tests -R 'primitives|[.]reference$'
expect_output "0 tests failed out of 1"

expect_exit 0 python3 -m venv --without-pip clean
expect_exit 0 builder/bin/pip --python clean/bin/python install --no-index wheels/lockstep_kernels-*.whl
expect_exit 0 builder/bin/pip --python clean/bin/python install numpy
expect_exit 0 builder/bin/pip install --no-index --target target wheels/lockstep_kernels-*.whl
rm -rf source build builder wheels
mv clean "moved here"
PATH="$scratch/moved here/bin:$PATH"

expect_exit 0 target/bin/lockstep list
expect_exit 0 lockstep check --cases 200 --max-size 300
expect_output "2 passed, 0 failed"
expect_exit 0 lockstep coverage --cases 100 --max-size 100 --min-lines 100 --dir coverage

# A fault in a library of one's own, and the command that replays it.
cp "$checkout/harness/tests/specs/copy.yml" .
prefix=$(python -c 'import lockstep; print(lockstep.prefix())')
cat >mine.c <<'EOF'
#include <lockstep/error.h>
lockstep_error copy(int32_t *to, const int32_t *from, int64_t n) {
    for (int64_t i = 0; i < n && i != 40; i++)
        to[i] = from[i];
    return lockstep_success();
}
EOF
expect cc -shared -fPIC -I"$prefix/include" mine.c -o mine.so
expect_exit 1 lockstep check copy.yml --against mine.so --cases 500 --max-size 300
expect_output "to[40]"
expect_exit 1 bash -c "$(sed -n 's/^ *replay: //p' <<<"$output")"
expect_output "to[40]"
expect_exit 1 lockstep fuzz copy.yml --against mine.so --for 3s --jobs 1
expect_output "to[40]"

# The same fault in Python.
cat >mine.py <<'EOF'
import sys, numpy, lockstep
trial = lockstep.Trial("mine", convert=numpy.asarray)

@trial.kernel("copy")
def copy(to, source, n):
    to[:40] = source[:40]

sys.exit(trial.run())
EOF
expect_exit 0 python mine.py check copy.yml --cases 200 --max-size 8
expect_exit 1 python mine.py check copy.yml --cases 500 --max-size 300
expect_exit 1 bash -c "$(sed -n 's/^ *replay: //p' <<<"$output")"
expect_output "to[40]"
expect_summary
