// Copies 16 words that all lanes share, from the offset in `in` that the argument gives, to `out`.
shl (16|M0) r4.0<1>:d r1.0<16;16,1>:uw 2:w
add (16|M0) r6.0<1>:d r4.0<8;8,1>:d r2.0<0;1,0>:d
(W) send.dc1 (16|M0) r8 r6 null 0x0 0x04205E01
send.dc1 (16|M0) null r4 r8 0x80 0x04025E00
