format: 1
library: cuBLAS 13
differences:
  - kernel: syrk
    when: alpha == 0 and not all(abs(v) < 1e15 for v in a)
    reason: It multiplies A A' by an alpha of 0, so a NaN, an infinity or an overflow there gives NaN.
  - kernel: syrk_float64
    when: beta == 0 and any(isnan(v) or isinf(v) for v in c)
    reason: For some long, thin A it multiplies C by a beta of 0, though C need not be valid then.
