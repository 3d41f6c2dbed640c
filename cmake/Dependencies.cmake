# The four small libraries, linked statically so that the command runs on hosts that lack them.

function(lockstep_find_static_library name header package)
    string(TOUPPER "LOCKSTEP_${name}" prefix)
    find_path(${prefix}_INCLUDE_DIR ${header})
    find_library(${prefix}_LIBRARY lib${name}.a)
    if(NOT ${prefix}_INCLUDE_DIR OR NOT ${prefix}_LIBRARY)
        set(missing_files "${missing_files}\n    ${header} and lib${name}.a" PARENT_SCOPE)
        set(missing_packages "${missing_packages} ${package}" PARENT_SCOPE)
        return()
    endif()
    add_library(lockstep::${name} STATIC IMPORTED)
    set_target_properties(lockstep::${name} PROPERTIES
        IMPORTED_LOCATION "${${prefix}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
endfunction()

set(missing_files "")
set(missing_packages "")
lockstep_find_static_library(yaml yaml.h libyaml-dev)
lockstep_find_static_library(jansson jansson.h libjansson-dev)
lockstep_find_static_library(popt popt.h libpopt-dev)
lockstep_find_static_library(xxhash xxhash.h libxxhash-dev)
if(missing_files)
    message(FATAL_ERROR "Lockstep needs these, which were not found:${missing_files}\n"
                        "On Debian and Ubuntu:\n    sudo apt-get install${missing_packages}\n"
                        "If they are elsewhere, set CMAKE_PREFIX_PATH.")
endif()
