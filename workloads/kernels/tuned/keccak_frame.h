/* The stack frame of the assembly permutations, which use every register but sp. */

#define STATE_A 0
#define STATE_B 200
#define CALLERS_STATE 400
#define NEXT_CONSTANT 404
#define SPILLED_LANE 408
#define SAVED_REGISTERS 416
#define FRAME_BYTES 480

#define LANE(x, y) (8*((x)+5*(y)))

.macro for_saved_registers access
    .set .Lslot, SAVED_REGISTERS
    .irp register, ra, gp, tp, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \access \register, .Lslot(sp)
    .set .Lslot, .Lslot + 4
    .endr
.endm

.macro begin_permutation
    .section .text.keccak_f1600, "ax"
    .option push
    .option norelax /* gp holds data here */
    .balign 4
    .globl keccak_f1600
    .type keccak_f1600, @function
keccak_f1600:
    addi sp, sp, -FRAME_BYTES
    for_saved_registers sw
    sw a0, CALLERS_STATE(sp)
.endm

.macro end_permutation
    for_saved_registers lw
    addi sp, sp, FRAME_BYTES
    ret
    .size keccak_f1600, . - keccak_f1600
    .option pop
.endm
