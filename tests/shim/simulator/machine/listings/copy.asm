// out[i] = in[i * STRIDE], in work-groups of 16.
(W) shl (1|M0) r3.0<1>:d r0.1<0;1,0>:d 4:w
add (16|M0) r4.0<1>:d r3.0<0;1,0>:d r1.0<16;16,1>:uw
shl (16|M0) r4.0<1>:d r4.0<8;8,1>:d 2:w
mul (16|M0) r6.0<1>:d r4.0<8;8,1>:d r2.0<0;1,0>:w
send.dc1 (16|M0) r8 r6 null 0x0 0x04205E01
send.dc1 (16|M0) null r4 r8 0x80 0x04025E00
