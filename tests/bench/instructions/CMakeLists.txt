# Instructions per item under qemu, where time means nothing. It also checks each result.
# The plug-in is for qemu itself, so this machine's compiler builds it.
add_custom_command(OUTPUT counter.so DEPENDS counter.cpp VERBATIM
  COMMAND c++ -O2 -shared -fPIC ${CMAKE_CURRENT_SOURCE_DIR}/counter.cpp -o counter.so)
add_executable(lanepack_instructions main.cpp counter.so)
target_link_libraries(lanepack_instructions PRIVATE lanepack_internal)

add_test(NAME instructions COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} -plugin ./counter.so
                                   $<TARGET_FILE:lanepack_instructions>)
set_tests_properties(instructions PROPERTIES ENVIRONMENT POCL_MAX_PTHREAD_COUNT=1)
