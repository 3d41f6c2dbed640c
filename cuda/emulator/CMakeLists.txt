# The emulator needs the toolkit's headers, but not nvcc's time, so it is built with CUDA off too.
find_program(LOCKSTEP_NVCC NAMES "${CMAKE_CUDA_COMPILER}" "$ENV{CUDACXX}" nvcc
             PATHS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
get_filename_component(toolkit "${LOCKSTEP_NVCC}" REALPATH)
get_filename_component(toolkit "${toolkit}/../.." ABSOLUTE)
find_path(LOCKSTEP_CUDA_HEADERS cuda_runtime_api.h HINTS "${toolkit}/include")
add_custom_target(lockstep_emulator)
if(NOT LOCKSTEP_NVCC OR NOT LOCKSTEP_CUDA_HEADERS)
    return()
endif()

set(header "${LOCKSTEP_CUDA_HEADERS}/cuda_runtime_api.h")
file(READ "${header}" api)
string(REGEX MATCH "define CUDART_VERSION +([0-9]+)[0-9][0-9][0-9]" version "${api}")
set(soname libcudart.so.${CMAKE_MATCH_1})

# Calls that only tune a device, and so do nothing here.
set(hints cudaDeviceSetCacheConfig cudaDeviceSetLimit cudaDeviceSetSharedMemConfig
    cudaFuncSetCacheConfig cudaFuncSetSharedMemConfig cudaInitDevice cudaMemAdvise
    cudaMemPoolSetAttribute cudaMemPoolTrimTo cudaMemPrefetchAsync cudaProfilerStart
    cudaProfilerStop cudaSetDeviceFlags cudaStreamAttachMemAsync cudaStreamSetAttribute)
string(REGEX MATCHALL "CUDARTAPI +cuda[A-Za-z0-9_]+" calls "${api}")
list(TRANSFORM calls REPLACE "CUDARTAPI +" "")
list(APPEND calls ${hints})
list(REMOVE_DUPLICATES calls)
set(others "int refuse_call(const char *name);\n")
foreach(call IN LISTS calls)
    set(body "refuse_call(\"${call}\")")
    if(call IN_LIST hints)
        set(body 0)
    endif()
    string(REGEX MATCH "__CUDART_API_PT(DS|SZ)\\(${call}\\)" per_thread "${api}")
    string(APPEND others "__attribute__((weak)) int ${call}(void) { return ${body}; }\n")
    if(per_thread)
        string(TOLOWER "${CMAKE_MATCH_1}" suffix)
        string(APPEND others "__attribute__((weak)) int ${call}_pt${suffix}(void) { return ${body}; }\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT other_calls.c CONTENT "${others}")
file(CONFIGURE OUTPUT exports.map
     CONTENT "${soname} { global: cuda*; __cuda*; lockstep_emulator*; local: *; };\n")

lockstep_add_library(lockstep_machine SOURCES ptx/*.c instructions/*.c machine/*.c
                     LINK lockstep_base lockstep::xxhash m ${CMAKE_DL_LIBS})
target_compile_options(lockstep_machine PRIVATE -O3 -frounding-math -fvisibility=hidden)
set_source_files_properties(machine/findings.c PROPERTIES
                            COMPILE_DEFINITIONS $<$<BOOL:${LOCKSTEP_COVERAGE}>:HAS_GCOV>)

file(GLOB sources CONFIGURE_DEPENDS runtime/*.c)
list(FILTER sources EXCLUDE REGEX "/driver[.]c$")
add_library(lockstep_cudart SHARED ${sources} "${CMAKE_CURRENT_BINARY_DIR}/other_calls.c")
target_compile_options(lockstep_cudart PRIVATE ${LOCKSTEP_COVERAGE_FLAGS})
target_include_directories(lockstep_cudart SYSTEM PRIVATE "${LOCKSTEP_CUDA_HEADERS}")
target_link_libraries(lockstep_cudart PRIVATE lockstep_machine)
target_link_options(lockstep_cudart PRIVATE -Wl,-soname,${soname} -Wl,-z,nodelete -Wl,-Bsymbolic
                    "-Wl,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")

add_library(lockstep_driver MODULE runtime/driver.c)
set_target_properties(lockstep_cudart PROPERTIES OUTPUT_NAME lockstep-cudart NO_SONAME ON)
set_target_properties(lockstep_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
set_target_properties(lockstep_cudart lockstep_driver PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/lockstep/emulator")
add_dependencies(lockstep_emulator lockstep_cudart lockstep_driver)
if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS lockstep_cudart lockstep_driver DESTINATION lib/lockstep/emulator)
endif()

add_subdirectory(tests)
