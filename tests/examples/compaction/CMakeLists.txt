add_executable(compaction_example main.cpp)
target_link_libraries(compaction_example PRIVATE lanepack::lanepack)
add_test(NAME compaction_example COMMAND compaction_example)
