# ATHOS, Table 6: the instructions alone, and the kernels of the hybrid.
name: athos-cycles
designs:
  - {}
  - ise: {}
  - keccak: {coupling: dma, completion: interrupt}
    ntt: {coupling: dma, completion: interrupt}
    ise: {}
workloads: [mlkem512, mlkem768, mlkem1024, keccak_f1600, poly_kernels]
targets: []
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
