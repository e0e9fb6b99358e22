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

install(DIRECTORY include/ base/include/ TYPE INCLUDE)

if(LANEPACK_CLI AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The layer links these objects by name.
  set_property(SOURCE device/api.cpp device/declarations.cpp device/description.cpp device/sources.cpp
               device/quirks.cpp base/system/posix/environment.cpp base/system/posix/descriptor.cpp
               base/system/linux/child.cpp base/system/linux/memory_file.cpp
               PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  add_subdirectory(layer)
  if(NOT CMAKE_CROSSCOMPILING)  # It needs an LLVM that runs here.
    add_subdirectory(transform)
  endif()
endif()
if(LANEPACK_CLI)
  add_subdirectory(run)
endif()
