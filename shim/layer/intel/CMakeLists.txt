# As the layer does, it takes from the shim only what calls OpenCL through a table.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lanepack_intel MODULE ${sources}
  "$<FILTER:$<TARGET_OBJECTS:lanepack_shim>,INCLUDE,/(api|architecture|description|quirks|environment|descriptor|child|memory_file)\\.cpp>")
target_link_libraries(lanepack_intel PRIVATE lanepack_binary lanepack_recorder lanepack_simulator
                                             Threads::Threads ${CMAKE_DL_LIBS})

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A loader may unload it while Intel's driver still holds its hooks.
target_link_options(lanepack_intel PRIVATE
                    "LINKER:--version-script=${exports},--no-undefined,-z,nodelete")
set_target_properties(lanepack_intel PROPERTIES LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanepack)
install(TARGETS lanepack_intel DESTINATION ${CMAKE_INSTALL_LIBDIR}/lanepack)
