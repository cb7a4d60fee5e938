# ATHOS, Table 6: signatures, which use only the hybrid's Keccak unit.
name: athos-dsa
designs:
  - {}
  - keccak: {coupling: dma, completion: interrupt}
    ntt: {coupling: dma, completion: interrupt}
    ise: {}
workloads: [mldsa44, mldsa65, mldsa87]
targets: []
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
