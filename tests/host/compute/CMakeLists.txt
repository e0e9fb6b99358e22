find_package(Boost 1.74 CONFIG REQUIRED)

lanepack_add_gtest(compute_test algorithms_test.cpp buffer_count.cpp by_key_test.cpp
                   gather_test.cpp ranges_test.cpp sort_test.cpp translation_test.cpp)
target_link_libraries(compute_test PRIVATE Boost::headers ${CMAKE_DL_LIBS})
set_tests_properties(compute_test PROPERTIES LABELS split)
# Boost.Compute compiles twice as fast without optimisation, and these tests wait on the device.
target_compile_options(compute_test PRIVATE -O0)
set_target_properties(compute_test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
