#!/usr/bin/env bash
# Each definition in forms.txt gets the plan that it should, and the model then agrees with the
# reference. So does CUDA, where there is a GPU.
#
# Usage: forms_test.sh [FORMS]
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
forms=$(readlink -f "${1:-$here/forms.txt}")
# shellcheck source=cli/tests/expect.sh
source "$here/../../cli/tests/expect.sh"

# The definition starts on line 35.
write_spec() {
    cat <<END
name: form_$1
args: {n: int64, m: int64, lists: int64, off: "in int64[lists + 1]",
       a: "inout int64[n + 1]", b: "inout int64[n]", g: "inout float32[n + 1]",
       r: "inout int64[lists]", h: "inout int64[8]", h32: "inout int32[8]", h8: "inout int8[8]",
       hf: "inout float32[8]", hb: "inout bool[8]",
       x: "in int64[n]", f: "in float32[n]", s: "in int64[n]", k: "in uint8[n]", p: "in int64[n]",
       halves: "in int64[lists // 2 + 1]", d: "in uint8[m]", u: "in uint8[]", q: "in uint8[1 + positives(d)]",
       z: "in uint8[m + 1]", y: "in uint8[positives(d) + 2 if m > 0 else 0]"}
functions: |
  def total_of(xs):
      return sum(xs)
  def positives(xs):
      return sum(v > 0 for v in xs)
  def steps_to_zero(c):
      steps = 0
      while c != 0:
          c, steps = c - 2, steps + 1
      return steps
given: |
  n, m = draw_length(), 1 + draw_length()
  off = draw_offsets(int64, within=n)
  lists = len(off) - 1
  halves = draw_offsets(int64, lists=lists // 2, within=lists)
  a, b, g = draw_values(int64, n + 1), draw_values(int64, n), draw_values(float32, n + 1)
  r, h, h32 = draw_values(int64, lists), draw_values(int64, 8), draw_values(int32, 8)
  h8, hf, hb = draw_values(int8, 8), draw_values(float32, 8), draw_values(bool, 8)
  x, f = draw_values(int64, n), draw_values(float32, n)
  s = draw_ints(int64, n, 1 if draw_bool() else -2, 3)
  k, p = draw_ints(uint8, n, 0, 7), draw_permutation(int64, n)
  d, u, z = draw_values(uint8, m), draw_values(uint8, m), draw_values(uint8, m + 1)
  q, y = draw_values(uint8, 1 + positives(d)), draw_values(uint8, positives(d) + 2)
  z[m], y[positives(d) + 1] = 0, 0
requires: assert m > 0 and z[m] == 0 and y[len(y) - 1] == 0
definition: |
END
}

count=0 code=() wanted=()
finish_form() {
    ((${#code[@]} > 0)) || return 0
    count=$((count + 1))
    { write_spec $count && printf '  %s\n' "${code[@]}"; } >form.yml
    expect_exit 0 "$LOCKSTEP" explain form.yml
    [[ ${wanted[*]} == *warning:* ]] || wanted+=("- warning:")
    for line in "${wanted[@]}"; do
        [[ $output == *"${line:2}"* ]] && sign=+ || sign=-
        expect test "$sign" = "${line:0:1}" -a -n "$line" || printf '%s\n' "${code[@]}" "$output"
    done
    mv form.yml "form_$count.yml"
    code=() wanted=()
}

while IFS= read -r line; do
    case $line in
    '') finish_form ;;
    '#'*) ;;
    [+-]' '*) wanted+=("$line") ;;
    *) code+=("$line") ;;
    esac
done <"$forms"
finish_form

cat >form_aliased.yml <<'END'
name: form_aliased
args: {y: "out int64[n]", x: "in int64[n]", n: int64}
aliases: [[y, x]]
given: |
  n = draw_length()
  x = draw_values(int64, n)
definition: |
  for i in range(n):
      y[i] = x[n - 1 - i] + 1
END
expect_exit 0 "$LOCKSTEP" explain form_aliased.yml
expect_output "copy \`x\` if it is also an output"

# Exchanging loops doubles a nest, which must not take a large definition past the limits.
{
    write_spec large
    echo "  t = temp(float32, 3 * lists)"
    printf '  h[0] = %d\n' {1..470}
    for _ in 1 2 3; do
        printf '  %s\n' "for i in range(lists):" "    for j in range(off[i], off[i + 1]):" \
            "        for c in range(min(s[j], 3)):" "            t[3 * i + c] += f[j]"
    done
} >large.yml
expect_exit 0 "$LOCKSTEP" explain large.yml
expect_no_output "warning:"

# Optimizing them would take longer than running them.
write_program "$PWD/unoptimized-cc" <<<"exec ${CC:-cc} \"\$@\" -O0"
write_program "$PWD/unoptimized-cxx" <<<"exec ${CXX:-c++} \"\$@\" -O0"
export CC=$PWD/unoptimized-cc CXX=$PWD/unoptimized-cxx
expect_exit 0 "$LOCKSTEP" check --cases 300 --max-size 300 --require model form_*.yml
expect_summary
