name: awkward_sorting_ranges_length
summary: How many offsets sorting_ranges writes.
uses: [../../shared/sorting.yml]
args:
  tolength: out int64[1]
  parents: in int64[parentslength]
  parentslength: int64
requires: |
  assert parentslength >= 0
given: |
  parents = draw_parents(draw_offsets(int64))
  parentslength = len(parents)
definition: |
  tolength[0] = 2 + sum(parents[i] != parents[i - 1] for i in range(1, parentslength))
ensures: |
  repeats = len([i for i in range(parentslength - 1) if parents[i] == parents[i + 1]])
  assert tolength[0] - 1 + repeats == max(parentslength, 1)
tests:
  - name: a parent that comes back starts a new run
    inputs: {parents: [4, 4, 7, 4], parentslength: 4}
    outputs: {tolength: [4]}
  - name: no parents make one empty run
    inputs: {parents: [], parentslength: 0}
    outputs: {tolength: [2]}
