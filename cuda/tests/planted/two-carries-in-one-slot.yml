# A block's share of the queue must end one long list and begin the next.
format: 1
tests:
- symbol: awkward_reduce_sum_int64_int64_64
  inputs:
    fromptr: [{repeat: 1, times: 200000}]
    offsets: [0, 30000, 61000, 93000, 126000, 160000, 200000]
    outlength: 6
