# What differs when pip builds (pyproject.toml). The installed tree then lies inside the Python
# package, as lockstep/prefix, and only a script that starts its command goes on the PATH.

if(NOT SKBUILD OR NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

if(NOT LOCKSTEP_CUDA MATCHES "^(ON|OFF|AUTO)$")
    message(FATAL_ERROR "LOCKSTEP_CUDA must be ON, OFF or AUTO, not `${LOCKSTEP_CUDA}`.")
endif()
# As for ./run: nvcc takes minutes, so it is used unasked only where there is a GPU.
if(LOCKSTEP_CUDA STREQUAL "AUTO")
    execute_process(COMMAND nvidia-smi -L OUTPUT_VARIABLE gpus ERROR_QUIET)
    if(NOT gpus MATCHES "^GPU")
        set(LOCKSTEP_CUDA OFF)
    endif()
endif()

install(PROGRAMS python/launcher.sh DESTINATION "${SKBUILD_SCRIPTS_DIR}" RENAME lockstep)
