# The options of a build, and the flags that every folder shares.

option(LOCKSTEP_TESTS "Build the project's own tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
option(LOCKSTEP_SANITIZE "Build the host code with ASan and UBSan" OFF)

# Inside another project, build only what that project's own specs need.
set(default_specs "*")
set(default_cuda AUTO)
if(NOT PROJECT_IS_TOP_LEVEL)
    set(default_specs "")
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
        set(default_cuda OFF)
    endif()
endif()
set(LOCKSTEP_SPECS "${default_specs}" CACHE STRING
    "The shipped specs to build: a list of globs over FAMILY or FAMILY/KERNEL; empty for none")
set(LOCKSTEP_CUDA ${default_cuda} CACHE STRING "Build CUDA: ON, OFF, or AUTO (if nvcc is found)")
set_property(CACHE LOCKSTEP_CUDA PROPERTY STRINGS AUTO ON OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

# Assertions stay on: a tool that judges other code must notice its own faults. -O2 compiles
# the many specializations much sooner than -O3.
foreach(language C CXX CUDA)
    set(CMAKE_${language}_FLAGS_RELEASE "-O2")
    set(CMAKE_${language}_FLAGS_RELWITHDEBINFO "-O2 -g")
endforeach()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/specs/abi")
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Werror=switch;-ffp-contract=off>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false;-lineinfo>")
if(LOCKSTEP_WERROR)
    add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Werror>
                        $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
endif()

# For each program with ASan. Where vm.mmap_rnd_bits is 32, a position-independent one may be loaded
# where the ASan of clang 14 or gcc 12 keeps its heap, and then crashes as it starts.
set(LOCKSTEP_ASAN_PROGRAM_FLAGS -no-pie)

set(LOCKSTEP_SANITIZER_FLAGS "")
if(LOCKSTEP_SANITIZE)
    set(LOCKSTEP_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options(
        "$<$<COMPILE_LANGUAGE:C,CXX>:${LOCKSTEP_SANITIZER_FLAGS};-O1;-g1;-fno-omit-frame-pointer>")
    add_link_options(${LOCKSTEP_SANITIZER_FLAGS}
        "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${LOCKSTEP_ASAN_PROGRAM_FLAGS}>")

    # gcc 12's ASan takes a loaded library's thread-local block to have a header if it lies 16 bytes
    # into a page, and the leak check then crashes (google/sanitizers#1322). So every program turns
    # that guess off. Leaks are still found.
    set(asan_defaults "${PROJECT_BINARY_DIR}/asan_defaults.c")
    file(CONFIGURE OUTPUT "${asan_defaults}" CONTENT
         [[const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }]])
    add_library(lockstep_asan_defaults INTERFACE)
    target_sources(lockstep_asan_defaults INTERFACE
                   "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${asan_defaults}>")
    link_libraries(lockstep_asan_defaults)
endif()

if(LOCKSTEP_TESTS)
    enable_testing()
endif()
