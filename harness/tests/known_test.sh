#!/usr/bin/env bash
# --known excuses what its conditions describe, and nothing else.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

# with_known CODE TEXT ENTRY...
with_known() {
    printf '%s\n' 'format: 1' 'functions: |' '  def is_three(n):' '      return n == 3' \
        'differences:' "${@:3}" >known.yml
    expect_exit "$1" "$LOCKSTEP" check lookup --cases 1000 --only against --against mine.so \
        --known known.yml --json report.json
    expect_output "$2"
}
three='- {kernel: lookup, when: is_three(length), reason: Wrong for three.}'

build_mine '-DFAULT=if (length == 3) result[0] = 9'
with_known 0 "cases excused" "$three"
expect holds report.json '.counts.excused > 0 and .known.entries[0].excused == .counts.excused'
expect_no_output "excused nothing"
with_known 0 "known.yml:7: the entry for lookup excused nothing" "$three" \
    '- {kernel: lookup, when: length == 4, reason: Idle.}'
with_known 0 "it matches no kernel" "$three" '- {kernel: lokup, when: True, reason: Misspelt.}'
with_known 1 "1 passed, 1 failed" "${three/lookup/lookup_float32}"

# A finding is never shrunk into a case that is excused.
build_mine '-DFAULT=if (length >= 3) result[0] = 9'
with_known 1 "length = 4" "$three"

build_mine '-DFAULT=if (length == 3) abort()'
with_known 0 "cases excused" "$three"
expect holds report.json '.counts.excused == 2 and .counts.avoided > 0'

# It excuses nothing of our own.
cp -r "$LOCKSTEP_SUITE" suite
cp mine.so suite/liblockstep-reference.so
expect_exit 1 "$LOCKSTEP" check lookup --suite suite --against mine.so --known known.yml
expect_output "reference versus spec"

# A missing symbol is skipped, and one that is there after all is checked.
absent='- {kernel: lookup, missing: true, reason: Not written.}'
with_known 1 "[crash]" "$absent"
build_mine -Dlookup_float32=renamed
with_known 1 "[missing-symbol]" "$three"
with_known 0 "1 passed, 0 failed, 1 skipped" "$absent"
expect_output "known to lack the symbol"
expect_no_output "excused nothing"
with_known 2 "takes no \`when\`" "${absent/missing/when: True, missing}"

with_known 1 "cannot be judged" '- {kernel: lookup, when: "index[5] > 0", reason: Careless.}'
with_known 2 "known.yml:6:" '- {kernel: lookup, when: lenght == 3, reason: Misspelt.}'
with_known 2 "needs a reason" '- {kernel: lookup, when: length == 3, reason: " "}'
with_known 2 "\`when\`" '- {kernel: lookup, reason: Always.}'
sed -i 's/format: 1/format: 2/' known.yml
expect_exit 2 "$LOCKSTEP" check --against mine.so --known known.yml
expect_output "reads format 1 only"
expect_exit 2 "$LOCKSTEP" check --known known.yml
expect_summary
