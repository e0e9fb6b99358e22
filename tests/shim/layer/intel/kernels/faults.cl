kernel void strays(global ulong* addresses) { *(global uint*)addresses[0] = 1; }
