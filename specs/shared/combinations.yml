# Tuples of n positions in a list, in lexicographic order.
#
# Adding k to component k turns a tuple that may repeat positions into one that does not, from a pool
# of n - 1 more. So both kinds are the n-element subsets of a pool.
uses: [lists.yml]
functions: |
  def pool_size(length, n, replacement):
      return length + n - 1 if replacement else length

  # For n <= pool + 1, and results small enough to enumerate.
  def binomial(pool, n):
      count = int64(n <= pool)
      for k in range(min(n, pool - n)):
          count = count * (pool - k) // (k + 1)
      return count

  # The binomial of any pool, or lowest(int64) if that overflows. It divides before it multiplies.
  # Any that needs more than 33 steps has overflowed by then.
  def count_tuples(length, n, replacement):
      pool = pool_size(length, n, replacement)
      if (n == 1 or n == 2) and pool >> 31 == 0: # the usual case, in which nothing can overflow
          return pool * (pool - 1) // 2 if n == 2 else pool
      steps = min(n, pool - n, 33)
      count = pool if steps > 0 else int64(n <= pool)
      for k in range(1, steps):
          if (count | pool) >> 31 == 0: # one division, where the product is sure to fit
              count = count * (pool - k) // (k + 1)
              continue
          whole, rest = count // (k + 1), count % (k + 1) * (pool - k) // (k + 1)
          if whole > (highest(int64) - rest) // (pool - k):
              return lowest(int64)
          count = whole * (pool - k) + rest
      return count

  # One step of finding a subset from the number of subsets that come `later`. If n of its members
  # remain to be chosen from the last `pool` candidates, gives how many candidates follow the next
  # member, and how many subsets come later among those that share it.
  def next_member(pool, n, later):
      low, high = n - 1, pool
      while high - low > 1:
          middle = (low + high) // 2
          if binomial(middle, n) <= later:
              low = middle
          else:
              high = middle
      return low, later - binomial(low, n)

  # Whether tuples `first` to `last` - 1 are legal for the list from `start` to `stop`, and strictly
  # in order. If there are as many as count_tuples says, that leaves one answer.
  def are_ordered_tuples(tuples, first, last, start, stop, replacement):
      n = len(tuples)
      for t in range(first, last):
          if tuples[0][t] < start or tuples[n - 1][t] >= stop:
              return False
          if any(tuples[k][t] - tuples[k - 1][t] < (0 if replacement else 1) for k in range(1, n)):
              return False
          if t > first:
              k = min((c for c in range(n) if tuples[c][t - 1] != tuples[c][t]), default=0)
              if tuples[k][t - 1] >= tuples[k][t]:
                  return False
      return True

  # Usually a few, and sometimes so many that a binomial overflows unless it is taken from its
  # short side.
  def draw_tuple_size():
      return draw_int(68, 72) if draw_int(0, 31) == 31 else draw_int(1, 5)

  # The greatest length at which the tuples of so many lists are still few enough to check.
  def affordable_length(lists, n, replacement):
      most = max(16384 // (n * n * (lists + 1)), 1)
      length = 0
      while count_tuples(length + 1, n, replacement) <= most:
          length += 1
      return length
