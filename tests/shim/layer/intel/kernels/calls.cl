uint fibonacci(uint n) {
  volatile uint kept[2] = {n, 0};
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(kept[0] - 2);
}

kernel void recurses(global uint* items) {
  items[get_global_id(0)] = fibonacci(items[get_global_id(0)]);
}
