name: language_hostile_text
summary: "*/ #error \\\n ??/ %s %n \" é \u2028 </script> \\"
args:
  int: out int64[NULL]  # */ #error
  class: in int64[NULL]
  NULL: int64
  context: int64
  ls_run_: int64
  lockstep: int64
functions: |
  def main(errno, threadIdx):
      return errno + threadIdx

  def memcpy(ls_step, std):
      return ls_step * std
given: |
  NULL = draw_length()
  class = draw_ints(int64, NULL, -1, 1000)
  context, ls_run_, lockstep = draw_int(0, 9), draw_int(0, 9), draw_int(0, 9)
definition: |
  __global__ = 0  # a trailing backslash must not swallow the next line of C \
  for int64_t in range(NULL):
      this, vthis_, INT64_MAX = class[int64_t], context, ls_run_
      if this < 0:
          fail("\"}; */ \\ ??/ %s%n\n\té $(x) `y`", at=int64_t)
      for_, i, k, cub, stream = main(this, vthis_), INT64_MAX, lockstep, 1, 0
      __global__ += for_
      int[int64_t] = __global__ + memcpy(i, k) + cub + stream
ensures: |
  assert len(int) == NULL, "*/ \" ??/"
tests:
  - inputs: {class: [1, 2], "NULL": 2, context: 10, ls_run_: 2, lockstep: 3}
    outputs: {int: [18, 30]}
  - inputs: {class: [1, -1], "NULL": 2, context: 0, ls_run_: 0, lockstep: 0}
    error: {message: "\"}; */ \\ ??/ %s%n\n\té $(x) `y`", at: 1}
