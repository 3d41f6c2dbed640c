#!/usr/bin/env bash
# awkward-cuda/trial.py, on Awkward's CPU backend and then, where it can run, on the CUDA one.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
if ! python3 -c 'import awkward; assert awkward.__version__ == "2.13.0"' 2>/dev/null; then
    echo "skipped: awkward 2.13.0 is not installed"
    exit 77
fi
trial() {
    PYTHONPATH=$checkout/python${PYTHONPATH:+:$PYTHONPATH} "$checkout/examples/awkward-cuda/trial.py" \
        check --only against --time-limit 10 --cases 100 --max-size 1000 "$@"
}

# One kernel that can fail, and one with a table.
kernels=("$checkout"/specs/kernels/*/{ListArray_getitem_jagged_apply,UnionArray_flatten_length}.yml)
AWKWARD_BACKEND=cpu expect_exit 0 trial "${kernels[@]}" --known "$checkout/specs/known/awkward-cpp-56.yml"
expect_output "6 passed"

if [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]] && python3 -c 'import cupy, cuda.compute' 2>/dev/null; then
    expect_exit 1 trial ListArray64_getitem_jagged_apply_64
    expect_output 'succeeds, but the definition fails with "index out of range"'
fi
expect_summary
