lockstep_add_library(lockstep_reports SOURCES *.c coverage/*.c page/*.c
                     LINK lockstep_base lockstep::xxhash)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/style.css)
file(READ page/style.css bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(CONFIGURE OUTPUT page_style.c CONTENT "const char page_style[] = {${bytes}0};\n")
target_sources(lockstep_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_style.c)

add_subdirectory(tests)
