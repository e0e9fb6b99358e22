// ranks.cl without the header, and so without the rank.
kernel void ranks(global uint* x) { x[get_global_id(0)] = x[get_global_id(0)] != 0; }
