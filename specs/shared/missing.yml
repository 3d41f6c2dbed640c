# The ways to mark an element as missing: a negative index entry, a mask byte or a mask bit.
functions: |
  def count_present(index):
      return sum(x >= 0 for x in index)

  def present_positions(index):
      return [i for i in range(len(index)) if index[i] >= 0]

  # An index into a content of any length, with any negative values for the missing entries.
  def draw_option_index(I, count):
      return draw_index(I, count, below=draw_bound(int64), missing=True)

  # Every non-zero byte is true, negative ones included.
  def byte_valid(byte, validwhen):
      return (byte != 0) == validwhen

  def count_valid(mask, validwhen):
      return sum(byte_valid(byte, validwhen) for byte in mask)

  def valid_positions(mask, validwhen):
      return [i for i in range(len(mask)) if byte_valid(mask[i], validwhen)]

  def bit_valid(bits, position, validwhen, lsb_order):
      shift = position % 8 if lsb_order else 7 - position % 8
      return byte_valid((bits[position // 8] >> shift) & 1, validwhen)

  # The byte that eight neighbouring flags were unpacked from.
  def packed(flags, lsb_order):
      return sum(int64(flags[k]) << (k if lsb_order else 7 - k) for k in range(8))

  # Whether the entries other than -1 read 0, 1, 2, ...
  def numbers_in_order(index):
      numbers = [x for x in index if x != -1]
      return all(numbers[k] == k for k in range(len(numbers)))
