/* Keccak-f[1600] for a core with no rotate of its own, or with a driver's rol64.
 *
 * A round reads each lane once and writes it once, between two copies of the state on the stack,
 * and gathers the next round's column parities as it writes. Six lanes are kept complemented (the
 * Keccak Team's lane complementing), which leaves one NOT in each row of chi.
 */
#include "driver_kernels.h"

#if !defined(PQDSE_HW_KECCAK_F1600) && \
    (defined(PQDSE_HW_ROL64) ? defined(ROL64_MACRO) : !defined(__riscv_zbb))

#include "keccak_frame.h"
#include "round_constants.h"

/* Low half, then high half: the parities, theta's effect on each column, and one row before chi. */
#define C_LOW s0, s1, s2, s3, s4
#define C_HIGH s5, s6, s7, s8, s9
#define C0 s0, s5
#define C1 s1, s6
#define C2 s2, s7
#define C3 s3, s8
#define C4 s4, s9
#define D0 s10, s11
#define D1 ra, gp
#define D2 tp, t4
#define D3 t5, t6
#define D4 spilled, spilled
#define B_LOW a2, a3, a4, a5, a6
#define B_HIGH a7, t0, t1, t2, t3
#define B0 a2, a7
#define B1 a3, t0
#define B2 a4, t1
#define B3 a5, t2
#define B4 a6, t3
/* a0 and a1 are scratch. */

#define COMPLEMENTED (1<<1|1<<2|1<<8|1<<12|1<<17|1<<20) /* bit x + 5y */

/* May overwrite a0. */
.macro rotate out_lo, out_hi, in_lo, in_hi, count
#ifdef ROL64_MACRO
    rol64 \out_lo, \out_hi, \in_lo, \in_hi, \count, a0
#else
  .if \count > 32
    rotate \out_lo, \out_hi, \in_hi, \in_lo, (\count-32)
  .else
    slli \out_lo, \in_lo, \count
    srli \out_hi, \in_hi, 32 - \count
    or \out_lo, \out_lo, \out_hi
    srli \out_hi, \in_lo, 32 - \count
    slli a0, \in_hi, \count
    or \out_hi, \out_hi, a0
  .endif
#endif
.endm

.macro theta_effect d_lo, d_hi, left_lo, left_hi, right_lo, right_hi
    rotate \d_lo, \d_hi, \right_lo, \right_hi, 1
    xor \d_lo, \d_lo, \left_lo
    xor \d_hi, \d_hi, \left_hi
.endm

.macro lane_access access, lo, hi, offset
    \access \lo, \offset(sp)
    \access \hi, (\offset + 4)(sp)
.endm

/* Theta and rho of one lane of the state at .Lfrom. */
.macro gather b_lo, b_hi, offset, d_lo, d_hi, count
  .ifc \d_lo, spilled
    lane_access lw, \b_lo, \b_hi, SPILLED_LANE
    gather \b_lo, \b_hi, \offset, \b_lo, \b_hi, \count
  .else
    lane_access lw, a0, a1, (.Lfrom+\offset)
    .if \count
    xor a0, a0, \d_lo
    xor a1, a1, \d_hi
    rotate \b_lo, \b_hi, a0, a1, \count
    .else
    xor \b_lo, a0, \d_lo
    xor \b_hi, a1, \d_hi
    .endif
  .endif
.endm

/* Stores first ^ (second `combine` third) as a half of lane (x, .Ly), and adds it to its parity. */
.macro put x, parity, first, second, combine, third
    \combine a0, \second, \third
  .if .Ly
    xor a0, a0, \first
    sw a0, (.Lto + LANE(\x, .Ly) + .Lhalf)(sp)
    xor \parity, \parity, a0
  .else
    xor \parity, a0, \first
    .if \x == 0
    xor \parity, \parity, a1
    .endif
    sw \parity, (.Lto + LANE(\x, 0) + .Lhalf)(sp)
  .endif
.endm

/* Chi on half a row; in row 0, a1 is half the round constant. De Morgan's laws give each row its
 * mix of AND and OR, from which of its inputs and outputs are complemented. */
.macro chi_half half, b0, b1, b2, b3, b4, c0, c1, c2, c3, c4
    .set .Lhalf, \half
  .if .Ly == 0
    put 2, \c2, \b2, \b3, and, \b4
    put 0, \c0, \b0, \b1, or, \b2
    put 3, \c3, \b3, \b4, or, \b0
    put 4, \c4, \b4, \b0, and, \b1
    not \b2, \b2
    put 1, \c1, \b1, \b2, or, \b3
  .elseif .Ly == 1
    put 0, \c0, \b0, \b1, or, \b2
    put 1, \c1, \b1, \b2, and, \b3
    put 3, \c3, \b3, \b4, or, \b0
    put 4, \c4, \b4, \b0, and, \b1
    not \b4, \b4
    put 2, \c2, \b2, \b3, or, \b4
  .elseif .Ly == 2
    put 0, \c0, \b0, \b1, or, \b2
    put 1, \c1, \b1, \b2, and, \b3
    put 4, \c4, \b4, \b0, and, \b1
    not \b3, \b3
    put 2, \c2, \b2, \b3, and, \b4
    put 3, \c3, \b3, \b4, or, \b0
  .elseif .Ly == 3
    put 0, \c0, \b0, \b1, and, \b2
    put 1, \c1, \b1, \b2, or, \b3
    put 4, \c4, \b4, \b0, or, \b1
    not \b3, \b3
    put 2, \c2, \b2, \b3, or, \b4
    put 3, \c3, \b3, \b4, and, \b0
  .else
    put 2, \c2, \b2, \b3, and, \b4
    put 3, \c3, \b3, \b4, or, \b0
    put 4, \c4, \b4, \b0, and, \b1
    not \b1, \b1
    put 0, \c0, \b0, \b1, and, \b2
    put 1, \c1, \b1, \b2, or, \b3
  .endif
.endm

.macro chi y
    .set .Ly, \y
    chi_half 0, B_LOW, C_LOW
    chi_half 4, B_HIGH, C_HIGH
.endm

.macro round from, to, constant
    .set .Lfrom, \from
    .set .Lto, \to
    theta_effect D0, C4, C1
    theta_effect D1, C0, C2
    theta_effect D2, C1, C3
    theta_effect D3, C2, C4
    theta_effect B0, C3, C0
    lane_access sw, B0, SPILLED_LANE

    lw s9, NEXT_CONSTANT(sp) /* free until the last parity is written */
    gather B0, LANE(0, 0), D0, 0
    gather B1, LANE(1, 1), D1, 44
    gather B2, LANE(2, 2), D2, 43
    gather B3, LANE(3, 3), D3, 21
    gather B4, LANE(4, 4), D4, 14
    .set .Ly, 0
    lw a1, \constant(s9)
    chi_half 0, B_LOW, C_LOW
    lw a1, (\constant + 4)(s9)
    chi_half 4, B_HIGH, C_HIGH

    gather B0, LANE(3, 0), D3, 28
    gather B1, LANE(4, 1), D4, 20
    gather B2, LANE(0, 2), D0, 3
    gather B3, LANE(1, 3), D1, 45
    gather B4, LANE(2, 4), D2, 61
    chi 1
    gather B0, LANE(1, 0), D1, 1
    gather B1, LANE(2, 1), D2, 6
    gather B2, LANE(3, 2), D3, 25
    gather B3, LANE(4, 3), D4, 8
    gather B4, LANE(0, 4), D0, 18
    chi 2
    gather B0, LANE(4, 0), D4, 27
    gather B1, LANE(0, 1), D0, 36
    gather B2, LANE(1, 2), D1, 10
    gather B3, LANE(2, 3), D2, 15
    gather B4, LANE(3, 4), D3, 56
    chi 3
    gather B0, LANE(2, 0), D2, 62
    gather B1, LANE(3, 1), D3, 55
    gather B2, LANE(4, 2), D4, 39
    gather B3, LANE(0, 3), D0, 41
    gather B4, LANE(1, 4), D1, 2
    chi 4
.endm

.macro copy_lane from, to, index, lo, hi
    lw \lo, (8 * \index)(\from)
    lw \hi, (8 * \index + 4)(\from)
  .if COMPLEMENTED & (1 << \index)
    not \lo, \lo
    not \hi, \hi
  .endif
    sw \lo, (8 * \index)(\to)
    sw \hi, (8 * \index + 4)(\to)
.endm

.macro load_column x, c_lo, c_hi
    copy_lane a0, sp, \x, \c_lo, \c_hi
    .irp y, 1, 2, 3, 4
    copy_lane a0, sp, (\x+5*\y), a1, a2
    xor \c_lo, \c_lo, a1
    xor \c_hi, \c_hi, a2
    .endr
.endm

    begin_permutation
    load_column 0, C0
    load_column 1, C1
    load_column 2, C2
    load_column 3, C3
    load_column 4, C4
    lla a0, .Lconstants
.Ltwo_rounds:
    sw a0, NEXT_CONSTANT(sp)
    round STATE_A, STATE_B, 0
    round STATE_B, STATE_A, 8
    lw a0, NEXT_CONSTANT(sp)
    lla a1, .Lconstants + 8 * KECCAK_ROUNDS
    addi a0, a0, 16
    bne a0, a1, .Ltwo_rounds

    lw a0, CALLERS_STATE(sp)
    .set .Lindex, 0
    .rept 25
    copy_lane sp, a0, .Lindex, a1, a2
    .set .Lindex, .Lindex + 1
    .endr
    end_permutation

#define AS_ENTRY(value) .quad value;
    .section .rodata.keccak_f1600, "a"
    .balign 4
.Lconstants:
    FOR_EACH_ROUND_CONSTANT(AS_ENTRY)

#endif
