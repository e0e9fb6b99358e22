// Writes what it finds in a register, in local memory and in scratch.
shl (8|M0) r4.0<1>:d r1.0<8;8,1>:uw 2:w
send.dc1 (8|M0) r11 r4 null 0x0 0x02106EFE
(W) send.dc0 (8|M0) r12 r0 null 0x0 0x021C0000
mul (8|M0) r5.0<1>:d r4.0<8;8,1>:d 3:w
send.dc1 (8|M0) null r5 r10 0xC0 0x02026800
(W) send.dc0 (8|M0) null r0 r4 0x40 0x020E0000
send.dc1 (8|M0) null r4 r4 0x40 0x02026EFE
