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
include("${CMAKE_CURRENT_LIST_DIR}/CudaTarget.cmake")

set(CMAKE_CUDA_ARCHITECTURES OFF)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${LOCKSTEP_CUDA_TARGET}>")
set(LOCKSTEP_HAVE_CUDA ON)
message(STATUS "Lockstep: building CUDA (${architecture})")
