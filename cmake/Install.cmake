# The installed tree, the CMake package and CPack. Everything in the tree finds the rest by a
# relative path, so it can be moved; for the same reason its layout is fixed. What the target
# lockstep_cpu does not build is OPTIONAL, since a plain ./run builds no more.

include(CMakePackageConfigHelpers)

install(TARGETS lockstep DESTINATION bin)
install(TARGETS lockstep_library DESTINATION lib)
install(TARGETS lockstep_model_runtime DESTINATION lib/lockstep)
if(LOCKSTEP_HAVE_CUDA)
    install(TARGETS lockstep_cuda_runtime DESTINATION lib/lockstep OPTIONAL)
endif()
install(FILES cmake/exports.map DESTINATION lib/lockstep)
install(DIRECTORY specs/abi/lockstep cuda/include/lockstep harness/include/lockstep
        DESTINATION include)
install(DIRECTORY examples DESTINATION share/lockstep USE_SOURCE_PERMISSIONS
        PATTERN tests EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE
        PATTERN awkward-suite EXCLUDE)
if(NOT SKBUILD) # in a wheel, the module holds this tree
    install(DIRECTORY python/lockstep DESTINATION share/lockstep/python PATTERN __pycache__ EXCLUDE)
endif()

if(TARGET lockstep_kernels_cuda)
    install(TARGETS lockstep_kernels_cuda lockstep_kernels_emulator DESTINATION lib OPTIONAL)
endif()
if(TARGET lockstep_kernels)
    install(TARGETS lockstep_kernels_catalogue lockstep_kernels_reference lockstep_kernels_model
            DESTINATION lib)
    get_target_property(headers lockstep_kernels LOCKSTEP_HEADERS)
    install(FILES ${headers} DESTINATION include/lockstep/kernels)
endif()

install(DIRECTORY specs/kernels specs/earlier specs/shared specs/known
        DESTINATION share/lockstep/specs)
install(FILES specs/spec.schema.json DESTINATION share/lockstep/specs)
install(DIRECTORY fuzz/regressions fuzz/slurm DESTINATION share/lockstep)
install(DIRECTORY docs DESTINATION share/doc/lockstep)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/lockstep OPTIONAL)

get_property(program_tests GLOBAL PROPERTY LOCKSTEP_INSTALLED_TESTS)
configure_file(cmake/InstalledTests.cmake.in package/InstalledTests.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/InstalledTests.cmake"
        DESTINATION share/lockstep/tests RENAME CTestTestfile.cmake)

write_basic_package_version_file(package/LockstepConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
string(REGEX MATCH "^[0-9]+" cuda_major "${CMAKE_CUDA_COMPILER_VERSION}")
file(CONFIGURE OUTPUT package/cuda_major CONTENT "${cuda_major}")
install(FILES "${PROJECT_BINARY_DIR}/package/cuda_major" DESTINATION lib/cmake/Lockstep)
install(FILES cmake/LockstepConfig.cmake cmake/LockstepSuite.cmake cmake/LockstepTests.cmake
              cmake/Flags.cmake cmake/exports.map
              "${PROJECT_BINARY_DIR}/package/LockstepConfigVersion.cmake"
        DESTINATION lib/cmake/Lockstep)

set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_VENDOR "The Lockstep authors")
set(CPACK_PACKAGE_FILE_NAME "lockstep-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_GENERATOR TXZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TXZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
include(CPack)
