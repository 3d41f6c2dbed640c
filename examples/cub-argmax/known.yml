format: 1
differences:
  - kernel: argmax
    when: any(x != x for x in values)
    reason: A NaN is unordered, so the answer depends on how CUB brackets the list.
  - kernel: argmax
    when: any(x == -inf for x in values)
    reason: CUB starts from position 1 and the lowest finite float, which beats -inf.
