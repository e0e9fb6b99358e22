file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lanepack ${sources} $<TARGET_OBJECTS:lanepack_shim> $<TARGET_OBJECTS:lanepack_kernels>)
add_library(lanepack::lanepack ALIAS lanepack)
target_compile_features(lanepack PUBLIC cxx_std_17)
target_include_directories(lanepack PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shim/device/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lanepack PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads)
lanepack_embed(lanepack variant_data ${CMAKE_CURRENT_SOURCE_DIR}/src/variant *.json)

# What the library's own sources, and tests of its insides, compile against.
add_library(lanepack_internal INTERFACE)
target_include_directories(lanepack_internal INTERFACE src)
target_link_libraries(lanepack_internal INTERFACE lanepack_shim nlohmann_json::nlohmann_json)
target_link_libraries(lanepack PRIVATE $<BUILD_INTERFACE:lanepack_internal>)

if(LANEPACK_CLI)
  add_subdirectory(cli)
endif()
