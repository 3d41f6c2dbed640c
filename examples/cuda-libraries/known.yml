format: 1
library: cuBLAS 13.1
differences:
  - kernel: syrk
    when: alpha == 0 and not all(abs(v) < 1e15 for v in a)
    reason: It multiplies A A' by an alpha of 0, so a NaN, an infinity or an overflow there gives NaN.
  - kernel: syrk
    when: beta == 0 and copysign(1, beta) < 0 and any(isnan(v) or isinf(v) for v in c)
    reason: For a long A it multiplies C by a beta of -0.0, though C need not be valid if beta is 0.
