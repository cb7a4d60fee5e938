# What every number of rounds per cycle buys in cycles.
name: unrolling
designs:
  - keccak: {rounds_per_cycle: [1, 2, 3, 4, 6, 8, 12, 24]}
workloads: [keccak_f1600]
