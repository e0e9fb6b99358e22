file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lanepack_host OBJECT ${sources})
target_include_directories(lanepack_host PUBLIC include src PRIVATE ../cl_kernels)
target_link_libraries(lanepack_host PUBLIC lanepack_shim nlohmann_json::nlohmann_json
                                           Threads::Threads)
lanepack_embed(lanepack_host variant_data ${CMAKE_CURRENT_SOURCE_DIR}/src/variant *.json)
set(objects $<TARGET_OBJECTS:lanepack_host> $<TARGET_OBJECTS:lanepack_shim>
            $<TARGET_OBJECTS:lanepack_abi> $<TARGET_OBJECTS:lanepack_kernels>)

add_library(lanepack ${objects})
add_library(lanepack::lanepack ALIAS lanepack)
target_compile_features(lanepack PUBLIC cxx_std_17)
target_include_directories(lanepack PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shim/base/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lanepack PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(lanepack PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(NOT APPLE AND NOT WIN32)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(lanepack PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(lanepack PROPERTIES LINK_DEPENDS ${exports})
endif()

# The library also looks for the transform on the run path of whatever it is linked into.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(lanepack INTERFACE
    "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/lanepack>")
endif()
if(TARGET lanepack_transform AND NOT PROJECT_IS_TOP_LEVEL)
  add_dependencies(lanepack lanepack_transform)
  # CMake puts this on the run path, and takes it out again when it installs.
  target_link_directories(lanepack PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib/lanepack>)
endif()

# The same code with its insides in reach. The tests link it in place of lanepack.
add_library(lanepack_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(lanepack_internal INTERFACE lanepack_host)

if(LANEPACK_CLI)
  add_subdirectory(cli)
endif()
if(LANEPACK_PYTHON_MODULE)
  add_subdirectory(python)
endif()
