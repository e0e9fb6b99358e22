# For a cross build, which pip cannot make: the package is put together as its wheel would be.
set(package ${PROJECT_BINARY_DIR}/python/lanepack)
add_custom_target(python_package ALL
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/host/python/lanepack ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/shim/include ${package}/include
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:lanepack_python> ${package}
  VERBATIM)

function(add_python_test name)
  add_test(NAME ${name} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${LANEPACK_PYTHON} -B -m pytest -q
                                -rs -p no:cacheprovider ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endfunction()

add_python_test(python --ignore test_package.py)
add_python_test(python_short test_manual.py -k README)
