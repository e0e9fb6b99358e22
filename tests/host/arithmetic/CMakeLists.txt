lanepack_add_gtest(arithmetic_test doubles_test.cpp floats_test.cpp guards_test.cpp
                   integers_test.cpp keys_test.cpp logarithms_test.cpp work_items_test.cpp)
target_link_libraries(arithmetic_test PRIVATE test_support)
set_tests_properties(arithmetic_test PROPERTIES LABELS split)
