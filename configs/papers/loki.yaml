# LOKI: Kyber with memory-mapped Keccak and NTT units.
name: loki-kyber
designs:
  - {}
  - keccak: {coupling: mmio}
  - keccak: {coupling: mmio}
    ntt: {coupling: mmio}
workloads: [kyber512, kyber768, kyber1024]
targets: []
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
