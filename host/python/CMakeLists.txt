find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED HINTS ${Python_SITELIB})

nanobind_add_module(lanepack_python NOMINSIZE NB_SUPPRESS_WARNINGS algorithms.cpp arrow.cpp arrow_text.cpp
                    bits.cpp core.cpp dlpack.cpp steps.cpp
                    system/${LANEPACK_SYSTEM}/huge_pages.cpp)
target_include_directories(lanepack_python PRIVATE .)
set_target_properties(lanepack_python PROPERTIES OUTPUT_NAME _core)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_link_libraries(lanepack_python PRIVATE lanepack::lanepack)
target_link_options(lanepack_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  set(package ${SKBUILD_PLATLIB_DIR}/lanepack)
  install(TARGETS lanepack_python DESTINATION ${package})
  # Python code cannot tell where an installer put the rest of the tree.
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/shim/include DESTINATION ${package})
else()  # Where the module finds the transform.
  set_property(TARGET lanepack_python APPEND PROPERTY BUILD_RPATH ${PROJECT_BINARY_DIR}/lib/lanepack)
endif()
