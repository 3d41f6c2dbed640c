add_subdirectory(wrong)
