file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lockstep_wrong MODULE ${sources})
set_target_properties(lockstep_wrong PROPERTIES OUTPUT_NAME wrong C_VISIBILITY_PRESET hidden)
# Like anyone else's library, it has no instrumentation to give its faults away.
target_compile_options(lockstep_wrong PRIVATE -fno-sanitize=all)
target_link_libraries(lockstep_wrong PRIVATE m)

if(NOT LOCKSTEP_SPECS STREQUAL "*")
    return()
endif()
# The sanitizers are there to watch the harness, for which one seed is enough, and a sample of the
# cases where nothing is to be found.
set(seeds 10)
set(clean_cases "")
if(LOCKSTEP_SANITIZE)
    set(seeds 1)
    set(clean_cases --cases 2000)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS faults.txt)
file(STRINGS faults.txt groups REGEX "^\\[.*\\]$")
list(TRANSFORM groups REPLACE "[][]" "")
foreach(group IN LISTS groups ITEMS none)
    lockstep_add_script_test(wrong_${group} check_test.sh LABELS wrong
                             ARGS $<TARGET_FILE:lockstep_wrong> ${seeds} ${group} ${clean_cases})
endforeach()
