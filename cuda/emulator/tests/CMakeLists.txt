lockstep_add_test(emulator_ptx SOURCES ptx_test.c LINK lockstep_machine ARGS sample.ptx)
lockstep_add_test(emulator_clocks SOURCES clocks_test.c LINK lockstep_machine)
if(NOT LOCKSTEP_TESTS OR NOT LOCKSTEP_HAVE_CUDA OR LOCKSTEP_SANITIZE)
    return()
endif()

# As a user would build them, and so not with the project's flags.
foreach(program early features instructions libraries packed pairs pairs_debug)
    string(REPLACE _debug "" source ${program})
    set(lines -lineinfo)
    if(NOT source STREQUAL program) # even an atomic is then a call
        set(lines -G)
    endif()
    set(target compute_80)
    if(program MATCHES "^(early|packed)$")
        set(target compute_90)
    endif()
    add_custom_command(OUTPUT ${program}
        COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++17 -arch=${target} -code=${target} --no-compress
                ${lines} -cudart shared -MD -MF ${program}.d -o ${program}
                "${CMAKE_CURRENT_SOURCE_DIR}/${source}.cu"
        DEPENDS ${source}.cu DEPFILE ${program}.d COMMENT "Building ${program} for the emulator"
        VERBATIM)
    add_custom_target(emulator_${program} ALL DEPENDS ${program})
endforeach()

set(built "${CMAKE_CURRENT_BINARY_DIR}")
lockstep_add_script_test(emulator_pairs pairs_test.sh ARGS "${built}/pairs" 1 2 3 LABELS emulator)
lockstep_add_script_test(emulator_pairs_debug pairs_test.sh ARGS "${built}/pairs_debug" 4
                         LABELS emulator)
lockstep_add_script_test(emulator_programs programs_test.sh ARGS "${built}" LABELS emulator)
lockstep_add_script_test(emulator_harness harness_test.sh LABELS emulator)
if(LOCKSTEP_LIBFUZZER)
    lockstep_add_script_test(emulator_guidance guidance_test.sh LABELS emulator)
endif()
