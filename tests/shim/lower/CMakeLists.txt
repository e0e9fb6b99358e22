# The Python tests of this folder run these programs under `lanepack run`.
add_library(lower_test_kernels STATIC)
lanepack_embed(lower_test_kernels lower_test_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels *.cl)
target_link_libraries(lower_test_kernels PUBLIC layer_test_kernels)

lanepack_add_gtest_program(lower_test api_test.cpp half_test.cpp language_test.cpp)
lanepack_add_gtest_program(lower_launch launch.cpp)
lanepack_add_gtest_program(lower_scalars scalars.cpp)
foreach(program lower_test lower_scalars)
  target_link_libraries(${program} PRIVATE lower_test_kernels)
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

function(add_lower_test name file)
  add_test(NAME ${name} COMMAND ${LANEPACK_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                                ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 7200 ENVIRONMENT
    "LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../layer")
endfunction()
add_lower_test(transform test_transform.py)
set_tests_properties(transform PROPERTIES LABELS split COST 400)
add_lower_test(checker test_checker.py)
add_lower_test(like_a_gpu test_like.py)
set_tests_properties(like_a_gpu PROPERTIES LABELS once COST 900)  # The longest start first.
