// Threads whose first local id is below the argument meet at a barrier.
(W) cmp (1|M0) (ge)f0.0 null<1>:d r1.0<0;1,0>:uw r2.0<0;1,0>:d
(W&f0.0) jmpi (1|M0) 48
(W) send.gtwy (1|M0) null r3 null 0x0 0x02000004
(W) sync.bar null
