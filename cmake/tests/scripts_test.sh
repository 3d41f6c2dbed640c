#!/usr/bin/env bash
# ./run and .ci/run on made-up machines, where every tool that they drive only logs its call.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
project="$scratch/my checkout"
tools=$scratch/tools

# logging_tool NAME [CODE]
logging_tool() {
    write_program "$tools/$1" <<<"echo \"$1 \$*\" >>'$scratch/calls'; ${2:-}"
}

# Has all the packages, and neither nvcc nor a GPU. The user is root.
new_machine() {
    rm -rf "$project" "$tools"
    mkdir -p "$project/cmake" "$project/.ci" "$tools"
    cp "$checkout/run" "$project"
    cp "$checkout/.ci/run" "$project/.ci"
    cp "$checkout/cmake/setup.sh" "$project/cmake"
    for real in bash cat dirname env flock mkdir nproc readlink rm sed; do
        ln -s "$(command -v $real)" "$tools"
    done
    for tool in apt-get c++ ctest git jq ninja xmllint; do
        logging_tool $tool
    done
    # shellcheck disable=SC2016
    write_program "$tools/clang" <<<'[[ $1 == *=*fuzzer-* ]] && echo /usr/lib/found.a || echo "${1#*=}"'
    write_program "$project/build/bin/lockstep-sanitized" </dev/null
    write_program "$tools/id" <<<'echo 0'
    write_program "$tools/cc" <<<'echo /usr/lib/found.a'
    # shellcheck disable=SC2016
    logging_tool cmake 'echo chatter; [[ $1 == -S ]] || exit 0
        printf "CMAKE_HOME_DIRECTORY:INTERNAL=$2\nLOCKSTEP_CUDA:STRING=${*: -1}\n" |
            sed s/-DLOCKSTEP_CUDA=// >"$4/CMakeCache.txt"; : >"$4/build.ninja"'
    # shellcheck disable=SC2016
    write_program "$project/build/bin/lockstep" <<<'printf "<%s>" "$PWD" "$@"; [[ $1 != fail ]]'
}

# on_machine [VARIABLE=VALUE...] COMMAND...: $output ends with the calls that it made.
on_machine() {
    : >calls
    env -i PATH="$tools" CUDA_HOME=/nowhere "$@"
    local code=$?
    cat calls
    return $code
}

new_machine
expect_exit 0 on_machine "$project/run"
expect_output "nvcc was not found"
expect_output "-DLOCKSTEP_CUDA=OFF"
expect_output "<$scratch><check>"
expect_no_output apt-get
expect_exit 1 on_machine "$project/run" fail
expect_no_output "cmake -S"
expect test "$(env -i PATH="$tools" "$project/run" list "a b" '*' 2>/dev/null)" = \
    "<$scratch><list><a b><*>"

# nvcc and no GPU: only the tests wait for it, and the build does not then flip back and forth.
logging_tool nvcc
expect_exit 0 on_machine "$project/run"
expect_output "there is no GPU"
expect_output "--target lockstep_cpu"
expect_exit 0 on_machine "$project/run" test -L unit
expect_output "-DLOCKSTEP_CUDA=ON"
expect_output "--no-tests=error -L unit"
expect_exit 0 on_machine "$project/run"
expect_output "--target lockstep_cpu"
expect_no_output "cmake -S"
expect_exit 0 on_machine LOCKSTEP_CUDA=OFF "$project/run" test
expect_output "-DLOCKSTEP_CUDA=OFF"
expect_exit 2 on_machine LOCKSTEP_CUDA=maybe "$project/run"

write_program "$tools/nvidia-smi" <<<'echo "GPU 0: made up"'
expect_exit 0 on_machine "$project/run"
expect_output "--target lockstep_gpu"

# A checkout copied along with its build folder is configured afresh.
cp -r "$project" copy
expect_exit 0 on_machine copy/run
expect_output "cmake -S $scratch/copy"

logging_tool cmake 'echo "it broke"; exit 1'
expect_exit 2 on_machine "$project/run"
expect_output "it broke"
expect_no_output "<check>"

# Missing packages: as root, through sudo, with neither, when apt-get fails, and without apt-get.
new_machine
rm "$tools/ninja"
# shellcheck disable=SC2016
write_program "$tools/cc" <<<'[[ $1 == *yaml* ]] && echo libyaml.a || echo /usr/lib/found.a'
expect_exit 0 on_machine "$project/run"
expect_output "installing with apt-get: ninja-build libyaml-dev"
expect_output "--no-install-recommends ninja-build libyaml-dev"
write_program "$tools/id" <<<'echo 1000'
expect_exit 2 on_machine "$project/run"
expect_output "as root: apt-get install ninja-build libyaml-dev"
logging_tool sudo '"$@"'
expect_exit 0 on_machine "$project/run"
expect_output "sudo apt-get update"
logging_tool apt-get 'exit 100'
expect_exit 2 on_machine "$project/run"
expect_output "could not install"
rm "$tools/apt-get"
expect_exit 2 on_machine "$project/run"
expect_output "equivalents of: ninja-build libyaml-dev"

# Fuzzing needs the runtime of the clang that is there, whose version need not be the default one.
new_machine
expect_exit 0 on_machine "$project/run" fuzz
expect_no_output apt-get
# shellcheck disable=SC2016
write_program "$tools/clang" <<<'[[ $1 == -dumpversion ]] && echo 19.1.7 || echo "${1#*=}"'
expect_exit 0 on_machine "$project/run" fuzz
expect_output "--no-install-recommends libclang-rt-19-dev"

new_machine
expect_exit 2 on_machine "$project/.ci/run"
expect_output "nvcc was not found"

expect_summary
