# ATHOS: the hybrid's area, clock and latency.
name: athos-cost
designs:
  - {}
  - keccak: {coupling: dma, completion: interrupt}
    ntt: {coupling: dma, completion: interrupt}
    ise: {}
workloads: [mlkem512, mlkem768, mlkem1024]
targets: [nangate45]
effort: synth
netlist_check: false
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
