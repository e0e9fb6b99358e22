if(TARGET lanepack_intel)
  # The Python tests of this folder run it under `lanepack run --simulate`.
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  lanepack_add_gtest_program(simulated_test ${sources})
  lanepack_embed(simulated_test simulated_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels *.cl)
  target_link_libraries(simulated_test PRIVATE lanepack_binary lanepack_internal)

  add_library(mock_driver MODULE mock_driver.cpp)
  set_target_properties(mock_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

foreach(name command programs algorithms)
  add_test(NAME simulated_${name} COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                                          ${CMAKE_CURRENT_SOURCE_DIR}/test_simulated_${name}.py)
  set_tests_properties(simulated_${name} PROPERTIES LABELS offline TIMEOUT 7200 ENVIRONMENT
    "LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/..")
endforeach()
set_tests_properties(simulated_algorithms PROPERTIES COST 800)  # The longest start first.
