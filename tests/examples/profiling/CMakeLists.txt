add_executable(row_sums main.cpp)
target_link_libraries(row_sums PRIVATE lanepack::lanepack)
