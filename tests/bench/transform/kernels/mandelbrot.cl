KERNEL void mandelbrot(global int* escapes, int side, int most) {
  const float step = 3.0f / side;
  const float real = -2.0f + step * (int)get_global_id(0);
  const float imaginary = -1.5f + step * (int)get_global_id(1);
  float a = 0, b = 0;
  int n = 0;
  while (n < most && a * a + b * b <= 4) {
    const float next = a * a - b * b + real;
    b = 2 * a * b + imaginary;
    a = next;
    ++n;
  }
  escapes[get_global_id(1) * side + get_global_id(0)] = n;
}
