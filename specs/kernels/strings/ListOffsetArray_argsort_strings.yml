name: awkward_ListOffsetArray_argsort_strings
summary: The positions that sort each list of strings.
uses: [../../shared/sorting.yml, ../../shared/strings.yml]
args:
  tocarry: out int64[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  stringdata: in uint8[ranges_end(stringstarts, stringstops)]
  stringstarts: in int64[offsets[outlength]]
  stringstops: in int64[offsets[outlength]]
  is_stable: bool
  is_ascending: bool
  is_local: bool
requires: |
  assert outlength >= 0 and valid_offsets(offsets) and valid_ranges(stringstarts, stringstops)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  count = offsets[outlength]
  if draw_int(0, 3) == 1:
      stringstarts, stringstops, size = draw_ranges(int64, lists=count)
      stringdata = draw_values(uint8, size)
  else:
      stringdata, edges = draw_strings(count)
      stringstarts, stringstops = edges[:count], edges[1:]
  is_stable, is_ascending, is_local = draw_bool(), draw_bool(), draw_bool()
definition: |
  for b in range(outlength):
      first, stop = offsets[b], offsets[b + 1]
      order = sorted(range(first, stop), key=lambda i: stringdata[stringstarts[i]:stringstops[i]],
                     reverse=not is_ascending)
      for k in range(stop - first):
          tocarry[first + k] = order[k] - (first if is_local else 0)
ensures: |
  for b in range(outlength):
      group = [i + offsets[b] if is_local else i for i in tocarry[offsets[b]:offsets[b + 1]]]
      assert is_permutation(group, offsets[b])
      for k in range(1, len(group)):
          p, q = group[k - 1], group[k]
          gap = compare_bytes(stringdata[stringstarts[q]:stringstops[q]], stringdata[stringstarts[p]:stringstops[p]])
          assert (gap > 0 if is_ascending else gap < 0) or (gap == 0 and (not is_stable or p < q))
freedom:
  ties: not is_stable
tests:
  - name: bytes are unsigned, and a prefix comes first
    inputs: {offsets: [0, 2, 2, 4], outlength: 3, stringdata: [200, 97, 97, 98],
             stringstarts: [0, 1, 2, 2], stringstops: [1, 2, 4, 3],
             is_stable: true, is_ascending: true, is_local: false}
    outputs: {tocarry: [1, 0, 3, 2]}
  - name: descending keeps ties in order, and what precedes the lists is left alone
    inputs: {offsets: [1, 2, 5], outlength: 2, stringdata: [97, 98],
             stringstarts: [0, 0, 0, 1, 0], stringstops: [1, 1, 1, 2, 1],
             is_stable: true, is_ascending: false, is_local: true}
    outputs: {tocarry: [~, 0, 1, 0, 2]}
  - name: a zero byte is like any other
    inputs: {offsets: [0, 3], outlength: 1, stringdata: [0, 0, 0, 0, 2, 0, 1],
             stringstarts: [0, 3, 5], stringstops: [3, 5, 7],
             is_stable: true, is_ascending: true, is_local: false}
    outputs: {tocarry: [0, 2, 1]}
