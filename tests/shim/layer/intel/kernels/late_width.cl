kernel void other(global uint* out) { *out = 0; }

kernel __attribute__((intel_reqd_sub_group_size(16))) void value(global uint* out) { *out = 1; }
