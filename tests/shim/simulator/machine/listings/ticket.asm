// Each thread takes the next place in `out` from a counter in `in`, and writes its work-group there.
(W) mov (1|M0) r4.0<1>:d 0:w
(W) send.dc1 (1|M0) r5 r4 null 0x0 0x0210B501
(W) shl (1|M0) r5.0<1>:d r5.0<0;1,0>:d 2:w
(W) mov (1|M0) r6.0<1>:d r0.1<0;1,0>:d
(W) send.dc1 (1|M0) null r5 r6 0x40 0x02026E00
