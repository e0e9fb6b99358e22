file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lanepack_binary STATIC ${sources})
target_link_libraries(lanepack_binary PUBLIC lanepack_shim_api PRIVATE PkgConfig::simulator_formats)
