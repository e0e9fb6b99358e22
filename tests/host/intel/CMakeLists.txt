# add_intel_test(<name> <family> <program> <argument>...)
function(add_intel_test name family program)
  add_test(NAME ${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/as_gpu.sh ${family} $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS offline SKIP_RETURN_CODE 77)
endfunction()

lanepack_add_gtest_program(intel_gpu_test driver_test.cpp)
target_link_libraries(intel_gpu_test PRIVATE tuning_data)
foreach(family skl tgllp)
  add_intel_test(intel_gpu_${family} ${family} intel_gpu_test)
endforeach()
add_intel_test(intel_gpu_dg2 acm-g10 intel_gpu_test --gtest_filter=*in_registers*)
set_tests_properties(intel_gpu_dg2 PROPERTIES ENVIRONMENT "HardwareInfoOverride=8x4x16;OverrideRevision=8")
foreach(family bdw icllp dg1)
  add_intel_test(intel_record_${family} ${family} intel_gpu_test --gtest_filter=*on_record)
endforeach()

lanepack_add_gtest_program(intel_limits_test limits_test.cpp)
add_intel_test(intel_limits tgllp intel_limits_test)

lanepack_add_gtest_program(intel_intrinsics_test guards_test.cpp intrinsics_test.cpp)
target_link_libraries(intel_intrinsics_test PRIVATE tuning_data)
add_intel_test(intel_intrinsics tgllp intel_intrinsics_test)
set_tests_properties(intel_intrinsics PROPERTIES ENVIRONMENT
                     "IGC_ShaderDumpEnable=1;IGC_DumpToCustomDir=${CMAKE_CURRENT_BINARY_DIR}/dump")
