cmake_minimum_required(VERSION 3.22)
project(Lockstep VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Conformance testing and fuzzing for jagged-array kernels")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Cuda.cmake)
include(cmake/Targets.cmake)
include(cmake/LockstepSuite.cmake)

add_subdirectory(specs)
add_subdirectory(reference)
add_subdirectory(cuda)
add_subdirectory(harness)
add_subdirectory(reports)
add_subdirectory(cli)

include(cmake/Runtime.cmake)
include(cmake/Catalogue.cmake)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
    lockstep_add_folders(cmake/tests)
endif()
