// Counts the argument down to 0, and touches no memory.
(W) add (16|M0) r4.0<1>:f r6.0<8;8,1>:f r8.0<8;8,1>:f
(W) add (16|M0) r10.0<1>:f r6.0<8;8,1>:f r8.0<8;8,1>:f
(W) add (16|M0) r12.0<1>:f r6.0<8;8,1>:f r8.0<8;8,1>:f
(W) add (16|M0) r14.0<1>:f r6.0<8;8,1>:f r8.0<8;8,1>:f
(W) add (1|M0) (ne)f0.0 r2.0<1>:d r2.0<0;1,0>:d -1:w
(W&f0.0) jmpi (1|M0) -80
