#!/usr/bin/env bash
# awkward-cuda/trial.py, on Awkward's CPU backend and then, where it can run, on the CUDA one.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
if ! python3 -c 'import awkward; assert awkward.__version__ == "2.16.0"' 2>/dev/null; then
    echo "skipped: awkward 2.16.0 is not installed"
    exit 77
fi
trial() {
    PYTHONPATH=$checkout/python${PYTHONPATH:+:$PYTHONPATH} "$checkout/examples/awkward-cuda/trial.py" \
        check --only against --time-limit 10 --cases 100 --max-size 1000 "$@"
}

# One kernel that can fail, and one with a table.
kernels=("$checkout"/specs/kernels/*/{ListArray_getitem_jagged_apply,UnionArray_flatten_length}.yml)
AWKWARD_BACKEND=cpu expect_exit 0 trial "${kernels[@]}" --known "$checkout/specs/known/awkward-cpp-60.yml"
expect_output "6 passed"

# Awkward makes a whole message of one of our errors.
expect_exit 0 "$LOCKSTEP" generate "$checkout"/specs/kernels/*/ListOffsetArray_toRegularArray.yml -o . --emit reference
expect cc -shared -fPIC ./*_reference.c -o ours.so
expect_exit 0 python3 -c '
import ctypes as c, awkward as ak, awkward_cpp._kernel_signatures as signatures
kernel = c.CDLL("./ours.so").awkward_ListOffsetArray64_toRegularArray
kernel.restype = signatures.ERROR
error = kernel((c.c_int64 * 1)(), (c.c_int64 * 3)(0, 1, 1), c.c_int64(3))
print(ak.to_layout([1]).backend.format_kernel_error(error))'
expect grep -qE 'not regular \(in compiled code: ListOffsetArray_toRegularArray.yml:[0-9]+\)$' <<<"$output"

if [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]] && python3 -c 'import cupy, cuda.compute' 2>/dev/null; then
    expect_exit 0 trial ByteMaskedArray_numnull
    expect_output "1 passed"
fi
expect_summary
