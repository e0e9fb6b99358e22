if(TARGET lanepack_recorder)
  lanepack_add_gtest(report_test report_test.cpp)
  target_link_libraries(report_test PRIVATE lanepack_recorder nlohmann_json::nlohmann_json)
  set_tests_properties(report_test PROPERTIES LABELS offline)
endif()

lanepack_add_gtest_program(profile_launch launch.cpp)
add_test(NAME profile COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                              ${CMAKE_CURRENT_SOURCE_DIR})
set(layer ${PROJECT_SOURCE_DIR}/tests/shim/layer)
set_tests_properties(profile PROPERTIES LABELS offline ENVIRONMENT
  "LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>;PYTHONPATH=${layer}:${layer}/intel")
