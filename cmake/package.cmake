# Installs the library with its CMake package and pkg-config file. Both find the rest of the tree
# from their own place, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lanepack)
install(TARGETS lanepack EXPORT lanepack-targets)
install(DIRECTORY host/include/ TYPE INCLUDE)
install(EXPORT lanepack-targets NAMESPACE lanepack:: DESTINATION ${package_dir})
write_basic_package_version_file(lanepack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/lanepack-config.cmake cmake/lanepack-width-tests.cmake
              ${PROJECT_BINARY_DIR}/lanepack-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE pc_libraries)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)  # By which the library finds the transform.
  set(pc_run_path "-Wl,-rpath,\${libdir}/lanepack")
endif()
configure_file(cmake/lanepack.pc.in lanepack.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanepack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set_target_properties(lanepack PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
