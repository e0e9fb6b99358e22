# lanepack_add_width_tests(NAME <name> COMMAND <command> [<argument>...]
#                          [WIDTHS <width>...] [BACKEND <back end>] [WORKING_DIRECTORY <folder>])
#
# Adds a test <name>.width<N> for each width, by default 8, 16, 32 and 64. It runs the command with
# LANEPACK_WIDTH set, and LANEPACK_BACKEND too if one is named.
#
# Otherwise, where the layer and the transform are both there, it loads the layer as `lanepack run`
# does. So on PoCL even a kernel that the command hands straight to the driver has exact subgroups.
function(lanepack_add_width_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;BACKEND;WORKING_DIRECTORY" "COMMAND;WIDTHS")
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lanepack_add_width_tests needs NAME and COMMAND, and may take WIDTHS, "
                        "BACKEND and WORKING_DIRECTORY; it got: ${ARGV}")
  endif()
  if(NOT DEFINED arg_WIDTHS)
    set(arg_WIDTHS 8 16 32 64)
  endif()
  if(NOT DEFINED arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../lanepack")
  set(layer "")
  if(TARGET lanepack_layer AND TARGET lanepack_transform)
    set(layer "$<TARGET_FILE:lanepack_layer>")
    set(folder "$<TARGET_FILE_DIR:lanepack_layer>")
  elseif(EXISTS "${folder}/liblanepack_layer.so" AND EXISTS "${folder}/lanepack-transform")
    set(layer "${folder}/liblanepack_layer.so")
  endif()

  foreach(width IN LISTS arg_WIDTHS)
    if(NOT width MATCHES "^(8|16|32|64)$")
      message(FATAL_ERROR "lanepack_add_width_tests: a width is 8, 16, 32 or 64, not '${width}'")
    endif()
    set(name "${arg_NAME}.width${width}")
    add_test(NAME "${name}" COMMAND ${arg_COMMAND} WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}")
    set_property(TEST "${name}" PROPERTY ENVIRONMENT LANEPACK_WIDTH=${width})
    if(DEFINED arg_BACKEND)
      # PoCL's way with work-groups of 2 gets the emulation's barriers wrong in branches.
      set_property(TEST "${name}" APPEND PROPERTY ENVIRONMENT LANEPACK_BACKEND=${arg_BACKEND}
                                                             POCL_FULL_REPLICATION_THRESHOLD=0)
    elseif(layer)
      set_property(TEST "${name}" PROPERTY ENVIRONMENT_MODIFICATION
                   LANEPACK_LAYER_WIDTH=set:${width} "OPENCL_LAYERS=path_list_prepend:${layer}"
                   "PYTHONPATH=path_list_prepend:${folder}/python")
    endif()
  endforeach()
endfunction()
