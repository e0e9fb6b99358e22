add_executable(subgroup_examples main.cpp)
target_link_libraries(subgroup_examples PRIVATE lanepack::lanepack)
add_test(NAME subgroup_examples COMMAND subgroup_examples
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
if(WIN32)  # It has no transform.
  set_tests_properties(subgroup_examples PROPERTIES ENVIRONMENT LANEPACK_BACKEND=emulated)
elseif(NOT TARGET lanepack_transform)
  set_tests_properties(subgroup_examples PROPERTIES SKIP_REGULAR_EXPRESSION "get the transform")
endif()
