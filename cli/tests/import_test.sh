#!/usr/bin/env bash
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"

# The suite to compare with holds `increment` and `count_negatives`.
expect_exit 0 "$LOCKSTEP" list specs/maps/increment.yml specs/folds/count.yml
suite=$(echo "$XDG_CACHE_HOME"/lockstep/suites/*)
import() {
    "$LOCKSTEP" import --suite "$suite" "$@"
}

cat >same.yml <<'END'
kernels:
  - name: increment
    description: null
    specializations:
      - name: increment_int32
        args:
          - {name: result, type: "List[int32_t]", dir: out}
          - {name: values, type: "Const[List[int32_t]]", dir: in, role: default}
          - &length {name: length, type: "int64_t", dir: in}
      - name: increment_int64
        args:
          - {name: result, type: "List[int64_t]", dir: out}
          - {name: values, type: "Const[List[int64_t]]", dir: out}
          - *length
  - name: count_negatives
    specializations:
      - name: count_negatives
        args:
          - {name: total, type: "List[int64_t]", dir: out}
          - {name: values, type: "List[int32_t]", dir: in}
          - {name: length, type: "Const[int64_t]", dir: in}
END
expect_exit 0 import same.yml
expect test "$output" = "2 unchanged, 0 changed, 0 new, 0 gone" -a ! -e lockstep-drafts

sed -e '8s/int32_t/uint32_t/' -e '10s/int64/int16/' -e '15,$d' same.yml >later.yml
cat >>later.yml <<'END'
  - name: awkward_gather
    specializations:
      - name: awkward_gather_f
        args:
          - {name: to, type: "List[List[float]]", dir: out}
          - {name: from, type: "Const[List[List[float]]]", dir: in}
          - {name: index, type: "Const[List[int32_t]]", dir: in}
          - {name: fill, type: "float", dir: in}
          - {name: wrap, type: "bool", dir: in}
      - name: awkward_gather_b
        args:
          - {name: to, type: "List[List[bool]]", dir: out}
          - {name: from, type: "Const[List[List[bool]]]", dir: in}
          - {name: index, type: "Const[List[uint64_t]]", dir: in}
          - {name: fill, type: "bool", dir: in}
          - {name: wrap, type: "bool", dir: in}
END
expect_exit 0 import later.yml --dry-run
expect test ! -e lockstep-drafts
expect_exit 0 import later.yml -o "my drafts"
expect diff - <(echo "$output") <<'END'
changed  increment
    increment_int32: argument 2 is `values: uint32[]`, where the spec has `values: int32[]`
    increment_int16 is new
    increment_int64 is gone
new      awkward_gather
    drafted as my drafts/gather.yml
gone     count_negatives
0 unchanged, 1 changed, 1 new, 1 gone
END

# A draft has the signature, cannot pass as it is, and is never written over.
draft="my drafts/gather.yml"
expect grep -qxF "  awkward_gather_b: {T1: bool, T3: uint64}" "$draft"
expect_exit 0 "$LOCKSTEP" generate "$draft" -o generated --emit reference
expect grep -qF "awkward_gather_f(float *const *to, const float *const *from, const int32_t *index, \
float fill, bool wrap);" generated/awkward_gather_reference.h
expect_exit 1 "$LOCKSTEP" check "$draft" --only reference
expect_output "no longer a draft"
echo "# my work" >"$draft"
expect_exit 0 import later.yml -o "my drafts"
expect_output "is left as it is"
expect test "$(<"$draft")" = "# my work"

# refuses EDIT CAUSE
refuses() {
    sed "$1" later.yml >bad.yml
    expect_exit 2 import bad.yml -o none
    expect_output "$2"
}
refuses 's|name: awkward_gather$|name: ../../escape|' "bad.yml:15:11: error: \`../../escape\` cannot be"
refuses 's/"float"/"char *"/' "is no type that a spec has"
refuses 's/"float"/"List[List[List[float]]]"/' "is no type that a spec has"
refuses 's/"float"/"List[float]"/' "in more than its element types"
refuses 's/dir: out/dir: both/' "is \`in\` or \`out\`"
refuses 's/name: fill/name: index/' "is listed twice"
refuses 's/^kernels/kernel/' "the key \`kernels\` is missing"
expect_exit 2 import absent.yml -o none
expect_exit 2 import
expect test ! -e none

expect_summary
