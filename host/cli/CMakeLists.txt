find_package(CLI11 2.1 REQUIRED)

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/system/${system})
  message(FATAL_ERROR "The lanepack command needs Linux or Windows; set LANEPACK_CLI=OFF")
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp system/${system}/*.cpp)
add_executable(lanepack_cli ${sources})
set_target_properties(lanepack_cli PROPERTIES OUTPUT_NAME lanepack)
target_include_directories(lanepack_cli PRIVATE .)
target_link_libraries(lanepack_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# Debian's CMake package of libzip fails unless libzip's tools are installed too.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)
target_include_directories(lanepack_cli SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
target_link_libraries(lanepack_cli PRIVATE ${LIBZIP_LIBRARY})

target_link_libraries(lanepack_cli PRIVATE lanepack lanepack_run Threads::Threads)

# `lanepack flags` names the folder of the kernel headers.
file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set_property(SOURCE commands/flags.cpp PROPERTY COMPILE_DEFINITIONS
             LANEPACK_BIN_TO_INCLUDE="${bin_to_include}"
             LANEPACK_SOURCE_INCLUDE="${PROJECT_SOURCE_DIR}/shim/include")

if(BUILD_SHARED_LIBS AND NOT WIN32)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET lanepack_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
endif()
install(TARGETS lanepack_cli)

# Other programs could not load a sanitized layer.
if(TARGET lanepack_layer AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_dependencies(lanepack_cli lanepack_layer)
endif()
