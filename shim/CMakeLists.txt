# The shim's C++ headers, without the ICD loader.
add_library(lanepack_shim_api INTERFACE)
target_include_directories(lanepack_shim_api INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} base/include)
target_include_directories(lanepack_shim_api SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(lanepack_shim_api INTERFACE CL_TARGET_OPENCL_VERSION=300
                                                       CL_USE_DEPRECATED_OPENCL_1_2_APIS)

file(GLOB sources CONFIGURE_DEPENDS base/*.cpp check/*.cpp device/*.cpp
     base/system/${LANEPACK_SYSTEM}/*.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND sources base/system/linux/child.cpp base/system/linux/memory_file.cpp)
endif()
add_library(lanepack_shim OBJECT ${sources})
target_link_libraries(lanepack_shim PUBLIC lanepack_shim_api OpenCL::OpenCL ${CMAKE_DL_LIBS})
lanepack_embed(lanepack_shim shim_headers ${CMAKE_CURRENT_SOURCE_DIR}/include *.h)
lanepack_embed(lanepack_shim shim_kernels ${CMAKE_CURRENT_SOURCE_DIR}/device/kernels *.cl)
lanepack_embed(lanepack_shim check_kernels ${CMAKE_CURRENT_SOURCE_DIR}/check *.cl)

# What starts the transform, in the library and in the layer.
set(starter elsewhere)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(starter linux)
endif()
add_library(lanepack_abi OBJECT transform/abi/ask.cpp transform/abi/system/${starter}/program.cpp)
target_link_libraries(lanepack_abi PRIVATE lanepack_shim_api nlohmann_json::nlohmann_json)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(lanepack_abi PRIVATE LANEPACK_BIN_TO_LIB="${bin_to_lib}")
# Its time goes on waiting for the transform.
target_compile_options(lanepack_abi PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)

install(DIRECTORY include/ base/include/ TYPE INCLUDE)

if(LANEPACK_CLI AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The layer links these objects by name.
  set_property(SOURCE device/api.cpp device/declarations.cpp device/description.cpp device/sources.cpp
               device/quirks.cpp base/system/posix/environment.cpp base/system/posix/descriptor.cpp
               device/architecture.cpp base/system/linux/child.cpp base/system/linux/memory_file.cpp
               PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  add_subdirectory(simulator)
  add_subdirectory(layer)
  target_link_libraries(lanepack_layer PRIVATE lanepack_abi)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)  # It needs an LLVM that runs here.
  add_subdirectory(transform)
endif()
if(LANEPACK_CLI)
  add_subdirectory(run)
endif()
