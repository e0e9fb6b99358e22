# `lanepack run` reads the records that the layer writes.
add_library(lanepack_report STATIC advice.cpp listing.cpp profiled_kernel.cpp records.cpp report.cpp
                                   table.cpp)
set_property(SOURCE records.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # The layer needs no more.
target_link_libraries(lanepack_report PUBLIC lanepack_shim_api PRIVATE nlohmann_json::nlohmann_json)

if(simulator_formats_FOUND)
  add_library(lanepack_recorder STATIC launch_object.cpp lines.cpp recorder.cpp)
  target_link_libraries(lanepack_recorder PUBLIC lanepack_report
                                          PRIVATE nlohmann_json::nlohmann_json PkgConfig::simulator_formats)
endif()
