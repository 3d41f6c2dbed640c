# A user's project. The tests copy it out of the checkout, beside the specs of cli/tests.
cmake_minimum_required(VERSION 3.22)
project(Consumer C CXX)

if(LOCKSTEP_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Lockstep GIT_REPOSITORY "${LOCKSTEP_REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(Lockstep)
else()
    find_package(Lockstep 0.1 REQUIRED)
endif()

enable_testing()
lockstep_add_suite(mine SPECS specs/maps/increment.yml specs/folds/count.yml CHECK_ARGS --cases 20)

add_executable(caller caller.c)
target_link_libraries(caller PRIVATE mine_reference)
add_test(NAME caller COMMAND caller)
