function(add_pytest name marks)
  add_test(NAME ${name} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${LANEPACK_PYTHON} -B -m pytest -q
                                -rs -p no:cacheprovider -m ${marks} ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LANEPACK_COMMAND=$<TARGET_FILE:lanepack_cli>)
endfunction()

add_pytest(cli "not offline and not once and not system")
add_pytest(cli_system "system")
set_tests_properties(cli_system PROPERTIES LABELS once)
add_pytest(cli_once "once")
set_tests_properties(cli_once PROPERTIES LABELS once COST 200)
add_pytest(cli_offline "offline")
set_tests_properties(cli_offline PROPERTIES LABELS offline)
