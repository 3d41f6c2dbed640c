# How generated code is compiled: in this build, in a user's project, and on demand.
# Contraction is off everywhere, since a fused multiply-add changes the last bit.
set(LOCKSTEP_REFERENCE_FLAGS -O3 -falign-loops=32 -ffp-contract=off)
set(LOCKSTEP_CHECKED_FLAGS -Og -ffp-contract=off) # half the compile time of -O1, and a tenth slower
set(LOCKSTEP_MODEL_FLAGS -O1 -ffp-contract=off)
set(LOCKSTEP_CUDA_FLAGS -O2 -lineinfo -fmad=false --extended-lambda --expt-relaxed-constexpr)
