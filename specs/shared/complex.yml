# Complex element j is the pair z[2 * j], z[2 * j + 1].
uses: [reducers.yml]
functions: |
  def nonzero(z, j):
      return (z[2 * j] != 0) | (z[2 * j + 1] != 0)

  # By real part, then by imaginary part. A NaN is neither above nor below anything.
  def above(z, j, k):
      return z[2 * j] > z[2 * k] or (z[2 * j] == z[2 * k] and z[2 * j + 1] > z[2 * k + 1])

  # Who is left when each element in turn challenges the winner so far; -1 if there is nobody.
  def last_standing(z, first, stop, largest):
      winner = first if first < stop else -1
      for j in range(first + 1, stop):
          if above(z, j, winner) if largest else above(z, winner, j):
              winner = j
      return winner

  def count_zeros(z, first, stop):
      return sum(abs(z[2 * j]) + abs(z[2 * j + 1]) == 0 for j in range(first, stop))
