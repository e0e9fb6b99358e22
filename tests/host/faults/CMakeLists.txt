add_library(exercises STATIC exercises.cpp)
lanepack_compile_as_test(exercises)
target_link_libraries(exercises PRIVATE lanepack_internal GTest::gtest)

lanepack_add_gtest(stress_test stress_test.cpp)
target_link_libraries(stress_test PRIVATE exercises test_support)

lanepack_add_gtest(many_programs_test many_programs_test.cpp)
target_link_libraries(many_programs_test PRIVATE test_support)
set_tests_properties(many_programs_test PROPERTIES ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)

add_library(fault_layer SHARED layer.cpp)
target_include_directories(fault_layer PRIVATE ${PROJECT_SOURCE_DIR}/tests ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(fault_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)

lanepack_add_gtest(failed_calls_test failed_calls_test.cpp)
target_link_libraries(failed_calls_test PRIVATE exercises fault_layer test_support)
target_compile_definitions(failed_calls_test PRIVATE
                           LANEPACK_FAULT_LAYER="$<TARGET_FILE:fault_layer>")
set_tests_properties(failed_calls_test PROPERTIES LABELS once)
