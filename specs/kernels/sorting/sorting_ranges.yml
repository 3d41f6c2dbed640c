name: awkward_sorting_ranges
summary: The offsets of the runs of equal parents.
uses: [../../shared/sorting.yml]
args:
  toindex: out int64[tolength]
  tolength: int64
  parents: in int64[parentslength]
  parentslength: int64
requires: |
  assert parentslength >= 0 and tolength == changes(parents) + 2
given: |
  parents = draw_parents(draw_offsets(int64))
  parentslength = len(parents)
  tolength = changes(parents) + 2
definition: |
  toindex[0] = 0
  runs = 0
  for i in range(1, parentslength):
      if parents[i] != parents[i - 1]:
          runs += 1
          toindex[runs] = i
  toindex[tolength - 1] = parentslength
ensures: |
  assert toindex[0] == 0 and toindex[tolength - 1] == parentslength and increasing(toindex)
  assert all(changes(parents[toindex[r]:toindex[r + 1]]) == 0 for r in range(tolength - 1))
tests:
  - name: a parent that comes back starts a new run, and an absent one has none
    inputs: {tolength: 4, parents: [4, 4, 7, 4], parentslength: 4}
    outputs: {toindex: [0, 2, 3, 4]}
  - name: no parents make one empty run
    inputs: {tolength: 2, parents: [], parentslength: 0}
    outputs: {toindex: [0, 0]}
