cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(LANEPACK_URL)
  include(FetchContent)
  FetchContent_Declare(lanepack GIT_REPOSITORY "${LANEPACK_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(lanepack)
else()
  find_package(lanepack 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE lanepack::lanepack)

enable_testing()
add_executable(ranks_test ranks_test.cpp)
target_link_libraries(ranks_test PRIVATE lanepack::lanepack)
lanepack_add_width_tests(NAME ranks COMMAND ranks_test "${CMAKE_CURRENT_SOURCE_DIR}/ranks.cl")

# A test that takes its build options from the command has exact subgroups too.
find_program(command lanepack PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)
if(command)
  lanepack_add_width_tests(NAME flags COMMAND ${command} flags)
endif()
