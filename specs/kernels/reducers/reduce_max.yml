name: awkward_reduce_max
summary: The largest of each list's elements and `identity`, ignoring NaN elements.
types: {T: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_max_{T}_{T}_64
uses: [../../shared/reducers.yml]
args:
  toptr: out T[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  identity: T
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
  identity = draw_identity(T, lowest(T), fromptr)
definition: |
  for b in range(outlength):
      toptr[b] = max((x for x in fromptr[offsets[b]:offsets[b + 1]] if x > identity), default=identity)
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      assert not identity > toptr[b] and not any(x > toptr[b] for x in xs)
      assert same(toptr[b], identity) or (toptr[b] > identity and any(same(x, toptr[b]) for x in xs))
tests:
  - name: the identity takes part in every list
    inputs: {fromptr: [9, 1, 7, 2], offsets: [1, 3, 3, 4], outlength: 3, identity: 3}
    outputs: {toptr: [7, 3, 3]}
  - name: NaNs are ignored, and the earliest zero gives its sign
    inputs: {fromptr: [.nan, -0.0, 0.0, .nan], offsets: [0, 3, 4], outlength: 2, identity: -.inf}
    outputs: {toptr: [-0.0, -.inf]}
  - name: the identity wins a tie
    inputs: {fromptr: [0.0], offsets: [0, 1], outlength: 1, identity: -0.0}
    outputs: {toptr: [-0.0]}
  - name: nothing beats a NaN identity
    inputs: {fromptr: [1], offsets: [0, 1], outlength: 1, identity: .nan}
    outputs: {toptr: [.nan]}
  - name: the winner lies past the first block (scikit-hep/awkward#3219)
    inputs: {fromptr: [{repeat: 0, times: 1024}, 1, 0], offsets: [0, 1026], outlength: 1, identity: -5}
    outputs: {toptr: [1]}
