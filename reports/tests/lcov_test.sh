#!/usr/bin/env bash
# lcov takes what `coverage` writes, and writes its pages. With --other, it is the lcov whose Debian
# package was unpacked in $LOCKSTEP_OTHER_LCOV.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
if [[ ${1:-} == --other ]]; then
    [[ -x ${LOCKSTEP_OTHER_LCOV:-}/usr/bin/genhtml && ${LOCKSTEP_OTHER_LCOV:-} ]] || exit 77
    export PATH=$LOCKSTEP_OTHER_LCOV/usr/bin:$PATH
    export PERL5LIB=$LOCKSTEP_OTHER_LCOV/usr/lib/lcov:$LOCKSTEP_OTHER_LCOV/usr/share/perl5
fi
command -v genhtml >/dev/null || exit 77
branches=(--branch-coverage --rc function_coverage=0)
[[ $(lcov --version 2>&1) != *"version 1."* ]] || branches=(--rc lcov_branch_coverage=1)

# The spec is at the top of the work tree. Its loop is reached, and has no elements. Only one of its
# types reaches the last condition.
git init -q .
cat >idle.yml <<'END'
name: idle
types: {T: [int32, int64]}
symbol: idle_{T}
args: {total: "out int64[1]", n: T}
given: n = draw_int(0, 9)
definition: |
  count = 0
  for i in range(n - 9):
      count += 1
  if T(n + 4294967296) > 9:
      count = 2 if n > 5 else 3
  total[0] = count
tests:
  - {types: {T: int32}, inputs: {n: 1}, outputs: {total: [0]}}
  - {types: {T: int64}, inputs: {n: 1}, outputs: {total: [3]}}
END
expect_exit 1 "$LOCKSTEP" coverage idle.yml --only reference --cases 0 --dir out --min-branches 100
expect_output "the loop at column 3 never ran its body"
expect_no_output genhtml
measured=$(grep '^reference ' <<<"$output")
expect test -f out/html/index.html -a -n "$(find out/html -name 'idle.yml.gcov.html')"
expect grep -qx DA:11,0 out/html/lowest.info
expect_exit 0 genhtml --quiet --branch-coverage out/coverage.info --output-directory own

# What is there only for lcov's sake changes no figure, before or after lcov has written it again.
expect_exit 0 lcov --quiet "${branches[@]}" -a out/coverage.info -o again.info
for file in out/coverage.info again.info; do
    expect_exit 1 "$LOCKSTEP" coverage --from $file --min-branches 100
    expect_output "$measured"
    expect_output "never ran its body"
done
expect_summary
