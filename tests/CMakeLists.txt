find_package(GTest REQUIRED)
# The distribution's Python comes first, since that is where `./dev` installs NumPy and pytest.
if(NOT LANEPACK_PYTHON)
  execute_process(COMMAND /usr/bin/python3 -c "import numpy, pytest" RESULT_VARIABLE lacks ERROR_QUIET)
  if(lacks EQUAL 0)
    set(preferred /usr/bin)
  endif()
  find_program(LANEPACK_PYTHON python3 HINTS ${preferred} REQUIRED DOC "A Python with NumPy and pytest")
endif()
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/environment.cmake)

# Elsewhere, the tests that need Linux's tools, or programs built for this machine, are left out.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  set(native_linux ON)
  configure_file(loader.cmake.in loader.cmake @ONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/loader.cmake)
endif()

add_library(test_system STATIC support/system/${LANEPACK_SYSTEM}.cpp)
target_include_directories(test_system PRIVATE .)
target_link_libraries(test_system PRIVATE lanepack_internal GTest::gtest)

# Every test starts with these headers, so those with the same options share one reading of them.
set(test_options $<$<CONFIG:Release>:-O1> $<$<BOOL:${native_linux}>:-fPIC>)
target_compile_options(test_system PRIVATE ${test_options})
if(native_linux AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(shares_headers ON)
  target_precompile_headers(test_system PRIVATE <gtest/gtest.h> <lanepack/lanepack.hpp> <filesystem>
                                                <future> <random>)
endif()

function(lanepack_compile_as_test name)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name} PRIVATE ${test_options})
  if(shares_headers)
    target_precompile_headers(${name} REUSE_FROM test_system)
  endif()
endfunction()

function(lanepack_add_gtest_program name)
  add_executable(${name} ${ARGN})
  lanepack_compile_as_test(${name})
  target_link_libraries(${name} PRIVATE test_system lanepack_internal GTest::gtest_main)
endfunction()

# lanepack_add_gtest(<name> <source>...): one executable, and one CTest test that runs all of it.
# A process pays about a second to start an OpenCL compiler, so cases are not run one by one.
function(lanepack_add_gtest name)
  lanepack_add_gtest_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_library(test_support STATIC support/device_array.cpp support/trials.cpp)
lanepack_compile_as_test(test_support)
target_link_libraries(test_support PRIVATE lanepack_internal GTest::gtest)
lanepack_embed(test_support test_sources ${CMAKE_CURRENT_SOURCE_DIR}/cl_kernels/sources *.cl)

add_subdirectory(cl_kernels)
add_subdirectory(host)
add_subdirectory(shim)
if(CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu)
  add_subdirectory(bench/instructions)
endif()
add_subdirectory(examples/subgroups)
add_subdirectory(examples/compaction)
add_subdirectory(examples/handles)
add_subdirectory(examples/profiling)
if(LANEPACK_CLI AND native_linux)
  add_subdirectory(install)
  add_subdirectory(manual)
endif()
if(native_linux)
  add_test(NAME rooms COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -p no:cacheprovider
                              ${CMAKE_CURRENT_SOURCE_DIR}/rooms)
  set_tests_properties(rooms PROPERTIES LABELS offline)
endif()
