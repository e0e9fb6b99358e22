if(TARGET lanepack_passes)
  file(GLOB sources CONFIGURE_DEPENDS emit/*.cpp passes/*.cpp widen/*.cpp)
  add_executable(passes_test ${sources})
  target_include_directories(passes_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(passes_test PRIVATE $<$<CONFIG:Release>:-O0>)
  target_compile_definitions(passes_test PRIVATE
                             LANEPACK_BUILT_INS="$<TARGET_FILE_DIR:lanepack_transform>/built_ins.bc")
  target_link_libraries(passes_test PRIVATE lanepack_passes GTest::gtest_main)
  add_dependencies(passes_test lanepack_transform)
  add_test(NAME passes_test COMMAND passes_test)
  set_tests_properties(passes_test PROPERTIES LABELS offline)
endif()

# The Python tests of this folder run these programs under `lanepack run`.
add_library(transform_test_kernels STATIC)
lanepack_embed(transform_test_kernels transform_test_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels *.cl)
target_link_libraries(transform_test_kernels PUBLIC layer_test_kernels)

lanepack_add_gtest_program(transform_test ../layer/cpu/api_test.cpp default_test.cpp runtime/half_test.cpp
                           runtime/language_test.cpp runtime/library_test.cpp runtime/widened_test.cpp)
lanepack_add_gtest_program(transform_launch launch.cpp)
lanepack_add_gtest_program(transform_scalars scalars.cpp)
file(GLOB sources CONFIGURE_DEPENDS generated/*.cpp)
lanepack_add_gtest_program(transform_generated ${sources} ../generated/program.cpp)
foreach(program transform_test transform_scalars transform_generated)
  target_link_libraries(${program} PRIVATE transform_test_kernels)
endforeach()

find_library(OPENCV_DNN opencv_dnn)
find_library(OPENCV_IMGPROC opencv_imgproc)
find_library(OPENCV_VIDEO opencv_video)
if(OPENCV_CORE AND OPENCV_DNN AND OPENCV_VIDEO)
  add_executable(opencv_vision opencv_vision.cpp)
  target_include_directories(opencv_vision SYSTEM PRIVATE ${OPENCV_INCLUDE})
  target_link_libraries(opencv_vision PRIVATE ${OPENCV_CORE} ${OPENCV_DNN} ${OPENCV_IMGPROC}
                                              ${OPENCV_VIDEO})
endif()

function(add_transform_test name file)
  add_test(NAME ${name} COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                                ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 7200 ENVIRONMENT
    "LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../layer")
endfunction()
add_transform_test(transform test_transform.py)
set_tests_properties(transform PROPERTIES LABELS split COST 400)
add_transform_test(compile test_compile.py)
add_transform_test(limits test_limits.py)
set_tests_properties(limits PROPERTIES LABELS once)
add_transform_test(checker test_checker.py)
add_transform_test(like_a_gpu test_like.py)
set_tests_properties(like_a_gpu PROPERTIES LABELS once COST 900)  # The longest start first.
