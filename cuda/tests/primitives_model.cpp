// The tests of the primitives, compiled by the host compiler and so against the model.
#include "cuda/tests/primitives.cu"
