lanepack_add_gtest_program(intel_gpu_test driver_test.cpp)
target_link_libraries(intel_gpu_test PRIVATE tuning_data)

foreach(family skl tgllp)
  add_test(NAME intel_gpu_${family}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/as_gpu.sh ${family} $<TARGET_FILE:intel_gpu_test>)
  set_tests_properties(intel_gpu_${family} PROPERTIES LABELS offline SKIP_RETURN_CODE 77)
endforeach()

foreach(family bdw icllp dg1)
  add_test(NAME intel_record_${family}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/as_gpu.sh ${family} $<TARGET_FILE:intel_gpu_test>
                   --gtest_filter=*on_record)
  set_tests_properties(intel_record_${family} PROPERTIES LABELS offline SKIP_RETURN_CODE 77)
endforeach()
