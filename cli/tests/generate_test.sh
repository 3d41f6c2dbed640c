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

# Nothing is written unless every spec is good, even if only the planner objects.
sed 's/values\[i\] < 0/valuse[i] < 0/' $count >misspelt.yml
expect_exit 2 "$LOCKSTEP" generate $increment misspelt.yml -o none
expect_output misspelt.yml:13:
sed 's/count += 1/count = count * 3 + values[i]/' $count >serial.yml
expect_exit 2 "$LOCKSTEP" generate $increment serial.yml -o none
expect_output serial.yml:
expect_exit 2 "$LOCKSTEP" explain serial.yml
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
expect_exit 2 "$LOCKSTEP" explain

expect_summary
