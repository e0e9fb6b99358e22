# `lanepack run` reads the records that the layer writes.
add_library(lanepack_report STATIC advice.cpp listing.cpp profiled_kernel.cpp records.cpp report.cpp
                                   table.cpp)
target_link_libraries(lanepack_report PUBLIC lanepack_shim_api PRIVATE nlohmann_json::nlohmann_json)

if(TARGET lanepack_simulator)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
  add_library(lanepack_recorder STATIC launch_object.cpp lines.cpp recorder.cpp)
  target_link_libraries(lanepack_recorder PUBLIC lanepack_report
                                          PRIVATE nlohmann_json::nlohmann_json PkgConfig::libdw)
endif()
