# lockstep_add_suite(NAME SPECS file... [DIRECTORY folder] [CHECK_ARGS word...] [NO_CUDA] [NO_TESTS])
#
# Turns specs into a suite: liblockstep-{catalogue,reference,model,cuda,emulator}.so in DIRECTORY,
# which is NAME in the current build folder by default. The targets are NAME_catalogue,
# NAME_reference and so on; NAME_cpu builds the first three and NAME all. CUDA is built if the
# calling project has enabled that language and Lockstep has its CUDA runtime.
#
# The specs of one folder are a family: they are generated and compiled together, into
# FAMILY_reference.h, FAMILY_cuda.h and their sources.

function(_lockstep_generate target folder unit)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "PARTS;FILES;SPECS")
    list(TRANSFORM arg_PARTS PREPEND --emit=)
    list(TRANSFORM arg_FILES PREPEND "${folder}/")
    # Findings name a spec as the generator was given it, so give it relative to the project.
    set(relative_specs "")
    foreach(spec IN LISTS arg_SPECS)
        file(RELATIVE_PATH spec "${PROJECT_SOURCE_DIR}" "${spec}")
        list(APPEND relative_specs "${spec}")
    endforeach()
    # The depfile is also the stamp: it alone is touched when nothing has changed.
    set(stamp "${folder}/${target}.d")
    add_custom_command(
        OUTPUT "${stamp}"
        BYPRODUCTS ${arg_FILES}
        COMMAND Lockstep::lockstep generate --unit ${unit} ${arg_PARTS} -o "${folder}"
                --depfile "${stamp}" -- ${relative_specs}
        DEPENDS Lockstep::lockstep ${arg_SPECS}
        DEPFILE "${stamp}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMENT "Generating ${unit}"
        VERBATIM)
    add_custom_target(${target} DEPENDS "${stamp}")
    set_source_files_properties(${arg_FILES} PROPERTIES GENERATED ON)
endfunction()

function(_lockstep_suite_library suite kind directory generated)
    cmake_parse_arguments(PARSE_ARGV 4 arg "" "RUNTIME" "SOURCES;FLAGS")
    set(target ${suite}_${kind})
    list(TRANSFORM arg_SOURCES PREPEND "${generated}/")
    add_library(${target} SHARED ${arg_SOURCES})
    add_dependencies(${target} ${suite}_sources)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME lockstep-${kind} LIBRARY_OUTPUT_DIRECTORY "$<1:${directory}>"
        C_STANDARD 11 CXX_STANDARD 17 CUDA_STANDARD 17
        C_VISIBILITY_PRESET default CXX_VISIBILITY_PRESET default CUDA_VISIBILITY_PRESET default)
    target_compile_options(${target} PRIVATE ${arg_FLAGS})
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${generated}>")
    target_link_libraries(${target} PUBLIC Lockstep::headers)
    if(arg_RUNTIME)
        target_link_libraries(${target} PRIVATE
                              -Wl,--whole-archive ${arg_RUNTIME} -Wl,--no-whole-archive)
        target_link_options(${target} PRIVATE
                            "-Wl,--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
    endif()
endfunction()

# ctest asks the built suite for its kernels, since a spec's file need not bear its kernel's name.
function(_lockstep_suite_tests suite directory check_args)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${suite}_tests.cmake")
    file(GENERATE OUTPUT "${script}" CONTENT
"include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LockstepTests.cmake]==])
lockstep_kernel_tests([==[$<TARGET_FILE:Lockstep::lockstep>]==] [==[${directory}]==]
                      ${suite}/ [==[${check_args}]==])
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

function(lockstep_add_suite suite)
    cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CUDA;NO_TESTS" "DIRECTORY" "SPECS;CHECK_ARGS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SPECS)
        message(FATAL_ERROR "Expected lockstep_add_suite(NAME SPECS file... [OPTION...]).")
    endif()
    if(NOT CMAKE_C_COMPILER_LOADED OR NOT CMAKE_CXX_COMPILER_LOADED)
        message(FATAL_ERROR "lockstep_add_suite needs a project with the languages C and CXX.")
    endif()
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Flags.cmake")
    set(directory ${suite})
    if(arg_DIRECTORY)
        set(directory "${arg_DIRECTORY}")
    endif()
    cmake_path(ABSOLUTE_PATH directory BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated/${suite}")

    set(specs "")
    set(families "")
    foreach(spec IN LISTS arg_SPECS)
        cmake_path(ABSOLUTE_PATH spec NORMALIZE)
        cmake_path(GET spec PARENT_PATH family)
        cmake_path(GET family FILENAME family)
        string(MAKE_C_IDENTIFIER "${family}" family)
        list(APPEND specs "${spec}")
        list(APPEND families ${family})
        list(APPEND _lockstep_specs_of_${family} "${spec}")
    endforeach()
    list(REMOVE_DUPLICATES families)

    string(MAKE_C_IDENTIFIER ${suite} unit)
    _lockstep_generate(${suite}_sources "${generated}" ${unit}
                       PARTS catalogue FILES ${unit}_catalogue.c SPECS ${specs})
    foreach(family IN LISTS families)
        _lockstep_generate(${suite}_sources_${family} "${generated}" ${family}
            PARTS reference checked cuda
            FILES ${family}_reference.h ${family}_reference.c ${family}_checked.c ${family}_cuda.h
                  ${family}.cu
            SPECS ${_lockstep_specs_of_${family}})
        add_dependencies(${suite}_sources ${suite}_sources_${family})
        # CMake gives a file one language, and this one must have two.
        file(CONFIGURE OUTPUT "${generated}/${family}_model.cpp"
             CONTENT "#include \"${family}.cu\"\n")
        set_source_files_properties("${generated}/${family}_model.cpp" PROPERTIES
                                    OBJECT_DEPENDS "${generated}/${family}.cu")
    endforeach()

    # The model has the slowest files. Built last, one of them would leave the other cores idle.
    list(TRANSFORM families APPEND _model.cpp OUTPUT_VARIABLE sources)
    _lockstep_suite_library(${suite} model "${directory}" "${generated}" SOURCES ${sources}
                            FLAGS ${LOCKSTEP_MODEL_FLAGS} RUNTIME Lockstep::model_runtime)
    list(TRANSFORM families APPEND _checked.c OUTPUT_VARIABLE sources)
    _lockstep_suite_library(${suite} catalogue "${directory}" "${generated}"
                            SOURCES ${sources} ${unit}_catalogue.c FLAGS ${LOCKSTEP_CHECKED_FLAGS})
    list(TRANSFORM families APPEND _reference.c OUTPUT_VARIABLE sources)
    _lockstep_suite_library(${suite} reference "${directory}" "${generated}"
                            SOURCES ${sources} FLAGS ${LOCKSTEP_REFERENCE_FLAGS})
    add_custom_target(${suite}_cpu)
    add_dependencies(${suite}_cpu ${suite}_catalogue ${suite}_reference ${suite}_model)
    add_custom_target(${suite})
    add_dependencies(${suite} ${suite}_cpu)
    foreach(family IN LISTS families)
        set_property(TARGET ${suite} APPEND PROPERTY LOCKSTEP_HEADERS
                     "${generated}/${family}_reference.h" "${generated}/${family}_cuda.h")
    endforeach()

    if(CMAKE_CUDA_COMPILER_LOADED AND TARGET Lockstep::cuda_runtime AND NOT arg_NO_CUDA)
        get_target_property(major Lockstep::cuda_runtime LOCKSTEP_CUDA_MAJOR)
        if(major AND NOT CMAKE_CUDA_COMPILER_VERSION MATCHES "^${major}[.]")
            message(FATAL_ERROR "Lockstep was built with CUDA ${major}, and this project uses "
                    "${CMAKE_CUDA_COMPILER_VERSION}. Build it again with that, or add NO_CUDA.")
        endif()
        list(TRANSFORM families APPEND .cu OUTPUT_VARIABLE sources)
        _lockstep_suite_library(${suite} cuda "${directory}" "${generated}" SOURCES ${sources}
                                FLAGS ${LOCKSTEP_CUDA_FLAGS} RUNTIME Lockstep::cuda_runtime)
        # The same objects, with the shared runtime, whose place the emulator takes.
        find_library(LOCKSTEP_CUDART cudart HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
        add_library(${suite}_emulator MODULE $<TARGET_OBJECTS:${suite}_cuda>)
        set_target_properties(${suite}_emulator PROPERTIES
            OUTPUT_NAME lockstep-emulator LIBRARY_OUTPUT_DIRECTORY "$<1:${directory}>"
            LINKER_LANGUAGE CXX)
        target_link_libraries(${suite}_emulator PRIVATE
            -Wl,--whole-archive $<TARGET_FILE:Lockstep::cuda_runtime> -Wl,--no-whole-archive
            "${LOCKSTEP_CUDART}")
        target_link_options(${suite}_emulator PRIVATE
                            "-Wl,--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
        add_dependencies(${suite}_emulator ${suite}_cuda)
        add_dependencies(${suite} ${suite}_cuda ${suite}_emulator)
    else()
        # The harness would go on loading one left by an earlier configuration.
        file(REMOVE "${directory}/liblockstep-cuda.so" "${directory}/liblockstep-emulator.so")
    endif()

    if(NOT arg_NO_TESTS)
        _lockstep_suite_tests(${suite} "${directory}" "${arg_CHECK_ARGS}")
    endif()
endfunction()
