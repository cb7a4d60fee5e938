/* Keccak-f[1600] for Zbb. A lane is held as its even bits and its odd bits, so that a 64-bit
 * rotation is two 32-bit ones. The state is converted on the way in and on the way out.
 */
#if !defined(PQDSE_HW_KECCAK_F1600) && !defined(PQDSE_HW_ROL64) && defined(__riscv_zbb)

#include "keccak_frame.h"
#include "round_constants.h"

/* Even half, then odd half: the parities, and theta's effect on each column. */
#define C_EVEN s0, s1, s2, s3, s4
#define C_ODD s5, s6, s7, s8, s9
#define C0 s0, s5
#define C1 s1, s6
#define C2 s2, s7
#define C3 s3, s8
#define C4 s4, s9
#define D0 s10, s11
#define D1 ra, gp
#define D2 tp, t0
#define D3 t1, t2
#define D4 t3, t4
#define CONSTANT t5
#define END t6
/* a1 to a5 hold half a row before chi; a0 and a6 are scratch. */

/* The masks of the five exchanges, in registers that the rounds reuse. */
.macro load_masks
    li t0, 0x0000ffff
    li t1, 0x00ff00ff
    li t2, 0x0f0f0f0f
    li t3, 0x33333333
    li t4, 0x55555555
.endm

/* Exchanges the bit of a position that selects the word (a1 or a2) with the bit worth `distance`. */
.macro exchange distance, mask
    srli a3, a1, \distance
    xor a3, a3, a2
    and a3, a3, \mask
    xor a2, a2, a3
    slli a3, a3, \distance
    xor a1, a1, a3
.endm

.macro lane_in x, c_even, c_odd
    lw a1, (8 * \x)(a0)
    lw a2, (8 * \x + 4)(a0)
    exchange 16, t0
    exchange 8, t1
    exchange 4, t2
    exchange 2, t3
    exchange 1, t4
    sw a1, (8 * \x)(a4)
    sw a2, (8 * \x + 4)(a4)
    xor \c_even, \c_even, a1
    xor \c_odd, \c_odd, a2
.endm

.macro lane_out x
    lw a1, (8 * \x)(a4)
    lw a2, (8 * \x + 4)(a4)
    exchange 1, t4
    exchange 2, t3
    exchange 4, t2
    exchange 8, t1
    exchange 16, t0
    sw a1, (8 * \x)(a0)
    sw a2, (8 * \x + 4)(a0)
.endm

.macro theta_effect d_even, d_odd, left_even, left_odd, right_even, right_odd
    rori \d_even, \right_odd, 31
    xor \d_even, \d_even, \left_even
    xor \d_odd, \left_odd, \right_even
.endm

/* A rotation by an odd count takes half .Lhalf of its result from the other half. */
.macro fetch b, offset, count
    lw \b, (.Lfrom + \offset + 4 * ((.Lhalf + \count) % 2))(sp)
.endm

.macro theta_rho b, d_even, d_odd, count
  .if (.Lhalf + \count) % 2
    xor \b, \b, \d_odd
  .else
    xor \b, \b, \d_even
  .endif
    .set .Lamount, (\count + 1 - .Lhalf) / 2
  .if .Lamount
    rori \b, \b, 32 - .Lamount
  .endif
.endm

/* Stores half of lane (x, .Ly) after chi and iota, and adds it to its parity. */
.macro put x, parity, first, second, third
    andn a0, \third, \second
  .if .Ly
    xor a0, a0, \first
    sw a0, (.Lto + LANE(\x, .Ly) + 4 * .Lhalf)(sp)
    xor \parity, \parity, a0
  .else
    xor \parity, a0, \first
    .if \x == 0
    xor \parity, \parity, a6
    .endif
    sw \parity, (.Lto + LANE(\x, 0) + 4 * .Lhalf)(sp)
  .endif
.endm

.macro chi c0, c1, c2, c3, c4
    put 0, \c0, a1, a2, a3
    put 1, \c1, a2, a3, a4
    put 2, \c2, a3, a4, a5
    put 3, \c3, a4, a5, a1
    put 4, \c4, a5, a1, a2
.endm

/* Lane x of row y comes from lane ((x + 3y) mod 5, x), whose column's effect is e<x>, o<x>. */
.macro row y, e0, o0, r0, e1, o1, r1, e2, o2, r2, e3, o3, r3, e4, o4, r4
    .set .Ly, \y
    .set .Lhalf, 0
    .rept 2
    .if .Ly == 0
    lw a6, (.Lconstant + 4 * .Lhalf)(CONSTANT)
    .endif
    fetch a1, LANE((3*.Ly)%5, 0), \r0
    fetch a2, LANE((3*.Ly+1)%5, 1), \r1
    fetch a3, LANE((3*.Ly+2)%5, 2), \r2
    fetch a4, LANE((3*.Ly+3)%5, 3), \r3
    fetch a5, LANE((3*.Ly+4)%5, 4), \r4
    theta_rho a1, \e0, \o0, \r0
    theta_rho a2, \e1, \o1, \r1
    theta_rho a3, \e2, \o2, \r2
    theta_rho a4, \e3, \o3, \r3
    theta_rho a5, \e4, \o4, \r4
    .if .Lhalf
    chi C_ODD
    .else
    chi C_EVEN
    .endif
    .set .Lhalf, 1
    .endr
.endm

.macro round from, to, constant
    .set .Lfrom, \from
    .set .Lto, \to
    .set .Lconstant, \constant
    theta_effect D0, C4, C1
    theta_effect D1, C0, C2
    theta_effect D2, C1, C3
    theta_effect D3, C2, C4
    theta_effect D4, C3, C0
    row 0, D0, 0, D1, 44, D2, 43, D3, 21, D4, 14
    row 1, D3, 28, D4, 20, D0, 3, D1, 45, D2, 61
    row 2, D1, 1, D2, 6, D3, 25, D4, 8, D0, 18
    row 3, D4, 27, D0, 36, D1, 10, D2, 15, D3, 56
    row 4, D2, 62, D3, 55, D4, 39, D0, 41, D1, 2
.endm

    begin_permutation
    .irp parity, C_EVEN, C_ODD
    li \parity, 0
    .endr
    load_masks
    mv a4, sp
    addi END, sp, 200
.Lrow_in:
    lane_in 0, C0
    lane_in 1, C1
    lane_in 2, C2
    lane_in 3, C3
    lane_in 4, C4
    addi a0, a0, 40
    addi a4, a4, 40
    bne a4, END, .Lrow_in

    lla CONSTANT, .Lconstants
    addi END, CONSTANT, 8 * KECCAK_ROUNDS
.Ltwo_rounds:
    round STATE_A, STATE_B, 0
    round STATE_B, STATE_A, 8
    addi CONSTANT, CONSTANT, 16
    bne CONSTANT, END, .Ltwo_rounds

    lw a0, CALLERS_STATE(sp)
    load_masks
    mv a4, sp
    addi END, sp, 200
.Lrow_out:
    .irp x, 0, 1, 2, 3, 4
    lane_out \x
    .endr
    addi a0, a0, 40
    addi a4, a4, 40
    bne a4, END, .Lrow_out
    end_permutation

/* A round constant has ones only at bit 0, which is even, and at the odd bits 2^j - 1. */
.macro interleaved_constant value
    .set .Lodd, 0
    .irp bit, 1, 3, 7, 15, 31, 63
    .set .Lodd, .Lodd | (((\value >> \bit) & 1) << (\bit / 2))
    .endr
    .word \value & 1, .Lodd
.endm

#define AS_ENTRY(value) interleaved_constant value;
    .section .rodata.keccak_f1600, "a"
    .balign 4
.Lconstants:
    FOR_EACH_ROUND_CONSTANT(AS_ENTRY)

#endif
