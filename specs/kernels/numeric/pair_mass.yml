name: numeric_pair_mass
summary: The invariant mass of pairs of massless particles, from their pt, eta and phi.
types: {T: [float32]}
symbol: numeric_pair_mass_{T}
args:
  mass: out T[pairs]
  pt: in T[particles]
  eta: in T[particles]
  phi: in T[particles]
  first: in int64[pairs]
  second: in int64[pairs]
  particles: int64
  pairs: int64
requires: |
  assert pairs >= 0 and particles >= 0
  assert all(0 <= first[p] < particles and 0 <= second[p] < particles for p in range(pairs))
given: |
  pairs, particles = draw_length(), 2 + draw_length()
  pt = draw_floats(T, particles, 0, 7000)
  eta, phi = draw_floats(T, particles, -5, 5), draw_floats(T, particles, -pi, pi)
  first, second = draw_index(int64, pairs, below=particles), draw_index(int64, pairs, below=particles)
definition: |
  for p in range(pairs):
      a, b = first[p], second[p]
      mass[p] = sqrt(2 * pt[a] * pt[b] * (cosh(eta[a] - eta[b]) - cos(phi[a] - phi[b])))
ensures: |
  assert not any(m < 0 for m in mass)
freedom:
  rounding: true
tests:
  - name: back to back, in either order, and with itself
    inputs: {pt: [25, 81], eta: [1, 1], phi: [0, 3.14159265], first: [0, 1, 1], second: [1, 0, 1], particles: 2, pairs: 3}
    outputs: {mass: [90, 90, 0]}
