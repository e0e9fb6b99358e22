file(GLOB sources CONFIGURE_DEPENDS *.cpp decode/*.cpp execute/*.cpp model/*.cpp machine/*.cpp)
add_library(lanepack_simulator OBJECT ${sources})
target_link_libraries(lanepack_simulator PUBLIC lanepack_shim_api)
# In every kind of build, as it is 30 times as slow without. Results follow the rounding mode, and
# a product is never fused with a sum unasked.
target_compile_options(lanepack_simulator PRIVATE -O3 -fno-math-errno -ffp-contract=off)
set_target_properties(lanepack_simulator PROPERTIES CXX_VISIBILITY_PRESET hidden)
