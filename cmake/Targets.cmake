# What each folder's CMakeLists.txt calls.

# lockstep_add_library(NAME SOURCES glob... [LINK library...])
function(lockstep_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
    add_library(${name} STATIC ${sources})
    target_compile_options(${name} PRIVATE ${LOCKSTEP_COVERAGE_FLAGS})
    target_link_libraries(${name} PUBLIC ${arg_LINK})
endfunction()

# lockstep_add_test(NAME SOURCES file... [LINK library...] [ARGS word...] [LABELS label...] [INSTALL])
#
# A test program, run in the folder that declares it. Exit code 77 means skipped. With INSTALL it
# also joins the installed ctest suite, so it must need no arguments and no files.
function(lockstep_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LINK;ARGS;LABELS")
    if(NOT LOCKSTEP_TESTS)
        return()
    endif()
    set(labels unit ${arg_LABELS})
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LINK})
    add_test(NAME ${name} COMMAND ${name} ${arg_ARGS}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 900)
    if(arg_INSTALL)
        install(TARGETS ${name} DESTINATION libexec/lockstep OPTIONAL)
        list(JOIN labels " " labels)
        set_property(GLOBAL APPEND_STRING PROPERTY LOCKSTEP_INSTALLED_TESTS
                     "lockstep_program_test(${name} ${labels})\n")
    endif()
endfunction()

# lockstep_add_script_test(NAME SCRIPT [ARGS word...] [LABELS label...])
#
# A bash or Python script, run in the folder that declares it, with the built command in $LOCKSTEP.
# Python is whichever `python3` is on the PATH when ctest runs; without one, the test is skipped.
function(lockstep_add_script_test name script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGS;LABELS")
    if(NOT LOCKSTEP_TESTS)
        return()
    endif()
    set(labels script ${arg_LABELS})
    set(interpreter bash)
    if(script MATCHES "[.]py$")
        set(interpreter bash -c [[command -v python3 >/dev/null || exit 77 && exec python3 "$@"]] -)
    endif()
    add_test(NAME ${name} COMMAND ${interpreter} "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${arg_ARGS}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 900
        ENVIRONMENT "LOCKSTEP=$<TARGET_FILE:lockstep>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endfunction()
