find_package(GTest REQUIRED)

# lanepack_add_gtest(<name> <source>...): one executable, and one CTest test that runs all of it.
# A process pays about a second to start an OpenCL compiler, so cases are not run one by one.
function(lanepack_add_gtest name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE lanepack lanepack_internal GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

if(LANEPACK_CLI)
  add_subdirectory(host/cli)
  add_subdirectory(install)
endif()
add_subdirectory(host/compute)
add_subdirectory(shim)
add_subdirectory(examples/subgroups)
