# Generated C depends on no header, so the helpers in runtime/ are copied into each file.
set(texts "")
foreach(header IN ITEMS ../specs/abi/lockstep/error ../specs/abi/lockstep/halves
                        runtime/arithmetic runtime/sorting runtime/plain runtime/checked runtime/watch)
  cmake_path(GET header FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header}.h)
  file(READ ${header}.h bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  string(APPEND texts "const char runtime_${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT runtime_texts.c CONTENT "${texts}")

lockstep_add_library(lockstep_reference_emitter SOURCES *.c LINK lockstep_specs)
target_sources(lockstep_reference_emitter PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/runtime_texts.c)

if(NOT LOCKSTEP_SANITIZE) # it is about other compilers, so one build folder is enough
    lockstep_add_script_test(reference_portable tests/portable_test.sh ARGS $<TARGET_FILE:random_specs>)
endif()
