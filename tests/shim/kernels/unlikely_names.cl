// Uses the headers' macros with names that no header has.
LP_KERNEL void uses(global uint* my_items) {
  LP_SUBGROUP(my_subgroup);
  LP_WORK_GROUP(my_group, my_subgroup);
  uint my_item = lp_shuffle_up2_if(my_subgroup, true, 1u, my_items[0], 1);
  my_item = lp_rotate(my_subgroup, lp_work_group_reduce_add(my_group, my_item), 1);
  my_item = lp_segmented_scan_inclusive_or(my_subgroup, my_item > 2, my_item);
  my_item = lp_work_group_segmented_scan_exclusive_add(my_group, my_item > 2, my_item);
  my_item = (uint)lp_match_bits(my_subgroup, my_item, 4);
  lp_barrier(my_subgroup, CLK_GLOBAL_MEM_FENCE);
  lp_append(my_subgroup, lp_all_equal(my_subgroup, my_item), my_item, my_items, 9, my_items + 9);
}
