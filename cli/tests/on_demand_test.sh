#!/usr/bin/env bash
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"
spec=specs/maps/increment.yml
suites=$XDG_CACHE_HOME/lockstep/suites

write_program "tools/counting cc" <<END
echo "\$*" >>"$scratch/compiles"
exec cc "\$@"
END
export CC="$scratch/tools/counting cc"

check() {
    : >compiles
    "$LOCKSTEP" check --cases 20 --only reference "$@"
}

count_entries() {
    find "$suites" -mindepth 1 -maxdepth 1 -name "${1:-[0-9a-f]???[0-9a-f][0-9a-f]*}" | wc -l
}

# A second run starts no compiler, and no path of the user's reaches one.
expect_exit 0 check $spec
expect test -s compiles
expect test "$(grep -c -e increment -e 'lockstep test' compiles)" = 0
expect_exit 0 check $spec
expect test ! -s compiles

# The spec's own test fails when a function that it uses changes: the old entry is not reused.
sed -i 's/return 1/return 2/' specs/shared/steps.yml
expect_exit 1 check $spec
sed -i 's/return 2/return 1/' specs/shared/steps.yml
expect_exit 0 check $spec
expect test ! -s compiles

# Nor is it for the same name with another body, another compiler, or other flags.
cp $spec original.yml
sed -i 's/+ step()/- step()/' $spec
expect_exit 1 check $spec
cp original.yml $spec
touch -d 2001-01-01 "$CC"
expect_exit 0 check $spec
expect test -s compiles
CC="'$CC' -DOTHER" expect_exit 0 check $spec
expect grep -q -e -DOTHER compiles

# An entry that has lost a library is mended.
find "$suites" -name liblockstep-reference.so -delete
expect_exit 0 check $spec
expect_exit 0 check $spec
expect test ! -s compiles

# A compiler that is missing or fails is named, and leaves nothing.
rm -r "$suites"
CC=no-such-compiler expect_exit 2 check $spec
expect_output "install it or set CC"
write_program tools/failing <<<'echo "out of ink"; exit 1'
CC=tools/failing expect_exit 2 check $spec
expect_output "out of ink"
expect test "$(count_entries '*')" = 0

# A run killed as its compiler writes leaves only a draft, which is cleared once it is old.
write_program tools/dying <<END
[[ -e "$scratch/mended" ]] && exec cc "\$@"
echo half >liblockstep-catalogue.so
echo half >liblockstep-reference.so
kill -KILL \$PPID
END
CC=tools/dying expect_exit 137 check $spec
expect test "$(count_entries)" = 0 -a "$(count_entries 'draft-*')" = 1
touch mended
touch -d '2 days ago' "$suites"/draft-*
CC=tools/dying expect_exit 0 check $spec
expect test "$(count_entries)" = 1 -a "$(count_entries 'draft-*')" = 0

# Runs that race all pass and share one entry. One unused for a month has made way.
touch -d '40 days ago' "$suites"/*
racers=()
for _ in 1 2 3 4; do
    check $spec >/dev/null &
    racers+=($!)
done
for racer in "${racers[@]}"; do
    expect wait "$racer"
done
expect test "$(count_entries '*')" = 1

# The model, several specs at once, and a name that a shell would act on.
awkward_name="specs/folds/a \$(b) 'c' \"é\".yml"
cp specs/folds/count.yml "$awkward_name"
expect_exit 0 "$LOCKSTEP" check --cases 20 --only model $spec "$awkward_name"

XDG_CACHE_HOME=relative HOME=$scratch/home expect_exit 0 check $spec
expect test -d home/.cache/lockstep -a ! -e relative
XDG_CACHE_HOME=$scratch/original.yml expect_exit 2 check $spec
expect_output "Not a directory"

expect_summary
