# TEXTAROSSA D2.5: SHAKE256 of long messages.
name: textarossa-shake
designs:
  - shake: {coupling: [mmio, dma]}
workloads: [{name: shake256, message_bytes: [102400, 512000]}]
targets: []
baselines: []
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
