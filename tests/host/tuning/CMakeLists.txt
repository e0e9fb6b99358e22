add_library(tuning_data STATIC)
target_link_libraries(tuning_data PRIVATE lanepack_internal)
lanepack_embed(tuning_data tuning_data ${CMAKE_CURRENT_SOURCE_DIR}/data *.json *.cl)

lanepack_add_gtest(tuning_offline_test search_test.cpp selection_test.cpp stored_test.cpp)
target_link_libraries(tuning_offline_test PRIVATE tuning_data)
set_tests_properties(tuning_offline_test PROPERTIES LABELS offline)

lanepack_add_gtest(tuning_test device_test.cpp public_test.cpp)
target_link_libraries(tuning_test PRIVATE tuning_data test_support)
