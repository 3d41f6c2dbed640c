#!/usr/bin/env bash
# pytorch/torch_trial.py on a GPU: PyTorch passes, but for the sums that it keeps in half precision.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
if [[ $(nvidia-smi -L 2>/dev/null) != GPU* ]] ||
    ! python3 -c 'import importlib.util as u; assert u.find_spec("torch")' 2>/dev/null; then
    echo "skipped: there is no GPU, or no PyTorch"
    exit 77
fi
example=$checkout/examples/pytorch
trial() {
    PYTHONPATH=$checkout/python${PYTHONPATH:+:$PYTHONPATH} "$example/torch_trial.py" \
        check --only against --time-limit 5 --cases 300 --max-size 5000 --no-shrink "$@"
}

expect_exit 1 trial "$example"/*.yml
expect_output "8 passed, 4 failed"
for symbol in {cumsum,segment_reduce}_{float16,bfloat16}; do
    expect_output "FAILED $symbol"
done
expect_summary
