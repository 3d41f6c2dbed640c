# Read by ctest itself, in a build tree or an installed one.

function(_lockstep_test name labels suite)
    add_test("${name}" ${ARGN})
    set_tests_properties("${name}" PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 1800
                         ENVIRONMENT "LOCKSTEP_SUITE=${suite}")
endfunction()

# One test for each kernel and implementation, named PREFIX KERNEL.IMPLEMENTATION. A further argument
# is a list of other implementations, in which those that `+` joins share a test.
function(lockstep_kernel_tests command suite prefix check_args)
    set(outer_suite "$ENV{LOCKSTEP_SUITE}")
    set(ENV{LOCKSTEP_SUITE} "${suite}")
    execute_process(COMMAND "${command}" list --names
                    OUTPUT_VARIABLE kernels RESULT_VARIABLE failed ERROR_QUIET)
    set(ENV{LOCKSTEP_SUITE} "${outer_suite}")
    if(failed)
        # A suite that is broken or not built must fail, not vanish. This test shows why.
        _lockstep_test(${prefix}list "kernel;reference;model;cuda" "${suite}" "${command}" list)
        return()
    endif()
    string(REGEX MATCHALL "[^\n]+" kernels "${kernels}")
    set(implementations ${ARGN})
    if(NOT implementations)
        set(implementations reference model cuda)
    endif()
    foreach(kernel IN LISTS kernels)
        foreach(implementation IN LISTS implementations)
            string(REPLACE "+" ";" labels "kernel+${implementation}")
            string(REPLACE "+" ";--only;" only "--only;${implementation}")
            _lockstep_test(${prefix}${kernel}.${implementation} "${labels}"
                           "${suite}" "${command}" check ${kernel} ${only} ${check_args})
        endforeach()
    endforeach()
endfunction()

# The shipped kernels against Awkward's test data and its compiled library, where those are given.
# Their own tests and drawn cases have run already, in the tests above. Further arguments thin
# the check of the library; with `samples_default`, each kernel's last specialization gets it whole.
function(lockstep_awkward_tests command suite known default_vectors samples_default)
    set(vectors "$ENV{LOCKSTEP_AWKWARD_VECTORS}")
    if(NOT vectors AND EXISTS "${default_vectors}")
        set(vectors "${default_vectors}")
    endif()
    if(vectors)
        foreach(implementation reference model cuda)
            _lockstep_test(awkward-vectors.${implementation} "awkward;${implementation}" "${suite}"
                           "${command}" check --vectors "${vectors}" --only ${implementation}
                           --cases 0 --no-tests)
        endforeach()
    endif()
    if(NOT "$ENV{LOCKSTEP_AWKWARD_LIBRARY}" STREQUAL "")
        set(check "${command}" check --only against --against "$ENV{LOCKSTEP_AWKWARD_LIBRARY}"
                  --known "${known}")
        _lockstep_test(awkward-library awkward "${suite}" ${check} ${ARGN})
        # A default check of them all takes a quarter of an hour of processor time.
        execute_process(COMMAND "${command}" list --suite "${suite}" "awkward_*"
                        OUTPUT_VARIABLE listed ERROR_QUIET)
        string(REGEX MATCHALL "\n    [^ \n]+[^\n]*\n[^ ]" lasts "${listed}")
        list(TRANSFORM lasts REPLACE "\n    ([^ \n]+).*" "\\1")
        if(samples_default)
            _lockstep_test(awkward-library.default awkward "${suite}" ${check} ${lasts})
        endif()
    endif()
endfunction()

# One test for each saved finding in the folder. ctest looks each time it runs.
function(lockstep_regression_tests command suite folder)
    file(GLOB files "${folder}/*.yml")
    foreach(file IN LISTS files)
        get_filename_component(name "${file}" NAME_WLE)
        _lockstep_test("regression.${name}" regression "${suite}" "${command}" replay "${file}"
                       --only reference --only model --only cuda)
    endforeach()
endfunction()
