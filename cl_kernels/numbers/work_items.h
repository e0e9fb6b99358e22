// Refuses the work-item functions in a file that the user's source includes, which the host cannot
// read. Elsewhere the host refuses them itself.
#pragma once

size_t lpk_work_item(uint dimension)
    __attribute__((unavailable("a work-item takes many items; pass i for an item's index")));

// PoCL has macros of some of these names.
#undef get_global_id
#undef get_global_size
#undef get_group_id
#undef get_local_id
#undef get_local_size
#undef get_num_groups
#define get_global_id lpk_work_item
#define get_global_size lpk_work_item
#define get_group_id lpk_work_item
#define get_local_id lpk_work_item
#define get_local_size lpk_work_item
#define get_num_groups lpk_work_item
