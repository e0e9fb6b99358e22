# Linking lanepack_shim gives it those objects, which a shared lanepack does not export.
add_library(lanepack_run STATIC)
target_link_libraries(lanepack_run PUBLIC lanepack_shim)
if(NOT TARGET lanepack_layer)
  target_sources(lanepack_run PRIVATE unsupported.cpp)
  return()
endif()

target_sources(lanepack_run PRIVATE checker.cpp loader.cpp named_drivers.cpp run.cpp simulate.cpp
               supervise.cpp ../layer/core/settings.cpp ../layer/intel/mode.cpp
               ../layer/intel/settings.cpp)
target_link_libraries(lanepack_run PRIVATE lanepack_report)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(lanepack_run PRIVATE LANEPACK_BIN_TO_LIB="${bin_to_lib}"
                           LANEPACK_LAYER="$<TARGET_FILE_NAME:lanepack_layer>")
