name: awkward_NumpyArray_prepare_utf8_to_utf32_padded
summary: The most code points in any of the UTF-8 strings.
types: {I: [int32, uint32, int64]}
symbol: awkward_NumpyArray_prepare_utf8_to_utf32_padded_{I}
uses: [../../shared/strings.yml]
args:
  fromptr: in uint8[fromoffsets[offsetslength - 1]]
  fromoffsets: in I[offsetslength]
  offsetslength: int64
  outmaxcodepoints: out int64[1]
requires: |
  assert offsetslength >= 1 and valid_offsets(fromoffsets)
given: |
  fromptr, fromoffsets = draw_utf8(I, draw_offsets(int64))
  offsetslength = len(fromoffsets)
definition: |
  outmaxcodepoints[0] = max((count_code_points(fromptr[fromoffsets[i]:fromoffsets[i + 1]])
                             for i in range(offsetslength - 1)), default=0)
ensures: |
  longest = max(offset_lengths(fromoffsets), default=0)
  assert outmaxcodepoints[0] <= longest <= 4 * outmaxcodepoints[0]
  assert outmaxcodepoints[0] == longest or any(x >= 0xC0 for x in fromptr)
tests:
  - name: the longest in bytes is not the longest in code points
    inputs: {fromptr: [97, 0xF0, 0x9F, 0x98, 0x80, 0xE2, 0x82, 0xAC, 97, 0xC3, 0xA9, 98],
             fromoffsets: [1, 8, 8, 12], offsetslength: 4}
    outputs: {outmaxcodepoints: [3]}
  - name: no strings
    inputs: {fromptr: [], fromoffsets: [0], offsetslength: 1}
    outputs: {outmaxcodepoints: [0]}
  - name: the bytes after a lead are not looked at
    inputs: {fromptr: [0xE0, 0xFF, 97], fromoffsets: [0, 3], offsetslength: 2}
    outputs: {outmaxcodepoints: [1]}
equivalent_mutants:
  'lead < 128 -> lead <= 128':
    &alike a count steps by max(width, 1), so widths up to 1 are all alike
  'lead < 128 -> lead < 127': *alike
  'if lead < 128 -> if False': *alike
  'return 1 -> return 0': *alike
  'return 0 -> return 1': *alike
  'return 0 -> return -1': *alike
