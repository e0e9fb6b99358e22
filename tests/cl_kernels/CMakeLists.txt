foreach(name copy_if select fold axis segmented monotonic gather histogram computed sort top_k
             table_checks any_comparison cases huge)
  lanepack_add_gtest(${name}_test ${name}_test.cpp)
  target_link_libraries(${name}_test PRIVATE test_support)
  set_tests_properties(${name}_test PROPERTIES LABELS split)
endforeach()

lanepack_add_gtest(pieces_test pieces_test.cpp)
target_link_libraries(pieces_test PRIVATE test_support)

add_test(NAME cases_on_one_compute_unit COMMAND cases_test
         --gtest_filter=*odd_of_many:*many_runs:*run_once)
set_tests_properties(cases_on_one_compute_unit PROPERTIES ENVIRONMENT POCL_MAX_PTHREAD_COUNT=1)

if(NOT native_linux)
  return()
endif()

add_executable(write_programs compiled/write_programs.cpp)
target_link_libraries(write_programs PRIVATE lanepack_internal)
target_compile_options(write_programs PRIVATE -O0)
add_test(NAME compiled COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                               ${CMAKE_CURRENT_SOURCE_DIR}/compiled)
set_tests_properties(compiled PROPERTIES LABELS once
                     ENVIRONMENT WRITE_PROGRAMS=$<TARGET_FILE:write_programs>)
