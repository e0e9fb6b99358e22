add_library(shim_test_kernels STATIC)
lanepack_embed(shim_test_kernels test_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels *.cl)

lanepack_add_gtest(generated_test generated/generated_test.cpp generated/generator.cpp
                   generated/program.cpp)
target_link_libraries(generated_test PRIVATE shim_test_kernels)
set_tests_properties(generated_test PROPERTIES LABELS split)

lanepack_add_gtest(shim_test cases_test.cpp check_test.cpp kernel_test.cpp probe_test.cpp
                   targets_test.cpp work_group_test.cpp)
target_link_libraries(shim_test PRIVATE shim_test_kernels)
set_tests_properties(shim_test PROPERTIES TIMEOUT 7200 COST 100)

if(NOT native_linux)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME shim_offline
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/offline/offline_test.py)
set_tests_properties(shim_offline PROPERTIES LABELS offline)

if(LANEPACK_CLI)
  add_test(NAME old_library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/old_library.sh ${CMAKE_CXX_COMPILER}
                                    $<TARGET_FILE:lanepack_cli>)
  set_tests_properties(old_library PROPERTIES LABELS offline)
  add_subdirectory(layer)
  add_subdirectory(simulator/machine)
  add_subdirectory(simulator/report)
  add_subdirectory(transform)
endif()
