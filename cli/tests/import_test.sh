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

# with_definitions INCREMENT COUNT: same.yml, with these bodies.
with_definitions() {
    {
        sed -n 1,3p same.yml
        printf '    definition: |\n      def increment(result, values, length):\n        %s\n' "$1"
        sed -n 4,15p same.yml
        printf '    definition: %s\n' "$2"
        sed -n '16,$p' same.yml
    } >defined.yml
    expect_exit 0 import defined.yml -o defined
}
with_definitions 'for i, v in enumerate(values): result[i] = v ** 0 + v ** 1 + int(2.0 ** -2) + 3 ** -(i + 1)' 'To be written'
expect test "$output" = "definitions with an unchanged signature: 1 agree, 0 differ, 0 untried
2 unchanged, 0 changed, 0 new, 0 gone"
with_definitions 'for i, v in enumerate(values): result[i] = v + (v != 2147483647)' \
    '"def count(total): total[0] = numpy.sum(values < 0)"'
expect_output "differs  increment"
expect_output "increment_int32: it writes 2147483647 to result["
expect_output "where the spec writes -2147483648"
expect_output "on length = "
expect_output "untried  count_negatives"
expect_output "count_negatives: defined.yml:19:"
with_definitions 'pass' '"def count(): raise ValueError(\"no\")"'
expect_output "it writes nothing to result[0]"
expect_output 'it fails with "no", where the spec succeeds'
with_definitions 'result[length] = 0' '"def count():\n  while True: pass"'
expect_output "defined.yml:6: subscript 0 is outside \`result\`"
expect_output "it does not end within its budget"

# A draft holds the definition, as text whatever it has in it, and says if that does not load.
sed -i 's/name: increment$/name: fresh/; s/name: count_negatives$/name: odd/' defined.yml
sed -i 's/"def count.*/"def odd(): np.x()\\Ntests: 1\\rgiven: 2"/' defined.yml
expect_exit 0 import defined.yml -o defined
expect grep -qxF "    result[length] = 0" defined/fresh.yml
expect_output "it needs an edit: defined/odd.yml:"
expect grep -qxF "  def odd(): np.x()??tests: 1?given: 2" defined/odd.yml
expect_exit 0 "$LOCKSTEP" generate defined/fresh.yml -o generated --emit reference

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
