lanepack_add_gtest(host_test arrow_test.cpp calls_test.cpp expression_precision_test.cpp
                   expression_refusals_test.cpp expression_test.cpp host_array_test.cpp refusals_test.cpp)
target_link_libraries(host_test PRIVATE test_support)
set_tests_properties(host_test PROPERTIES LABELS split)

lanepack_add_gtest(bounds_test bounds_test.cpp shared_source_test.cpp)
target_link_libraries(bounds_test PRIVATE test_support)
# Their subject is the host, so PoCL's optimiser is spared.
set_tests_properties(bounds_test PROPERTIES LABELS split
                     ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)

lanepack_add_gtest(expression_text_test expression_warnings_test.cpp wide_number_test.cpp)

add_library(exit_library SHARED exit/library.cpp)
target_link_libraries(exit_library PRIVATE lanepack)
add_executable(exit_test exit/main.cpp)
target_link_libraries(exit_test PRIVATE exit_library)
add_test(NAME exit_test COMMAND exit_test)

add_subdirectory(arithmetic)
add_subdirectory(tuning)
if(LANEPACK_CLI AND (native_linux OR WIN32))
  add_subdirectory(cli)
endif()

if(LANEPACK_PYTHON_MODULE AND CMAKE_CROSSCOMPILING)
  add_subdirectory(python)
endif()

if(NOT native_linux)
  return()
endif()

lanepack_add_gtest_program(process_test exit/process_test.cpp)
add_test(NAME first_calls COMMAND process_test --gtest_filter=*first_calls*)
add_test(NAME forked_child COMMAND process_test --gtest_filter=*forked_child*)

add_library(lacking_layer MODULE lacking_layer.cpp)
target_link_libraries(lacking_layer PRIVATE lanepack_shim_api)
set_target_properties(lacking_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

lanepack_add_gtest_program(huge_buffers_test huge_buffers_test.cpp)  # simulated_algorithms runs it.

add_subdirectory(compute)
add_subdirectory(faults)
add_subdirectory(intel)
