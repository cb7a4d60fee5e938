/* Runs one operation after reset and times it on the free-running counter.
 * The host has already loaded RAM, zeroed .bss and set soc_operation. */

#define SOC_TIMER 0x40000000

  .section .text.start, "ax"
  .globl _start, soc_timing_starts, soc_timing_ends, soc_finished
  .type _start, @function
_start:
  .option push
  .option norelax
  la gp, __global_pointer$
  la sp, __stack_top
  lw a0, soc_operation
  li s0, SOC_TIMER
soc_timing_starts:
  lw s1, 0(s0)
  jalr a0
soc_timing_ends:
  lw a0, 0(s0)
  sub a0, a0, s1
  sw a0, soc_elapsed, a1
soc_finished:
  j soc_finished
  .option pop
  .size _start, . - _start

  .section .bss.soc, "aw", @nobits
  .balign 4
  .globl soc_operation, soc_elapsed
soc_operation:
  .zero 4
  .size soc_operation, 4
soc_elapsed:
  .zero 4
  .size soc_elapsed, 4
