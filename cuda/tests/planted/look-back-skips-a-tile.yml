# More than a warp of tiles must wait for an early one, which only some schedules bring about.
format: 1
tests:
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 1
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 2
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 3
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 4
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 5
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 6
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 7
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
- symbol: awkward_IndexedArray64_flatten_nextcarry_64
  seed: 8
  inputs: {fromindex: [{repeat: 0, times: 200000}], lenindex: 200000, lencontent: 1}
