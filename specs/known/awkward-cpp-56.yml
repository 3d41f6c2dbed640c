# Where libawkward-cpu-kernels.so of awkward-cpp 56 (Awkward Array 2.13.0) differs from the catalogue.
# Pass this file to `lockstep check --against` with `--known`. docs/awkward-faults.md has an input for
# each entry.
format: 1
library: awkward-cpp==56
differences:
  - kernel: awkward_reduce_sumofpowers
    when: n < 0
    reason: A negative power is the platform's pow() there, and a reciprocal here.
