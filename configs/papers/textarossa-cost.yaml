# TEXTAROSSA D2.5: each unit on the FPGA.
name: textarossa-cost
designs:
  - rlwe: {butterflies: [1, 2]}
  - shake: {}
workloads: []
targets: [xcup]
baselines: []
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
