# TEXTAROSSA D2.5: the software columns. Adding ckks8192 and ckks16384 costs hundreds of millions of cycles.
name: textarossa-software
designs:
  - {}
workloads: [ckks1024, ckks2048, ckks4096, {name: shake256, message_bytes: 102400}]
targets: []
baselines: []
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
