# test_programs.py runs these programs, with the settings that suit the device.
add_executable(layer_test core/intel_test.cpp core/operations_test.cpp core/programs_test.cpp
               nvidia/reconverge_test.cpp
               "$<FILTER:$<TARGET_OBJECTS:lanepack_layer>,INCLUDE,/(flow|reconverge|reconvergence_ptx)\\.cpp>")
lanepack_compile_as_test(layer_test)
target_link_libraries(layer_test PRIVATE lanepack_internal GTest::gtest_main layer_test_kernels)
add_library(layer_test_kernels STATIC)
lanepack_embed(layer_test_kernels layer_test_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels *.cl *.h *.ptx)

add_library(pretend_nvidia MODULE nvidia/pretend_nvidia.cpp)
target_link_libraries(pretend_nvidia PRIVATE lanepack_shim_api)
set_target_properties(pretend_nvidia PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

find_path(OPENCV_INCLUDE opencv2/core.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
if(OPENCV_INCLUDE AND OPENCV_CORE)
  add_executable(opencv_gemm opencv_gemm.cpp)
  target_include_directories(opencv_gemm SYSTEM PRIVATE ${OPENCV_INCLUDE})
  target_link_libraries(opencv_gemm PRIVATE ${OPENCV_CORE})
endif()

add_test(NAME layer COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                            ${CMAKE_CURRENT_SOURCE_DIR} --ignore ${CMAKE_CURRENT_SOURCE_DIR}/intel)
set_tests_properties(layer PROPERTIES ENVIRONMENT LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>)

add_subdirectory(intel)
