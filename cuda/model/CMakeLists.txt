lockstep_add_library(lockstep_model_runtime SOURCES *.cpp)
target_include_directories(lockstep_model_runtime PUBLIC ${PROJECT_SOURCE_DIR}/cuda/include)
