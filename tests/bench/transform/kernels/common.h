// W is the width to require. Without it the compiler chooses.
#ifdef W
#define KERNEL kernel __attribute__((intel_reqd_sub_group_size(W)))
#else
#define KERNEL kernel
#endif

#define LANE get_sub_group_local_id()
#define SUBGROUP (get_group_id(0) * get_num_sub_groups() + get_sub_group_id())
