#!/usr/bin/env bash
# package_test.sh BUILD: the CPack archive, unpacked elsewhere and used as a newcomer would.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
prefix="$scratch/moved here"

# gzip, since only the contents matter here and xz is slow.
expect_exit 0 cpack --config "$1/CPackConfig.cmake" -G TGZ -B packed
tar -xf packed/lockstep-*.tar.gz
mv lockstep-* "$prefix"

# It needs no library that a GPU host may lack, and nothing from where it was built.
expect_exit 0 readelf --dynamic "$prefix/bin/lockstep"
for unwanted in yaml jansson popt xxhash RUNPATH; do
    expect_no_output $unwanted
done
expect_exit 1 grep -rlIF -e "$checkout/" -e "$1/" "$prefix/lib" "$prefix/share/lockstep"
expect_exit 0 "$prefix/bin/lockstep" check --cases 20 specs/maps/increment.yml

LOCKSTEP=$prefix/bin/lockstep expect_exit 0 bash "$checkout/examples/tests/transcript_test.sh" \
    "$prefix/share/lockstep/examples/first-kernel/README.md"
if command -v python3 >/dev/null; then # the module finds the library that was moved with it
    expect_exit 2 env -u LOCKSTEP PYTHONPATH="$prefix/share/lockstep/python" python3 -c \
        'import lockstep; exit(lockstep.Trial("none").run(["check", "no_such_kernel"]))'
    expect_output "lockstep: error:"
fi

if [[ -e $prefix/lib/liblockstep-catalogue.so ]]; then
    kernel=$("$prefix/bin/lockstep" list --names | sed -n 1p)
    expect_exit 0 ctest --test-dir "$prefix/share/lockstep/tests" -V -R "^$kernel\\."
    expect_output "0 tests failed out of 3"
    expect_output "here/bin/lockstep"
fi

for header in "$prefix"/include/lockstep/{,kernels/}*.h; do
    [[ -e $header ]] || continue
    expect cc -x c -std=c11 -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" \
        -include "$header" /dev/null
    expect c++ -x c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" \
        -include "$header" /dev/null
done

cp "$checkout"/cmake/tests/consumer/* .
for generator in Ninja "Unix Makefiles"; do
    [[ $generator == Ninja ]] || command -v make >/dev/null || continue
    rm -rf out
    expect_exit 0 cmake -S . -B out -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
    expect_exit 8 ctest --test-dir out -L kernel # a suite that is not built fails
    expect_exit 0 cmake --build out --parallel 2
    expect_exit 0 ctest --test-dir out
    expect_output "0 tests failed out of 7"
    expect_output mine/count_negatives.model

    expect_exit 0 cmake --build out
    expect_no_output Building

    # An edit, even to a file that a spec only uses, rebuilds that family and no other.
    sed -i 's/return 1/return 2/' specs/shared/steps.yml
    expect_exit 0 cmake --build out --parallel 2
    expect_output maps_reference.c.o
    expect_output maps_model.cpp.o
    expect_no_output folds_reference.c.o
    expect_no_output folds_model.cpp.o
    expect_exit 8 ctest --test-dir out -R increment.reference
    sed -i 's/return 2/return 1/' specs/shared/steps.yml
done

expect_summary
