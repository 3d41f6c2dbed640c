#!/usr/bin/env bash
# A project that takes Lockstep from a git repository, made here of the checkout as it stands.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"

mkdir upstream
tar -C "$checkout" --exclude-vcs --exclude='./build*' -c . | tar -C upstream -x
(
    unset "${!GIT_@}"
    cd upstream && git init -q -b main && git add . &&
        git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
            commit -qm "The sources under test"
)

cp "$checkout"/cmake/tests/consumer/* .
expect_exit 0 cmake -S . -B out -G Ninja -DLOCKSTEP_REPOSITORY="file://$scratch/upstream"
expect_exit 0 cmake --build out --parallel 2
expect_exit 0 ctest --test-dir out
expect_output "0 tests failed out of 7"

expect_summary
