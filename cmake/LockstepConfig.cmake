# find_package(Lockstep) gives lockstep_add_suite() and the targets that it works with.

if(CMAKE_VERSION VERSION_LESS 3.22)
    set(Lockstep_FOUND FALSE)
    set(Lockstep_NOT_FOUND_MESSAGE "Lockstep needs CMake 3.22 or later.")
    return()
endif()

function(_lockstep_import_targets)
    get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
    add_executable(Lockstep::lockstep IMPORTED)
    set_target_properties(Lockstep::lockstep PROPERTIES IMPORTED_LOCATION "${prefix}/bin/lockstep")
    add_library(Lockstep::headers INTERFACE IMPORTED)
    target_include_directories(Lockstep::headers INTERFACE "${prefix}/include")

    add_library(Lockstep::callbacks SHARED IMPORTED)
    set_target_properties(Lockstep::callbacks PROPERTIES INTERFACE_LINK_LIBRARIES Lockstep::headers
                          IMPORTED_LOCATION "${prefix}/lib/liblockstep.so")

    foreach(runtime model_runtime cuda_runtime)
        set(archive "${prefix}/lib/lockstep/liblockstep_${runtime}.a")
        if(EXISTS "${archive}")
            add_library(Lockstep::${runtime} STATIC IMPORTED)
            set_target_properties(Lockstep::${runtime} PROPERTIES IMPORTED_LOCATION "${archive}")
        endif()
    endforeach()
    if(TARGET Lockstep::cuda_runtime)
        file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cuda_major" major)
        set_target_properties(Lockstep::cuda_runtime PROPERTIES LOCKSTEP_CUDA_MAJOR "${major}")
    endif()
    foreach(kind reference cuda)
        set(library "${prefix}/lib/liblockstep-${kind}.so")
        if(EXISTS "${library}")
            add_library(Lockstep::${kind} SHARED IMPORTED)
            set_target_properties(Lockstep::${kind} PROPERTIES IMPORTED_LOCATION "${library}"
                                  INTERFACE_LINK_LIBRARIES Lockstep::headers)
        endif()
    endforeach()
endfunction()

if(NOT TARGET Lockstep::lockstep)
    _lockstep_import_targets()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/LockstepSuite.cmake")
cmake_policy(POP)
