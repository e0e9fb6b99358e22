# The compiler transform. It is left out where LLVM's headers or the clang of that version are missing.
find_program(LANEPACK_LLVM_CONFIG NAMES llvm-config-15 llvm-config-19
             DOC "The LLVM for the transform: 15 or 19")
if(NOT LANEPACK_LLVM_CONFIG)
  message(STATUS "lanepack: no LLVM, so there will be no transform to give CPUs subgroups")
  return()
endif()

function(ask variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
ask(llvm_bin ${LANEPACK_LLVM_CONFIG} --bindir)
ask(llvm_include ${LANEPACK_LLVM_CONFIG} --includedir)
ask(llvm_library ${LANEPACK_LLVM_CONFIG} --link-shared --libfiles)
ask(clang_resources ${llvm_bin}/clang -print-resource-dir)
if(NOT EXISTS ${llvm_include}/llvm/IR/Module.h OR NOT clang_resources OR NOT llvm_library)
  message(STATUS "lanepack: ${LANEPACK_LLVM_CONFIG} lacks its headers, its library or its clang, "
                 "so there will be no transform to give CPUs subgroups")
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/lib/lanepack)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB_RECURSE built_ins CONFIGURE_DEPENDS abi/*.h runtime/*.h runtime/*.cl
     ../include/lanepack/detail/intel/*.h)
# With only clang's table of built-ins, defining one overload would hide the others.
add_custom_command(
  OUTPUT ${folder}/built_ins.bc
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
  COMMAND ${llvm_bin}/clang --target=spir64 -cl-std=CL2.0 -O0 -Wall -Werror -cl-no-stdinc
          -Xclang -finclude-default-header -Xclang -disable-llvm-passes -emit-llvm -c -I${here}
          -I${here}/../include ${here}/runtime/built_ins/built_ins.cl -o ${folder}/built_ins.bc
  DEPENDS ${built_ins}
  VERBATIM)

# All but `main`, which the tests of the passes link too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/transform/(abi/.*|main\\.cpp)$")
add_library(lanepack_passes STATIC ${sources})
target_include_directories(lanepack_passes SYSTEM PUBLIC ${llvm_include})
target_compile_definitions(lanepack_passes PRIVATE LANEPACK_CLANG="${llvm_bin}/clang"
                           LANEPACK_CLANG_INCLUDE="${clang_resources}/include")
target_link_libraries(lanepack_passes PUBLIC lanepack_shim ${llvm_library}
                                             nlohmann_json::nlohmann_json)
# It runs in LLVM's library, and compiles twice as fast so.
target_compile_options(lanepack_passes PRIVATE $<$<CONFIG:Release>:-O1>)
lanepack_embed(lanepack_passes transform_declarations ${here}/front *.h)
lanepack_embed(lanepack_passes transform_entry ${here} entry.h)
lanepack_embed(lanepack_passes transform_support ${here} abi/*.h runtime/*.h)
# LLVM's headers take longer to read than any of these files takes to compile.
set_target_properties(lanepack_passes PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(lanepack_transform main.cpp ${folder}/built_ins.bc)
target_link_libraries(lanepack_transform PRIVATE lanepack_passes)
set_target_properties(lanepack_transform PROPERTIES OUTPUT_NAME lanepack-transform
                      RUNTIME_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS lanepack_transform DESTINATION ${CMAKE_INSTALL_LIBDIR}/lanepack)
install(FILES ${folder}/built_ins.bc DESTINATION ${CMAKE_INSTALL_LIBDIR}/lanepack)
if(SKBUILD)  # Python's module cannot tell where an installer put the rest of the tree.
  install(TARGETS lanepack_transform DESTINATION ${SKBUILD_PLATLIB_DIR}/lanepack)
  install(FILES ${folder}/built_ins.bc DESTINATION ${SKBUILD_PLATLIB_DIR}/lanepack)
endif()
