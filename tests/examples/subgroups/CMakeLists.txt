add_executable(subgroup_examples main.cpp)
target_link_libraries(subgroup_examples PRIVATE lanepack::lanepack)
add_test(NAME subgroup_examples COMMAND subgroup_examples
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
