# Only a queued list has its parts joined in this way.
format: 1
tests:
- symbol: awkward_reduce_argmax_float64_64
  inputs: {fromptr: [.nan, {repeat: 1, times: 4999}], offsets: [0, 5000], starts: [0], outlength: 1}
