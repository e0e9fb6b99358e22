# CTest reads this before any test. The user's tuning must not change what is tested, and storing a
# program would make PoCL compile it again. Tests of either set their own.
set(ENV{LANEPACK_TUNING_FILE} "${CMAKE_CURRENT_LIST_DIR}/no-tuning.json")
set(ENV{LANEPACK_CACHE} 0)
# As in the width tests.
set(ENV{POCL_FULL_REPLICATION_THRESHOLD} 0)
