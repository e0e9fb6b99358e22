// Fails the build of a kernel that requires another width than this program's. Drivers forget the
// attribute, so it becomes one that they keep, with a last number that the layer knows again.

#pragma clang diagnostic ignored "-Wignored-attributes"
#define intel_reqd_sub_group_size(lanes) \
  work_group_size_hint(sizeof(char[(lanes) == LP_WIDTH ? LP_WIDTH : -1]), 1, LP_DETAIL_REQUIRED)
