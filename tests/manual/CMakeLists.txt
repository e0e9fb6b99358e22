add_executable(build_kernel build_kernel.cpp)
target_link_libraries(build_kernel PRIVATE lanepack::lanepack)

add_test(NAME manual COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                             ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(manual PROPERTIES LABELS once COST 60 ENVIRONMENT
  "LANEPACK_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
