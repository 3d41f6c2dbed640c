#!/usr/bin/env bash
# The reference that ships is C99 and C++11 that draws no warning, whatever the spec, and it has the
# same bits with and without the compilers' extensions.
#
# Usage: portable_test.sh RANDOM_SPECS
writer=$(readlink -f "$1")
# shellcheck source=cli/tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cli/tests/expect.sh"
command -v gcc >/dev/null && command -v "${CLANG:=clang}" >/dev/null || exit 77
strict=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wundef -Wcast-qual
    -Wdouble-promotion -Wmissing-declarations -Werror)
as_c=(-x c -std=c99 -Wmissing-prototypes -Wstrict-prototypes)
language=("$checkout"/specs/tests/semantics/*.yml "$checkout"/reference/tests/*.yml)

# Every macro of the standard headers and of some of POSIX's is the name of a variable.
printf '#include <%s.h>\n' assert complex ctype dirent errno fcntl fenv float ifaddrs inttypes \
    iso646 limits locale math net/if netdb pthread setjmp signal stdalign stdio stdlib stdnoreturn \
    string sys/stat time unistd wchar >headers.h
{
    echo 'name: names'
    echo 'args: {I: "out int64[1]", class: int64, complex: int64, N: int64}'
    echo 'given: class, complex, N = 1, 2, 3'
    echo 'definition: |'
    echo '  I[0] = class + complex + N'
    gcc -D_GNU_SOURCE -dM -E headers.h | awk '$2 ~ /^[A-Za-z][A-Za-z0-9_]*$/ { print $2 }' |
        grep -E '[a-z]|^..?$' | grep -vxE 'I|complex|and|or|not|bool|SYS_.*|PRI.*|SCN.*' | sed 's/.*/  & = 0/'
} >names.yml
echo '#define N 100' >>headers.h
expect grep -q '^  st_mtime = 0' names.yml

mkdir random
expect_exit 0 "$writer" random 1 60
expect_exit 0 "$LOCKSTEP" generate --emit reference --unit all -o . names.yml random/*.yml \
    "$checkout"/specs/kernels/*/*.yml "${language[@]}"
expect_exit 0 "$LOCKSTEP" generate --emit reference --unit few -o . names.yml "${language[@]}"
expect_exit 1 grep -E 'pragma.*(diagnostic|warning|once)' all_reference.[ch]

printf '#include "%s"\n' headers.h few_reference.h all_reference.h all_reference.h \
    few_reference.c >late.c
for compiler in gcc "$CLANG"; do
    expect_exit 0 "$compiler" "${as_c[@]}" "${strict[@]}" -fsyntax-only all_reference.c
    expect_exit 0 "$compiler" -x c++ -std=c++11 "${strict[@]}" -fsyntax-only all_reference.c
    expect_exit 0 "$compiler" -D_GNU_SOURCE "${strict[@]}" -fsyntax-only late.c
    expect_exit 0 "$compiler" -x c++ -std=c++20 "${strict[@]}" -fsyntax-only late.c
done

# Windows' own headers cannot be had here, so these stand for the little that is used of them.
mkdir bare
echo '#include <stddef.h>
void *calloc(size_t, size_t);
void *malloc(size_t);
void free(void *);' >bare/stdlib.h
echo '#include <stddef.h>
void *memcpy(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t);' >bare/string.h
echo 'float sqrtf(float); double sqrt(double);' >bare/math.h
for target in x86_64 i686 aarch64; do
    for mode in /TC /TP; do
        expect_exit 0 "$CLANG" --driver-mode=cl "--target=$target-pc-windows-msvc" $mode \
            /W4 /WX /imsvc bare /c few_reference.c
    done
done

# What a compiler sees that claims to be neither gcc nor clang.
unknown=("$CLANG" -fgnuc-version=0 -U__clang__ -U__SIZEOF_INT128__)
sed 's/^#include.*//' few_reference.[ch] >own.c
expect_exit 0 "${unknown[@]}" -E -P own.c -o own.i
expect_exit 1 grep -E '\b__(attribute|builtin|int128|asm|extension)|#pragma' own.i

# C++ gives C's symbols. Nothing is contracted, even if the flag that says so is forgotten.
fusing=()
grep -qw fma /proc/cpuinfo && fusing=(-mfma)
expect_exit 0 gcc -x c++ -O2 "${strict[@]}" "${fusing[@]}" -D_FORTIFY_SOURCE=2 -include complex.h \
    -shared -fPIC few_reference.c -o cxx.so
expect_exit 0 "${unknown[@]}" -std=c99 -O1 -ffp-contract=off -shared -fPIC few_reference.c -lm \
    -o unknown.so
for library in cxx.so unknown.so; do
    expect_exit 0 "$LOCKSTEP" check "${language[@]}" --only against --against "./$library" \
        --cases 300 --max-size 300
done
expect_summary
