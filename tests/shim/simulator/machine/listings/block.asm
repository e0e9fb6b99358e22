// Copies a block of 32 bytes, from the offset in `in` that the argument gives, to `out`.
(W) mov (8|M0) r4.0<1>:d 0:w
(W) mov (1|M0) r4.2<1>:d r2.0<0;1,0>:d
(W) send.dc0 (8|M0) r8 r4 null 0x0 0x02184201
shl (16|M0) r10.0<1>:d r1.0<16;16,1>:uw 2:w
send.dc1 (16|M0) null r10 r8 0x80 0x04025E00
