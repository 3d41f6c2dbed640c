# Decides whether CUDA is built (LOCKSTEP_HAVE_CUDA), and for which GPUs (LOCKSTEP_CUDA_TARGET).

set(LOCKSTEP_HAVE_CUDA OFF)
if(NOT LOCKSTEP_CUDA)
    message(STATUS "Lockstep: CUDA is off; building the reference and the model")
    return()
endif()
if(NOT CMAKE_CUDA_COMPILER AND DEFINED ENV{CUDACXX})
    set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}" CACHE FILEPATH "The CUDA compiler" FORCE)
endif()
find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
    if(NOT LOCKSTEP_CUDA STREQUAL "AUTO")
        message(FATAL_ERROR "LOCKSTEP_CUDA is ${LOCKSTEP_CUDA}, but nvcc was not found.")
    endif()
    message(STATUS "Lockstep: nvcc was not found; building the reference and the model")
    return()
endif()

set(LOCKSTEP_CUDA_ARCHITECTURE auto CACHE STRING
    "A compute capability such as 90, `portable`, `ptx`, or `auto`: this machine's GPU, or else portable")
set(architecture "${LOCKSTEP_CUDA_ARCHITECTURE}")
if(architecture STREQUAL "auto")
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${capabilities}")
    list(REMOVE_DUPLICATES capabilities)
    if(NOT failed AND capabilities MATCHES "^([0-9]+)\\.([0-9])$")
        set(architecture ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    else()
        set(architecture portable)
    endif()
endif()

# Either way the device code is compiled once. The portable build holds PTX for the oldest GPU that
# the toolkit knows, which any driver can finish, and that PTX already assembled for sm_90.
if(architecture STREQUAL "portable")
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "compute_([7-9][0-9]|[0-9][0-9][0-9])" known "${known}")
    list(SORT known COMPARE NATURAL)
    list(GET known 0 oldest)
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=${oldest} --gpu-code=${oldest},sm_90)
elseif(architecture STREQUAL "ptx") # all that the emulator needs, and the quickest to build
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=compute_80 --gpu-code=compute_80)
elseif(architecture MATCHES "^[0-9]+$")
    set(LOCKSTEP_CUDA_TARGET --gpu-architecture=sm_${architecture})
else()
    message(FATAL_ERROR "LOCKSTEP_CUDA_ARCHITECTURE must be a number such as 90, portable, ptx or auto.")
endif()

set(CMAKE_CUDA_ARCHITECTURES OFF)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${LOCKSTEP_CUDA_TARGET}>")
set(LOCKSTEP_HAVE_CUDA ON)
message(STATUS "Lockstep: building CUDA (${architecture})")
