name: awkward_ListOffsetArray_reduce_nonlocal_nextshifts_64
summary: For each element, how many earlier rows of its bin are too short to have its column.
uses: [../../shared/bins.yml]
args:
  nummissing: out int64[maxcount]
  missing: out int64[max(offsets, default=0)]
  nextshifts: out int64[nextlen]
  offsets: in int64[offsets_read(length)]
  length: int64
  starts: in int64[]  # never read
  outer_offsets: in int64[outlength + 1]
  outlength: int64
  maxcount: int64
  nextlen: int64
  nextcarry: in int64[nextlen]
requires: |
  assert outlength >= 0 and maxcount >= 0 and nextlen >= 0
  assert valid_bins(offsets, length, outer_offsets)
  assert all(n <= maxcount for n in offset_lengths(offsets)[outer_offsets[0]:outer_offsets[outlength]])
  assert nextlen == 0 or length > 0
given: |
  offsets = draw_offsets(int64)
  length = len(offsets) - 1
  outer_offsets = draw_bins(offsets)
  outlength = len(outer_offsets) - 1
  starts = outer_offsets[:outlength]
  maxcount = max(offset_lengths(offsets), default=0) + draw_int(0, 1)
  first, stop = offsets[outer_offsets[0]], offsets[outer_offsets[outlength]]
  binned = draw_permutation(int64, stop - first)
  # Callers leave an uninitialized entry for each element that is in no bin.
  unset = draw_values(int64, offsets[length] - offsets[0] - len(binned) if draw_bool() else 0)
  nextlen = len(binned) + len(unset)
  nextcarry = [first + binned[j] if j < len(binned) else unset[j - len(binned)] for j in range(nextlen)]
definition: |
  present = temp(int64, outlength * maxcount)
  for b in range(outlength):
      for r in range(outer_offsets[b], outer_offsets[b + 1]):
          # No row is longer than maxcount. Saying so shows that two bins share no counter.
          for c in range(min(offsets[r + 1] - offsets[r], maxcount)):
              missing[distinct(offsets[r] + c)] = r - outer_offsets[b] - present[b * maxcount + c]
              present[b * maxcount + c] += 1

  for c in range(maxcount if outlength > 0 else 0):
      last = outlength - 1
      nummissing[c] = outer_offsets[outlength] - outer_offsets[last] - present[last * maxcount + c]

  for j in range(nextlen):
      in_a_bin = offsets[outer_offsets[0]] <= nextcarry[j] < offsets[outer_offsets[outlength]]
      nextshifts[j] = missing[nextcarry[j]] if in_a_bin else 0
ensures: |
  # The count grows down a column by the number of rows that it skips.
  for b in range(outlength):
      above = [outer_offsets[b] - 1 for c in range(maxcount)]
      count = [0 for c in range(maxcount)]
      for r in range(outer_offsets[b], outer_offsets[b + 1]):
          for c in range(offsets[r + 1] - offsets[r]):
              assert missing[offsets[r] + c] == count[c] + (r - above[c] - 1)
              above[c], count[c] = r, missing[offsets[r] + c]
      if b == outlength - 1:
          assert nummissing == [count[c] + (outer_offsets[outlength] - above[c] - 1) for c in range(maxcount)]
  for j in range(nextlen):
      assert nextshifts[j] == 0 or nextshifts[j] == missing[nextcarry[j]]
tests:
  - name: the counts restart in each bin, and nummissing describes the last
    inputs: {offsets: [0, 0, 1, 3, 4, 6], length: 5, starts: [], outer_offsets: [0, 3, 5],
             outlength: 2, maxcount: 2, nextlen: 6, nextcarry: [0, 1, 2, 3, 4, 5]}
    outputs: {nummissing: [0, 1], missing: [1, 1, 2, 0, 0, 1], nextshifts: [1, 1, 2, 0, 0, 1]}
  - name: a position that is in no bin has no shift
    inputs: {offsets: [0, 0, 1, 3], length: 3, starts: [], outer_offsets: [0, 2], outlength: 1,
             maxcount: 2, nextlen: 3, nextcarry: [0, 1, -99]}
    outputs: {nummissing: [1, 2], missing: [1], nextshifts: [1, 0, 0]}
equivalent_mutants:
  'maxcount if outlength > 0 else 0 -> maxcount if outlength > 0 else -1': both ranges are empty
  'min(offsets[r + 1] - offsets[r], maxcount) -> offsets[r + 1] - offsets[r]': no row is longer
