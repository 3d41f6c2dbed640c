name: language_maths
summary: Each function of one argument is the right one, with C's special cases and the plain NaN.
types: {T: [float32, float64]}
symbol: language_maths_{T}
args:
  results: out T[15 * n]
  kinds: out int8[n]
  values: in T[n]
  n: int64
given: |
  n = draw_length()
  values = draw_values(T, n)
definition: |
  for i in range(n):
      x = values[i]
      results[15 * i] = sqrt(x)
      results[15 * i + 1] = floor(x)
      results[15 * i + 2] = ceil(x)
      results[15 * i + 3] = trunc(x)
      results[15 * i + 4] = round(x)
      results[15 * i + 5] = exp(x)
      results[15 * i + 6] = expm1(x)
      results[15 * i + 7] = log(x)
      results[15 * i + 8] = log1p(x)
      results[15 * i + 9] = sin(x)
      results[15 * i + 10] = cos(x)
      results[15 * i + 11] = sinh(x)
      results[15 * i + 12] = cosh(x)
      results[15 * i + 13] = tanh(x)
      results[15 * i + 14] = erf(x)
      kinds[i] = isnan(x) + 2 * isinf(x)
ensures: |
  assert sqrt(9) == 3 and floor(7) // 2 == 3 and round(-2.5) == -2 and round(3.5) == 4
  assert cos(T(pi)) == -1 and atan2(0, -1) == pi and not isnan(n)
tests:
  - name: special cases
    inputs: {values: [-0.0, .inf, -.inf, -nan(0x5)], n: 4}
    outputs:
      results: [-0.0, -0.0, -0.0, -0.0, -0.0, 1, -0.0, -.inf, -0.0, -0.0, 1, -0.0, 1, -0.0, -0.0,
                {repeat: .inf, times: 9}, .nan, .nan, .inf, .inf, 1, 1,
                .nan, {repeat: -.inf, times: 4}, 0, -1, .nan, .nan, .nan, .nan, -.inf, .inf, -1, -1,
                {repeat: .nan, times: 15}]
      kinds: [0, 2, 2, 1]
  - name: an ordinary number, with the answers rounded from 20 digits
    inputs: {values: [2.125], n: 1}
    outputs:
      results: [1.4577379737113251177, 2.0, 3.0, 2.0, 2.0, 8.3728974881272646632,
                7.3728974881272646632, 0.753771802376380152, 1.1394342831883648209,
                0.85031978981845200824, -0.52626633470430502203, 4.1267322599302725226,
                4.2461652281969921406, 0.97187274591350905151, 0.99734597064051765847]
      kinds: [0]
