find_package(CLI11 2.1 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lanepack_cli ${sources})
set_target_properties(lanepack_cli PROPERTIES OUTPUT_NAME lanepack)
target_include_directories(lanepack_cli PRIVATE .)
target_compile_definitions(lanepack_cli PRIVATE LANEPACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(lanepack_cli PRIVATE lanepack CLI11::CLI11 nlohmann_json::nlohmann_json)

install(TARGETS lanepack_cli)
