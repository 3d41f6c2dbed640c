#!/usr/bin/env bash
# transcript_test.sh PAGE [FILE...]: does what a page of Markdown says, in a folder of the FILEs.
#
# A block fenced as `LANGUAGE >NAME` or `>>NAME` is written or added to that file. In a `console`
# block, each `$ ` line is run, and the lines below it must appear in its output, in order; `...`
# stands for any text. A command whose output is not shown must succeed.
page=$(readlink -f "$1")
files=()
for file in "${@:2}"; do files+=("$(readlink -f "$file")"); done
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
mkdir work && cd work || exit
((${#files[@]} == 0)) || cp -r "${files[@]}" .
PATH=$(dirname "$LOCKSTEP"):$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

skip() {
    expect_summary || ((met + not_met == 0)) || exit 1
    echo "skipped the rest: $1"
    exit 77
}

is_emulated=$(grep -l docs/emulator.md "$page") # such a page needs no GPU
command='' shown=()
run_command() {
    [[ $command ]] || return 0
    [[ $command != nvcc* && $command != *--against-cuda* ]] || command -v nvcc >/dev/null ||
        skip "there is no nvcc"
    [[ $command != *--against-cuda* || $is_emulated || $(nvidia-smi -L 2>/dev/null) == GPU* ]] ||
        skip "there is no GPU"
    output=$(bash -c "$command" 2>&1 </dev/null)
    local code=$? rest=$output line piece
    printf '$ %s\n%s\n' "$command" "$output"
    ((${#shown[@]})) || expect test $code = 0
    for line in "${shown[@]}"; do
        while IFS= read -r piece; do
            if [[ $rest == *"$piece"* ]]; then
                rest=${rest#*"$piece"}
                record 0
            else
                record 1 "\`$command\` to print: $piece"
            fi
        done <<<"${line//.../$'\n'}"
    done
    command='' shown=()
}

block='' file=''
while IFS= read -r line <&3; do
    if [[ $line == '```'* && -z $block ]]; then
        block=${line#'```'}. file=
        [[ $line != *'>'* ]] || file=${line##*>}
        [[ -z $file || $line == *'>>'* ]] || : >"$file"
    elif [[ $line == '```' ]]; then
        run_command
        block='' file=''
    elif [[ $file ]]; then
        printf '%s\n' "$line" >>"$file"
    elif [[ $block == console. && $line == '$ '* ]]; then
        run_command
        command=${line#'$ '}
    elif [[ $block == console. ]]; then
        shown+=("$line")
    fi
done 3<"$page"

# A page that writes one of the files beside it must end up with that file.
for file in *; do
    [[ ! -f $(dirname "$page")/$file ]] || expect cmp "$file" "$(dirname "$page")/$file"
done
expect_summary
