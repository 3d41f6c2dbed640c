# What generated code is compiled against: the public headers and the runtime archives. The build
# tree holds them where an installed tree does, so that `lockstep check SPEC` works from both.

set(header_folders "${PROJECT_SOURCE_DIR}/specs/abi" "${PROJECT_SOURCE_DIR}/cuda/include"
                   "${PROJECT_SOURCE_DIR}/harness/include")
add_library(lockstep_headers INTERFACE)
add_library(Lockstep::headers ALIAS lockstep_headers)
target_include_directories(lockstep_headers INTERFACE "$<BUILD_INTERFACE:${header_folders}>")

set(staged "")
function(lockstep_stage source destination)
    add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/${destination}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${PROJECT_BINARY_DIR}/${destination}"
        DEPENDS "${source}" COMMENT "Copying ${destination}" VERBATIM)
    set(staged ${staged} "${PROJECT_BINARY_DIR}/${destination}" PARENT_SCOPE)
endfunction()

foreach(folder IN LISTS header_folders)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/lockstep/*")
    foreach(header IN LISTS headers)
        lockstep_stage("${folder}/${header}" include/${header})
    endforeach()
endforeach()
lockstep_stage("${CMAKE_CURRENT_LIST_DIR}/exports.map" lib/lockstep/exports.map)
add_custom_target(lockstep_staged_files ALL DEPENDS ${staged})

# Instrumented builds start from the specs, which are looked for where an installed tree has them.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/lockstep")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/specs" "${PROJECT_BINARY_DIR}/share/lockstep/specs" SYMBOLIC)

set(LOCKSTEP_RUNTIMES model_runtime)
if(LOCKSTEP_HAVE_CUDA)
    list(APPEND LOCKSTEP_RUNTIMES cuda_runtime)
else()
    file(REMOVE "${PROJECT_BINARY_DIR}/lib/lockstep/liblockstep_cuda_runtime.a")
endif()
foreach(runtime IN LISTS LOCKSTEP_RUNTIMES)
    add_library(Lockstep::${runtime} ALIAS lockstep_${runtime})
    set_target_properties(lockstep_${runtime} PROPERTIES
                          ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/lockstep")
endforeach()

# All that the command needs on a machine without a GPU, and on one with a GPU.
add_custom_target(lockstep_cpu)
add_dependencies(lockstep_cpu lockstep_emulator)
add_dependencies(lockstep_cpu lockstep lockstep_library lockstep_staged_files lockstep_model_runtime)
if(LOCKSTEP_HAVE_CUDA)
    add_custom_target(lockstep_gpu)
    add_dependencies(lockstep_gpu lockstep_cpu lockstep_cuda_runtime)
endif()
