#!/usr/bin/env bash
# plant.sh PREFIX [GLOB]: compiles each fault of faults.txt into a CUDA library of its own, and
# expects a default check, or else racecheck, to notice. PREFIX is a build or an installation of this
# checkout with CUDA and the whole catalogue. Needs nvcc and a GPU; KEEP=DIR keeps the logs.
#
# plant.sh --fit: only tests that each fault still fits the sources.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
logs=${KEEP:-$work}
mkdir -p "$logs"

names=() files=() symbols=() olds=() news=()
while read -r name file symbol; do
    [[ -n $name && $name != "#"* ]] || continue
    IFS= read -r old
    IFS= read -r new
    # shellcheck disable=SC2053 # the argument is a glob
    [[ $name == ${2:-*} ]] || continue
    names+=("$name") files+=("$file") symbols+=("$symbol")
    olds+=("$(printf %b "${old:2}")") news+=("$(printf %b "${new:2}")")
done <"$here/faults.txt"

# copy_sources FOLDER [FAULT]
copy_sources() {
    mkdir -p "$1/cuda"
    cp -r "$checkout/cuda/include" "$checkout/cuda/primitives" "$1/cuda"
    (($# > 1)) || return 0
    local path=$1/cuda/include/lockstep/${files[$2]} text
    [[ -f $path ]] || path=$1/cuda/primitives/${files[$2]}
    text=$(cat "$path") || return
    if [[ $text != *"${olds[$2]}"* || ${text#*"${olds[$2]}"} == *"${olds[$2]}"* ]]; then
        echo "${names[$2]}: its text is not in ${files[$2]} exactly once"
        return 1
    fi
    printf '%s\n' "${text%%"${olds[$2]}"*}${news[$2]}${text#*"${olds[$2]}"}" >"$path"
}

if [[ ${1:?usage: plant.sh PREFIX [GLOB]} == --fit ]]; then
    misfits=0
    for i in "${!names[@]}"; do
        copy_sources "$work/$i" "$i" || misfits=$((misfits + 1))
    done
    echo "${#names[@]} faults, of which $misfits do not fit"
    exit $((misfits > 0 || ${#names[@]} == 0))
fi

prefix=$(cd "$1" && pwd)
lockstep=$prefix/bin/lockstep
read -ra flags < <(sed -n 's/^set(LOCKSTEP_CUDA_FLAGS \(.*\))$/\1/p' "$checkout/cmake/Flags.cmake")
nvcc=("${CUDACXX:-$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)}" -std=c++17 "${flags[@]}"
    "-arch=${ARCHITECTURE:-native}" -Xcompiler -fPIC -I. -Icuda/include "-I$checkout/specs/abi")
"$lockstep" generate --emit cuda --unit all -o "$work" "$checkout"/specs/kernels/*/*.yml

# build SYMBOL [SOURCE]: in a copy of the sources, a suite that has only this specialization.
build() {
    awk -v wanted="namespace { namespace ls_$1 {" '
        /^namespace \{ namespace / { skipping = $0 != wanted }
        !skipping { print }
        /^LS_EXPORT / { in_entry = 1 }
        in_entry && /^}$/ { in_entry = skipping = 0 }' "$work/all.cu" >one.cu
    cp "$prefix/lib/lockstep/liblockstep_cuda_runtime.a" runtime.a
    if (($# > 1)); then
        "${nvcc[@]}" -c "cuda/primitives/$2" -o "$2.o" && ar r runtime.a "$2.o" || return
    fi
    ln -s "$prefix/lib/liblockstep-catalogue.so" .
    "${nvcc[@]}" -shared -o liblockstep-cuda.so one.cu -Xlinker \
        "--version-script=$checkout/cmake/exports.map,--whole-archive,runtime.a,--no-whole-archive"
}

# notices SYMBOL [FLAG...]: whether a check has a finding. One that cannot run is an error.
notices() {
    local code=0
    "$lockstep" check --suite . --only cuda --json report.json "$@" >check.log 2>&1 || code=$?
    cat check.log >&2
    ((code == 0)) && return 1
    ((code == 1)) && grep -qE '^FAILED |Race reported' check.log && return
    echo "$name: the check could not run"
    exit 1
}

finding() {
    sed -n 's/^ *\(cuda versus spec .*\)/\1/p; s/^ *input (\(.*\)):$/(\1)/p
        s/.*\(Race reported.*\)/\1/p' check.log |
        head -2 | cut -c1-100 | paste -sd ' '
}

# try NAME SYMBOL [FAULT]: with no fault, the same build must pass.
try() {
    local name=$1 source=()
    copy_sources "$work/$name" "${@:3}" || return
    cd "$work/$name"
    if (($# > 2)) && [[ -f cuda/primitives/${files[$3]} ]]; then
        source=("${files[$3]%%[_.]*}.cu")
    fi
    build "$2" "${source[@]}" >&2 || { echo "$name: does not compile" && return 1; }
    local racecheck=(--compute-sanitizer racecheck --cases 60 --max-size 5000)
    if (($# == 2)); then
        if notices "$2" || notices "$2" "${racecheck[@]}"; then
            echo "$name: FAILS with no fault: $(finding)" && return 1
        fi
        echo "$name: passes"
    elif notices "$2"; then
        echo "$name: caught: $(finding)"
    elif notices "$2" "${racecheck[@]}"; then
        echo "$name: caught by racecheck: $(finding)"
    else
        echo "$name: MISSED" && return 1
    fi
}

start() {
    while (($(jobs -rp | wc -l) >= ${JOBS:-$(nproc)})); do
        wait -n || true
    done
    (try "$@" && touch "$work/$1.ok") 2>"$logs/$1.log" &
}

controls=()
for i in "${!names[@]}"; do
    start "${names[i]}" "${symbols[i]}" "$i"
    if [[ " ${controls[*]} " != *" ${symbols[i]} "* ]]; then
        controls+=("${symbols[i]}")
        start "control-${symbols[i]}" "${symbols[i]}"
    fi
done
wait
as_expected=$(find "$work" -maxdepth 1 -name '*.ok' | wc -l)
echo "$as_expected of ${#names[@]} faults and ${#controls[@]} controls went as expected"
((as_expected == ${#names[@]} + ${#controls[@]}))
