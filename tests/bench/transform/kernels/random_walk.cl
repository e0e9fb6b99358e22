// Each particle is absorbed, scattered or reflected by chance, in branches three deep.
uint draw(uint* state) {
  *state = *state * 747796405u + 2891336453u;
  return (*state ^ *state >> 15) >> 8;
}

KERNEL void random_walk(global int* depths, global const uint* seeds, int wall) {
  uint state = seeds[get_global_id(0)];
  int depth = 0, energy = 200;
  while (energy > 0) {
    const uint event = draw(&state) % 64;
    if (event == 0) break;
    if (event < 24) {
      depth += draw(&state) & 7;
      if (depth > wall) {
        if (draw(&state) & 1) {
          depth = 2 * wall - depth;
          continue;
        }
        energy /= 2;
      }
    } else if (event < 40) {
      for (uint bounces = draw(&state) & 3; bounces != 0; --bounces) {
        depth -= draw(&state) & 3;
        if (depth < 0) depth = -depth;
      }
    } else {
      energy -= event & 7;
    }
    --energy;
  }
  depths[get_global_id(0)] = depth * 256 + energy;
}
