# shellcheck shell=bash
# Reads faults.txt, for the tests that source this.

faults_file=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/faults.txt

# list_faults GROUP: prints "SYMBOL FAULT small|sized" for each fault of the groups that match the
# glob, and for each of its sizes.
list_faults() {
    local group='' symbol fault sizes size
    while read -r symbol fault sizes; do
        if [[ $symbol == \[*\] ]]; then
            group=${symbol:1:-1}
            continue
        fi
        # shellcheck disable=SC2053 # the argument is a glob
        [[ $symbol && $symbol != \#* && $group == $1 ]] || continue
        for size in ${sizes:-none}; do
            case $size in
            none) echo "awkward_$symbol $fault small" ;;
            -) echo "awkward_$symbol $fault sized" ;;
            *) echo "awkward_$symbol $fault:$size sized" ;;
            esac
        done
    done <"$faults_file"
}
