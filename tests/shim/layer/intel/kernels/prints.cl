kernel void scalars(global const int* in) {
  const int n = in[0];
  printf("%d %5i|%-5u|%05x %#X %#o %+d %%\n", -n, n, n, n, n, n, n);
  printf("%hhd %hhu %hd %hu %ld %lx\n", (char)-n, (uchar)-n, (short)-n, (ushort)-n,
         -((long)n << 32), (ulong)n << 32);
  printf("%f %.1e %G %8.2f %a\n", n / 4.0f, n * 1000.0f, n / 8.0f, -n * 1.0f, n / 42.0f);
  printf("%c%3c [%s] [%-6.3s] [%s]\n", n, 'z', "text", "truncated", "");
  printf("a\ttab, a \"quote\" \\n and no value\n");
}

kernel void vectors(global const int* in) {
  const int n = in[0];
  printf("%v2hhd %v3hu %#v4hlx\n", (char2)(n, -n), (ushort3)(n, 1, -1), (uint4)(n, 1, 2, 3));
  printf("%v2ld %.1v3hlf %d\n", (long2)(-n, 1L << 40), (float3)(n, 0.5f, -2), n);
  printf("%v16hhu\n", (uchar16)((uchar8)n, (uchar8)7));
}

kernel void lines(global const int* in) { printf("item %05d\n", (int)get_global_id(0) + in[0]); }
