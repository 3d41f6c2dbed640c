name: total
types: {T: [uint8, int32, float32], I: [int32, int64]}
symbol: total_{T}_{I}
args:
  totals: out float64[lists]
  values: in T[offsets[lists]]
  present: in uint8[(offsets[lists] + 7) // 8]
  list_valid: in bool[lists]
  offsets: in I[lists + 1]
  lists: int64
given: |
  offsets = draw_offsets(I)
  lists = len(offsets) - 1
  values = draw_content(T, offsets)
  present = draw_values(uint8, (offsets[lists] + 7) // 8)
  list_valid = draw_values(bool, lists)
definition: |
  for i in range(lists):
      totals[i] = -1.0 if not list_valid[i] else sum(float64(values[j]) for j in range(offsets[i], offsets[i + 1]) if (present[j // 8] >> (j % 8)) & 1 == 1)
