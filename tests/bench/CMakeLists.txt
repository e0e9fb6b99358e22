option(LANEPACK_BENCH_CUB "Measure CUB too; needs nvcc" OFF)

if(LANEPACK_BENCH_CUB)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to compile CUB for")
  enable_language(CUDA)
endif()

find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_path(BOOST_COMPUTE_INCLUDE_DIR boost/compute.hpp REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h)

add_executable(lanepack_bench main.cpp tasks.cpp problem.cpp ours.cpp copy.cpp standard.cpp
                              boost_compute.cpp)
target_include_directories(lanepack_bench SYSTEM PRIVATE ${BOOST_COMPUTE_INCLUDE_DIR})
target_link_libraries(lanepack_bench PRIVATE lanepack benchmark::benchmark CLI11::CLI11 Threads::Threads)
target_compile_definitions(lanepack_bench PRIVATE CL_TARGET_OPENCL_VERSION=120)
# Its host code only assembles kernel source.
set_source_files_properties(boost_compute.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(HIGHWAY_INCLUDE_DIR)
  target_sources(lanepack_bench PRIVATE highway.cpp)
  target_link_libraries(lanepack_bench PRIVATE hwy_contrib hwy)
  target_compile_definitions(lanepack_bench PRIVATE LANEPACK_BENCH_HIGHWAY)
  # Highway 1.0.3 refuses to dispatch at run time from a baseline as new as Ice Lake or Zen 4.
  set_source_files_properties(highway.cpp PROPERTIES COMPILE_OPTIONS "-march=native"
                              COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC)
endif()

if(LANEPACK_BENCH_CUB)
  target_sources(lanepack_bench PRIVATE cub.cu cub_peer.cpp)
  target_include_directories(lanepack_bench SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_compile_definitions(lanepack_bench PRIVATE LANEPACK_BENCH_CUB)
  set_target_properties(lanepack_bench PROPERTIES CUDA_STANDARD 17)
endif()

add_executable(lanepack_first_call first_call.cpp)
target_link_libraries(lanepack_first_call PRIVATE lanepack)

add_executable(lanepack_small_call small_call.cpp)
target_link_libraries(lanepack_small_call PRIVATE lanepack)

add_executable(lanepack_short_length short_length.cpp)
target_link_libraries(lanepack_short_length PRIVATE lanepack)

add_executable(lanepack_header_cost header_cost.cpp)
target_link_libraries(lanepack_header_cost PRIVATE lanepack_internal)
lanepack_embed(lanepack_header_cost test_kernels ${PROJECT_SOURCE_DIR}/tests/shim/kernels bare.cl)

add_executable(lanepack_layer_speed layer_speed.cpp)
target_link_libraries(lanepack_layer_speed PRIVATE lanepack_internal)
lanepack_embed(lanepack_layer_speed layer_kernels ${PROJECT_SOURCE_DIR}/tests/shim/layer/kernels speed.cl)

if(TARGET lanepack_intel)
  add_executable(lanepack_simulator_speed simulator_speed.cpp)
  target_link_libraries(lanepack_simulator_speed PRIVATE lanepack_internal)
  target_compile_definitions(lanepack_simulator_speed PRIVATE LANEPACK_COMMAND="$<TARGET_FILE:lanepack_cli>")
  add_dependencies(lanepack_simulator_speed lanepack_cli lanepack_intel)
endif()
