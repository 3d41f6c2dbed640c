# From LOCKSTEP_CUDA_ARCHITECTURE to nvcc's flags, LOCKSTEP_CUDA_TARGET, and their name, `architecture`.

execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "compute_([7-9][0-9]|[0-9][0-9][0-9])" known "${known}") # the primitives need 7.0
list(SORT known COMPARE NATURAL)

set(architecture "${LOCKSTEP_CUDA_ARCHITECTURE}")
if(architecture STREQUAL "auto")
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${capabilities}")
    list(REMOVE_DUPLICATES capabilities)
    if(NOT failed AND capabilities MATCHES "^([0-9]+)\\.([0-9])$")
        set(architecture ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
        if(NOT "compute_${architecture}" IN_LIST known)
            message(STATUS "Lockstep: this nvcc has no code for a GPU of compute capability "
                           "${capabilities}; a newer one runs the PTX, and an older one is skipped")
            set(architecture portable)
        endif()
    else()
        set(architecture portable)
    endif()
endif()

# Either way the device code is compiled once. The portable build holds PTX for the oldest GPU that
# the toolkit knows, which any driver can finish, and that PTX already assembled for sm_90.
if(architecture STREQUAL "portable")
    list(GET known 0 oldest)
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=${oldest} --gpu-code=${oldest},sm_90)
elseif(architecture STREQUAL "ptx") # all that the emulator needs, and the quickest to build
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=compute_80 --gpu-code=compute_80)
elseif(architecture MATCHES "^[0-9]+$")
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=sm_${architecture})
else()
    message(FATAL_ERROR "LOCKSTEP_CUDA_ARCHITECTURE must be a number such as 90, portable, ptx or auto.")
endif()
