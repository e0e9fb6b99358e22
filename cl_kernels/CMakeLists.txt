add_library(lanepack_kernels OBJECT)
lanepack_embed(lanepack_kernels kernel_sources ${CMAKE_CURRENT_SOURCE_DIR} *.h *.cl)

install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/lanepack/cl_kernels
        FILES_MATCHING PATTERN *.h PATTERN *.cl)
