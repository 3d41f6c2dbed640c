name: increment
summary: Adds one to each element.
types: {T: [int32, int64]}
symbol: increment_{T}
uses: [../shared/steps.yml]
args:
  result: out T[length]
  values: in T[length]
  length: int64
given: |
  length = draw_length()
  values = draw_values(T, length)
definition: |
  for i in range(length):
      result[i] = values[i] + step()
tests:
  - inputs: {values: [4, -1], length: 2}
    outputs: {result: [5, 0]}
