#!/usr/bin/env bash
# plant.sh PREFIX [GLOB]: plants the faults of faults.txt in the CUDA primitives, and expects a check
# on the emulator to notice each. PREFIX is a build or an installation of this checkout, with CUDA.
#
# All are compiled at once, each behind a test of one number in the PTX, which is then edited.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../../.." && pwd)
prefix=$(cd "${1:?usage: plant.sh PREFIX [GLOB]}" && pwd)
lockstep=$prefix/bin/lockstep
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir cuda
cp -r "$checkout/cuda/include" "$checkout/cuda/primitives" cuda

no_fault=7654000
names=() symbols=()
while read -r name file symbol; do
    [[ -n $name && $name != "#"* ]] || continue
    IFS= read -r old
    IFS= read -r new
    names+=("$name") symbols+=("$symbol")
    old=$(printf %b "${old:2}") new=$(printf %b "${new:2}")
    path=cuda/include/lockstep/$file
    [[ -f $path ]] || path=cuda/primitives/$file
    text=$(cat "$path")
    if [[ $text != *"$old"* || ${text#*"$old"} == *"$old"* ]]; then
        echo "$name: its text is not in $file exactly once"
        exit 1
    fi
    printf '%s\n' "${text%%"$old"*}${new//FAULT/planted(${#names[@]})}${text#*"$old"}" >"$path"
done <"$here/faults.txt"

# Only these specializations are compiled, together with the one compiled primitive that has faults.
mapfile -t controls < <(printf '%s\n' "${symbols[@]}" | sort -u)
mapfile -t specs < <(grep -l '^name: awkward_' "$checkout"/specs/kernels/*/*.yml)
"$lockstep" generate --emit cuda --unit all -o . "${specs[@]}" 2>/dev/null
cat >planted.cu <<END
__host__ __device__ __forceinline__ bool planted(int number) {
    int chosen = 0;
#ifdef __CUDA_ARCH__
    asm("mov.u32 %0, $no_fault;" : "=r"(chosen));
#endif
    return chosen == $no_fault + number;
}
#include "cuda/primitives/sort.cu"
END
# Beside the unnamed namespaces of those primitives, nvcc's stubs cannot name a member of another.
awk -v wanted=" ${controls[*]/#/ls_} " '
    /^namespace \{ namespace / { skipping = !index(wanted, " " $4 " ") }
    !skipping { sub(/^namespace \{/, "inline namespace kernels {"); print }
    /^LS_EXPORT / { in_entry = 1 }
    in_entry && /^}$/ { in_entry = skipping = 0 }' all.cu >>planted.cu
cp "$prefix/lib/lockstep/liblockstep_cuda_runtime.a" runtime.a
ar d runtime.a sort.cu.o
read -ra flags < <(sed -n 's/^set(LOCKSTEP_CUDA_FLAGS \(.*\))$/\1/p' "$checkout/cmake/Flags.cmake")
"${CUDACXX:-$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)}" -std=c++17 "${flags[@]}" -w \
    -arch=compute_80 -code=compute_80 --no-compress -cudart shared -shared -Xcompiler -fPIC \
    -I. -Icuda/include "-I$checkout/specs/abi" -o planted.so planted.cu -Xlinker \
    "--version-script=$checkout/cmake/exports.map,--whole-archive,runtime.a,--no-whole-archive"
mkdir suite
ln -s "$prefix/lib/liblockstep-catalogue.so" suite

# switch_on NUMBER: 0 for none.
switch_on() {
    LC_ALL=C sed "s/, $no_fault;/, $((no_fault + $1));/" planted.so >suite/liblockstep-emulator.so
}

check() {
    "$lockstep" check --suite suite --only emulator --no-shrink "$@" >check.log 2>&1
}

replay() {
    "$lockstep" replay --suite suite --only emulator "$@" >check.log 2>&1
}

# find_fault NAME SYMBOL: prints the first finding of its own cases, or else of checks that grow.
find_fault() {
    if [[ -f $here/$1.yml ]]; then
        replay "$here/$1.yml"
    else
        check "$2" --cases 300 && check "$2" --cases 1500 --max-size 5000 && check "$2" --max-size 12000
    fi
    grep -m 1 -oP 'emulator versus spec \[(?!unsupported).*' check.log
}

switch_on 0
if ! check "${controls[@]}" --cases 300 || ! replay "$here"/*.yml; then
    cat check.log
    echo "the check fails with no fault"
    exit 1
fi
tried=0 caught=0
for i in "${!names[@]}"; do
    # shellcheck disable=SC2053 # the argument is a glob
    [[ ${names[i]} == ${2:-*} ]] || continue
    tried=$((tried + 1))
    switch_on $((i + 1))
    finding=$(find_fault "${names[i]}" "${symbols[i]}") && caught=$((caught + 1))
    echo "${names[i]}: ${finding:-MISSED}"
done
echo "$caught of $tried faults were caught"
((tried > 0 && caught == tried))
