foreach(name copy_if select fold cases huge)
  lanepack_add_gtest(${name}_test ${name}_test.cpp)
  target_link_libraries(${name}_test PRIVATE test_support)
endforeach()

add_test(NAME cases_on_one_compute_unit COMMAND cases_test --gtest_filter=*odd_of_many:*many_runs)
set_tests_properties(cases_on_one_compute_unit PROPERTIES ENVIRONMENT POCL_MAX_PTHREAD_COUNT=1)
