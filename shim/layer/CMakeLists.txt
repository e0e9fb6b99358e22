# The layer takes from the shim only what calls OpenCL through a table, and so links no loader.
file(GLOB sources CONFIGURE_DEPENDS *.cpp core/*.cpp cpu/*.cpp nvidia/*.cpp)
add_library(lanepack_layer MODULE ${sources}
  "$<FILTER:$<TARGET_OBJECTS:lanepack_shim>,INCLUDE,/(api|declarations|description|sources|quirks|environment|descriptor|child|memory_file|shim_headers)\\.cpp>")
# A test links these objects by name.
set_property(SOURCE nvidia/flow.cpp nvidia/reconverge.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(lanepack_layer PRIVATE LANEPACK_RELEASE="${PROJECT_VERSION}")
target_link_libraries(lanepack_layer PRIVATE lanepack_shim_api Threads::Threads ${CMAKE_DL_LIBS}
                                             nlohmann_json::nlohmann_json)
lanepack_embed(lanepack_layer layer_kernels ${CMAKE_CURRENT_SOURCE_DIR}/core/kernels *.h)
lanepack_embed(lanepack_layer reconvergence_ptx ${CMAKE_CURRENT_SOURCE_DIR}/nvidia *.ptx)

# Applications keep binaries by the driver version, so that changes whenever the transform does.
file(GLOB_RECURSE transform CONFIGURE_DEPENDS ../transform/*pp ../transform/*.h ../transform/*.cl
     ../include/lanepack/detail/intel/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${transform})
set(fingerprint "")
foreach(file IN LISTS transform)
  file(MD5 ${file} own)
  string(MD5 fingerprint ${fingerprint}${own})
endforeach()
string(SUBSTRING ${fingerprint} 0 8 fingerprint)
set_property(SOURCE core/offer.cpp PROPERTY COMPILE_DEFINITIONS LANEPACK_TRANSFORM="${fingerprint}")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/core/exports.map)
# A loader may unload its layers while a driver still holds their callbacks.
target_link_options(lanepack_layer PRIVATE
                    "LINKER:--version-script=${exports},--no-undefined,-z,nodelete")
set_target_properties(lanepack_layer PROPERTIES LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanepack)
install(TARGETS lanepack_layer DESTINATION ${CMAKE_INSTALL_LIBDIR}/lanepack)

configure_file(python/sitecustomize.py ${PROJECT_BINARY_DIR}/lib/lanepack/python/sitecustomize.py
               COPYONLY)
install(FILES python/sitecustomize.py DESTINATION ${CMAKE_INSTALL_LIBDIR}/lanepack/python)

# The simulator's library is optional, and the command does not wait for it.
find_package(PkgConfig)
if(PkgConfig_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(simulator_formats QUIET IMPORTED_TARGET libdw libelf yaml-cpp)
endif()
add_subdirectory(../simulator/report report)
if(simulator_formats_FOUND)
  add_subdirectory(../simulator/binary binary)
  add_subdirectory(intel)
else()
  message(STATUS "No `lanepack run --simulate`: it needs libdw, libelf and yaml-cpp")
endif()
