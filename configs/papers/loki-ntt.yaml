# LOKI: the NTT unit alone.
name: loki-ntt
designs:
  - {}
  - ntt: {coupling: mmio}
workloads: [poly_kernels]
targets: [xc7]
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
