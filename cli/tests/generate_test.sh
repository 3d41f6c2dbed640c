#!/usr/bin/env bash
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"
increment=specs/maps/increment.yml
count=specs/folds/count.yml

files_in() {
    (cd "$1" && LC_ALL=C && echo *)
}

# Each spec is a unit named after its kernel, and the reference needs nothing else to compile.
expect_exit 0 "$LOCKSTEP" generate $increment $count -o "new folder/out"
for ending in _reference.h _reference.c _checked.c _catalogue.c _cuda.h .cu; do
    expect test -s "new folder/out/increment$ending" -a -s "new folder/out/count_negatives$ending"
done
expect_exit 0 cc -std=c11 -Wall -Wextra -Werror -c "new folder/out/increment_reference.c"

expect_exit 0 "$LOCKSTEP" generate $increment $count -o one --unit both --emit reference
expect test "$(files_in one)" = "both_reference.c both_reference.h"
expect grep -q increment_int64 one/both_reference.h
expect grep -q count_negatives one/both_reference.h

# Only what changes is written again, but for the depfile's date.
expect_exit 0 "$LOCKSTEP" generate $increment -o dated --depfile dated/rule.d
expect grep -qF 'lockstep\ test.' dated/rule.d
expect grep -q 'specs/shared/steps.yml$' dated/rule.d
touch -d 2001-01-01 dated/*
touch -d 2002-01-01 later
expect_exit 0 "$LOCKSTEP" generate $increment -o dated --depfile dated/rule.d
expect test "$(find dated -type f -newer later)" = dated/rule.d
sed -i 's/return 1/return 2/' specs/shared/steps.yml
expect_exit 0 "$LOCKSTEP" generate $increment -o dated
expect test dated/increment_reference.c -nt later -a dated/increment_reference.h -ot later

# Nothing is written unless every spec is good.
sed 's/values\[i\] < 0/valuse[i] < 0/' $count >misspelt.yml
expect_exit 2 "$LOCKSTEP" generate $increment misspelt.yml -o none
expect_output misspelt.yml:13:
sed 's/count += 1/count = count * 3 + values[i]/' $count >serial.yml
expect_exit 0 "$LOCKSTEP" generate $increment serial.yml -o serial
expect_output "warning: serial.yml:"
cp $count twin.yml
expect_exit 2 "$LOCKSTEP" generate $count twin.yml -o none
expect_exit 2 "$LOCKSTEP" generate absent.yml -o none
expect_exit 2 "$LOCKSTEP" generate $count -o none --unit ../escape
expect_exit 2 "$LOCKSTEP" generate $count -o none --emit everything
expect_exit 2 "$LOCKSTEP" generate -o none
expect_exit 2 "$LOCKSTEP" generate $count
expect test ! -e none

# Nor if one of the files cannot be written.
mkdir -p blocked/increment.cu
expect_exit 2 "$LOCKSTEP" generate $increment -o blocked
expect test "$(files_in blocked)" = increment.cu
expect_exit 2 "$LOCKSTEP" generate $increment -o $count
expect cmp $count twin.yml

expect_exit 0 env PATH=/nowhere "$LOCKSTEP" explain $increment $count
expect_output increment
expect_output count_negatives
expect_exit 0 "$LOCKSTEP" explain --steps $count
expect_output "count = (count + total."
expect_exit 2 "$LOCKSTEP" explain

# Left to itself, gcc passes these floats through x87 registers, which changes a signalling NaN.
expect_exit 0 "$LOCKSTEP" generate "$checkout/specs/kernels/complex/reduce_sum_complex.yml" \
    -o sum --unit sum --emit checked --emit reference --emit cuda
for source in sum_checked.c sum_reference.c sum.cu; do
    [[ $source == *.c ]] && language=c || language=c++
    expect cc -S -O1 -x "$language" "-I$checkout/specs/abi" "-I$checkout/cuda/include" sum/$source -o sum.s
    expect test "$(grep -cE '^\s(fld|fcmov)' sum.s)" = 0
done

# ptxas must not unroll a loop that the spec's own comparison ends. A counted one it may.
cat >steps.yml <<'END'
name: steps
args: {t: "inout int64[1]", bound: int64}
given: t, bound = [0], draw_int(0, 9)
definition: |
  for i in serial(range(bound), "counted"):
      t[0] = 2 * t[0] - i
  while serial(t[0] < bound, "compared"):
      t[0] += 3
END
expect_exit 0 "$LOCKSTEP" generate steps.yml -o steps --emit cuda
expect test "$(grep -A2 'pragma unroll 1' steps/steps.cu | grep -oE '(for|while) [(]')" = 'while ('

expect_summary
