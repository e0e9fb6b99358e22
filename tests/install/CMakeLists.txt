add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved.sh ${PROJECT_BINARY_DIR}
                              ${CMAKE_INSTALL_LIBDIR})
set_tests_properties(install PROPERTIES ENVIRONMENT
  "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};CMAKE_GENERATOR=${CMAKE_GENERATOR}")

add_test(NAME fetch_content COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetched.sh)
set_tests_properties(fetch_content PROPERTIES COST 30 ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")

add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python.sh ${LANEPACK_PYTHON}
                             ${PROJECT_BINARY_DIR})
set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77 COST 1000  # The longest starts first.
                     ENVIRONMENT LANEPACK_LACKING_LAYER=$<TARGET_FILE:lacking_layer>)

# They test packaging, for which one runtime is enough.
set_tests_properties(install fetch_content python PROPERTIES LABELS once)

# Never built here; it tells clang-tidy and editors how the files compile.
foreach(name main ranks_test)
  add_executable(consumer_${name} EXCLUDE_FROM_ALL consumer/${name}.cpp)
  target_link_libraries(consumer_${name} PRIVATE lanepack::lanepack)
endforeach()
