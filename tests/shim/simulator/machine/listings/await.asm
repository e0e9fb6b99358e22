// The work-group that the argument names sets in[0], and all wait until that is set.
(W) mov (1|M0) r4.0<1>:d 0:w
(W) cmp (1|M0) (eq)f0.0 null<1>:d r0.1<0;1,0>:d r2.0<0;1,0>:d
(W&f0.0) send.dc1 (1|M0) null r4 null 0x0 0x02009501
(W) send.dc1 (1|M0) r5 r4 null 0x0 0x02106E01
(W) cmp (1|M0) (eq)f0.0 null<1>:d r5.0<0;1,0>:d 0:w
(W&f0.0) jmpi (1|M0) -32
