#!/usr/bin/env bash
# The patch gate: what has changed is counted, and what no record has seen fails.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
mkdir project && cd project || exit
seq -f 'f(%g);' 10 >'a "é".c'
printf '%s\n' 'int g(void) {' '    return 1; // one' '}' '/*' 'int h(void) { return 2; }' '*/' >other.c
printf '%s\n' 'x = "#" # one' >tool.py
echo 'int f(void) { return 0; }' >notes.txt
echo 'inline int used(int x) { return x; }' >library.hpp
printf '%s\n' '#include "library.hpp"' 'int main() { return used(0); }' >main.cpp
git init -q -b main . && git add . && git commit -qm start && git switch -qc work

gate() {
    expect_exit "$1" "$LOCKSTEP" coverage --from ../t.info --base main --min-patch 100 "${@:2}"
}
measure() {
    printf '%s\n' 'SF:a "é".c' DA:1,5 DA:2,0 DA:3,1 DA:4,0 end_of_record >../t.info
}
undo() {
    git reset -q --hard && git clean -qfdx
}

measure
gate 0
sed -i '3s/.*/@@ -1 +2 @@/; 9s/.*/no_record;/' a*.c && git commit -qam covered
git switch -q main && sed -i 1s/g/new/ other.c && git commit -qam meanwhile && git switch -q work
measure
gate 0
expect_output "1 of 1 changed lines"

# No setting of git's changes the count, or hides a line.
settle() {
    GIT_DIFF_OPTS=--unified=5 GIT_EXTERNAL_DIFF=true GIT_ICASE_PATHSPECS=1 GIT_CONFIG_COUNT=1 \
        GIT_CONFIG_KEY_0=diff.interHunkContext GIT_CONFIG_VALUE_0=9 gate "$1"
    expect_output "$2 changed lines"
}
for setting in diff.context=9 diff.external=true diff.noprefix=true diff.renames=false \
    diff.renameLimit=1 diff.orderFile=missing diff.odd.textconv=true color.ui=always core.quotePath=true; do
    git config "${setting%=*}" "${setting#*=}"
done
echo '*.c diff=odd -text' >.gitattributes
git mv other.c moved.c
settle 0 "1 of 1"
git update-index --assume-unchanged a*.c
sed -i 2s/f/changed/ a*.c && measure
settle 1 "1 of 2"
expect_output 'a "é".c:2: never ran'
git update-index --no-assume-unchanged a*.c
git config --unset diff.orderFile
undo

# A record from before an edit says nothing of it, and a merge does not make it new.
measure && touch -d '1 minute ago' ../t.info
gate 1 --dir ../merged
expect_output 'a "é".c: edited since its record was written'
expect_exit 1 "$LOCKSTEP" report ../merged/coverage.json -o ../page.html --markdown /dev/stdout
expect_output "was edited since it was measured"
cp ../merged/coverage.info ../t.info
gate 1
measure
gate 0 --dir ../merged
cp ../merged/coverage.info ../t.info && touch -d '1 minute ago' ../t.info
gate 0
sed -i 3s/@@/again/ a*.c && touch ../t.info
gate 1
expect_exit 1 "$LOCKSTEP" coverage --from ../t.info --min-lines 1
expect_output "out of date"
undo && measure

# passes|fails FILE TEXT: adds the text to a file that has no record.
passes() {
    printf '%b\n' "$2" >>"$1"
    gate 0
    undo
}
fails() {
    printf '%b\n' "$2" >>"$1"
    gate 1
    expect_output "$1: changed, and has no record"
    gate 0 --exclude "$1"
    undo
}
fails new.hpp 'struct B : A {\n  int f() const override { return 1; }\n};'
fails new.hpp 'auto f() -> struct S { return g(); }'
fails new.h 'static inline int f(void) /* why */ {\n  return 1;\n}'
fails new.cuh 'template <class T> auto twice = [](T x) { return 2 * x; };'
fails new.hpp 'struct A {\n  A(int x) : y(x) {}\n  int y;\n};'
fails new.h 'char q = \x27"\x27; const char *s = "/*"; int f(void) { return 1; } /* */'
fails new.hpp 'auto s = R"(" // )"; int n = 1\x27000; int f() { return 1; }'
fails new.hpp 'inline A::A(int x) : y{x} {}'
for code in '#define TWICE(x) (2 * (x))' 'DEFINE_KERNEL(sum)' 'total += x;' 'inline int n = count();'; do
    fails new.h "$code"
done
for name in kernel.cu body.inl body.tpp body.odd Dense lib.rs tool.py other.c; do
    fails $name 'x = 1;'
done
fails script '#!/bin/sh\nrun'
for spec in '  name: k\n  definition: |\n    x = 1' '{"name": k, "definition": x = 1}' \
    '---\n? functions\n: def f()' 'definition: "'; do
    fails new.yml "$spec"
done
printf 'int f() { return 1; }\n' | iconv -t UTF-16 >wide.h
gate 1
undo
sed -i '/^\/\*/d; /^\*\//d' other.c
gate 1
undo
git mv notes.txt notes.c
gate 1
undo

passes new.h '#pragma once\n#include <a.h>\n#define N (4)\nextern "C" {\nint f(int x);\n}
typedef struct __attribute__((packed)) P { int (*g)(int); } P;\nenum E { A = 1, B };
static const P table[] = {{0}, {0}};\nnamespace n { template <class T = int> class C : P { C(); }; }'
passes other.c '\n/* int f(void) {\n return 1; } */\n// x;'
passes other.c '// LCOV_EXCL_START\nint f(void) { abort(); }\n// LCOV_EXCL_STOP'
passes tool.py '\n# x = 2'
for name in notes.md LICENSE Makefile CMakeLists.txt .gitignore data.json; do
    passes $name 'int f() { return 1; }'
done
passes workflow.yml 'jobs:\n  functions: {}'
passes library.so '\0177ELF\0'
sed -i 's/one/two/; s/$/\r/' other.c tool.py
gate 0
undo

# In a spec, only a function that nothing calls has no excuse for lacking a record.
cp -r ../specs .
printf '%s\n' 'functions: |' '  def unused(x):' '      return x' '  def drawn():' '      return draw_length()' \
    >>specs/folds/count.yml
sed -i 's/length = draw_length/length = drawn/' specs/folds/count.yml
spec=(specs/folds/count.yml --only reference --cases 50 --exclude 'specs/[ms]*')
measure
gate 1 "${spec[@]}"
expect_output "count.yml:21: has no record"
sed -i '/def unused/,+1d' specs/folds/count.yml
gate 0 "${spec[@]}" --dir ../spec
sed -i 's/count += 1/count += 2/' specs/folds/count.yml
gate 1 --from ../spec/coverage.info --exclude 'specs/[ms]*'
expect_output "count.yml: edited since"
undo

# A compiler records nothing of what it leaves out, even in a file that has a record.
command -v lcov >/dev/null || exit $((not_met > 0 ? 1 : 77))
compile() {
    rm -f ./*.gcda && g++ --coverage main.cpp -o main && ./main &&
        lcov --quiet --capture --directory . --output-file ../t.info
    gate "$1" --exclude 'a *'
}
cat >library.hpp <<'END'
#include <stdint.h>
#define TWICE(x) (2 * (x))
struct Pair {
    int first;
};
int declared(int x);
inline int used(int x)
{
    int y;
    if (x == 0) {
        y = TWICE(
            x);
    }
    return y;
}
END
compile 0
sed -i 's/^    return y;/#ifdef ELSEWHERE\n    y++;\n#endif\n    if constexpr (false) {\n        y--;\n    }\n&/' library.hpp
cat >>library.hpp <<'END'
inline int uncalled(int x) {
    return x + 1;
}
template <class T> struct Box {
    T get() { return T(); }
};
END
compile 1
expect test "$(sed -n 's/^library.hpp:\([0-9]*\): has no record.*/\1/p' <<<"$output" | paste -sd ' ')" = \
    "15 17 18 22 23 26"
expect_summary
